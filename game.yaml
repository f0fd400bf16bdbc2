decks:
  main:
    cards: cards.yaml
    size: 60x90mm
format: 1
keywords:
  Gift: bold small-caps
typography:
  language: de
  quotes: true
