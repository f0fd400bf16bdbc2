# Shapes, gradients, opacity and rotation
background: [white, "#cfe3f5"]
items:
  - inset: 5mm
    wrap: true
    gap: 3mm
    align: center
    row:
      - repeat: [rectangle, ellipse, hexagon, octagon, diamond, triangle, star, burst]
        shape: "{item}"
        width: 17mm
        height: 16mm
        fill: [accent, crimson]
        gradient: "{45 * index}"
        stroke: ink
  - {x: 8mm, bottom: 6mm, width: 22mm, height: 10mm, radius: 3mm, fill: primary, shadow: 1mm 1mm silver}
  - {x: 24mm, bottom: 6mm, width: 20mm, height: 10mm, rotate: -15, opacity: 60%, fill: gold}
  - {x: 52mm, right: 8mm, bottom: 6mm, height: 10mm, line: "0 100%, 33% 0, 66% 100%, 100% 0", dash: 4 3}
