format: 1
title: Chicken Fight
tagline: One giant chicken. One expired coupon. No mercy.
players: 2
ages: 16+
minutes: "20"
credits:
  - Designed by Emile, Lex, Stasia, Courtney, Andrew and Sean.
  - Unofficial fan material. Family Guy, The Simpsons and their characters belong to their owners,
    who have not endorsed this game.

colors: {primary: "#c8281e", accent: "#ffcf24", ink: "#1b1720", paper: "#fff8e6"}

documents: [player-aid.md]

decks:
  locations:
    where: type == "location"
    front: front.yaml
    back: back.yaml
  characters:
    where: type == "character"
    front: front.yaml
    back: back.yaml
  actions:
    where: type == "action"
    front: front.yaml
    back: back.yaml

decklist:
  - total: 54
  - by: type
    counts: {location: 13, character: 12, action: 29}

schema:
  required: [type]
  properties:
    type: {enum: [location, character, action]}
    designer: {type: string}

# rules.py runs these, and each card's text is made from their phrases.
# `only-on` and `names` keep a card from printing what rules.py would ignore.
effects:
  atk:
    type: integer
    title: ATK
    icon: hand-fist
    phrase: "{find(who).name + ' ' if who else ''}ATK {signed(value)}"
    only-on: &stays
      a card that is not discarded at once: not has("discard-self")
    details: &for-one-fighter
      who: # left out, the effect is for whoever has the card
        type: card
        names: &fighter
          a fighter: has("fighter")
  def:
    type: integer
    title: DEF
    icon: shield
    phrase: "{find(who).name + ' ' if who else ''}DEF {signed(value)}"
    only-on: *stays
    details: *for-one-fighter
  hp:
    type: integer
    title: HP
    icon: heart
    phrase: "{find(who).name + ' ' if who else ''}HP {signed(value)}"
    details: *for-one-fighter

  start:
    phrase: The fight starts here.
    only-on:
      a Location: type == "location"
  break:
    type: integer
    minimum: 1
    phrase: Take a {value}-minute break and get a drink. Then play the round as usual.
    only-on: &arrives
      a Location: type == "location"
      a sidekick: &sidekick type == "character" and not has("fighter")
      an Action: type == "action"

  fighter: {phrase: "**Starts with {settings.hp.value} HP.**"}
  attacks-first:
    phrase: Attacks first each round.
    only-on: *fighter
  draws-first:
    phrase: Draws first each round.
    only-on: *fighter

  chooses-location:
    phrase: You choose the next Location; the loser places it.
    only-on: *stays
  places-location:
    phrase: The loser chooses the next Location; you place it.
    only-on: *stays
  moves-anywhere:
    phrase: "When you move, you may go to any other placed Location."
    only-on: *stays
  move-steps:
    type: integer
    minimum: 1
    phrase: When you move, you may go up to {value} {plural(value, 'Location')}.
    only-on: *stays
  loses-fight:
    phrase: You lose the fight at once.
    only-on: *arrives
  extra-draws:
    type: integer
    minimum: 1
    phrase: Draw {value} more Action {plural(value, 'card')} each round.
    only-on:
      a Location: type == "location"
      a character who stays: type == "character" and not has("discard-self")
      an Item: has("item") and not has("discard-self")
  may-switch:
    phrase: "After both have drawn, you may switch round cards with your opponent."
    only-on: *stays
  discard-card:
    type: card
    names: &held
      a sidekick: *sidekick
      an Action: type == "action"
    phrase: Discard {find(value).name}.
    only-on: *arrives
  discard-sidekicks:
    type: integer
    minimum: 1
    phrase: Discard {value} of your opponent's sidekicks.
    only-on: *arrives
  discard-self:
    phrase: Then discard this card.
    only-on: *held

  cant-attack:
    phrase: Can't attack this round.
    only-on: *stays
  attacks:
    type: integer
    minimum: 2
    phrase: Attack {'twice' if value == 2 else str(value) + ' times'} this round.
    only-on: *stays
  recruit:
    type: integer
    minimum: 1
    phrase: Recruit {'a' if value == 1 else value} random {plural(value, 'sidekick')}.
    only-on: *arrives
  item:
    phrase: Keep this Item in play.
    only-on:
      an Action: type == "action"
  lose-items:
    type: integer
    minimum: 1
    phrase: Discard {value} of your Items.
    only-on: *arrives
  take-items:
    type: integer
    minimum: 1
    phrase: Take {value} of your opponent's Items.
    only-on: *arrives

settings:
  hp: {type: integer, minimum: 1, default: 12, phrase: Each fighter's HP at the start.}
  rounds: {type: integer, minimum: 1, default: 8, phrase: How many rounds a fight lasts.}
  penalty-cards:
    choices: [drawer, opponent]
    default: drawer
    phrase: Whose side a minus card or a "can't attack" card goes to.
  dice:
    choices: [each-attack, each-round]
    default: each-attack
    phrase: Roll anew for each attack, or let a fighter's first roll stand for the round.
  double-knockout:
    choices: [draw, higher-hp]
    default: draw
    phrase: The result when both fighters are knocked out.
  final-tie:
    choices: [draw, extra-round]
    default: draw
    phrase: What follows equal HP after the last round.
  last-location:
    choices: [skipped, played]
    default: skipped
    phrase: Whether the last round has a Location phase before HP is compared.
  healing:
    choices: [every-visit, first-visit]
    default: every-visit
    phrase: Whether a Location gives its HP on every arrival, or only when it is placed.
