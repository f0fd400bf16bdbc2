format: 1
color: ink

values:
  tone: "{colour or 'primary'}"
  portrait: "{art or ('art/' + slug(name) if exists('art/' + slug(name)) else '')}"

background: "{mix(tone, 'black', 0.4)}"

styles:
  arch: {x: 7mm, right: 7mm, y: 6mm, height: 50mm, radius: 24.7mm 24.7mm 0 0}

items:
  - {inset: -3mm, pattern: diamond, pattern-size: 2.6mm, pattern-gap: 2.6mm, pattern-color: "#ffffff1f"}
  - style: arch
    fill: ["{mix(tone, 'white', 0.75)}", "{mix(tone, 'white', 0.25)}"]
    gradient: radial
    clip: true
    group:
      - {picture: "{portrait}", cx: 50%, bottom: 0, width: 48mm, aspect: 1}
      - {if: not portrait, icon: user, cx: 50%, bottom: 0, size: 36mm, color: "{tone}"}
  - {style: arch, stroke: accent, stroke-width: 2pt}
  - {text: "{rank}", shape: ellipse, x: 4mm, y: 4mm, width: 13mm, aspect: 1, fill: paper, stroke: accent,
     stroke-width: 2pt, font: title, size: 26pt, leading: 1, color: "{tone}", align: center, valign: middle}
  - x: 4mm
    right: 4mm
    y: 54.5mm
    bottom: 4mm
    padding: 1.6mm 2.5mm
    radius: 2mm
    fill: paper
    stroke: accent
    stroke-width: 2pt
    gap: 0.8mm
    stack:
      - gap: 1.6mm
        align: center
        valign: middle
        color: "{tone}"
        row:
          - {repeat: effects, icon: "{item.icon}", size: 4.6mm}
          - {text: "{name}", font: title, size: 18pt, leading: 1, lines: 1}
      # One mark for each copy in the deck.
      - {gap: 1mm, align: center, row: [{repeat: count, shape: diamond, width: 2mm, aspect: 1, fill: "{tone}"}]}
      - {text: "{rules}", grow: 1, size: 9pt, leading: 1.12, align: center, valign: middle}
      - {text: "{flavor}", italic: true, size: 8pt, align: center, color: "{mix(tone, 'black', 0.3)}"}
