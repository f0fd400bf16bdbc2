"""What a step says, once it is read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from cardwright.game.model import Card


@dataclass(frozen=True)
class Kind:
    """A type of card, written in place of a card's name."""

    name: str


@dataclass(frozen=True)
class Unknown:
    """Words that the game does not declare. The rules may still offer them as an option."""

    text: str
    doubt: str = ""
    """Why they cannot be read, if it is because they have several meanings."""


@dataclass(frozen=True)
class Which:
    """One copy among several of a card: `Bo's second Sentry`."""

    card: Card
    owner: str | None = None
    """A player's name as it was typed, or `my` for whoever takes the step."""
    ordinal: int | None = None
    """From 1."""
    zone: str = ""


class Phrase(NamedTuple):
    """A step as it was read. `verb` is empty, or `value` None, if it was left out."""

    verb: str
    value: Any = None
    times: int = 1
    mention: Card | int | None = None
    """What it says besides, which must be true: `Bo` in `attack Bo 4 vs 2`."""
    target: bool = False
    """It answers a question that the phrase before it raises: `Bo` in `play Sentry on Bo`."""
    whole: str = ""
    """All the words after the verb, if they were taken apart. The rules may offer them as one option."""
    continues: bool = False
    """It is a later part of those words, so it says nothing if they were one option."""
    others: tuple[Phrase, ...] = ()
    """What stands here in each other reading of the same words. The rest of the log settles which."""
    opens: bool = False
    """It is the first phrase of such words."""


Phrases = tuple[Phrase, ...]


def any_of(*readings: Phrases) -> Phrases:
    """Words with several readings, the likeliest first. The shorter ones are filled up with empty phrases."""
    if len(unlike := dict.fromkeys(one for phrases in readings for one in _readings(phrases))) == 1:
        return readings[0]
    places = enumerate(zip_longest(*unlike, fillvalue=Phrase("")))
    return tuple(first._replace(others=tuple(others), opens=not place) for place, (first, *others) in places)


def _readings(phrases: Phrases) -> Iterator[Phrases]:
    ways = [(phrase._replace(others=(), opens=False), *phrase.others) for phrase in phrases]
    for way in range(max(map(len, ways), default=1)):
        yield tuple(own[way % len(own)] for own in ways)


def type_of(value: Any) -> str | None:
    """The type of card that a step's value is or stands for."""
    return value.type if isinstance(value, Card) else value.name if isinstance(value, Kind) else None


def named_card(value: Any) -> Card | None:
    """The card that a step's value names, whichever copy it is."""
    return value.card if isinstance(value, Which) else value if isinstance(value, Card) else None


def all_known(phrases: Phrases) -> bool:
    return not any(isinstance(phrase.value, Unknown) for phrase in phrases)
