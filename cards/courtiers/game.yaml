format: 1
title: Courtiers
players: {min: 2, max: 4}
decks:
  cards: {cards: cards.csv}
schema:
  required: [rank]
  properties:
    rank: {type: integer, minimum: 0}

effects:
  accuse:
    phrase: Choose a rival and name another courtier. If they hold it, they are out.
    rule: Accusing
    does:
      must target: a rival, if possible
      where: not safe
      then:
        - must name: one of ["Valet", "Fencer", "Abbess", "Judge", "Envoy", "Dowager", "Heir"]
        - if: any(target.hand, name == chosen)
          then: banish target
  peek:
    phrase: Look at a rival's hand.
    does:
      must target: a rival, if possible
      where: not safe
      then: look at target.hand
  compare:
    phrase: Compare hands with a rival in secret. The lower rank is out.
    does:
      must target: a rival, if possible
      where: not safe
      then:
        - look at target.hand
        - show hand to target
        - if: first(hand).rank > first(target.hand).rank
          then: banish target
          else:
            if: first(hand).rank < first(target.hand).rank
            then: banish me
  protect:
    phrase: Until your next turn, no rival may choose you.
    does: set safe to yes
  dismiss:
    phrase: Choose any player, even yourself. They discard their hand and draw a new card.
    does:
      must target: a player
      where: not safe
      then:
        for: target
        do:
          - move all from hand to played
          - if: last(played).precious
            then: banish me
            else: draw 1
  swap:
    phrase: Swap hands with a rival.
    does:
      must target: a rival, if possible
      where: not safe
      then: swap hand with target.hand
  proud:
    type: integer
    phrase: You must play her if your other card is of rank {value} or {value + 1}.
  precious:
    phrase: If you play or discard this, you are out.
    does: banish me

settings:
  favours: {type: integer, minimum: 1, by-players: {2: 5, 3: 4, 4: 3}, phrase: How many favours win the game.}
