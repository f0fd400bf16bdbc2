# Six poker cards 3 mm apart, which leaves the corners clear for a machine's own marks.
paper: a4
card: poker
slots:
  - {x: 14.6mm, y: 50.25mm, turn: 90}
  - {x: 106.5mm, y: 50.25mm, turn: 90}
  - {x: 14.6mm, y: 116.75mm, turn: 90}
  - {x: 106.5mm, y: 116.75mm, turn: 90}
  - {x: 14.6mm, y: 183.25mm, turn: 90}
  - {x: 106.5mm, y: 183.25mm, turn: 90}
