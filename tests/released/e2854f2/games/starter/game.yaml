# yaml-language-server: $schema=schemas/game.schema.json
format: 1
title: Pearl Diver
tagline: One more shell, or up for air?
players: {min: 2, max: 6}
ages: 6+
minutes: "10"

colors: {primary: "#14607a", accent: "#ffd166", ink: "#14232b", paper: "#f6fbfc"}

# What the box must hold. Change these numbers when you add a card.
decklist:
  - total: 18
  - by: type
    counts: {treasure: 14, hazard: 4}

schema:
  required: [type]
  properties:
    type: {enum: [treasure, hazard]}

# What a card can do. Its printed text is made from these phrases, and rules.py runs them.
effects:
  pearls:
    type: integer
    minimum: 1
    phrase: Put **{value}** {plural(value, 'pearl')} in your net.
  spill:
    type: integer
    minimum: 1
    phrase: Spill **{value}** {plural(value, 'pearl')} from your net.
  bust: {phrase: Drop your net. Your dive is over.}

settings:
  target: {type: integer, minimum: 1, default: 20, phrase: The score that wins.}
