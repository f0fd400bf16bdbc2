format: 1

zones:
  deck: {seen-by: nobody, starts-with: all}
  hand: {each: player, seen-by: owner}
  blanket: {each: player, in-play: yes}
  hamper: {each: player}
  crumbs: {}

values:
  drunk: total(sips, blanket)
  cakes: count(hamper)

each-round:
  Dealing:
    - deal 12 - count(players)

turn:
  Picking:
    - together:
        must pick: a card from hand to blanket
  Tongs:
    - each player:
        may take: a card from hand to blanket
        if: any(before(last(blanket)), seconds)
        then: move first(cards(blanket, seconds)) to hand
  Passing:
    - rotate hand to the left

when:
  enters blanket:
    if: card.type == "cheese"
    then:
      - let bare be cards(player.blanket, times and empty(attached(it)))
      - if: any(bare)
        then: attach card to first(bare)

round-ends: empty(hand)

after-round:
  Lemonade:
    - let leaders be most(drunk, players(drunk > 0))
    - for: leaders
      do: add highest(thirst, blanket) // count(leaders) to score
    - if: count(leaders) == 1
      then:
        - let next be most(drunk, players(drunk > 0 and it not in leaders))
        - for: next
          do: add highest(thirst, blanket) // 2 // count(next) to score
  Clearing away:
    - each player:
        - move all from blanket to hamper where dessert
        - move all from blanket to crumbs

ends:
  the highest score: round == rounds

at-the-end:
  Cake:
    - if: different(cakes, players) > 1
      then:
        - let prize be highest(dessert, players.hamper)
        - add prize // count(most(cakes, players)) to most(cakes, players).score
        - if: count(players) > 2
          then: subtract prize // count(least(cakes, players)) from least(cakes, players).score

score-name: points
winner: highest score, then most cakes
