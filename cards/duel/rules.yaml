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

values:
  power: attack
  toughness: health

setup:
  Setting up:
    - each player:
        - set score to life
        - draw 3 + seat

turn:
  Taking a turn:
    - if: empty(deck)
      then: left wins by outlasting their rival
    - draw 1
    - set energy to min(turns + 2, 6)
  Playing cards:
    - may play: a card from hand, again and again
      where:
        gear needs a creature to bear it: type != "gear" or any(field)
      pay: {energy: cost}
      then:
        - if: type == "creature"
          then: [move card to field, set card.tired to yes]
        - if: type == "spell"
          then: move card to discard
        - if: type == "gear"
          then:
            - move card to gear
            - must target: a card from field
              as: bearer
            - attach card to bearer
        - resolve card
  Attacking:
    - may attack: a card from field, again and again
      as: attacker
      where:
        a tired creature cannot attack: not tired
      then:
        - set attacker.tired to yes
        - one of:
            - must target: a rival
              where:
                guards must be attacked first: empty(it.field, guard)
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
