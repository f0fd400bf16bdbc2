"""The card and the count on one line of a player's deck, among whatever a deck site wrote around them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from cardwright.core.values import caseless, show, slug
from cardwright.game.model import Card, Game

_WHOLE = re.compile(r"(?P<name>.+)")
_COUNTED = (
    re.compile(r"(?P<count>\d{1,30})(?: ?[x×*] |[ ,:]+|×)(?P<name>.+)"),
    re.compile(r"[x×](?P<count>\d{1,30}) (?P<name>.+)"),
    re.compile(r"(?P<name>.+?)(?: [x×*] ?|×| \([x×]?|[:,] ?)(?P<count>\d{1,30})\)?"),
    re.compile(r"(?P<count>\d{1,30})(?: [x×] |x ?| |;)(?P<name>.+)"),
    re.compile(r"[(\[](?P<count>\d{1,30})x?[)\]] (?P<name>.+)"),
)
_BULLET = re.compile(r"^[-*•] ")
_COMMENT = re.compile(r"(?:^| )(?:#|//)")
# After a name: a set and perhaps a number, categories, a finish, a label, or pips of influence.
_LAST_MARK = re.compile(
    r"(?: ?\((?![x×]\d+\))[^()]*\)(?: (?![x×]\d+$)(?:\S*\d\S*|[A-Z]{1,4}))?| ?\[[^\[\]]*\]| <[^<>]*>"
    r"| \*\w+\*| \^[^^]*\^|\|[^|]*| ?[•●○◦★☆†]+| (?:PH|RH|[Ff]oil)"
    r"| (?:[A-Z][A-Z\d]{1,4}(?:-[A-Z]{2,4})?|Energy) [A-Z]{0,4}\d{1,4}[a-z]?"
    r"| [A-Z][A-Z\d]{1,4}-[A-Z]{0,2}\d{1,4})$"
)
# Between the count and the name: a set, as in `4 [ABC:12] Wrench`, or a cost, as in `2x (3) Wrench`.
_FIRST_MARK = re.compile(r"(\d+x? )(\[[^\[\]]*\]|\(\d+\)) ")
_MOST_MARKS = 8


@dataclass(frozen=True)
class CardLine:
    cards: list[Card]
    """More than one, if the line could mean any of them."""
    count: int
    marks: str
    """All that stood beside the count and the name."""


class CardLines:
    """Reads lines by the names of one game's cards, so that a name may hold digits, brackets or a #."""

    def __init__(self, game: Game) -> None:
        self._cards: dict[str, list[Card]] = {}
        # A name comes before an id or an alias, and both before a name without its signs and accents.
        ranks: tuple[Callable[[Card], Iterable[str]], ...] = (
            lambda card: [caseless(card.name)],
            lambda card: map(caseless, (card.id, card.full_id, *card.aliases)),
            lambda card: [slug(card.name)],
            lambda card: [slug(card.name.partition(" // ")[0])],
        )
        for keys_of in ranks:
            rank: dict[str, list[Card]] = {}
            for card in game.cards:
                for key in set(keys_of(card)) - {""}:
                    rank.setdefault(key, []).append(card)
            self._cards = rank | self._cards

    def read(self, line: str, exact: bool = False) -> CardLine | None:
        """Return the longest reading of the line that names a card. `exact` asks for its signs too."""
        for words, marks in _readings(line):
            words = caseless(words)
            tries = [(pattern, caseless) for pattern in (_WHOLE, *_COUNTED)]
            tries += [] if exact else [(pattern, slug) for pattern in (*_COUNTED, _WHOLE)]
            for pattern, key in tries:
                if (found := pattern.fullmatch(words)) and (cards := self._cards.get(key(found["name"]))):
                    return CardLine(_narrowed(cards, marks), int(found.groupdict().get("count", 1)), marks)
        return None


def without_comment(line: str) -> str:
    return _COMMENT.split(line, 1)[0]


def name_in(line: str) -> str:
    """Return the part of a line that was most likely meant as a card's name."""
    *_, (words, _) = _readings(without_comment(line) or line)
    for pattern in _COUNTED:
        if found := re.fullmatch(pattern.pattern, words, re.IGNORECASE):
            return found["name"]
    return words


def _readings(line: str) -> Iterator[tuple[str, str]]:
    """The line with ever more taken off its end, each time with what was taken."""
    line = _BULLET.sub("", line)
    # A name may hold a #, so the comment is taken to start as late as it can.
    for end in [len(line), *reversed([mark.start() for mark in _COMMENT.finditer(line)][:4])]:
        words, marks = line[:end], line[end:]
        for _ in range(_MOST_MARKS):
            yield words, marks
            if first := _FIRST_MARK.match(words):
                words, marks = first[1] + words[first.end() :], f"{marks} {first[2]}"
            elif (last := _LAST_MARK.search(words)) and last.start():
                words, marks = words[: last.start()], last[0] + marks
            else:
                break


def _narrowed(cards: list[Card], marks: str) -> list[Card]:
    """Of cards that share a name, those whose cells best fit the set and number on the line."""
    if len(cards) == 1 or not marks:
        return cards
    written = f"-{slug(marks)}-"
    fits = [
        sum(f"-{slug(show(value))}-" in written for key, value in card.fields.items() if key != "count")
        for card in cards
    ]
    return [card for card, fit in zip(cards, fits, strict=True) if fit == max(fits)]
