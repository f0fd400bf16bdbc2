format: 1
extends: back

values:
  motif: M50 0 C72 0 88 38 88 62 C88 86 70 100 50 100 C30 100 12 86 12 62 C12 38 28 0 50 0Z

items:
  - part: pattern
  - {picture: art/back.svg, cx: 50%, y: 12mm, width: 46mm, aspect: 1}
  - text: "{game.title}"
    x: 7mm
    right: 7mm
    y: 58mm
    height: 21mm
    size: 26pt
    leading: 1
    color: accent
    outline: ink
    outline-width: 2.2pt
    align: center
    valign: middle
