"""Chickens and Wolves: turn chickens as long as you dare. A wolf is any card with the effect `bust`."""

from collections.abc import Iterator

from cardwright.rules import BadSetting, Card, Move, Objection, Pile, Race, Steps, Verb

WING_IT, GUESSES, PAIRS = "wing-it", "before-they-hatch", "two-in-the-hand"
BLITZ, DOZEN = "wolf-blitz", "a-dozen-eggs"


class ChickensAndWolves(Race):
    effects = ("points", "wing-it-points", "bust")
    verbs = (
        Verb("draw", "Taking a turn", also=["turn", "flip"], counts="chicken"),
        Verb("stop", "Taking a turn", also=["bank", "hold", "collect"]),
        Verb("guess", "Before They Hatch"),
    )

    def setup(self) -> None:
        pictures_matter = self.variants & {WING_IT, GUESSES, PAIRS}
        self.deck = Pile(self.cards(), alike=None if pictures_matter else self.worth)
        self.chickens = tuple(card for card in self.deck.cards if not card.has("bust"))
        self.wolves = tuple(card for card in self.deck.cards if card.has("bust"))
        for key in self.settings["points"] or ():
            if (card := self.game.find(key)) and card.has("bust"):
                raise BadSetting("points", f"only chickens have points, and {card} is not one")
        # Each of these changes only under the variant that needs it, which keeps the plain game solvable.
        self.guess: Card | None = None
        self.last_card: Card | None = None
        self.turned = 0
        self.collected = [0 for _ in self.seats]

    def run(self) -> Steps[int]:
        gained = yield from self.turn_cards()
        if BLITZ in self.variants:
            self.collected[self.player] = max(gained, 0)
        return gained

    def turn_cards(self) -> Steps[int]:
        self.guess, self.last_card, self.turned = None, None, 0
        stop = self.may("stop")
        while True:
            if not self.deck:  # only a deck without wolves runs out
                self.shuffle(self.deck)
            if GUESSES in self.variants:
                self.guess = yield self.may("guess", self.chickens)
            variant = self.variant_needing_names()
            named = variant and f"under {variant} the picture matters"
            card = yield self.draw(self.deck, alike=self.worth, named=named)
            if card.has("bust"):
                return self.meet_wolf()
            if DOZEN in self.variants:
                self.turned += 1
            if self.guess and self.guess is not card:
                return self.guess_wrong(card)
            self.add(card)
            if (yield stop):
                return self.collect()

    def worth(self, card: Card) -> int | None:
        """What a chicken adds to the count; None for a wolf."""
        if card.has("bust"):
            return None
        if WING_IT in self.variants and self.settings["points"]:
            return int(self.settings["points"].get(card.id, card.amount("points")))
        winged = WING_IT in self.variants and card.has("wing-it-points")
        return int(card.amount("wing-it-points" if winged else "points"))

    def add(self, card: Card) -> None:
        self.count += self.worth(card) or 0
        if card is self.last_card:
            self.count *= 2
            self.say(f"{card} twice running doubles the count to {self.count}.")
        if self.guess:
            self.count *= 2
            self.say(f"Guessing {card} right doubles the count to {self.count}.")
        self.guess, self.last_card = None, card if PAIRS in self.variants else None

    def at_stake(self) -> int:
        dozen = DOZEN in self.variants and self.turned >= self.settings["dozen-cards"]
        return self.count + (int(self.settings["dozen-bonus"]) if dozen else 0)

    def collect(self) -> int:
        points = self.at_stake()
        bonus = f", with {points - self.count} for turning {self.turned} cards" if points > self.count else ""
        self.say(f"{self.name} collects {points}{bonus}.")
        return points

    def guess_wrong(self, card: Card) -> int:
        self.say(f"The guess was {self.guess}, so {card} scores nothing and ends the turn.")
        if self.settings["wrong-guess"] == "keep":
            return self.collect()
        self.say(f"The count of {self.count} is forfeited.")
        return 0

    def meet_wolf(self) -> int:
        self.say(f"The wolf takes the count of {self.count}." if self.count else "The wolf ends the turn.")
        # A turn that never asks whose it is can be solved once for both seats.
        if taken := self.collected[self.player] if BLITZ in self.variants else 0:
            self.say(f"It also takes back the {taken} that {self.name} collected last turn.")
        if not any(wolf in self.deck for wolf in self.wolves):
            self.shuffle(self.deck)
            self.say("That was the last wolf, so all the cards are shuffled together.")
        return -taken

    def variant_needing_names(self) -> str:
        """The title of the variant under which a log must name the next chicken, if any."""
        for variant in (WING_IT, PAIRS, *([GUESSES] if self.guess else [])):
            if variant in self.variants:
                return self.game.variants[variant].title
        return ""

    def objection(self, seat: int, move: Move) -> Objection | None:
        verb, card = move
        if verb == "guess" and GUESSES not in self.variants:
            return Objection(f"guessing needs `variants: {GUESSES}`")
        if seat != self.player:
            return None
        if verb == "guess" and isinstance(card, Card) and card.has("bust"):
            return Objection("only a chicken may be guessed")
        if verb != "draw" and self.guess:
            return Objection("after a guess a card must be turned", "Before They Hatch")
        if verb == "stop":
            return Objection("a turn turns at least one card")
        if verb == "draw" and isinstance(card, Card) and card not in self.deck:
            left = f"every {card}" if not self.deck.count(card) else f"every {card.type}"
            return Objection(f"{left} has been turned since the deck was last shuffled", "The deck")
        return None

    def show_position(self) -> Iterator[str]:
        yield from super().show_position()
        wolves = sum(map(self.deck.count, self.wolves))
        yield f"Left in the deck: chickens {len(self.deck) - wolves}, wolves {wolves}."
