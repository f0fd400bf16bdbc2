format: 1
extends: back

styles:
  lettering: {x: 6mm, right: 6mm, height: 10mm, size: 20pt, color: white, outline: ink, outline-width: 1.8pt, align: center, valign: middle}

items:
  - part: pattern
  - {picture: art/back.svg, cx: 50%, cy: 50%, width: 44mm, aspect: 1}
  - {text: "{game.title}", style: lettering, y: 9mm}
  - {text: "{game.title}", style: lettering, bottom: 9mm, rotate: 180}
