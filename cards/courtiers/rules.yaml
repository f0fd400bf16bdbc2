format: 1
verbs: {name: [guess, accuse], show: [discard, reveal]}

zones:
  deck: {seen-by: nobody, starts-with: all, refills-from: aside}
  aside: {seen-by: nobody}
  absent: {}
  hand: {each: player, seen-by: owner}
  played: {each: player}

counters:
  safe: {each: player, each-turn: no, each-round: no}

values:
  standing: first(hand).rank

steps:
  banish {who}:
    - eliminate who
    - move all from who.hand to who.played

each-round:
  Setting up:
    - shuffle all into deck
    - move 1 from deck to aside
    - if: count(players) == 2
      then: move 3 from deck to absent
    - deal 1

turn:
  Taking a turn:
    - draw 1
    - must play: a card from hand to played
      where:
        the proud one must be played: proud or not any(hand, 0 < proud <= card.rank)
      then: resolve card

round-ends: count(players) == 1 or empty(deck)

after-round:
  Scoring:
    - if: count(players) > 1
      then:
        - each player: show hand
        - eliminate players(standing < highest(standing, players))
    - add 1 to players.score
    - first(players) goes next
    - bring back everyone

score-name: favours
ends:
  royal favour: highest(score, players) >= favours
ties: share
