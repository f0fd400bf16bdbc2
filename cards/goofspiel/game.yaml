format: 1
title: Goofspiel
players: 2
decks:
  cards: {cards: cards.csv}
schema:
  properties:
    value: {type: integer}
