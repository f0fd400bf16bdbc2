# Eight poker cards that touch, centred. Measure your stock before you print on it.
paper: letter
card: poker
slots:
  - {x: 0.75in, y: 0.5in, turn: 90}
  - {x: 4.25in, y: 0.5in, turn: 90}
  - {x: 0.75in, y: 3in, turn: 90}
  - {x: 4.25in, y: 3in, turn: 90}
  - {x: 0.75in, y: 5.5in, turn: 90}
  - {x: 4.25in, y: 5.5in, turn: 90}
  - {x: 0.75in, y: 8in, turn: 90}
  - {x: 4.25in, y: 8in, turn: 90}
