format: 1
title: Courtiers
tagline: One card in hand, and everyone wants to know which.
players: {min: 2, max: 4}
ages: 10+
minutes: "20"
credits: The mechanics are those of Love Letter, by Seiji Kanai. The names, words and pictures are our own.

colors: {primary: "#6d1f3a", accent: "#e3b84f", ink: "#2b1d24", paper: "#fbf4e4"}

decks:
  cards: {cards: cards.csv, front: front.yaml, back: back.yaml}

decklist:
  - total: {min: 8}
    message: A round needs cards to set aside, to deal and to draw.

schema:
  required: [rank]
  properties:
    rank: {type: integer, minimum: 0}
    colour: {type: string}

effects:
  accuse:
    title: Accuse
    icon: comment-dots
    phrase: Choose a rival and name any other courtier. If they hold it, they are out.
    rule: Accusing
    does:
      must target: a rival, if possible
      where:
        "{target} is protected": not safe
      then:
        - must name: one of every(name)
          where:
            name any courtier but the {this.name}: chosen != this.name
        - if: any(target.hand, name == chosen)
          then: banish target
  peek:
    title: Peek
    icon: eye
    phrase: Look at a rival’s hand.
    rule: Choosing a player
    does:
      must target: a rival, if possible
      where:
        "{target} is protected": not safe
      then: look at target.hand
  compare:
    title: Compare
    icon: scale-unbalanced
    phrase: Compare hands with a rival in secret. The lower rank is out.
    rule: Comparing
    does:
      must target: a rival, if possible
      where:
        "{target} is protected": not safe
      then:
        - look at target.hand
        - show hand to target
        - if: standing != target.standing
          then: banish worst(standing, [me, target])
  protect:
    title: Protect
    icon: shield-halved
    phrase: Until your next turn, no rival may choose you.
    does: set safe to yes
  dismiss:
    title: Dismiss
    icon: gavel
    phrase: Choose any player, even yourself. They discard their hand and draw a new card.
    rule: Choosing a player
    does:
      must target: a player
      where:
        "{target} is protected": not safe
      then:
        - move all from target.hand to target.played
        - if: target in players
          then: draw 1 from deck to target.hand
  swap:
    title: Swap
    icon: right-left
    phrase: Swap hands with a rival.
    rule: Choosing a player
    does:
      must target: a rival, if possible
      where:
        "{target} is protected": not safe
      then: swap hand with target.hand
  proud:
    type: integer
    title: Proud
    icon: chess-queen
    phrase: If your other card has rank {value} or more, you must play this one.
  precious:
    title: Precious
    icon: crown
    phrase: If you play or discard this, you are out.
    when: this enters played
    does: banish me

settings:
  favours:
    type: integer
    minimum: 1
    by-players: {2: 5, 3: 4, 4: 3}
    phrase: How many favours win the game.
