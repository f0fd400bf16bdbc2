# The rules, for `cardwright referee`, `play`, `table` and `simulate`.
# They name no card: `resolve` carries out the effects that game.yaml describes.
format: 1

# Where cards lie.
zones:
  reef: {seen-by: nobody, starts-with: all}
  found: {ordered: no}

# What is counted besides the score.
counters:
  net: {each-turn: 0}

turn:
  Taking a turn:                   # a heading of the rulebook, which the referee cites
    - shuffle found into reef
    - while: any(reef)
      do:
        - let card be top(reef)
        - move card to found       # it is turned face up, so a log says `draw Oyster`
        - resolve card
        - may stop:
          then: stop repeating
  Scoring:
    - add net to score
    - say "{me} surfaces with {net}."

ends:
  reaching the target: score >= target

# A player for `play --bot Bo=careful`: it stops with a quarter of the target.
bots:
  careful:
    stop: 4 * net >= target
