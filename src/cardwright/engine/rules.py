"""The class that a game's rules extend. An instance is the table: all that there is to know of one game."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, ClassVar, NamedTuple, NoReturn, Self

from cardwright.core.messages import suggest
from cardwright.engine.copying import clone, freeze
from cardwright.engine.pieces import Alike, Hand, Pile, RulesError
from cardwright.engine.requests import Deal, Draw, Move, Request, Steps
from cardwright.game.model import Card, Game


@dataclass(frozen=True)
class Verb:
    """A word with which a log's step may start."""

    word: str
    rule: str = ""
    """The rulebook's heading that a fault cites."""
    also: Sequence[str] = ()
    """Other verbs that mean the same."""
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What it takes besides cards and numbers, each with its other spellings."""
    after: str = ""
    """The verb that it follows so closely that one step may say both, as in `place Crane north`."""
    counts: str = ""
    """The type of card that a bare number counts."""
    dice: int = 1
    """How many numbers one step gives."""
    banks: bool | None = None
    """It ends a turn and collects what the turn built up. A log may give the amount, or imply the step."""

    def __post_init__(self) -> None:
        if self.banks is None:
            # Saved rules say so only by the word.
            object.__setattr__(self, "banks", self.word == "stop")


class Objection(NamedTuple):
    """Why the rules forbid a move, and the heading that says so if it is not the verb's own."""

    reason: str
    rule: str = ""


class Board(NamedTuple):
    """Cards on a grid, by (east, south), and the spot that play is on."""

    cards: Mapping[tuple[int, int], Card]
    here: tuple[int, int] | None = None


@dataclass(frozen=True)
class Terms:
    """What is agreed before play."""

    game: Game
    players: tuple[str, ...]
    settings: Mapping[str, Any]
    """Every setting, the defaults included."""
    variants: frozenset[str]
    decks: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)
    """The copies in the own deck of each seat that brings one."""
    deck_files: Mapping[int, str] = field(default_factory=dict)
    """As a log names them."""


class Ending(NamedTuple):
    winners: tuple[int, ...]
    """Their seats; none in a draw."""
    how: str
    """A few words that are the same for all games that end this way."""
    lost: bool = False
    """There is no winner because the game beat its players, and not by a draw."""


class GameOver(BaseException):
    """Ends the turn from any depth. It is no `Exception`, so that rules cannot catch it by mistake."""


class BadSetting(Exception):
    """For `setup` to raise when a setting has a value that the game cannot be played with."""

    def __init__(self, setting: str, reason: str) -> None:
        super().__init__(setting, reason)
        self.setting, self.reason = setting, reason


_AGREED = frozenset({"game", "players", "settings", "variants"})
BOOKKEEPING = _AGREED | {"scores", "player", "turns", "ending", "story", "shuffled", "_deals_made"}
_STOP_OR_NOT = (None, True)
_FOR_EACH_SEAT = (("scores", (int, float), "number"), ("hands", Hand, "Hand"))


