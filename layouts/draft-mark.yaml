# What a draft draws over a card that has an error. It lies at the foot, where it hides the least.
format: 1
items:
  - text: "! Check {faults}"
    cx: 50%
    bottom: "{'1.2mm' if face.shape == 'rectangle' else '9%'}"
    width: auto
    padding: 0.3mm 1.5mm
    radius: 1mm
    fill: white
    stroke: "#d40000"
    color: "#d40000"
    bold: true
    size: 6pt
    min-size: 1pt
    lines: 1
