"""What rules.yaml and the cards declare: the names that its steps and expressions may use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardwright.core.located import Map
from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problems
from cardwright.core.values import as_flag, as_number, identifier
from cardwright.engine.data.code import Kind
from cardwright.engine.python_rules import Extensions
from cardwright.game.model import Card, Game
from cardwright.game.scopes import Scopes

BUILT_IN = (
    *("me", "card", "this", "it", "player", "active", "players", "everyone", "rivals", "partners", "left"),
    *("right", "nobody", "yes", "no", "turn", "turns", "round", "turn_of_round", "seat", "team", "my_cards"),
)
_UNPLAYED = ("effects", "rules", "card", "art", "front", "back", "aliases")


@dataclass(frozen=True)
class ZoneSpec:
    name: str
    each_player: bool
    seen_by: str
    spec: Map


@dataclass(frozen=True)
class CounterSpec:
    name: str
    each: str
    """`player`, `card`, or empty for one that all share."""
    kind: Kind
    spec: Map

    @property
    def start(self) -> tuple[str, Place]:
        key = next((key for key in ("starts", "each-turn", "each-round") if key in self.spec), None)
        return (self.spec[key] or "0", self.spec.place(key)) if key else ("0", self.spec.at)


class Declared:
    def __init__(self, game: Game, spec: Map, extensions: Extensions, problems: Problems) -> None:
        self.game, self.spec, self.extensions = game, spec, extensions
        self.zones = {identifier(name): _zone(name, own) for name, own in _entries(spec, "zones")}
        self.zones.setdefault("box", ZoneSpec("box", False, "everyone", Map(spec.at)))
        self.counters = {identifier(name): _counter(name, own) for name, own in _entries(spec, "counters")}
        values = spec.get("values", Map())
        self.values = {
            identifier(name): (source, values.place(name))
            for name, source in values.items()
            if "(" not in name
        }
        self.functions = {
            identifier(name.partition("(")[0]): (_parameters(name), source, values.place(name))
            for name, source in values.items()
            if "(" in name
        }
        """The values that are given something, such as `worth(cards)`: each with those names."""
        self.settings = {identifier(name): setting for name, setting in game.settings.items()}
        self.variants = {identifier(name): name for name in game.variants}
        self.effects = {identifier(name): effect for name, effect in game.effects.items()}
        self.cards = {identifier(key): card for card in game.cards[::-1] for key in (card.id, card.name)}
        self.scopes = Scopes(game)
        names = (name for card in game.cards[:1] for name in self.scopes.names_of(card))
        self.fields = {identifier(name): name for name in names if name not in _UNPLAYED and "(" not in name}
        self.read: set[str] = set()
        """The columns, effects and built-in names that the rules look at."""
        self.order_read: set[str] = set()
        self.lays_face_down = game.runs_code
        """A step so far may leave a card face down in a zone that all see."""
        self.doubts: list[tuple[Place, str]] = []
        """What is sound, but can hardly be meant."""
        self._columns: dict[str, tuple[dict[Card, Any], Kind]] = {}
        self._check_clashes(problems)

    def column(self, name: str) -> tuple[dict[Card, Any], Kind]:
        """Each card's value. An effect that a card lacks counts as 0, or as no."""
        self.read.add(name)
        if name not in self._columns:
            values = {card: self.scopes.of(card).get(self.fields[name]) for card in self.game.cards}
            if effect := self.effects.get(name):
                blank = {"flag": False, "integer": 0, "number": 0}.get(effect.type)
                values = {card: blank if value is None else value for card, value in values.items()}
            given = [value for value in values.values() if value is not None]
            kind = Kind.ANY
            if given and all(type(value) is bool for value in values.values()):
                kind = Kind.FLAG
            elif given and all(as_number(value) is not None for value in given) and not _signs_matter(given):
                values = {card: as_number(value) for card, value in values.items()}
                kind = Kind.NUMBER if len(given) == len(values) else kind
            elif all(isinstance(value, str) for value in given):
                kind = Kind.TEXT
            self._columns[name] = values, kind
        return self._columns[name]

    def known_names(self) -> list[str]:
        own = (self.zones, self.counters, self.values, self.fields, self.settings, self.variants)
        return [*(name for names in own for name in names), *BUILT_IN, "score"]

    def _check_clashes(self, problems: Problems) -> None:
        taken = dict.fromkeys([*BUILT_IN, "score", "value", "chosen"], "a word of the rules language")
        for section, what in (("zones", "a zone"), ("counters", "a counter"), ("values", "a value")):
            entries = self.spec.get(section, Map())
            for name in entries:
                if (key := identifier(name.partition("(")[0])) in taken or not key.isidentifier():
                    why = f"is already {taken[key]}" if key in taken else "must start with a letter"
                    problems.error(entries.key_place(name), "rules-error", f"{quote(name)} {why}. Rename it.")
                taken[key] = what


def _signs_matter(values: list[Any]) -> bool:
    """Whether a column has both `4` and `+4`, which are then names and not numbers."""
    texts = {value for value in values if isinstance(value, str)}
    return any(f"+{text}" in texts for text in texts)


def _parameters(name: str) -> list[str]:
    return [identifier(word) for word in name.partition("(")[2].rstrip(") ").split(",") if word.strip()]


def _entries(spec: Map, section: str) -> Iterator[tuple[str, Map]]:
    entries = spec.get(section, Map())
    for name, own in entries.items():
        if not isinstance(own, Map):
            short, own = own, Map(entries.key_place(name))
            if short is not None:
                own.put("starts", short, entries.place(name))
        yield name, own


def _zone(name: str, spec: Map) -> ZoneSpec:
    seen_by = spec.get("seen-by", "everyone")
    return ZoneSpec(
        name, spec.get("each") == "player" or seen_by not in ("everyone", "nobody"), seen_by, spec
    )


def _counter(name: str, spec: Map) -> CounterSpec:
    start = str(CounterSpec(name, "", Kind.ANY, spec).start[0]).strip()
    kind = Kind.FLAG if as_flag(start) is not None and len(start) > 1 else Kind.NUMBER
    if start.casefold() in ("none", "nobody", "me", "active") or start.startswith(("'", '"', "[")):
        kind = Kind.ANY
    return CounterSpec(name, spec.get("each", ""), kind, spec)
