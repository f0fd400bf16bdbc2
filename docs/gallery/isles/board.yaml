font: title
background: primary
values:
  map: ["..WW.....S..", ".WSLW...SSO.", ".OWW.....LW.", "......H.....", ".SL.....OO..", "..OO...LWOS.", "...W....WS.."]
  lands:
    W: {color: "#86bd63", art: Wood}
    S: {color: "#b9c0b4", art: Stone}
    O: {color: "#edb65e", art: Oil}
    L: {color: "#bfe3e6", art: Light}
    H: {color: "#e8c98c", art: Harbour}
parts:
  hex:
    repeat: 84
    let: {row: "{index // 12}", land: "{get(lands, map[index // 12][index % 12])}"}
    cx: "{44.5 + index % 12 * 34 + row % 2 * 17}mm"
    cy: "{104 + row * 29.45}mm"
    width: 34mm
    height: 39.26mm
    shape: hexagon
items:
  - {inset: 23mm, radius: 5mm, fill: ["#7fd0d4", "#2b86a8"], gradient: radial, stroke: accent, stroke-width: 3pt}
  - {part: hex, if: not land, stroke: "#ffffff70", stroke-width: 1.2pt}
  - {part: hex, if: not land and index % 5 == 2, shape: rectangle, picture: things.svg#Waves, fit: fit}
  - {part: hex, if: land, stroke: "#b8f0ea50", stroke-width: 15mm}
  - {y: 1.5mm, group: [{part: hex, if: land, stroke: "#b8975a", stroke-width: 6mm}]}
  - {part: hex, if: land, fill: sand, stroke: sand, stroke-width: 6mm}
  - {part: hex, if: land, fill: ["{mix(land.color, 'white', 0.3)}", "{land.color}"], stroke: sand, stroke-width: 1.2mm}
  - {part: hex, if: land, shape: rectangle, picture: "things.svg#{land.art}", fit: fit, padding: 0 2.5mm 3mm}
  - {text: "{game.title}", y: 33mm, size: 76pt, leading: 1, align: center, color: white, outline: primary, outline-width: 5pt}
  - {text: "{game.tagline}", y: 63mm, font: body, italic: true, bold: true, size: 17pt, align: center, color: white}
  - {repeat: [Boat, Light], picture: "things.svg#{item}", cx: "{130 + 220 * index}mm", cy: 51mm, width: 38mm, aspect: 1}
  - repeat: 78          # the score track: 23 steps across and 16 down
    let: {half: "{index % 39}", far: "{index >= 39}", x: "{min(half, 23) * 19.83}", y: "{max(half - 23, 0) * 19.75}"}
    cx: "{468 - x if far else 12 + x}mm"
    cy: "{328 - y if far else 12 + y}mm"
    width: 15mm
    aspect: 1
    shape: ellipse
    fill: "{'accent' if index % 5 == 0 else mix('primary', 'white', 0.16)}"
    color: "{'ink' if index % 5 == 0 else 'sand'}"
    text: "{index}"
    size: 19pt
    align: center
    valign: middle
