format: 1
title: Market Town
tagline: Start with seven pennies, and end with a castle.
players: {min: 2, max: 4}
ages: 10+
minutes: "30"
credits: The mechanics are those of Dominion, by Donald X. Vaccarino. The names, words and pictures are our own.

colors:
  primary: "#7a4a26"
  accent: "#f6c844"
  ink: "#33221c"
  paper: "#fdf6e3"
  # One for each type of card, and for the actions that raid or shield.
  money: "#a8730f"
  land: "#3d7d47"
  action: "#56657d"
  raid: "#a3302a"
  shield: "#2a68b0"

decks:
  cards: {cards: cards.csv, front: front.yaml, back: back.yaml}

decklist:
  - check: copies(name == "Penny") >= 28 and copies(name == "Croft") >= 12
    message: Each of four players starts with 7 Pennies and 3 Crofts.

schema:
  required: [type, cost]
  properties:
    type: {enum: [money, land, action]}
    cost: {type: integer, minimum: 0}

effects:
  cards:
    type: integer
    phrase: "**+{value} {plural(value, 'Card')}**"
    does: draw value
  actions:
    type: integer
    phrase: "**+{value} {plural(value, 'Action')}**"
    does: add value to actions
  buys:
    type: integer
    phrase: "**+{value} {plural(value, 'Buy')}**"
    does: add value to buys
  coins:
    type: integer
    phrase: "**+{value} {plural(value, 'Coin')}**"
    does: add value to coins
  points:
    type: integer
    phrase: "**{value} {plural(value, 'Point')}**"
  raid:
    type: integer
    phrase: Each rival discards down to {value} cards.
    rule: Raids
    does:
      each rival:
        may reveal: a card from hand
        where:
          only a card that shields can be revealed: shield
        else:
          must discard: count(hand) - value cards from hand to discard
  shield:
    phrase: When a rival raids, you may reveal this from your hand to be spared.
  trash:
    type: integer
    phrase: Trash up to {value} {plural(value, 'card')} from your hand.
    rule: Playing actions
    does:
      must trash: up to value cards from hand to trash
  echo:
    phrase: You may play an action from your hand twice.
    rule: Playing actions
    does:
      may play: a card from hand to played
      where:
        only an action can be played: type == "action"
      then: [resolve card, resolve card]
