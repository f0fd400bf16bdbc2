format: 1
turn-is-a-round: yes
written-as: [value]
verbs: {bid: [play]}

zones:
  prizes: {seen-by: nobody, starts-with: type == "prize"}
  prize: {}
  hand: {each: player, seen-by: owner, starts-with: 'type == ["sun", "moon"][seat - 1]'}
  bids: {each: player}
  won: {each: player}

turn:
  A round:
    - move 1 from prizes to prize
    - together:
        must bid: a card from hand to bids
    - let highest be most(top(bids).value, players)
    - if: count(highest) == 1
      then: move top(prize) to first(highest).won

score: total(value, won)
ends:
  the higher score: empty(prizes)
