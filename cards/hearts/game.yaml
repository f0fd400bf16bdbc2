format: 1
title: Hearts
players: 4
decks:
  cards: {cards: cards.csv, front: playing-card}
schema:
  properties:
    rank: {type: string}
    suit: {enum: [clubs, diamonds, spades, hearts]}
    strength: {type: integer}
effects:
  points: {type: integer, phrase: "{value} {plural(value, 'point')}"}
settings:
  target: {type: integer, minimum: 1, default: 100, phrase: The score that ends the game.}
  passing: {choices: [rotate, left, right, across, none], default: rotate, phrase: Which way cards are passed.}
