# Pictures: filled, focused, fitted and clipped
background: paper
styles:
  frame: {picture: "{art}", width: 24mm, height: 24mm, stroke: ink}
items:
  - inset: 5mm
    wrap: true
    gap: 3mm
    align: center
    row:
      - {style: frame}
      - {style: frame, focus: 80% 50%}
      - {style: frame, fit: fit}
      - {style: frame, shape: ellipse, focus: 0 0}
      - {style: frame, shape: hexagon}
      - {style: frame, radius: 5mm, rotate: 10}
