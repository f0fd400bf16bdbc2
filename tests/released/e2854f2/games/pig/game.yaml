format: 1
title: Pig
tagline: Roll again, or keep what you have?
players: {min: 2}
ages: 6+
minutes: "10"
credits: A traditional game.

colors: {primary: "#c2446e", accent: "#ffd35c", ink: "#2a1c17", paper: "#fff6f0"}

decks:
  die:
    where: type == "face"
    front: front.yaml
    back: back.yaml
  reminder:
    where: type == "rules"
    front: front.yaml
    back: back.yaml

decklist:
  - by: type
    counts: {face: 6, rules: 1}

schema:
  required: [type]
  properties:
    type: {enum: [face, rules]}
    pips: {type: integer, minimum: 1, maximum: 6}

effects:
  points:
    type: integer
    minimum: 1
    phrase: Add **{value}** to your count.
    only-on:
      a face that is no bust: type == "face" and not has("bust")
  bust:
    phrase: Your turn ends and your count is lost.
    only-on:
      a face of the die: type == "face"

settings:
  target: {type: integer, minimum: 1, default: 100, phrase: The score that wins.}
