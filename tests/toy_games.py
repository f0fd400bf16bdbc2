"""Small games whose broken cards are known, and that bots learn in moments."""

SHOP_CARDS = """name,type,cost,count,effects
Copper,money,1,30,income 1
Silver,money,3,30,income 2
Hut,land,2,30,points 1
Palace,land,6,30,points 5
Mill,craft,3,30,income 1; points 1
Inn,craft,4,30,income 1; points 2
Mint,craft,4,30,income 2; points 1
"""
SHOP_RULES = """format: 1
zones:
  supply: {piles: yes, starts-with: all}
  town: {each: player}
turn:
  - roll 3
  - let purse be roll + 1 + total(income, town)
  - may buy: a card from supply to town
    where: cost <= purse
score: total(points, town)
ends: turn >= 10
"""
DRAFT_RULES = """format: 1
zones:
  deck: {seen-by: nobody, starts-with: all}
  hand: {each: player, seen-by: owner}
  kept: {each: player}
setup:
  - deal 5
turn:
  - together:
      must keep: a card from hand to kept
  - rotate hand to the left
at-the-end:
  - each player:
      - roll 12
      - add roll + total(points, kept) + total(times, kept) * highest(points, kept) to score
ends: empty(hand)
"""
OWN_DECK_RULES = """format: 1
decks: [ready.txt]
zones:
  deck: {each: player, seen-by: nobody, starts-with: own deck}
  field: {each: player}
turn:
  - draw 1 from deck to field
  - roll 6
  - add roll + last(field).points to score
ends: turn >= 6
"""
DEALT_RULES = """from cardwright.rules import *
class Dealt(Rules):
    verbs, effects = [Verb("draw"), Verb("roll")], ["points", "income", "times"]
    def setup(self):
        self.pile = Pile(self.cards())
    def turn(self):
        card = yield self.draw(self.pile)
        self.scores[self.player] += card.amount("points") + (yield self.roll(range(6)))
        if self.turns == 6:
            self.best_wins(self.scores)
"""
PYTHON_SHOP_RULES = """from cardwright.rules import *
class Shop(Rules):
    verbs, effects = [Verb("buy"), Verb("roll")], ["points", "income", "times"]
    def setup(self):
        self.towns = [[] for _ in self.seats]
    def turn(self):
        town = self.towns[self.player]
        purse = 1 + (yield self.roll([1, 2, 3])) + sum(card.amount("income") for card in town)
        if card := (yield self.may("buy", [c for c in self.game.cards if int(c.fields["cost"]) <= purse])):
            town.append(card)
            self.scores[self.player] += card.amount("points")
        if self.turns == 10:
            self.best_wins(self.scores)
"""
ALIKE = "name,count,effects\n" + "".join(f"{name},4,points 3\n" for name in "ABCDEFGH")
GAME = """format: 1
title: Toy
players: {min: 2, max: 3}
decks: {cards: {cards: cards.csv}}
effects:
  points: {type: integer, phrase: "{value} points"}
  income: {type: integer, phrase: "{value} income"}
  times: {type: integer, phrase: "Your best card scores {value} more times"}
"""


def toy(write, rules, cards=ALIKE, more=""):
    write("toy/game.yaml", GAME + more)
    write("toy/cards.csv", cards)
    write("toy/ready.txt", "".join(f"2 {name}\n" for name in "ABCDEF"))
    return write("toy/rules.yaml" if rules.startswith("format") else "toy/rules.py", rules).parent
