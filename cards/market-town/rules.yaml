format: 1
verbs: {spend: [pay]}

zones:
  supply: {piles: yes, starts-with: all}
  trash: {}
  deck: {each: player, seen-by: nobody, refills-from: discard}
  hand: {each: player, seen-by: owner}
  played: {each: player}
  discard: {each: player, seen-by: nobody}

counters:
  actions: {each-turn: 1}
  buys: {each-turn: 1}
  coins: {each-turn: 0}

setup:
  Setting up:
    - each player:
        - move 7 from supply.Penny to deck
        - move 3 from supply.Croft to deck
        - shuffle deck
        - draw 5
    - let keep be 8 if count(players) == 2 else 12
    - for each: land in values(name, supply, type == "land")
      do: move count(supply, name == land) - keep from supply to box where name == land

turn:
  Playing actions:
    - may play: a card from hand to played, again and again
      where:
        only an action can be played: type == "action"
      pay: {actions: 1}
      then: resolve card
  Buying:
    - may spend: a card from hand to played, again and again
      where:
        only money can be spent: type == "money"
      then: resolve card
    - may buy: a card from supply to discard, again and again
      pay: {buys: 1, coins: cost}
  Clearing up:
    - move all from played and hand to discard
    - draw 5

score: total(points, my_cards)
score-name: points
ends:
  the last Castle: count(supply, Castle) == 0
  three empty piles: empty_piles(supply) >= 3
winner: highest score, then fewest turns

bots:
  money:
    spend: any
    buy: [Castle, Crown, Shilling]
  forge:
    play: Forge
    spend: any
    buy: [Castle, Crown, Forge if coins == 4, Shilling]
