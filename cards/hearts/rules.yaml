format: 1
written-as:
  - id
  - replace(id, "10", "T")
  - rank + " of " + suit
  - rank + " " + suit
  - replace(name, " of", "")
  - 'rank + {"clubs": "♣", "diamonds": "♦", "spades": "♠", "hearts": "♥"}[suit]'
  - 'rank + {"clubs": "♧", "diamonds": "♢", "spades": "♤", "hearts": "♡"}[suit]'
  - 'replace(rank, "10", "T") + {"clubs": "♣", "diamonds": "♦", "spades": "♠", "hearts": "♥"}[suit]'
  - '{"clubs": "♣", "diamonds": "♦", "spades": "♠", "hearts": "♥"}[suit] + rank'
verbs: {play: [lead, follow, discard]}

zones:
  deck: {seen-by: nobody, starts-with: all}
  hand: {each: player, seen-by: owner}
  trick: {}
  taken: {each: player}

counters:
  broken: {each-round: no}
  direction: none     # of the pass

values:
  led: first(trick).suit
  receiver: left(me, position(direction, ["left", "across", "right"]))

each-round:
  Dealing:
    - shuffle all into deck
    - deal 13
  Passing:
    - set direction to passing if passing != "rotate" else ["none", "left", "right", "across"][round % 4]
    - together:
        must pass: 3 cards from hand to receiver.hand, face down
        if: direction != "none"
    - set direction to no
  The first trick:
    - first(players(any(hand, "2C"))) goes next

turn:
  Playing a trick:
    - each player:
        must play: a card from hand to trick
        if able:
          lead the two of clubs: id == "2C"
          follow suit, and {led} were led: suit == led
          play no heart and not the queen of spades in the first trick: turn_of_round > 1 or not points
          lead no heart until hearts are broken: led or broken or suit != "hearts"
    - let taker be best(strength, trick, suit == led).owner
    - set broken to broken or any(trick, points)
    - move all from trick to taker.taken
    - taker goes next

round-ends: empty(hand)

after-round:
  Scoring:
    - let moon be any(players, total(points, taken) == 26)
    - each player:
        - let got be total(points, taken)
        - add 26 - got if moon else got to score

ends:
  the lowest score: highest(score, players) >= target
winner: lowest score
ties: share
