format: 1
verbs: {play: [use]}

zones:
  night: {seen-by: nobody, drawn-by: table, starts-with: deck == "night" and not dawn}
  horizon: {starts-with: dawn}
  road: {in-play: yes}
  gate: {in-play: yes}
  gone: {}
  supplies: {seen-by: nobody, starts-with: watch, refills-from: used}
  hand: {each: player, seen-by: owner}
  used: {}

counters:
  lamps: 0
  fright: {each: card}

steps:
  turn up a night card:
    - move 1 from night to road
    - let card be last(road)
    - move card to gone where type != "threat"
    - resolve card

setup:
  Setting up:
    - move all from horizon to night, at the bottom
    - 'set lamps to {"easy": 10, "normal": 6, "hard": 3}[difficulty]'
    - deal 4 if count(players) == 1 else 2 from supplies

turn:
  The night's turn:
    - subtract total(harm, gate) from lamps
    - move all from gate to gone
    - move all from road to gate
    - turn up a night card
  Keeping watch:
    - draw 2 from supplies
    - may play: a card from hand to used, again and again
      where:
        a weapon needs a threat to drive off: not drive or any(gate) or any(road)
      then: resolve card

when:
  fright changes:
    if: card.fright >= card.strength
    then: move card to gone
  lamps changes:
    if: lamps <= 0
    then: everyone loses by letting the last lamp go out

score: lamps
score-name: lamps

bots:
  steady:
    play:
      - light or share or scout
      - any(gate + road, fears == card.kind)
      - delay and any(gate)
      - lowest drive if drive and any(gate)
    target:
      - highest harm if zone == gate and fears == top(used).kind
      - fears == top(used).kind
      - highest harm if zone == gate
    arrange: lowest strength
    discard: lowest drive
