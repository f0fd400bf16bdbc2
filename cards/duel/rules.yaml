format: 1

decks: [wild.txt, keep.txt]

zones:
  deck: {each: player, seen-by: nobody, starts-with: own deck}
  hand: {each: player, seen-by: owner}
  field: {each: player, in-play: yes}
  gear: {each: player, in-play: yes}
  discard: {each: player}

counters:
  energy: {each-turn: 0}
  damage: {each: card}
  tired: {each: card, each-turn: no}

# The printed numbers, with whatever gear and leaders add to them.
values:
  power: attack
  toughness: health

setup:
  Setting up:
    - each player:
        - set score to life
        - draw 3 if seat == 1 else 5

turn:
  Taking a turn:
    - if: empty(deck)
      then: left wins by outlasting their rival
    - draw 1
    - set energy to min(turns + 1, 6) + (1 if turn == 2 else 0)
    - repeat: forever
      do:
        one of:
          - may play: a card from hand
            where:
              gear needs a creature to bear it: type != "gear" or any(field)
            pay: {energy: cost}
            then: bring out card
          - may attack: a card from field
            where:
              a tired creature cannot attack: not tired
            then: charge with card
        else: stop repeating

steps:
  bring out {played}:
    Playing cards:
      - move played to field where type == "creature"
      - move played to discard where type == "spell"
      - if: played.type == "creature"
        then: set played.tired to yes
      - if: played.type == "gear"
        then:
          - move played to gear
          - must target: a card from field
          - attach played to card
      - resolve played

  charge with {attacker}:
    Attacking:
      - set attacker.tired to yes
      - one of:
          - must target: a rival
            where:
              guards must be attacked first: empty(field, guard)
            then: subtract attacker.power from target.score
          - must target: a card from rivals.field
            where:
              guards must be attacked first: guard or empty(rivals.field, guard)
            then:
              - let answer be card.power
              - add attacker.power to card.damage
              - add answer to attacker.damage

when:
  damage changes:
    if: card.damage >= card.toughness
    then: move card to card.owner.discard
  leaves field: move attached(card) to card.owner.discard
  score changes:
    if: player.score <= 0
    then: left(player) wins by a knockout

score-name: life

bots:
  bold:
    play: highest cost
    attack: any
    target:
      - a rival if score <= 5
      - highest cost if owner != me and toughness - damage <= 2
      - a rival
      - highest power
