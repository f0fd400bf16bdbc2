format: 1
verbs: {pick: [play, keep]}

zones:
  deck: {seen-by: nobody, starts-with: all}
  hand: {each: player, seen-by: owner}
  blanket: {each: player, in-play: yes}
  hamper: {each: player}
  crumbs: {}

values:
  place: count(before(card), name == card.name) + 1     # 2 for the second Sandwich on a blanket
  drink: total(sips, blanket)
  cakes: count(hamper)

steps:
  share {prize} among {winners}:
    - for: winners
      do: add int(prize / count(winners)) to score

each-round:
  Setting up:
    - deal 12 - count(players)

turn:
  Picking:
    - together:
        must pick: a card from hand to blanket
  Tongs:
    - each player:
        may take: a card from hand to blanket
        if:
          it takes Tongs from an earlier turn: any(before(last(blanket)), seconds)
        then: move first(cards(blanket, seconds)) to hand
  Passing:
    - rotate hand to the left
    - me goes next                                      # so that logs keep the players in one order

round-ends: empty(hand)

after-round:
  Lemonade:
    - let prize be highest(thirst, players.blanket)
    - let leaders be most(drink, players(drink > 0))
    - share prize among leaders
    - if: count(leaders) == 1
      then: share prize // 2 among most(drink, players(drink > 0 and it not in leaders))
  Scoring:
    - each player:
        - move all from blanket to hamper where dessert
        - move all from blanket to crumbs

ends: round == rounds

at-the-end:
  Cake:
    - let prize be highest(dessert, players.hamper)
    - if: different(cakes, players) > 1
      then:
        - share prize among most(cakes, players)
        - if: count(players) > 2
          then: share -prize among least(cakes, players)

score-name: points
winner: highest score, then most cakes

bots:
  hungry:
    pick:
      - Strawberry if count(blanket, Strawberry) % 3 == 2
      - Stilton
      - Sandwich if count(blanket, Sandwich) % 2 == 1
      - Cracker if count(hand) > 5
      - Cheddar
      - Cherries
      - Jug
      - Cake
