format: 1
color: ink

values:
  tone: "{color or 'primary'}"
  portrait: "{art or ('art/' + id if exists('art/' + id) else 'art/back.svg')}"
  egg: M50 0 C78 0 100 38 100 62 C100 86 78 100 50 100 C22 100 0 86 0 62 C0 38 22 0 50 0Z

background: "{tone}"

parts:
  badge: {y: 3.3mm, width: 9.6mm, stroke: ink, stroke-width: 1.5pt, fill: paper, align: center, valign: middle}

items:
  - picture: "{portrait}"
    x: 3.6mm
    right: 3.6mm
    y: 3.6mm
    height: 60.4mm
    radius: 4mm
    fill: paper
    stroke: "{'#d01c20' if bust else 'ink'}"
    stroke-width: 2pt
  - x: 3.6mm
    right: 3.6mm
    y: 66mm
    bottom: 3.6mm
    padding: 5mm 2mm 1mm
    radius: 4mm
    gap: 0.6mm
    fill: "{'#3b3448' if bust else 'paper'}"
    color: "{'paper' if bust else 'ink'}"
    stroke: "{'#d01c20' if bust else 'ink'}"
    stroke-width: 2pt
    valign: middle
    stack:
      - {text: "{rules}", size: 9.5pt, min-size: 8pt, leading: 1.1, paragraph-gap: 0, align: center}
      - {text: "{flavor}", italic: true, size: 8pt, min-size: 8pt, align: center, color: "{'#d9d2de' if bust else '#6b5a4e'}"}
  - text: "{name}"
    font: title
    size: "{24 if bust else 19}pt"
    min-size: 9pt
    leading: 1
    color: "{'white' if bust else 'ink'}"
    cx: 50%
    cy: 65.9mm
    width: 43mm
    height: 9.4mm
    padding: 0 3mm
    radius: 50%
    fill: "{'#d01c20' if bust else 'accent'}"
    stroke: ink
    stroke-width: 2pt
    align: center
    valign: middle
  - part: badge
    if: has("points")
    x: 3.3mm
    height: 12mm
    path: "{egg}"
    padding: 1.4mm 1mm 0
    text: "{points}"
    font: title
    size: 20pt
    leading: 1
  - part: badge # a wheel
    if: wheels
    right: 3.3mm
    aspect: 1
    shape: ellipse
    fill: ink
    stroke: paper
    stroke-width: 1pt
    group:
      - {shape: ellipse, inset: 1.7mm, fill: paper}
      - {repeat: 4, cx: 50%, cy: 50%, width: 0.45mm, height: 7mm, rotate: "{45 * index}", fill: ink}
      - {shape: ellipse, inset: 3.6mm, fill: accent, stroke: ink}
