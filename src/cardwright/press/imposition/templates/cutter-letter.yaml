# Six poker cards 1/8 in apart, which leaves the corners clear for a machine's own marks.
paper: letter
card: poker
slots:
  - {x: 0.6875in, y: 1.625in, turn: 90}
  - {x: 4.3125in, y: 1.625in, turn: 90}
  - {x: 0.6875in, y: 4.25in, turn: 90}
  - {x: 4.3125in, y: 4.25in, turn: 90}
  - {x: 0.6875in, y: 6.875in, turn: 90}
  - {x: 4.3125in, y: 6.875in, turn: 90}
