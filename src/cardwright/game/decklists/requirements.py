"""The game's `decklist` rules: what the box, or a player's deck, must hold."""

from __future__ import annotations

import ast
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cardwright.core.located import Map
from cardwright.core.messages import Hints, plural, quote, suggest
from cardwright.core.problems import Place, Problems
from cardwright.core.values import as_number, caseless, show
from cardwright.expressions.compiler import Scope, evaluate, holds
from cardwright.expressions.functions import ExpressionError, items_of
from cardwright.game.groups import values_of
from cardwright.game.model import Card, Game
from cardwright.game.scopes import Scopes

_KINDS = ("total", "counts", "copies", "banned", "unique", "references", "each", "check")
Breaches = Iterator[tuple[Place, str]]


@dataclass(frozen=True)
class Entry:
    """Some copies of a card in the box, or on one line of a player's deck."""

    card: Card
    count: int
    at: Place
    section: str = ""


def sections_of(rule: Map) -> list[str]:
    written = rule.get("section", [])
    return [written] if isinstance(written, str) else list(written)


def check_requirements(game: Game, problems: Problems) -> None:
    """The rules themselves must make sense, even those that only a player's deck will meet."""
    scopes = Scopes(game)
    for rule in game.spec.get("decklist", []):
        if ("by" in rule) != ("counts" in rule) or not any(kind in rule for kind in _KINDS):
            message = f"a rule needs one of {', '.join(_KINDS)}; `counts` also needs `by`. Complete it."
            problems.error(rule.at, "bad-value", message)
        elif "deck" in rule and rule["deck"] not in game.decks:
            message = f"there is no deck {quote(rule['deck'])}. {suggest(rule['deck'], game.decks)}"
            problems.error(rule.place("deck"), "bad-value", message)
        elif not _applies(rule, "box"):
            list(_Check(scopes, rule, _box(game), None, problems).breaches())


def check_decklist(game: Game, problems: Problems) -> None:
    """The box against its rules."""
    _apply(game, _box(game), None, problems)


def check_player_deck(game: Game, entries: Sequence[Entry], whole: Place, problems: Problems) -> None:
    _apply(game, entries, whole, problems)


def _box(game: Game) -> list[Entry]:
    return [Entry(card, card.count, card.at) for card in game.cards]


def _applies(rule: Map, to: str) -> bool:
    return rule.get("for", "player" if "banned" in rule or "section" in rule else "box") in (to, "both")


def _apply(game: Game, entries: Sequence[Entry], whole: Place | None, problems: Problems) -> None:
    scopes = Scopes(game)
    for rule in game.spec.get("decklist", []):
        if _applies(rule, "player" if whole else "box") and ("by" in rule) == ("counts" in rule):
            for at, message in _Check(scopes, rule, entries, whole, problems).breaches():
                problems.error(at, "decklist", f"{message} {rule.get('message', '')}".strip())


def _bounds(wanted: int | Map) -> tuple[int, float]:
    return (
        (wanted, wanted) if isinstance(wanted, int) else (wanted.get("min", 0), wanted.get("max", math.inf))
    )


def _misses(found: int, wanted: int | Map) -> str | None:
    """The wanted amount in words, if `found` is not that."""
    low, high = _bounds(wanted)
    if low <= found <= high:
        return None
    if low == high:
        return str(low)
    return f"at least {low}" if high == math.inf else f"from {low} to {high}" if low else f"at most {high}"


def _key(value: Any) -> object:
    number = as_number(value)
    return caseless(show(value)) if number is None or isinstance(value, bool) else number


