format: 1
background: night
color: ink
items:
  - inset: 4
    gap: 2
    stack:
      - {text: "{name}", font: title, size: 18pt, color: gold, small-caps: true}
      - grow: 1
        fill: paper
        radius: 2
        padding: 3
        gap: 2
        valign: middle
        stack:
          - {text: "{text}", size: 11.5pt, leading: 1.3, align: "{'justify' if badge else 'left'}"}
          - {text: "{flavor}", size: 10pt, italic: true}
  - text: "{badge}"
    push-text: 1mm
    right: 2
    bottom: 2
    width: 24
    height: 24
    shape: ellipse
    fill: wine
    stroke: gold
    stroke-width: 2pt
    font: title
    size: 24pt
    color: white
    align: center
    valign: middle
