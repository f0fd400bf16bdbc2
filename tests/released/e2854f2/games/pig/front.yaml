format: 1
color: ink

values:
  tone: "{'#4a3a52' if bust else 'primary'}"
  # The squares of a 3 × 3 grid that hold pips, for each face of a die.
  squares: ["", "5", "3, 7", "3, 5, 7", "1, 3, 7, 9", "1, 3, 5, 7, 9", "1, 3, 4, 6, 7, 9"]

background: "{tone}"

styles:
  title: {font: title, size: 21pt, leading: 1, color: "{tone}"}

items:
  - {inset: 3.6mm, radius: 4mm, fill: paper, stroke: ink, stroke-width: 2pt}
  - if: pips
    group:
      - {shape: burst, cx: 50%, cy: 35mm, width: 54mm, aspect: 1, fill: "{'#d9d2de' if bust else 'accent'}"}
      - cx: 50%
        cy: 35mm
        width: 33mm
        aspect: 1
        rotate: "{-7 if pips % 2 else 7}"
        radius: 6mm
        fill: white
        stroke: ink
        stroke-width: 2.4pt
        shadow: 1.2mm 1.2mm ink
        group:
          - repeat: split(squares[pips])
            shape: ellipse
            cx: "{24 + 26 * ((item - 1) % 3)}%"
            cy: "{24 + 26 * ((item - 1) // 3)}%"
            width: "{8.9 if bust else 6.2}mm"
            aspect: 1
            fill: "{'#e23d2e' if bust else 'ink'}"
      - {picture: "art/{'pig-oops' if bust else 'pig'}.svg", x: 4.6mm, bottom: 4.6mm, width: 25mm, aspect: 1}
      - x: 30.5mm
        right: 6mm
        y: 62mm
        bottom: 5.5mm
        gap: 0.6mm
        valign: middle
        stack:
          - {text: "{name}", style: title}
          - {text: "{rules}", size: 10pt, min-size: 8pt, leading: 1.12}
  - if: not pips
    inset: 6.5mm 7mm
    gap: 2mm
    stack:
      - {picture: art/cover.svg, fit: fit, grow: 1, min-height: 16mm}
      - {text: "{name}", style: title, align: center}
      - {text: "{rules}", size: 10pt, min-size: 8pt, paragraph-gap: 0.5}