class Rules:
    """Write `setup` and `turn`, and keep the game's state on `self`. Players are seats: 0, 1, 2 and so on."""

    verbs: ClassVar[Sequence[Verb]] = ()
    effects: ClassVar[Collection[str]] = ()
    """The effects that these rules run. Any other in the game is an error."""
    in_rounds: ClassVar[bool] = False
    """Each `turn` is a round, in which everyone acts."""
    score_name: ClassVar[str] = "score"
    score_rule: ClassVar[str] = "Scoring"

    _verb_words: ClassVar[frozenset[str]] = frozenset()

    def __init_subclass__(cls) -> None:
        if not isinstance(cls.verbs, tuple | list) or not all(isinstance(verb, Verb) for verb in cls.verbs):
            raise RulesError('`verbs` must be a list, such as [Verb("draw", "Taking a turn")].')
        if isinstance(cls.effects, str):
            raise RulesError(f'`effects` must be a list, such as ["{cls.effects}"].')
        cls._verb_words = frozenset(verb.word for verb in cls.verbs)

    def __init__(self, terms: Terms) -> None:
        self.game = terms.game
        self.players = terms.players
        self.settings = terms.settings
        self.variants = terms.variants
        self.scores = [0] * len(terms.players)
        self.hands = [Hand() for _ in terms.players]
        self.player = 0
        """The seat whose turn it is."""
        self.turns = 0
        """The number of this turn or round, from 1; 0 during `setup`."""
        self.ending: Ending | None = None
        self.story: list[str] | None = None
        self.shuffled = True
        self._deals_made = [0]

    # What a game supplies

    def setup(self) -> Steps[None] | None:
        """Lay the game out. It may yield requests, as a turn does."""
        return None

    def turn(self) -> Steps[None]:
        raise RulesError(f"{type(self).__name__} has no `turn` method. Add one.")

    def next_player(self) -> int:
        return (self.player + 1) % len(self.players)

    @classmethod
    def role_names(cls, game: Game) -> Sequence[str]:
        """The seats' own names, in a game whose players take parts."""
        return ()

    @classmethod
    def spellings(cls, card: Card) -> Sequence[str]:
        """More ways to write a card in a log. A log that cardwright writes uses the first."""
        return ()

    def objection(self, seat: int, move: Move) -> Objection | None:
        """Why a move that was refused is forbidden now, if there is more to say than what was allowed."""
        return None

    def sits_out(self, seat: int) -> bool:
        """Whether a player is made to sit out, so that a log may say `pass` for them."""
        return False

    def mentions(self, seat: int, verb: str) -> Sequence[Card | int]:
        """What a step may say besides, as `Bo` in `attack Bo 4 vs 2`. Anything else there is a fault."""
        return ()

    def show_position(self) -> Iterable[str]:
        """Lines that tell what lies on the table, for all to see."""
        return ()

    def show_board(self) -> Board | None:
        return None

    # Requests, to be yielded

    def draw(
        self,
        pile: Pile,
        *,
        verb: str = "draw",
        seat: int | None = None,
        rule: str = "",
        alike: Alike | None = None,
        named: str = "",
    ) -> Request:
        """Turn a card from a pile; the answer is the card.

        A log may give just its type if the cards of that type are `alike`, unless `named` says why not.
        """
        return Draw(self._seat(seat, verb), verb, pile, rule, alike, named)

    def deal(self, pile: Pile, seat: int | None = None) -> Request:
        """Move a card face down from a pile to a player's hand."""
        seat = self.player if seat is None else seat
        return Deal(seat, pile, self.hands[seat], self._deals_made)

    def roll(
        self, faces: Sequence[Any] | dict[Any, float], *, verb: str = "roll", seat: int | None = None
    ) -> Request:
        """Roll a die with these faces, or with a weight for each; the answer is the face."""
        request = Request(self._seat(seat, verb), verb, tuple(faces), True)
        if isinstance(faces, dict):
            request.weights = tuple(faces.values())
        return request

    def choose(
        self, verb: str, options: Iterable[Any], *, seat: int | None = None, secret: bool = False
    ) -> Request:
        """The player must pick; the answer is the option. Nobody else sees a `secret` answer."""
        return Request(self._seat(seat, verb), verb, tuple(dict.fromkeys(options)), secret=secret)

    def may(self, verb: str, options: Iterable[Any] | None = None, *, seat: int | None = None) -> Request:
        """The player may decline; the answer is then None, and otherwise the option, or True."""
        answers = _STOP_OR_NOT if options is None else (None, *dict.fromkeys(options))
        return Request(self._seat(seat, verb), verb, answers, False, True)

    def decide(
        self, options: Mapping[str, Iterable[Any] | bool], *, seat: int | None = None, written: bool = False
    ) -> Request:
        """The player must pick among verbs, each with its options or just allowed; the answer is a `Move`.

        With `written`, a log must say it even when there is no other move.
        """
        moves: list[Move] = []
        for verb, values in options.items():
            seat = self._seat(seat, verb)
            listed = [True] * values if isinstance(values, bool) else dict.fromkeys(values)
            moves += [Move(verb, value) for value in listed]
        request = Request(self.player if seat is None else seat, "", moves)
        request.written = written
        return request

    def _seat(self, seat: int | None, verb: str) -> int:
        if verb not in self._verb_words:
            raise RulesError(f'"{verb}" is not in `verbs`. Add Verb("{verb}") there.')
        if seat is None:
            return self.player
        if type(seat) is not int or not -1 <= seat < len(self.players):
            raise RulesError(f"{seat!r} is not a seat. Give a number from 0 to {len(self.players) - 1}.")
        return seat

    # What the rules may use

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def name(self) -> str:
        """The name of the player whose turn it is."""
        return self.players[self.player]

    def cards(self, kind: str = "") -> list[Card]:
        """Every copy of the game's cards, or of those of one type or deck."""
        picked = [card for card in self.game.cards if not kind or kind in (card.type, card.deck)]
        if kind and not picked and kind not in self.game.decks:
            kinds = dict.fromkeys([*self.game.decks, *(card.type for card in self.game.cards if card.type)])
            raise RulesError(f'"{kind}" is no deck or type of card. {suggest(str(kind), kinds)}')
        return [card for card in picked for _ in range(card.count)]

    def shuffle(self, pile: Pile, cards: list[Card] | None = None) -> None:
        """Empty `cards` into the pile, or gather all that it began with. A log may say `table: shuffle`."""
        if cards is None:
            pile.refill()
        else:
            pile.add(cards)
            cards.clear()
        self.shuffled = True

    def say(self, sentence: str) -> None:
        """Tell the reader what happened, and why."""
        if self.story is not None:
            self.story.append(sentence)

    def win(self, *seats: int, how: str = "") -> NoReturn:
        """End the game at once; with no seats, in a draw."""
        if not all(seat in self.seats for seat in seats):
            raise RulesError(f"`win` takes seats, such as self.player, not {seats!r}.")
        self.ending = Ending(seats, how)
        raise GameOver

    def best_wins(self, values: Sequence[float], how: str = "") -> NoReturn:
        """End the game for the seat with the highest of these values; in a draw if that is shared."""
        best = [seat for seat in self.seats if values[seat] == max(values)]
        self.win(*(best if len(best) == 1 else ()), how=how)

    # For the engine

    def misfit(self) -> tuple[str, str] | None:
        """What the rules have replaced with something that cardwright cannot use, and what it must be."""
        for name, kind, word in _FOR_EACH_SEAT:
            values = getattr(self, name)
            fits = isinstance(values, list) and len(values) == len(self.players)
            if not fits or not all(map(isinstance, values, repeat(kind))):
                return name, f"a list with a {word} for each seat, as it is at the start"
        return None if self.player in self.seats else ("player", f"a seat from 0 to {self.seats[-1]}")

    def copy(self) -> Self:
        return self._copy({})

    def _copy(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value if name in _AGREED else clone(value, memo))
        return twin

    def key(self) -> Hashable:
        """Equal for tables that play alike, leaving aside the scores and whose turn it is."""
        return frozenset((n, freeze(value)) for n, value in vars(self).items() if n not in BOOKKEEPING)
