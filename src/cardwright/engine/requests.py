"""What a turn asks of a player or of chance. A log, a person, a bot or a solver answers."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from cardwright.engine.pieces import Alike, Hand, Pile, RulesError
from cardwright.game.model import Card

if TYPE_CHECKING:
    from cardwright.engine.deals import Clue
    from cardwright.engine.together import Batch


class _Unseen(Enum):
    UNSEEN = "unseen"


UNSEEN = _Unseen.UNSEEN
"""The answer to a secret request that a log does not give."""
TABLE = -1
"""The seat of chance that belongs to no player."""


class Move(NamedTuple):
    """A verb and what it is done with: a card, a number, a word, or True if the verb says it all."""

    verb: str
    value: Any = True


@dataclass(frozen=True)
class Nameless:
    """The answer to a draw whose card the log gives only by its type. It plays like `card`."""

    card: Card


class Refusal(NamedTuple):
    """Why an answer is not allowed."""

    reason: str
    """Empty if the clues say it all."""
    rule: str = ""
    clues: tuple[Clue, ...] = ()
    """The earlier steps that rule it out."""
    excusable: bool = False
    """The card itself may well have been there, so a log can be followed on with it."""


class Excused(NamedTuple):
    """The answer for a card that is played although the rules, or these clues, forbid it."""

    card: Card
    clues: tuple[Clue, ...]


class Request:
    """One question. The answer is one of `options`; None declines an optional one."""

    __slots__ = (
        "batch",
        "chance",
        "optional",
        "options",
        "rule",
        "seat",
        "secret",
        "verb",
        "weights",
        "written",
    )

    pile: Pile | None = None
    """Where the card comes from, if this is a draw."""

    @property
    def repeats(self) -> bool:
        """It is asked again and again, until the player declines."""
        return False

    def __init__(
        self,
        seat: int,
        verb: str,
        options: Sequence[Any],
        chance: bool = False,
        optional: bool = False,
        rule: str = "",
        *,
        secret: bool = False,
    ) -> None:
        if not options:
            what = f'"{verb}"' if verb else "this choice"
            raise RulesError(f"{what} has no options. Ask only when there is something to pick.")
        self.seat = seat
        self.verb = verb
        """Empty if there are several; each option is then a `Move`."""
        self.options = options
        self.chance = chance
        self.optional = optional
        self.rule = rule
        """The rulebook's heading, if it is not the verb's own."""
        self.secret = secret
        """Only `seat` sees the answer, so a log need not hold it."""
        self.batch: Batch | None = None
        """The choices that are made at the same time as this one."""
        self.weights: Sequence[float] | None = None
        self.written = chance
        """A log must write the answer even if there is only one."""

    @property
    def forced(self) -> bool:
        """There is one answer, and a log may leave it out."""
        return not self.written and len(self.options) == 1

    def move(self, answer: Any) -> Move:
        return Move(self.verb, answer) if self.verb else answer

    @property
    def moves(self) -> list[Move]:
        """Each different thing that may be done, declining apart."""
        return [self.move(option) for option in dict.fromkeys(self.options) if option is not None]

    def pick(self, random: Random) -> Any:
        """An answer at random: by its odds for chance, and evenly for a choice."""
        if self.weights:
            return random.choices(self.options, self.weights)[0]
        return self.options[int(random.random() * len(self.options))]

    def outcomes(self) -> list[tuple[Any, float]]:
        """Each answer that plays differently, with the chance that `pick` gives it or its like."""
        weights = self.weights or [1] * len(self.options)
        total, chances = sum(weights), dict.fromkeys(self.options, 0.0)
        for option, weight in zip(self.options, weights, strict=True):
            chances[option] += weight / total
        return list(chances.items())

    def accepts(self, answer: Any) -> bool:
        """Whether some deal allows an option. Only in a log can one turn out to be impossible."""
        return True

    def refusal(self, move: Move) -> Refusal | None:
        """Why a move is no answer, if the request knows its own conditions."""
        return None

    def unwritten(self) -> Sequence[Any]:
        """The answers that a log may have left out because they were secret."""
        if not self.secret:
            return ()
        return (
            (UNSEEN,) if self.chance else [option for option in self.options if option is not None] or [None]
        )

    def hides(self, answer: Any) -> bool:
        """Whether only its player sees this answer."""
        return self.secret

    def detached(self) -> Request:
        """A copy that leads nowhere into the game."""
        twin = Request(self.seat, self.verb, tuple(self.options), self.chance, self.optional, self.rule)
        twin.secret, twin.written = self.secret, self.written
        return twin

    def parts(self) -> Sequence[Request]:
        """The request for each of its verbs, if it was made of several."""
        return (self,)

    def settle(self, answer: Any) -> Any:
        """Move the card that `answer` names, and give what the rules receive."""
        return answer


class Draw(Request):
    """A card is turned from a pile."""

    __slots__ = ("alike", "named", "pile")
    pile: Pile

    def __init__(
        self, seat: int, verb: str, pile: Pile, rule: str = "", alike: Alike | None = None, named: str = ""
    ) -> None:
        if not pile:
            raise RulesError("a card cannot be drawn from an empty pile. Check the pile first, or refill it.")
        super().__init__(seat, verb, pile.cards, True, False, rule)
        self.pile, self.alike, self.named = pile, alike, named

    def pick(self, random: Random) -> Any:
        return self.pile.pick(random)

    def outcomes(self) -> list[tuple[Any, float]]:
        sizes = [(cards[0], sum(map(self.pile.count, cards))) for cards in self.pile.groups().values()]
        total = sum(size for _, size in sizes)
        return [(card, size / total) for card, size in sizes]

    def of_type(self, kind: str) -> Card | Nameless | None:
        """The answer that a type stands for, if a card of it is left and it does not matter which."""
        cards = [card for card in self.options if card.type == kind]
        if not cards:
            return None
        if sum(card.type == kind for card in self.pile.kinds) == 1:
            return cards[0]  # type: ignore[no-any-return]
        if self.named or not self.alike or len(set(map(self.alike, cards))) > 1:
            return None
        return Nameless(cards[0])

    def settle(self, answer: Any) -> Any:
        if isinstance(answer, Nameless):
            self.pile.take_unnamed(answer.card.type)
            return answer.card
        self.pile.take(answer)
        return answer


class Deal(Draw):
    """A card goes face down from a pile to a hand. The answer `UNSEEN` leaves it unknown."""

    __slots__ = ("_made", "hand", "number")

    def __init__(self, seat: int, pile: Pile, hand: Hand, made: list[int]) -> None:
        """`made` holds how many cards the game has dealt so far."""
        super().__init__(seat, "deal", pile)
        self.hand, self.secret, self._made, self.number = hand, True, made, 0

    def settle(self, answer: Any) -> None:
        self._made[0] += 1
        self.number = self._made[0]
        if answer is UNSEEN:
            self.pile.take_unnamed(None)
        else:
            self.pile.take(answer)
        self.hand.add(None if answer is UNSEEN else answer, self.pile, self.number)


_Result = TypeVar("_Result")
Steps = Generator[Request, Any, _Result]
"""A part of the rules that yields requests, is sent their answers, and returns a result."""
