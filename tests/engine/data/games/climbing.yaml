# Lead cards of one rank. The others may beat them with as many of a higher rank.
format: 1
zones:
  deck: {seen-by: nobody, starts-with: all}
  hand: {each: player, seen-by: owner}
  pile: {}
counters: {size: 0, leader: none}
values:
  one_rank: different(rank, chosen) == 1
setup: deal all
turn:
  - if: not leader or leader == me
    then:
      must play: 1 to 4 cards from hand to pile
      such that: {the cards must be of one rank: one_rank}
      then: [set size to count(chosen), set leader to me]
    else:
      may play: size cards from hand to pile
      where: {play higher: order > top(pile).order}
      such that: {the cards must be of one rank: one_rank}
      then: set leader to me
  - if: empty(hand)
    then: [add count(rivals) to score, set leader to left, eliminate me]
ends: count(players) == 1
