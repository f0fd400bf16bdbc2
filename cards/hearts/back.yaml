format: 1
extends: back

values:
  motif: M50 95C40 75 5 57 5 31C5 4 42-1 50 27C58-1 95 4 95 31C95 57 60 75 50 95Z

styles:
  medal: {shape: ellipse, cx: 50%, cy: 50%, aspect: 1, stroke: accent}

items:
  - part: pattern
  - {style: medal, width: 44mm, fill: "{mix('primary', 'black', 0.4)}", stroke-width: 2pt}
  - {style: medal, width: 40mm, stroke-width: 1.4pt, dash: 0 4pt}
  - repeat: [0, 90, 180, 270]
    rotate: "{item}"
    cx: 50%
    cy: 50%
    width: 32mm
    aspect: 1
    group:
      - {path: "{motif}", cx: 50%, y: 0, width: 15mm, aspect: 1, fill: "{'paper' if item % 180 else 'accent'}"}
