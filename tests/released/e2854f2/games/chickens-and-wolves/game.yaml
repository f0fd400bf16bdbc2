format: 1
title: Chickens and Wolves
tagline: Count your chickens before the wolf does.
players: {min: 2}
ages: 5+
minutes: "15"
credits:
  - The mechanics and the names of the variants are those of Fowl Play, published by Gamewright.
    The words and pictures here are our own.

colors: {primary: "#2f7d4f", accent: "#ffc933", ink: "#2a1c17", paper: "#fff8e7"}

documents: [score-sheet.md]

decks:
  cards: {front: front.yaml, back: back.yaml}

decklist:
  - total: 48
  - by: type
    counts: {chicken: 42, wolf: 6}

schema:
  required: [type]
  properties:
    type: {enum: [chicken, wolf]}
    wheels: {type: boolean}
    color: {type: string}

# rules.py runs these, and each card's text is made from their phrases.
effects:
  points:
    type: integer
    minimum: 0
    phrase: Add **{value}** to your count.
    only-on: &scores
      a card that is no bust: not has("bust")
  wing-it-points:
    type: integer
    minimum: 0
    phrase: "{variants.wing_it.title} Worth **{value}**."
    only-on: *scores
  bust: {phrase: Your turn ends and your count is lost.}

variants:
  wing-it:
    title: Wing It!
    phrase: Some chickens are worth more than others.
  before-they-hatch:
    title: Before They Hatch
    phrase: Name the next chicken to double your count.
  two-in-the-hand:
    title: Two in the Hand
    phrase: The same chicken twice running doubles your count.
  wolf-blitz:
    title: Wolf Blitz
    phrase: A wolf also takes what you collected on your last turn.
  a-dozen-eggs:
    title: A Dozen Eggs
    phrase: Turn {settings.dozen_cards.value} cards with no wolf for {settings.dozen_bonus.value} more points.

settings:
  target:
    type: integer
    minimum: 1
    by-players: {2: 50, 4: 40, 5: 30, 6: 20}
    phrase: The score that wins.
  points:
    type: card-numbers
    minimum: 0
    variant: wing-it
    phrase: The chickens' values, in place of those printed for this variant.
  wrong-guess:
    choices: [keep, lose]
    default: keep
    variant: before-they-hatch
    phrase: Whether a wrong guess collects the count or forfeits it.
  dozen-cards:
    type: integer
    minimum: 1
    default: 12
    variant: a-dozen-eggs
    phrase: How many cards earn the bonus.
  dozen-bonus:
    type: integer
    minimum: 0
    default: 5
    variant: a-dozen-eggs
    phrase: The bonus.
