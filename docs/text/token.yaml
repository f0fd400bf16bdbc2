format: 1
background: wine
color: white
items:
  - {shape: ellipse, inset: 14, fill: night, stroke: gold, stroke-width: 2pt}
  - {icon: crown, cx: 50%, cy: 50%, width: 19, color: gold}
  - {text: "{name}", inset: 3.5, arc: top, font: title, size: 22pt, caps: true, spacing: 0.04}
  - {text: "{text}", inset: 4.5, arc: bottom, size: 17pt, italic: true}
