# Match the suit or the rank. A jack skips, a queen reverses, a two makes the next player draw, and an eight is wild.
format: 1
zones:
  deck: {seen-by: nobody, starts-with: all, refills-from: pile}
  hand: {each: player, seen-by: owner}
  pile: {}
counters: {wanted_suit: none, wanted_rank: none}
values:
  fits: rank == "8" or suit == wanted_suit or rank == wanted_rank
steps:
  follow {played}:
    - set wanted_suit to played.suit
    - set wanted_rank to played.rank
  carry out {played}:
    - follow played
    - if: played.rank is "8"
      then:
        must call: one of every(suit)
        then: set wanted_suit to chosen
    - if: played.rank is "Q"
      then: reverse the order
    - if: played.rank is "2"
      then: the next player draws two cards
    - if: played.rank in ["2", "J"]
      then: skip the next player
setup:
  - deal five cards to each player
  - move the top card of the deck to the pile
  - follow top(pile)
turn:
  - one of:
      - must play: a card from hand to pile
        where:
          match the suit or the rank: fits
          a wild card is a last resort: rank != "8" or not any(hand, suit == wanted_suit and rank != "8")
        then: carry out card
      - must draw:
        then:
          - let drawn be top(deck)
          - draw 1
          - may play: a card from hand to pile
            where: card == drawn and fits
            then: carry out card
  - if: my hand is empty
    then: I win
ends: turn == 100
