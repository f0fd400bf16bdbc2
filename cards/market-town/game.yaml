format: 1
title: Market Town
players: {min: 2, max: 4}
decks:
  cards: {cards: cards.csv}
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
    phrase: Trash up to {value} cards from your hand.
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