@dataclass
class _Check:
    """One rule, held against the box or, where `whole` is its file, a player's deck."""

    scopes: Scopes
    rule: Map
    entries: Sequence[Entry]
    whole: Place | None
    problems: Problems

    def breaches(self) -> Breaches:
        key = "where"
        try:
            _ = self.held
            for key in _KINDS:
                if key in self.rule:
                    yield from getattr(self, f"_{key}")(self.rule[key], self.whole or self.rule.place(key))
        except ExpressionError as error:
            self.problems.error(self.rule.place("by" if key == "counts" else key), "expression", str(error))

    @cached_property
    def held(self) -> dict[Card, Entry]:
        """The cards that the rule is about, each with all its copies, at the last line that adds some."""
        rule, held = self.rule, dict[Card, Entry]()
        sections = {caseless(section) for section in sections_of(rule)} if self.whole else set()
        for entry in self.entries:
            card = entry.card
            if rule.get("deck", card.deck) != card.deck or (sections and entry.section not in sections):
                continue
            if "where" not in rule or holds(rule["where"], self.scopes.of(card)):
                held[card] = replace(entry, count=entry.count + held[card].count) if card in held else entry
        return held

    @property
    def subject(self) -> str:
        if self.whole and (sections := sections_of(self.rule)):
            return f"the section {' and '.join(map(quote, sections))}"
        return "the deck" if self.whole else "the box"

    def _amount(self, found: int, wanted: int | Map, kind: str = "") -> str | None:
        if not (words := _misses(found, wanted)):
            return None
        kind += f" of the deck {quote(self.rule['deck'])}" if "deck" in self.rule else ""
        kind += f" where {self.rule['where']}" if "where" in self.rule else ""
        low, high = _bounds(wanted)
        fix = f"Add {low - found}" if found < low else f"Take out {found - high}"
        fix += "." if self.whole else ", or change this rule."
        return (
            f"{self.subject} should hold {words} card{'s' * (words != '1')}{kind}, but holds {found}. {fix}"
        )

    def _total(self, wanted: int | Map, at: Place) -> Breaches:
        if message := self._amount(sum(entry.count for entry in self.held.values()), wanted):
            yield at, message

    def _counts(self, counts: Map, at: Place) -> Breaches:
        found: Counter[object] = Counter()
        for card, values in values_of(self.scopes, self.held, self.rule["by"]).items():
            found.update(dict.fromkeys(map(_key, values), self.held[card].count))
        for group, wanted in counts.items():
            flag = {"true": "yes", "false": "no"}.get(group, group)
            copies = found[_key(group)] or found[_key(flag)]
            if message := self._amount(copies, wanted, f" of {self.rule['by']} {quote(group)}"):
                yield self.whole or counts.place(group), message

    def _copies(self, wanted: int | Map, at: Place) -> Breaches:
        for card, entry in self.held.items():
            if words := _misses(entry.count, wanted):
                found = plural(entry.count, "copy", "copies")
                message = f"{self.subject} holds {found} of {card.name}, but should hold {words}."
                yield entry.at if self.whole else card.place("count"), message

    def _banned(self, banned: str | list[str], at: Place) -> Breaches:
        game = self.scopes.game
        if isinstance(banned, str) and not game.find(banned):
            cards = set(self.scopes.where(banned))
        else:
            keys = [banned] if isinstance(banned, str) else banned
            cards = {card for card in game.cards if {card.id, card.name, card.full_id} & set(keys)}
            # A card that is banned from the box is rightly absent.
            for key in () if _applies(self.rule, "box") else keys:
                self.scopes.card(key)
        for card, entry in self.held.items():
            if card in cards:
                yield entry.at, f"{card.name} is banned from {self.subject}. Take it out."

    def _unique(self, field: str, at: Place) -> Breaches:
        first: dict[object, Card] = {}
        for card, values in values_of(self.scopes, self.held, field).items():
            for value in values:
                if (other := first.setdefault(_key(value), card)) is not card:
                    message = f"{card.name} has the {field} {quote(show(value))}, and so has {other.name}."
                    yield self._spot(card, field), f"{message} No two cards may share it."

    def _references(self, field: str, at: Place) -> Breaches:
        game, target = self.scopes.game, self.rule.get("in")
        if target is None:
            known, what = [key for card in self._company for key in (card.id, card.name)], "a card"
        elif target in game.tables:
            known, what = list(game.tables[target]), f"in the table {target}"
        else:
            known = [
                show(v) for values in values_of(self.scopes, self._company, target).values() for v in values
            ]
            what = f"any card's {target}"
        keys, hints = set(map(_key, known)), Hints(known)
        for card, values in values_of(self.scopes, self.held, field).items():
            for value in (show(value) for value in values if _key(value) not in keys):
                for part in items_of(value.replace(";", ",")) if as_number(value) is None else [value]:
                    if _key(part) not in keys:
                        message = f"the {field} of {card.name} is {quote(part)}, which is not {what}"
                        fix = "Add it." if self.whole else hints.suggest(part)
                        yield self._spot(card, field), f"{message} in {self.subject}. {fix}"

    def _each(self, condition: str, at: Place) -> Breaches:
        for card, entry in self.held.items():
            scope = self.scopes.of(card).child({"count": entry.count})
            if not holds(condition, scope):
                yield entry.at, f"{card.name} breaks the rule {condition}{_sides(condition, scope)}."

    def _check(self, condition: str, at: Place) -> Breaches:
        game = self.scopes.game
        cards = [replace(card, count=entry.count) for card, entry in self.held.items()]
        decks = {
            name: replace(deck, cards=tuple(card for card in cards if card.deck == name))
            for name, deck in game.decks.items()
        }
        scope = Scopes(replace(game, decks=decks)).root.child({"find()": self.scopes.root.get("find()")})
        if not holds(condition, scope):
            yield at, f"{self.subject} breaks the rule {condition}{_sides(condition, scope)}."

    @property
    def _company(self) -> list[Card]:
        return [entry.card for entry in self.entries]

    def _spot(self, card: Card, field: str) -> Place:
        return self.held[card].at if self.whole else card.place(field)


def _sides(condition: str, scope: Scope) -> str:
    """The values on both sides of a failed comparison."""
    try:
        tree = ast.parse(condition.strip(), mode="eval").body
    except SyntaxError:
        return ""
    sides = [tree.left, *tree.comparators] if isinstance(tree, ast.Compare) else []
    sources = [ast.unparse(side) for side in sides if not isinstance(side, ast.Constant | ast.List)]
    found = [f"{source} is {show(evaluate(source, scope)) or 'empty'}" for source in sources]
    return f": {' and '.join(found)}" if found else ""
