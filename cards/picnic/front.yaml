format: 1
color: ink

values:
  tone: "{get(colors, type, 'primary')}"
  dish: "{art or ('art/' + slug(name) if exists('art/' + slug(name)) else '')}"
  # What the card scores, short enough to be read across the table.
  sum: >-
    {'2 for ' + str(pair) if pair else '3 for ' + str(trio) if trio else '× ' + str(times) if times
    else str(thirst) + ' / ' + str(thirst // 2) if thirst else '± ' + str(dessert) if dessert
    else str(points) + ' ' + plural(points, 'point') if points else 'Take two' if seconds else ''}

background: "{tone}"

styles:
  cloth: {inset: -3mm, pattern: stripes, pattern-size: 12mm, pattern-color: "#ffffff2b"}
  sum: {font: title, size: 19pt, leading: 1, color: "{tone}", align: center, lines: 1}

items:
  - {style: cloth}
  - {style: cloth, pattern-rotate: 90}
  # The plate.
  - {shape: ellipse, cx: 50%, cy: 38.5mm, width: 48mm, aspect: 1, fill: white, shadow: "0.7mm 1mm #00000040"}
  - {shape: ellipse, cx: 50%, cy: 38.5mm, width: 42mm, aspect: 1, fill: "{mix(tone, 'white', 0.88)}"}
  - {picture: "{dish}", cx: 50%, cy: 38.5mm, width: 38mm, aspect: 1, fit: fit}
  - {if: not dish, icon: utensils, cx: 50%, cy: 38.5mm, size: 22mm, color: "{tone}"}
  # The top strip shows when cards are fanned or overlapped.
  - x: 4mm
    right: 4mm
    y: 4mm
    height: 9.5mm
    padding: 0 2.5mm 0 1.5mm
    radius: 4.75mm
    fill: paper
    gap: 1.2mm
    valign: middle
    row:
      - {picture: "{dish}", width: 8mm, height: 8mm, fit: fit}
      - {if: not dish, width: 1mm}
      - {text: "{name}", grow: 1, font: title, size: 17pt, leading: 1, lines: 1}
      - {repeat: sips, icon: droplet, size: 4.4mm, color: "{tone}"}
  - x: 4mm
    right: 4mm
    y: 64.5mm
    bottom: 4mm
    padding: 1.2mm 2mm
    radius: 3.5mm
    fill: paper
    gap: 1mm
    valign: middle
    stack:
      - {text: "{sum}", style: sum}
      - if: heap
        align: center
        gap: 3.2mm
        row: [{repeat: 5, text: "{heap * (index + 1) * (index + 2) // 2}", style: sum}]
      - {text: "{join(pluck(effects, 'text'), ' ')} {text}", size: 8.5pt, leading: 1.12, align: center}
