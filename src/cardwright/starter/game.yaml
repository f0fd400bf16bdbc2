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

# What a card can do. `phrase` is what is printed on it, and `does` is what then happens.
effects:
  pearls:
    type: integer
    minimum: 1
    phrase: Put **{value}** {plural(value, 'pearl')} in your net.
    does: add value to net
  spill:
    type: integer
    minimum: 1
    phrase: Spill **{value}** {plural(value, 'pearl')} from your net.
    does: set net to max(0, net - value)
  bust:
    phrase: Drop your net. Your dive is over.
    does:
      - say "{me} drops a net of {net}."
      - end the turn

settings:
  target: {type: integer, minimum: 1, default: 20, phrase: The score that wins.}
