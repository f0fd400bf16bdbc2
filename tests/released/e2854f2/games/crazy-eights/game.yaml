format: 1
title: Crazy Eights
tagline: Match the suit, match the rank, or go crazy.
players: {min: 2, max: 5}
ages: 6+
minutes: "15"
credits: A traditional game.

colors: {primary: "#1f4e8c", accent: "#f2b632", ink: "#1c2333", paper: "#fffdf8"}

decks:
  cards: {front: playing-card, back: back.yaml}

decklist:
  - total: 52
  - by: suit
    counts: {spades: 13, hearts: 13, diamonds: 13, clubs: 13}

schema:
  required: [rank, suit]
  properties:
    rank: {enum: [A, "2", "3", "4", "5", "6", "7", "8", "9", "10", J, Q, K]}
    suit: {enum: [spades, hearts, diamonds, clubs]}

effects:
  wild: {phrase: Play on any card and call a suit.}

settings:
  hand:
    type: integer
    minimum: 1
    maximum: 10
    by-players: {2: 7, 3: 5}
    phrase: How many cards each player is dealt.
