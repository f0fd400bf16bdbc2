format: 1

zones:
  deck: {seen-by: nobody, starts-with: all, refills-from: aside}
  aside: {seen-by: nobody}
  absent: {}
  hand: {each: player, seen-by: owner}
  played: {each: player}

counters:
  safe: {each: player, each-round: no}

steps:
  banish {who}:
    - move all from who.hand to who.played
    - eliminate who

each-round:
  Setting up:
    - bring back everyone
    - shuffle all into deck
    - move 1 from deck to aside
    - if: count(players) == 2
      then: move 3 from deck to absent
    - deal 1

turn:
  Taking a turn:
    - set safe to no
    - draw 1
    - must play: a card from hand to played
      where:
        the Dowager must be played: proud or not any(hand, proud) or rank < 5 or rank > 6
      then: resolve card

round-ends: count(players) == 1 or empty(deck)

after-round:
  The end of a round:
    - if: count(players) > 1
      then:
        each player: show hand
    - let favoured be players if count(players) == 1 else most(first(hand).rank, players)
    - add 1 to favoured.score
    - first(favoured) goes next
    - bring back everyone

score-name: favours
ends:
  enough favours: highest(score, players) >= favours
ties: share
