"""A player's deck, as players write it: `4 Wrench`, `Wrench x4`, comments and section headings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from cardwright.core import limits
from cardwright.core.encoding import read_text
from cardwright.core.problems import Hints, Place, Problems, quote, suggest
from cardwright.core.values import fold, slug
from cardwright.game.decklists.requirements import Entry, check_player_deck, sections_of
from cardwright.game.model import Card, Game

_MAIN = "main"
_USUAL_SECTIONS = {
    **dict.fromkeys(("main", "main deck", "maindeck", "mainboard", "deck"), _MAIN),
    **dict.fromkeys(("side", "side deck", "side board", "sideboard"), "sideboard"),
}
_COUNTED = (
    re.compile(r"(?P<name>.+)"),
    re.compile(r"(?P<count>\d{1,30})(?: ?[x×*] |[ ,:]+|×)(?P<name>.+)"),
    re.compile(r"[x×](?P<count>\d{1,30}) (?P<name>.+)"),
    re.compile(r"(?P<name>.+?)(?: [x×*] ?|×| \([x×]?|[:,] ?)(?P<count>\d{1,30})\)?"),
    re.compile(r"(?P<count>\d{1,30})(?: [x×] |x ?| )(?P<name>.+)"),
)
_HEADING = re.compile(
    r"(?P<open>[\[=*_-]*) ?(?P<name>.+?)(?P<size> ?\(\d+( cards)?\))? ?(?P<close>[\]=*_:-]*)"
)
_LONGEST_LINE = 1000


def read_player_deck(game: Game, path: Path, problems: Problems) -> dict[Card, int]:
    """The copies of each card, over all sections. Wrong lines and broken rules go to `problems`."""
    found = Problems()
    entries = list(_Reader(game, found).entries(read_text(path, problems), path))
    problems.extend(found)
    if sum(entry.count for entry in entries) > limits.COPIES:
        raise limits.exceeded(Place(path), f"{limits.COPIES:,} copies")
    if not entries and not found.failed:
        problems.error(
            Place(path), "empty", "this deck has no cards. Write one on each line, as in `4 Wrench`."
        )
    check_player_deck(game, entries, Place(path), problems)
    copies: Counter[Card] = Counter()
    for entry in entries:
        copies[entry.card] += entry.count
    return dict(copies)


class _Reader:
    def __init__(self, game: Game, problems: Problems) -> None:
        self.problems, self.hints = problems, Hints(card.name for card in game.cards)
        self.cards: dict[str, list[Card]] = {}
        # A name comes before an id or an alias, and both before a name without its signs and accents.
        for keys_of in (
            lambda card: [fold(card.name)],
            lambda card: map(fold, (card.id, f"{card.deck}/{card.id}", *card.aliases)),
            lambda card: [slug(card.name)],
        ):
            rank: dict[str, list[Card]] = {}
            for card in game.cards:
                for key in set(keys_of(card)):
                    rank.setdefault(key, []).append(card)
            self.cards = rank | self.cards
        self.ruled = {fold(name) for rule in game.spec.get("decklist", []) for name in sections_of(rule)}
        usual = {_USUAL_SECTIONS[name]: name for name in self.ruled if name in _USUAL_SECTIONS}
        self.sections = {word: usual.get(name, name) for word, name in _USUAL_SECTIONS.items()}
        self.sections |= {name: name for name in self.ruled}
        kinds = {fold(kind) for card in game.cards for kind in (card.type, card.deck)}
        self.groups = {
            plural for kind in kinds for plural in (kind, f"{kind}s", f"{kind}es", f"{kind[:-1]}ies")
        }

    def entries(self, text: str, path: Path) -> Iterator[Entry]:
        lines, section = text.split("\n", limits.ROWS), self.sections[_MAIN]
        if len(lines) > limits.ROWS:
            raise limits.exceeded(Place(path), f"{limits.ROWS:,} lines")
        for number, typed in enumerate(lines, 1):
            at, line = Place(path, number, 1), fold(typed[:_LONGEST_LINE])
            # A name may hold a #, so the comment is taken to start as late as it can.
            ends = [*(mark.start() for mark in re.finditer(r"(?:^| )(?:#|//)", line)), len(line)][:5]
            readings = [re.sub(r"^[-*•] ", "", line[:end]) for end in ends]
            bare, words = line[: ends[0]], readings[0]
            if counted := next(filter(None, (self._counted(r, exact=True) for r in readings[::-1])), None):
                yield from self._entry(*counted, at, section)
            elif not re.search(r"\w", bare):
                # `# Sideboard` is a heading where the rules know that section, and else a comment.
                name = self.sections.get(self._heading(line.lstrip("#/ "))[0], "")
                section = name if name in self.ruled else section
            elif (heading := self._heading(bare))[0] in (*self.sections, *self.groups) or heading[1]:
                section = self._section(heading[0], section, at)
            elif counted := self._counted(words, exact=False):
                yield from self._entry(*counted, at, section)
            else:
                name = next((m["name"] for p in _COUNTED[1:] if (m := p.fullmatch(words))), words)
                name = "".join(re.findall(re.escape(name), typed, re.IGNORECASE)[:1]) or name
                self.problems.error(
                    at, "unknown-card", f"there is no card {quote(name)}. {self.hints.suggest(name)}"
                )

    def _counted(self, line: str, exact: bool) -> tuple[list[Card], int] | None:
        for pattern in _COUNTED if exact else (*_COUNTED[1:], _COUNTED[0]):
            if (found := pattern.fullmatch(line)) and (
                cards := self.cards.get(found["name"] if exact else slug(found["name"]) or line)
            ):
                return cards, int(found.groupdict().get("count", 1))
        return None

    def _entry(self, cards: list[Card], count: int, at: Place, section: str) -> Iterator[Entry]:
        if len(ids := list(dict.fromkeys(f"{card.deck}/{card.id}" for card in cards))) > 1:
            message = (
                f"{len(ids)} cards are called {quote(cards[0].name)}. Write one of: {', '.join(ids[:10])}."
            )
            self.problems.error(at, "ambiguous", message)
        elif count:
            yield Entry(cards[0], count, at, section)

    def _heading(self, line: str) -> tuple[str, bool]:
        """The name in a line, and whether the line is marked as a heading."""
        found = _HEADING.fullmatch(line)
        return (found["name"].rstrip(": "), bool(found["close"])) if found else ("", False)

    def _section(self, name: str, current: str, at: Place) -> str:
        if name in self.groups and name not in self.sections:
            return current
        if self.ruled and name not in self.sections:
            message = f"the game's rules know no section {quote(name)}. {suggest(name, sorted(self.ruled))}"
            self.problems.warn(at, "unknown-section", message)
        return self.sections.get(name, name)
