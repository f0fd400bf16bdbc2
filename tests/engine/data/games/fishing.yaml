# Ask a rival for a rank that you hold. Four of a rank make a book.
format: 1
zones:
  deck: {seen-by: nobody, starts-with: all}
  hand: {each: player, seen-by: owner}
  books: {each: player}
steps:
  lay down books:
    for each: kind in values(rank, hand)
    do:
      if: count(hand, rank == kind) == 4
      then: move all from hand to books where rank == kind
setup:
  - deal 7
  - each player: lay down books
turn:
  - if: hand is empty
    then: draw 1
  - if: hand is empty
    then: end the turn
  - must ask: a rival
  - must name: one of values(rank, hand)
    as: wanted
  - if: any(target.hand, rank == wanted)
    then:
      - show target.hand where rank == wanted
      - move all from target.hand to hand where rank == wanted
      - me goes next
    else:
      - let fished be top(deck)
      - draw 1
      - if: fished.rank == wanted
        then: [show fished, me goes next]
  - lay down books
score: count(books) / 4
ends: count(everyone.books) == 52
