format: 1
title: Hearts
tagline: Take no hearts, dodge the queen, or take them all.
players: 4
ages: 8+
minutes: "45"
credits: A traditional game.

colors: {primary: "#a3202f", accent: "#f2c75c", ink: "#1c2333", paper: "#fffdf8"}

decks:
  cards: {cards: cards.csv, front: front.yaml, back: back.yaml}

decklist:
  - total: 52
  - by: suit
    counts: {clubs: 13, diamonds: 13, spades: 13, hearts: 13}

schema:
  required: [rank, suit, strength]
  properties:
    rank: {type: string}
    suit: {enum: [clubs, diamonds, spades, hearts]}
    strength: {type: integer}

effects:
  points: {type: integer, phrase: "{value} {plural(value, 'point')}"}

settings:
  target: {type: integer, minimum: 1, default: 100, phrase: The score that ends the game.}
  passing:
    choices: [rotate, left, right, across, none]
    default: rotate
    phrase: Which way cards are passed.
