"""Chicken Fight: each round both fighters draw, both attack, and the fight moves on.

Any card may have any effect. Some act once, when the card arrives (`resolve`); the rest last while it is in
play (`effects_on`). A Location's effect that names no fighter is for both.
"""

from collections.abc import Iterator
from itertools import product

from cardwright.rules import TABLE, Board, Card, Effect, Game, Move, Objection, Pile, Rules, Steps, Verb

Spot = tuple[int, int]

DIE = range(1, 7)
# In the order in which the rules pick a side: left, then clockwise.
SIDES = {"west": (-1, 0), "north": (0, -1), "east": (1, 0), "south": (0, 1)}
SIDE_WORDS = {"west": ["left", "W"], "north": ["up", "N"], "east": ["right", "E"], "south": ["down", "S"]}

ONCE = ("hp", "recruit", "lose-items", "take-items", "discard-card", "discard-sidekicks", "discard-self")
LASTING = (
    *("atk", "def", "attacks", "cant-attack", "extra-draws", "may-switch"),
    *("chooses-location", "places-location", "move-steps", "moves-anywhere"),
)
OTHERS = ("loses-fight", "item", "start", "break", "fighter", "attacks-first", "draws-first")


def fighters_of(game: Game) -> list[Card]:
    """The fighters in the order of their seats, which is the order in which they draw."""
    fighters = [card for card in game.cards if card.has("fighter") and card.count]
    if len(fighters) != 2:
        raise ValueError(f"two cards must have the effect `fighter`, not {len(fighters)}.")
    return sorted(fighters, key=lambda card: not card.has("draws-first"))


def is_penalty(card: Card) -> bool:
    """Whether a round card does nothing but harm to whoever has it."""
    bonuses = [e.value for e in card.effects if e.name in ("atk", "def") and "who" not in e.details]
    helps = card.has("attacks") or any(bonus > 0 for bonus in bonuses)
    return not helps and (card.has("cant-attack") or any(bonus < 0 for bonus in bonuses))


def beside(spot: Spot, side: str) -> Spot:
    return spot[0] + SIDES[side][0], spot[1] + SIDES[side][1]


def names(cards: list[Card]) -> str:
    return ", ".join(card.name for card in cards) or "none"


