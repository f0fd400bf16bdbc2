format: 1
title: Picnic
players: {min: 2, max: 5}
decks:
  cards: {cards: cards.csv}

effects:
  pair:
    type: integer
    phrase: Each pair scores **{value}**.
    when: round ends
    does:
      if: count(before(this), name == this.name) % 2 == 1
      then: add value to score
  trio:
    type: integer
    phrase: Each set of three scores **{value}**.
    when: round ends
    does:
      if: count(before(this), name == this.name) % 3 == 2
      then: add value to score
  heap:
    type: integer
    phrase: The first scores **{value}**, the second **{value * 2}**, and so on up to the fifth.
    when: round ends
    does:
      - let place be count(before(this), name == this.name) + 1
      - if: place <= 5
        then: add value * place to score
  points:
    type: integer
    phrase: Scores **{value}**.
    when: round ends
    does: add value to score
  times:
    type: integer
    phrase: The next cheese that you pick scores **{value} times** as much.
    when: round ends
    does:
      for each: cheese in attached(this)
      do: add (value - 1) * cheese.points to score
  sips:
    type: integer
    phrase: "{value} {plural(value, 'sip')}."
  thirst:
    type: integer
    phrase: The most sips score **{value}**, and the next most **{value // 2}**.
  dessert:
    type: integer
    phrase: Keep to the end. The most score **{value}**, and the fewest lose **{value}**.
  seconds:
    phrase: On a later turn, swap these for a second card from the hand.

settings:
  rounds: {type: integer, minimum: 1, maximum: 3, default: 3, phrase: How many rounds are played.}
