format: 1
color: ink

values:
  tone: "{'raid' if raid else 'shield' if shield else get(colors, type, 'primary')}"
  scene: "{art or ('art/' + slug(name) if exists('art/' + slug(name)) else '')}"
  # A card that is only worth coins, or only points, shows that as one large figure.
  plain: "{type != 'action' and len(effects) == 1 and not text and (coins or points)}"

background: "{tone}"

styles:
  window: {x: 4.5mm, right: 4.5mm, y: 15mm, height: 36mm, radius: 2mm 2mm 0 0}
  figure: {font: title, leading: 1, align: center, valign: middle}
  coin: {shape: ellipse, aspect: 1, fill: accent, stroke: ink, stroke-width: 1.4pt}

items:
  - {text: "{cost}", style: [coin, figure], right: 4.5mm, y: 4mm, width: 9.5mm, size: 17pt}
  - {text: "{name}", x: 5mm, right: 15mm, y: 4mm, height: 9.5mm, font: title, size: 20pt, color: white,
     valign: middle, lines: 1}
  - style: window
    fill: "{['#fff6d6', '#f0cf7c'] if type == 'money' else ['#a9d6ee', '#f3f6e4']}"
    gradient: "{'radial' if type == 'money' else 'down'}"
    clip: true
    group:
      - if: type != "money"
        group:
          - {shape: ellipse, x: -14mm, y: 21mm, width: 50mm, height: 30mm, fill: "#c3dca4"}
          - {shape: ellipse, x: 22mm, y: 23mm, width: 50mm, height: 30mm, fill: "#b3d391"}
          - {y: 29.5mm, fill: "#93bf6e"}
      - {picture: "{scene}", inset: 1mm, fit: fit}
      - {if: not scene, icon: store, cx: 50%, cy: 55%, size: 20mm, color: "{tone}"}
  - {x: 4.5mm, right: 4.5mm, y: 51mm, bottom: 4.5mm, radius: 0 0 2mm 2mm, fill: paper}
  - {x: 4.5mm, right: 4.5mm, y: 15mm, bottom: 4.5mm, radius: 2mm, stroke: ink, stroke-width: 1.4pt}
  - {x: 4.5mm, right: 4.5mm, y: 51mm, height: 0.5mm, fill: ink}
  - {text: "{type}", cx: 50%, cy: 51.8mm, width: 20mm, height: 4.6mm, radius: 2.3mm, fill: "{tone}",
     stroke: ink, stroke-width: 1.2pt, color: white, bold: true, caps: true, spacing: 0.1, size: 8pt,
     align: center, valign: middle}
  - if: not plain
    inset: 55mm 7mm 6mm
    gap: 0.6mm
    valign: middle
    stack:
      - {repeat: effects, text: "{item.text}", size: "{12 if len(item.text) < 16 else 9.5}pt", leading: 1.15,
         align: center}
      - {text: "{text}", size: 9.5pt, align: center}
  - if: plain
    inset: 56mm 7mm 6mm
    gap: 2.5mm
    align: center
    valign: middle
    row:
      - {if: coins, text: "+{coins}", style: [coin, figure], width: 18mm, size: 30pt}
      - {if: points, text: "{points}", style: figure, width: 17mm, height: 19mm, size: 34pt, color: white,
         path: M0 0H100V50Q100 85 50 100Q0 85 0 50Z, fill: "{tone}", stroke: ink, stroke-width: 1.4pt}
      - {text: "{plural(coins, 'Coin') if coins else plural(points, 'Point')}", font: title, size: 17pt}
