format: 1
background: paper

styles:
  cloth: {inset: -3mm, pattern: stripes, pattern-size: 12mm, pattern-color: "{fade('primary', 0.6)}"}

items:
  - {style: cloth}
  - {style: cloth, pattern-rotate: 90}
  - {shape: ellipse, cx: 50%, cy: 50%, width: 52mm, aspect: 1, fill: paper, stroke: ink, stroke-width: 2pt}
  - {picture: art/cover, cx: 50%, cy: 38mm, width: 31mm, aspect: 1}
  - {text: "{game.title}", x: 16mm, right: 16mm, y: 54mm, height: 10mm, font: title, size: 25pt, color: primary,
     align: center, leading: 1}
