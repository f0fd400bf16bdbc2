# One layout for every card. Its side picks the colours, and its type the shape of the picture.
format: 1
color: ink

values:
  tone: "{get(colors, side, 'primary')}"
  portrait: "{art or ('art/' + slug(id) if exists('art/' + slug(id)) else '')}"
  windows:
    creature: M0 100V34C0 14 26 6 50 0C74 6 100 14 100 34V100Z
    gear: M14 0H86L100 18V100H0V18Z
    spell: M50 0C84 0 100 24 100 56V100H0V56C0 24 16 0 50 0Z

background: ["{tone}", "{mix(tone, 'black', 0.55)}"]

styles:
  badge: {font: title, size: 17pt, leading: 1, color: white, align: center, valign: middle, stroke: paper}

items:
  - path: "{get(windows, type, windows.gear)}"
    inset: 14.5mm 4mm 33mm
    fill: ["#fff3c4", "{mix(tone, '#ffe9a8', 0.42)} 55%", "{tone}"]
    gradient: radial 50% 55%
    stroke: accent
    stroke-width: 1.4pt
    clip: true
    group:
      - if: not low_ink # rays of light
        repeat: 6
        cx: 50%
        cy: 56%
        width: 13mm
        height: 90mm
        points: 0 0, 100% 0, 0 100%, 100% 100%
        rotate: "{30 * index}"
        fill: "#ffffff22"
      - {picture: "{portrait}", fit: "{'fill' if art else 'fit'}", inset: "{0 if art else 3.6}mm"}
  - x: 4mm
    right: 4mm
    y: 3.8mm
    gap: 2mm
    valign: middle
    row:
      - {text: "{cost}", style: badge, shape: hexagon, width: 8.6mm, height: 9.8mm, fill: accent, color: ink}
      - {text: "{name}", grow: 1, font: title, size: 17pt, lines: 1, color: paper}
      - {icon: "{side}", size: 5mm, color: accent}
  - x: 4mm
    right: 4mm
    y: 55mm
    bottom: 5.5mm
    fill: paper
    stroke: accent
    stroke-width: 1.4pt
    radius: 0 0 2mm 2mm
    padding: "3.4mm 2.4mm {6.5 if type == 'creature' else 2}mm"
    gap: 1mm
    valign: middle
    stack:
      - {text: "{rules}", size: 9.5pt, leading: 1.12, paragraph-gap: 0.15, align: center}
      - {text: "{flavor}", if: len(rules) < 70, size: 8pt, italic: true, color: "#6b6152", align: center}
  - text: "{t(type)}"
    cx: 50%
    cy: 55mm
    width: auto
    padding: 0.7mm 3mm
    radius: 2.4mm
    fill: ink
    stroke: accent
    color: paper
    size: 8pt
    bold: true
    caps: true
    spacing: 0.12
  - if: type == "creature"
    x: 3.3mm
    right: 3.3mm
    bottom: 3.3mm
    align: spread
    row:
      - {text: "{sword} {attack}", style: badge, size: 15pt, width: 14mm, height: 8mm, radius: 4mm, fill: "#a85a12"}
      - {text: "{heart} {health}", style: badge, size: 15pt, width: 14mm, height: 8mm, radius: 4mm, fill: "#b3262e"}
