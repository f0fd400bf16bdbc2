format: 1
title: Night Watch
tagline: Keep one lamp burning until dawn.
players: {min: 1, max: 4}
ages: 8+
minutes: 15
credits: The mechanics come from Castle Panic by Justin De Witt, and from Pandemic by Matt Leacock.

colors:
  primary: "#2b2d5e"
  accent: "#f5bd3c"
  ink: "#221c24"
  paper: "#fdf6e3"
  night: "#20224c"
  fire: "#cf4420"
  steel: "#3f6f94"
  noise: "#2f8050"
icons: {fire-mark: fire, steel-mark: shield-halved, noise-mark: bell}

decks:
  night: {cards: night.csv, front: front.yaml, back: back.yaml}
  watch: {cards: watch.csv, front: front.yaml, back: back.yaml}

schema:
  required: [type]
  properties:
    type: {enum: [threat, omen, dawn, weapon, help]}
    strength: {type: integer, minimum: 1}
    harm: {type: integer, minimum: 0}
    fears: {enum: [fire, steel, noise]}
    kind: {enum: [fire, steel, noise]}
  if: {properties: {type: {const: threat}}}
  then: {required: [strength, harm, fears]}

decklist:
  - {deck: night, by: type, counts: {dawn: 1}}

settings:
  difficulty:
    type: text
    choices: [easy, normal, hard]
    default: normal
    phrase: Light 10 lamps for an easy night, 6 for a normal one, or 3 for a hard one.

effects:
  drive:
    type: integer
    phrase: Give a threat {value} {plural(value, 'fright')}, or {value * 2} if it fears {kind}.
    rule: Driving off threats
    does:
      must target: a card from gate and road
      then: add value * (2 if card.fears == this.kind else 1) to card.fright
  scout:
    type: integer
    phrase: Look at the top {value} night cards, and put them back in any order.
    rule: Looking ahead
    does:
      must arrange: an order for top(night, value)
  delay:
    phrase: Move a threat from the gate back to the road.
    rule: Keeping watch
    does:
      must target: a card from gate to road, if possible
  light:
    type: integer
    phrase: Light {value} {plural(value, 'lamp')}.
    does: add value to lamps
  share:
    type: integer
    phrase: Choose any player to draw {value} {plural(value, 'card')}.
    rule: Keeping watch
    does:
      must target: a player
      then: draw value from supplies to target.hand
  cards:
    type: integer
    phrase: Draw {value} {plural(value, 'card')}.
    does: draw value from supplies
  snuff:
    type: integer
    phrase: Put out {value} {plural(value, 'lamp')}.
    does: subtract value from lamps
  steal:
    type: integer
    phrase: Discard {value} {plural(value, 'card')} from your hand.
    rule: The night's turn
    does:
      must discard: value cards from hand to used, if possible
  hurry:
    type: integer
    phrase: Turn up {value} more night {plural(value, 'card')}.
    does: {repeat: value, do: turn up a night card}
  dawn:
    phrase: The night is over. You all win.
    does: everyone wins by seeing the dawn
