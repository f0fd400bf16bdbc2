"""A game as it was read: small frozen values that the other stages only look at."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from cardwright.core.files import Folder
from cardwright.core.located import Map
from cardwright.core.problems import NOWHERE, Place, Problem
from cardwright.core.units import Size


@dataclass(frozen=True)
class Effect:
    """One thing that a card does: `atk: 2` has the name `atk` and the value 2. A flag's value is True."""

    name: str
    value: Any = True
    details: Mapping[str, Any] = field(default_factory=dict)
    at: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, eq=False, repr=False)
class Card:
    """One kind of card, of which the deck holds `count` copies. Cards compare by identity."""

    id: str
    name: str
    deck: str
    count: int
    number: int
    """Its position in its deck, from 1."""
    fields: Mapping[str, Any]
    """Every value that was given. Those with no declared type are text, as typed."""
    effects: tuple[Effect, ...] = ()
    aliases: tuple[str, ...] = ()
    at: Place = NOWHERE
    places: Mapping[str, Place] = field(default_factory=dict)

    @property
    def full_id(self) -> str:
        """`deck/id`, which tells it from a card of the same id in another deck."""
        return f"{self.deck}/{self.id}"

    @property
    def nameless(self) -> bool:
        """It prints no name. Its `name` is then only what messages and files call it."""
        return "name" not in self.fields

    @cached_property
    def type(self) -> str:
        return str(self.fields.get("type", ""))

    @cached_property
    def _effect_names(self) -> frozenset[str]:
        return frozenset(effect.name for effect in self.effects)

    def has(self, effect: str) -> bool:
        return effect in self._effect_names

    def amount(self, effect: str) -> Any:
        """The sum of the values of this effect on the card, or 0."""
        total = 0
        for own in self.effects:
            if own.name == effect:
                total += own.value
        return total

    def place(self, name: str) -> Place:
        return self.places.get(name, self.at)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Card {self.name}>"

    def __deepcopy__(self, memo: object) -> Card:
        return self


@dataclass(frozen=True)
class Deck:
    name: str
    title: str
    cards: tuple[Card, ...]
    size: Size
    shape: str
    """`rectangle`, `round` or `hexagon`."""
    front: str | None
    """A layout's name or file; None for the default."""
    back: str | None
    """A layout or a picture; None for the default."""
    source: Path
    """The card list: a file, or a folder of card files."""
    columns: tuple[str, ...]
    """Every field that the list or its schema has, in order."""
    hidden: frozenset[str] = frozenset()
    """Columns that a built-in layout must not print."""
    spec: Map = field(default_factory=Map)
    spare: tuple[Card, ...] = ()
    """The rows with a count of 0. They are not in the box, but may be shown, as on another card's back."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """For each field, the header that it has in the list."""
    guessed: Mapping[str, str] = field(default_factory=dict)
    """The fields that were guessed from an unusual header, by that header. Both names reach the value."""

    @property
    def folder(self) -> Path:
        """Where its cards' paths start from."""
        return self.source if self.source.is_dir() else self.source.parent

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)


@dataclass(frozen=True)
class Declaration:
    """An effect, setting or variant, as `game.yaml` declares it."""

    name: str
    title: str
    phrase: str
    """A template for the words that are printed for it."""
    type: str
    """`flag`, `integer`, `number`, `text`, `card` (an id) or `card-numbers` (ids to whole numbers)."""
    spec: Map
    """All that was declared: `icon`, `choices`, `minimum`, `default`, `variant`, `details` and so on."""

    @property
    def variant(self) -> str | None:
        """The variant without which a setting means nothing."""
        return self.spec.get("variant")


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    """The folder's or list's name, as in `build/<name>/`."""
    title: str
    source: Path
    """`game.yaml`, or the bare list."""
    folder: Folder
    decks: Mapping[str, Deck]
    min_players: int = 1
    max_players: int | None = None
    effects: Mapping[str, Declaration] = field(default_factory=dict)
    settings: Mapping[str, Declaration] = field(default_factory=dict)
    variants: Mapping[str, Declaration] = field(default_factory=dict)
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Unprinted rows to look up, by key."""
    documents: Mapping[str, Path] = field(default_factory=dict)
    """Markdown files to print, such as the `rulebook`."""
    rules: Path | None = None
    """Its rules.py, or else its rules.yaml."""
    edition: str = ""
    """A fingerprint of the cards and settings."""
    language: str = ""
    """The overlay that was applied, if any."""
    words: Mapping[str, str] = field(default_factory=dict)
    """That overlay's translations of the fixed words in layouts."""
    notes: tuple[str, ...] = ()
    """What the reader chose for the user, such as the tab or which column is which."""
    spec: Map = field(default_factory=Map)
    """`game.yaml` itself, checked and converted."""
    bare: bool = False
    """It is a list of cards with no `game.yaml`."""
    forgiven: tuple[Problem, ...] = ()
    """The errors in its files that a draft prints through, and marks on their cards."""

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for deck in self.decks.values() for card in deck.cards)

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def runs_code(self) -> bool:
        """Whether playing it runs Python of its own."""
        return self.rules is not None and self.rules.suffix == ".py"

    @cached_property
    def rules_data(self) -> Path | None:
        """Its rules.yaml, which a rules.py may add to or take the place of."""
        file = self.rules and self.rules.with_name("rules.yaml")
        return file if file and (file == self.rules or file.is_file()) else None

    @cached_property
    def _by_key(self) -> Mapping[str, Card]:
        cards = self.cards[::-1]
        return {c.name: c for c in cards} | {c.id: c for c in cards} | {c.full_id: c for c in cards}

    def find(self, key: str) -> Card | None:
        """The card with this id, `deck/id` or name."""
        return self._by_key.get(key)

    @cached_property
    def colors(self) -> Mapping[str, str]:
        """What documents, reports and built-in layouts wear."""
        plain = {"primary": "#27496d", "accent": "#e8a33d", "ink": "#1f2329", "paper": "#fbf8f1"}
        return {**plain, **self.spec.get("colors", {})}

    def __deepcopy__(self, memo: object) -> Game:
        return self