class ChickenFight(Rules):
    in_rounds = True
    score_name = "HP"
    score_rule = "Damage"
    effects = (*ONCE, *LASTING, *OTHERS)
    verbs = (
        Verb("draw", "Drawing"),
        Verb("recruit", "Sidekicks"),
        Verb("discard", "Sidekicks"),
        Verb("lose", "Items"),
        Verb("take", "Items", also=["steal"]),
        Verb("switch", "Sidekicks", also=["swap"]),
        Verb("attack", "Attacking", also=["roll"], dice=2),
        Verb("choose", "Placing a Location", also=["pick"]),
        Verb("place", "Placing a Location", words=SIDE_WORDS, after="choose"),
        Verb("move", "Moving", also=["go"]),
    )

    @classmethod
    def role_names(cls, game: Game) -> list[str]:
        return [card.name for card in fighters_of(game)]

    def setup(self) -> None:
        self.fighters = fighters_of(self.game)
        self.actions = Pile(self.cards("action"))
        self.recruits = Pile(card for card in self.cards("character") if not card.has("fighter"))
        self.locations = Pile(self.cards("location"))
        starts = [card for card in self.locations.cards if card.has("start")]
        if not starts:
            raise ValueError("one Location must have the effect `start`.")
        self.locations.take(starts[0])
        self.map: dict[Spot, Card] = {(0, 0): starts[0]}
        self.here: Spot = (0, 0)
        self.previous: Spot | None = None  # where the round before this one was fought
        self.round_cards: list[list[Card]] = [[], []]
        self.items: list[list[Card]] = [[], []]
        self.sidekicks: list[list[Card]] = [[], []]
        self.resolved: list[Card] = []  # drawn this round, and done with
        self.discards: list[Card] = []
        self.damage, self.attacked, self.rolls = [0, 0], [0, 0], dict[int, int]()
        self.sat_out: set[int] = set()  # who could not attack, until the next card is drawn
        self.scores = [self.settings["hp"]] * 2
        for owner, fighter in enumerate(self.fighters):
            for effect in fighter.effects:
                if effect.name == "hp" and (seat := self.whom(effect, owner)) is not None:
                    self.scores[seat] += effect.value

    def turn(self) -> Steps[None]:
        self.discards += [*self.resolved, *self.round_cards[0], *self.round_cards[1]]
        self.resolved, self.round_cards = [], [[], []]
        self.damage, self.attacked, self.rolls = [0, 0], [0, 0], {}
        for seat in self.seats:
            yield from self.draw_actions(seat)
        for seat in [seat for seat in self.seats if self.has(seat, "may-switch")]:
            if (yield self.may("switch", seat=seat)):
                self.round_cards.reverse()
                self.say(f"{self.players[seat]} switches the round cards.")
        for seat in sorted(self.seats, key=lambda seat: not self.fighters[seat].has("attacks-first")):
            yield from self.attack(seat)
        self.scores = [hp - damage for hp, damage in zip(self.scores, self.damage, strict=True)]
        self.check_knockout()
        if self.settings["last-location"] == "skipped":
            self.check_time()
        fought_at = self.here
        yield from self.change_location()
        self.previous = fought_at
        if self.settings["last-location"] == "played":
            self.check_time()

    # Effects

    def effects_on(self, seat: int, name: str) -> Iterator[tuple[Card, Effect]]:
        """Each effect of this name that a card in play has on a fighter."""
        for owner, fighter in enumerate(self.fighters):
            cards = [fighter, *self.round_cards[owner], *self.items[owner], *self.sidekicks[owner]]
            for card in [*cards, self.map[self.here]] if owner == seat else cards:
                for effect in card.effects:
                    if effect.name == name and self.whom(effect, owner) == seat:
                        yield card, effect

    def whom(self, effect: Effect, owner: int) -> int | None:
        """The seat that an effect is for: the fighter whom it names, or else its card's owner."""
        if "who" not in effect.details:
            return owner
        fighter = self.game.find(effect.details["who"])
        return self.fighters.index(fighter) if fighter in self.fighters else None

    def values(self, seat: int, name: str) -> list[int]:
        return [effect.value for _, effect in self.effects_on(seat, name)]

    def has(self, seat: int, name: str) -> Card | None:
        return next((card for card, _ in self.effects_on(seat, name)), None)

    def owner_of(self, name: str, otherwise: int | None) -> int | None:
        """The one fighter who has an effect."""
        owners = [seat for seat in self.seats if self.has(seat, name)]
        return owners[0] if len(owners) == 1 else otherwise

    def resolve(self, card: Card, seats: list[int], heals: bool = True) -> Steps[None]:
        """Do what a card does once, as it comes to these fighters."""
        for effect in card.effects:
            for seat in dict.fromkeys(self.whom(effect, owner) for owner in seats):
                if seat is not None and (heals or effect.name != "hp"):
                    yield from self.apply(card, effect, seat)
            if effect.name == "break":
                self.say(f"{card}: take a {effect.value}-minute break.")

    def apply(self, card: Card, effect: Effect, seat: int) -> Steps[None]:
        name, rival = self.players[seat], 1 - seat
        match effect.name:
            case "hp":
                self.scores[seat] += effect.value
                self.say(f"{card} gives {name} {effect.value:+} HP.")
                self.check_knockout()
            case "loses-fight":
                self.say(f"{card} makes {name} lose at once.")
                self.win(rival, how=f"the opponent getting {card}")
            case "recruit":
                for _ in range(effect.value):
                    if self.recruits:
                        sidekick = yield self.draw(self.recruits, verb="recruit", seat=seat)
                        self.sidekicks[seat].append(sidekick)
                        yield from self.resolve(sidekick, [seat])
            case "lose-items":
                yield from self.hand_over("lose", seat, effect.value, self.items[seat], self.discards)
            case "take-items":
                yield from self.hand_over("take", seat, effect.value, self.items[rival], self.items[seat])
            case "discard-sidekicks":
                yield from self.hand_over("discard", seat, effect.value, self.sidekicks[rival], [])
            case "discard-card":
                if (target := self.game.find(effect.value)) and self.discard(target, [seat, rival]):
                    self.say(f"{card} discards {target}.")
            case "discard-self":
                self.discard(card, [seat, rival])

    def hand_over(self, verb: str, seat: int, count: int, cards: list[Card], to: list[Card]) -> Steps[None]:
        """A fighter picks which of these cards go."""
        if not cards:
            self.say(f"There is nothing for {self.players[seat]} to {verb}.")
        for _ in range(min(count, len(cards))):
            card = yield self.choose(verb, cards, seat=seat)
            cards.remove(card)
            to.append(card)

    def discard(self, card: Card, seats: list[int]) -> bool:
        """Take a card out of play, if it is in. A sidekick never returns."""
        for seat in seats:
            for cards in (self.sidekicks[seat], self.items[seat], self.round_cards[seat]):
                if card in cards:
                    cards.remove(card)
                    self.discards += [] if cards is self.sidekicks[seat] else [card]
                    return True
        return False

    # 1. Draw

    def draw_actions(self, seat: int) -> Steps[None]:
        for _ in range(1 + sum(self.values(seat, "extra-draws"))):
            if not self.actions and self.discards:
                self.shuffle(self.actions, self.discards)
                self.say("The discards are shuffled into a new Action deck.")
            if not self.actions:
                return
            card = yield self.draw(self.actions, seat=seat)
            self.sat_out = set()
            if card.has("item"):
                self.items[seat].append(card)
            elif not any(map(card.has, LASTING)):
                self.resolved.append(card)
            elif self.settings["penalty-cards"] == "opponent" and is_penalty(card):
                self.round_cards[1 - seat].append(card)
                self.say(f"{card} goes to {self.players[1 - seat]}'s side.")
            else:
                self.round_cards[seat].append(card)
            yield from self.resolve(card, [seat])

    # 2. Attack

    def attacks(self, seat: int) -> int:
        return 0 if self.has(seat, "cant-attack") else max(self.values(seat, "attacks"), default=1)

    def attack(self, seat: int) -> Steps[None]:
        rival = 1 - seat
        if card := self.has(seat, "cant-attack"):
            self.sat_out.add(seat)
            self.say(f"{self.players[seat]} can't attack: {card}.")
        for _ in range(self.attacks(seat)):
            dice = [(self.rolls[seat], self.rolls[rival])] if self.rolls else list(product(DIE, DIE))
            mine, theirs = yield self.roll(dice, verb="attack", seat=seat)
            self.attacked[seat] += 1
            if self.settings["dice"] == "each-round":
                self.rolls = {seat: mine, rival: theirs}
            lead = mine + sum(self.values(seat, "atk")) - theirs - sum(self.values(rival, "def"))
            hurt, damage = (rival, lead) if lead >= 0 else (seat, 1)
            self.damage[hurt] += damage
            if self.story is not None:
                result = f"{self.players[hurt]} takes {damage}" if damage else "nobody is hurt"
                totals = self.total(seat, "atk", mine), self.total(rival, "def", theirs)
                self.say(f"{' against '.join(totals)}: {result}.")

    def total(self, seat: int, name: str, roll: int) -> str:
        bonuses = "".join(f", {effect.value:+} {card}" for card, effect in self.effects_on(seat, name))
        sums = f" (rolled {roll}{bonuses})" if bonuses else ""
        return f"{self.players[seat]}'s {name.upper()} {roll + sum(self.values(seat, name))}{sums}"

    def check_knockout(self) -> None:
        if max(self.scores) <= 0 and self.settings["double-knockout"] == "draw":
            self.win(how="a double knockout")
        if min(self.scores) <= 0:
            self.best_wins(self.scores, "a double knockout" if max(self.scores) <= 0 else "a knockout")

    def check_time(self) -> None:
        goes_on = self.scores[0] == self.scores[1] and self.settings["final-tie"] == "extra-round"
        if self.turns >= self.settings["rounds"] and not goes_on:
            self.best_wins(self.scores, "HP after the last round")

    # 3. Location

    def hurt_more(self) -> int | None:
        return None if self.damage[0] == self.damage[1] else self.damage.index(max(self.damage))

    def loser(self) -> int | None:
        if self.hurt_more() is not None or self.scores[0] == self.scores[1]:
            return self.hurt_more()
        return self.scores.index(min(self.scores))

    def free_sides(self) -> list[str]:
        return [side for side in SIDES if beside(self.here, side) not in self.map]

    def blocker(self, seat: int) -> Card | None:
        """The opponent's card that keeps a fighter from moving in place of placing."""
        return self.has(1 - seat, "chooses-location") or self.has(1 - seat, "places-location")

    def reach(self, seat: int) -> dict[Card, Spot]:
        """Where a fighter's move may end."""
        if self.has(seat, "moves-anywhere"):
            return {card: spot for spot, card in self.map.items() if spot != self.here}
        spots = {self.here}
        for _ in range(min(max(self.values(seat, "move-steps"), default=1), len(self.map))):
            spots |= {beside(spot, side) for spot in spots for side in SIDES} & self.map.keys()
        return {card: spot for spot, card in self.map.items() if spot in spots - {self.here, self.previous}}

    def change_location(self) -> Steps[None]:
        mover, loser = self.hurt_more(), self.loser()
        why = "took more damage" if mover is not None else "has less HP after equal damage"
        self.say("Nobody loses the round." if loser is None else f"{self.players[loser]} {why}.")
        can_place = bool(self.locations and self.free_sides())
        reach = {} if mover is None or (can_place and self.blocker(mover)) else self.reach(mover)
        chooser = self.owner_of("chooses-location", loser) if can_place and not reach else mover
        if not can_place and not reach:
            self.say(f"Nothing can be placed, so the fight stays at {self.map[self.here]}.")
        elif chooser is None:
            card = yield self.draw(self.locations, seat=TABLE, rule="Placing a Location")
            yield from self.place(card, loser)
        else:
            options = {"choose": self.locations.cards if can_place else [], "move": list(reach)}
            verb, card = yield self.decide(options, seat=chooser)
            if verb == "move":
                yield from self.arrive(reach[card], heals=self.settings["healing"] == "every-visit")
            else:
                self.locations.take(card)
                yield from self.place(card, loser)

    def place(self, card: Card, loser: int | None) -> Steps[None]:
        placer, sides = self.owner_of("places-location", loser), self.free_sides()
        if placer is None:
            placer, sides = TABLE, sides[:1]
        spot = beside(self.here, (yield self.choose("place", sides, seat=placer)))
        self.map[spot] = card
        yield from self.arrive(spot, heals=True)

    def arrive(self, spot: Spot, heals: bool) -> Steps[None]:
        self.here = spot
        self.say(f"The fight goes to {self.map[spot]}.")
        yield from self.resolve(self.map[spot], list(self.seats), heals)

    # For the referee's messages

    def sits_out(self, seat: int) -> bool:
        return seat in self.sat_out or not self.attacks(seat)

    def mentions(self, seat: int, verb: str) -> list[Card]:
        if verb in ("attack", "take", "discard"):
            return [self.fighters[1 - seat]]
        return [self.map[self.here]] if verb in ("place", "move") else []

    def objection(self, seat: int, move: Move) -> Objection | None:
        reason = seat != TABLE and self.forbidden(seat, move)
        return Objection(reason) if reason else None

    def forbidden(self, seat: int, move: Move) -> str:
        name, here = self.players[seat], self.map[self.here]
        match move:
            case "draw", Card(type="action") as card if self.actions and card not in self.actions:
                return f"{card} has been drawn, and has not been shuffled back since"
            case "recruit", Card() as card if card in self.recruits.kinds and card not in self.recruits:
                return f"{card} has been recruited before, and a sidekick never returns to the deck"
            case "switch", _ if not self.has(seat, "may-switch"):
                return f"{name} has no sidekick who may switch cards"
            case "attack", _ if cause := self.has(seat, "cant-attack"):
                return f"{name} can't attack this round, because of {cause}"
            case "attack", _ if self.attacked[seat] >= self.attacks(seat):
                return f"{name} has no attack left this round"
            case "attack", tuple(dice) if not set(dice) <= set(DIE):
                return f"a die shows {DIE[0]} to {DIE[-1]}; write the dice as rolled, without bonuses"
            case "attack", dice if self.rolls and dice != (self.rolls[seat], self.rolls[1 - seat]):
                return "with `dice: each-round` a fighter's first roll stands for the whole round"
            case "place", side if side in SIDES and side not in self.free_sides():
                return f"{self.map[beside(self.here, side)]} already lies {side} of {here}"
            case "choose", card if card in self.map.values():
                return f"{card} is already on the table"
            case _ if sum(self.attacked) < sum(map(self.attacks, self.seats)):
                return ""  # The round has no loser yet.
            case "choose", Card() if cause := self.has(1 - seat, "chooses-location"):
                return f"{self.players[1 - seat]} has {cause}, and so chooses"
            case "choose", Card() if seat != self.loser() and not self.has(seat, "chooses-location"):
                return f"the round's loser chooses, and {name} did not lose it"
            case "move", Card() if seat != self.hurt_more():
                return f"only a fighter who took more damage may move, and {name} did not"
            case "move", Card() if self.locations and self.free_sides() and (cause := self.blocker(seat)):
                return f"{name} may not move while the opponent has {cause}"
            case "move", Card() as card if card not in self.map.values():
                return f"{card} is not on the table"
            case "move", Card() as card if card is here:
                return f"the fight is at {card} already"
            case "move", Card() as card if card not in self.reach(seat):
                back = self.previous is not None and card is self.map[self.previous]
                return (
                    f"the round before this one was fought at {card}"
                    if back
                    else f"{card} is too far from {here}"
                )
        return ""

    def show_position(self) -> Iterator[str]:
        yield f"Round {self.turns} of {self.settings['rounds']}, at {self.map[self.here]}."
        for seat, name in enumerate(self.players):
            now = f"; this round: {names(self.round_cards[seat])}" if self.round_cards[seat] else ""
            yield f"{name}: Items: {names(self.items[seat])}; sidekicks: {names(self.sidekicks[seat])}{now}."

    def show_board(self) -> Board:
        return Board(self.map, self.here)
