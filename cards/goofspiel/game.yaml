format: 1
title: Goofspiel
tagline: Same cards, no luck. Outbid by just enough.
players: 2
ages: 7+
minutes: "10"
credits: A traditional game, also called the Game of Pure Strategy.

colors:
  primary: "#2c3577"
  accent: "#f7cf5a"
  ink: "#1c2333"
  paper: "#fffaf0"
  # One for each set.
  sun: "#d1541c"
  moon: "#2c3577"
  prize: "#13795f"

decks:
  cards: {cards: cards.csv, front: front.yaml, back: back.yaml}

decklist:
  - check: copies(type == "sun") == copies(type == "prize") == copies(type == "moon")
    message: Each player needs one card to bid for each prize.

schema:
  required: [type, value]
  properties:
    type: {enum: [sun, moon, prize]}
    value: {type: integer}
