"""Crazy Eights: be the first to play all your cards. A player's score is the cards that they still hold."""

from collections.abc import Iterator

from cardwright.rules import TABLE, BadSetting, Card, Move, Objection, Pile, Rules, Steps, Verb

SUITS = {
    "spades": ["♠", "♤", "S", "spade"],
    "hearts": ["♥", "♡", "H", "heart"],
    "diamonds": ["♦", "♢", "D", "diamond"],
    "clubs": ["♣", "♧", "C", "club"],
}


class CrazyEights(Rules):
    effects = ("wild",)
    verbs = (
        Verb("draw", "Taking a turn", also=["pick up"]),
        Verb("play", "Taking a turn"),
        Verb("call", "Eights", words=SUITS, after="play"),
        Verb("pass", "Taking a turn"),
    )

    def setup(self) -> Steps[None]:
        self.stock = Pile(self.cards())
        self.pile: list[Card] = []
        self.suit: str | None = None  # the suit to follow; None lets any card follow
        self.passes = 0
        if self.settings["hand"] * len(self.players) >= len(self.stock):
            raise BadSetting("hand", f"{len(self.stock)} cards are too few to deal so many")
        for seat in self.seats:
            for _ in range(self.settings["hand"]):
                yield self.deal(self.stock, seat)
            self.scores[seat] = len(self.hands[seat])
        self.lay((yield self.draw(self.stock, seat=TABLE, rule="Setting up")))

    def turn(self) -> Steps[None]:
        hand, can_draw = self.hands[self.player], bool(self.stock)
        playable = [card for card in hand.cards if self.follows(card)]
        verb, card = yield self.decide(
            {"play": playable, "draw": can_draw, "pass": not can_draw}, written=True
        )
        self.passes = self.passes + 1 if verb == "pass" else 0
        if verb == "draw":
            yield self.deal(self.stock)
        elif verb == "play":
            hand.remove(card)
            self.lay(card)
        self.scores[self.player] = len(hand)
        if verb == "play" and card.has("wild"):
            # After a player's last card the suit no longer matters.
            self.suit = yield self.choose("call", SUITS) if hand else self.may("call", SUITS)
        if not hand:
            self.win(self.player, how="playing the last card")
        if self.passes == len(self.players):
            self.best_wins([-len(hand) for hand in self.hands], "fewest cards after everyone passed")

    def lay(self, card: Card) -> None:
        self.pile.append(card)
        self.suit = None if card.has("wild") else card.fields["suit"]

    def follows(self, card: Card) -> bool:
        rank, suit = card.fields["rank"], card.fields["suit"]
        return self.suit in (None, suit) or rank == self.pile[-1].fields["rank"] or card.has("wild")

    @classmethod
    def spellings(cls, card: Card) -> list[str]:
        rank, suit = card.fields["rank"], card.fields["suit"]
        ranks = [rank, card.name.split()[0], *(["T"] if rank == "10" else [])]
        suits = [*SUITS.get(suit, []), suit, f" of {suit}"]
        return [card.id, *(r + s for r in ranks for s in suits), suits[0] + rank]

    def objection(self, seat: int, move: Move) -> Objection | None:
        verb, card = move
        if seat != self.player or not self.pile:
            return None
        if verb == "play" and card in self.pile and card not in self.hands[seat].cards:
            return Objection(f"the {card} is already on the pile", "The deck")
        if verb == "play" and isinstance(card, Card) and card not in self.hands[seat].cards:
            return Objection(f"{self.name} does not hold the {card}")
        if verb == "play" and isinstance(card, Card) and not self.follows(card):
            return Objection(f"the {card} is neither of {self.suit} nor of the rank of the {self.pile[-1]}")
        if verb == "pass" and self.stock:
            return Objection(f"nobody may pass while there are cards to draw ({len(self.stock)} left)")
        if verb == "draw" and not self.stock:
            return Objection("no card is left to draw", "The deck")
        return None

    def show_position(self) -> Iterator[str]:
        if self.pile:
            yield f"The pile shows the {self.pile[-1]}; the suit to follow is {self.suit or 'any'}."
        yield f"Cards left to draw: {len(self.stock)}."
