format: 1
extends: back

values:
  tone: "{'primary' if deck == 'die' else '#1a8a83'}"
  motif: M50 22 A28 28 0 1 0 50.1 22Z

items:
  - part: pattern
  - {shape: ellipse, cx: 50%, cy: 37mm, width: 46mm, aspect: 1, fill: accent, stroke: ink, stroke-width: 2pt}
  - {picture: art/pig.svg, cx: 50%, cy: 37mm, width: 40mm, aspect: 1}
  - {text: "{game.title}", x: 7mm, right: 7mm, y: 62mm, height: 17mm, size: 42pt, leading: 1, color: white, outline: ink, outline-width: 2.4pt, align: center}
