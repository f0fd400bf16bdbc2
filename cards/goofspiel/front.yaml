format: 1

values:
  tone: "{get(colors, type, 'primary')}"
  symbol: "{get({'sun': 'sun', 'moon': 'moon'}, type, 'gem')}"

background: "{tone}"
color: "{tone}"

styles:
  disc: {shape: ellipse, cx: 50%, cy: 50%, aspect: 1}
  figure: {font: title, leading: 1, align: center, valign: middle, lines: 1}

items:
  - {style: disc, repeat: [104, 86, 68], width: "{item}mm", fill: "#ffffff14"}
  - {style: disc, width: 52mm, fill: paper, stroke: accent, stroke-width: 2.5pt}
  # One symbol for each point of the value, in a ring.
  - repeat: min(value, 20)
    let: {angle: "{index * 360 / min(value, 20)}"}
    icon: "{symbol}"
    size: 6mm
    cx: "50% + {round(20.5 * sin(angle), 2)}mm"
    cy: "50% + {round(-20.5 * cos(angle), 2)}mm"
  - {text: "{value}", style: figure, cx: 50%, cy: 50%, width: 30mm, height: 28mm, size: 70pt}
  - repeat: [0, 180]
    rotate: "{item}"
    color: white
    group:
      - x: 4mm
        y: 4.5mm
        width: 10mm
        gap: 0.6mm
        align: center
        stack:
          - {text: "{value}{'.' if value in [6, 9] else ''}", style: figure, size: 23pt}
          - {icon: "{symbol}", size: 5mm, color: accent}
