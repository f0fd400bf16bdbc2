format: 1
title: Duel
tagline: The Wild is at the gates of the Keep.
players: 2
ages: 10+
minutes: 15
credits: The mechanics come from Magic by Richard Garfield, and from Hearthstone by Blizzard.

colors: {primary: "#6b2f3c", accent: "#f0b840", ink: "#221c24", paper: "#fdf6e3", wild: "#2f6b3c", keep: "#2c5490"}
icons: {wild: paw, keep: chess-rook}

decks:
  cards: {cards: cards.csv, front: front.yaml, back: back.yaml}

schema:
  required: [side, type, cost]
  properties:
    side: {enum: [wild, keep]}
    type: {enum: [creature, gear, spell]}
    cost: {type: integer, minimum: 0}
    attack: {type: integer, minimum: 0}
    health: {type: integer, minimum: 1}
  if: {properties: {type: {const: creature}}}
  then: {required: [attack, health]}

decklist:
  - {for: player, total: {min: 20, max: 30}}
  - {for: player, copies: {max: 3}}

settings:
  life: {type: integer, minimum: 1, default: 15, phrase: "Each player starts with {value} life."}

effects:
  swift:
    phrase: "**Swift.** Arrives ready."
    does: set this.tired to no
  guard:
    phrase: "**Guard.** Your rival must attack guards first."
  venom:
    type: integer
    phrase: When this attacks, your rival loses {value} life.
    when: this attack
    does: subtract value from rivals.score
  strike:
    type: integer
    phrase: Deal {value} damage to your rival or one of their creatures.
    rule: Playing cards
    does:
      one of:
        - must target: a rival
          then: subtract value from target.score
        - must target: a card from rivals.field
          then: add value to card.damage
  sweep:
    type: integer
    phrase: Deal {value} damage to each of your rival's creatures.
    does:
      for each: foe in rivals.field
      do: add value to foe.damage
  cards:
    type: integer
    phrase: Draw {value} {plural(value, 'card')}.
    does: draw value
  rouse:
    phrase: Ready one of your creatures.
    rule: Playing cards
    does:
      must target: a card from field, if possible
      where:
        only a tired creature can be readied: tired
      then: set card.tired to no
  regrow:
    type: integer
    phrase: When your turn starts, heal {value} damage from this.
    when: my turn starts
    does: set this.damage to max(0, this.damage - value)
  tend:
    type: integer
    phrase: When your turn ends, gain {value} life.
    when: my turn ends
    does: add value to score
  siege:
    type: integer
    phrase: When your turn starts, deal {value} damage to your rival.
    when: my turn starts
    does: subtract value from rivals.score
  legacy:
    type: integer
    phrase: When this falls, draw {value} {plural(value, 'card')}.
    when: this leaves field
    does: draw value
  leader:
    type: integer
    phrase: Your other creatures have {signed(value)} attack.
    adds: {power: value}
    to: card.owner == me and card != this
  sharp:
    type: integer
    phrase: Its bearer has {signed(value)} attack.
    adds: {power: value}
  sturdy:
    type: integer
    phrase: Its bearer has {signed(value)} health.
    adds: {toughness: value}
