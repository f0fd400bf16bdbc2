format: 1
title: Picnic
tagline: Take one, and pass the basket on.
players: {min: 2, max: 5}
ages: 8+
minutes: "15"
credits: >-
  The mechanics are those of Sushi Go!, by Phil Walker-Harding. The names, words and pictures are our own.

colors:
  primary: "#c8372d"
  accent: "#f7cf5a"
  ink: "#33221c"
  paper: "#fffaf0"
  # One for each type of card.
  sandwich: "#4c9440"
  strawberry: "#e2577b"
  cherries: "#8f2450"
  lemonade: "#1d94b8"
  cheese: "#dd8a12"
  cracker: "#96602f"
  cake: "#8558b5"
  tongs: "#5b7083"

decks:
  cards: {cards: cards.csv, front: front.yaml, back: back.yaml}

decklist:
  - total: {min: 105}
    message: Five players need seven cards each in three rounds.

schema:
  required: [type]

effects:
  pair:
    type: integer
    phrase: Each pair scores **{value}**.
    when: round ends
    does:
      if: this.place % 2 == 0
      then: add value to score
  trio:
    type: integer
    phrase: Each set of three scores **{value}**.
    when: round ends
    does:
      if: this.place % 3 == 0
      then: add value to score
  heap:
    type: integer
    phrase: The first scores **{value}**, the second **{value * 2}**, and so on up to the fifth.
    when: round ends
    does:
      if: this.place <= 5
      then: add value * this.place to score
  points:
    type: integer
    phrase: "Scores **{value}**{', or more on a Cracker' if type == 'cheese' else ''}."
    when: round ends
    does: add value * (this.host.times or 1) to score
  times:
    type: integer
    minimum: 1
    phrase: Your next cheese goes on this, and scores **{value} times** as much.
    when: my enters blanket
    does:
      if: card.type == "cheese" and not card.host and empty(attached(this))
      then: attach card to this
  sips:
    type: integer
    phrase: "**{value} {plural(value, 'sip')}.**"
  thirst:
    type: integer
    phrase: The most sips score **{value}**, and the next most **{value // 2}**.
  dessert:
    type: integer
    phrase: Keep to the end. The most score **{value}**, and the fewest lose **{value}**.
  seconds:
    phrase: On a later turn, swap these for a second card from the hand.

settings:
  rounds: {type: integer, minimum: 1, maximum: 3, default: 3, phrase: How many rounds are played.}
