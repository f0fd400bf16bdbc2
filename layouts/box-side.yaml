# The sides and ends of a tuck box, each drawn lying down.
format: 1
background: primary

items:
  - inset: 0.8mm 2.5mm
    text: "{game.title}"
    font: title
    size: "{min(face.height * 1.4, 18)}pt"
    min-size: 2pt
    leading: 1
    color: "{ink_on('primary')}"
    align: center
    valign: middle
