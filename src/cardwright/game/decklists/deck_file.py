"""A player's deck, as players type it and as deck sites export it.

No line vanishes: each is a card, a known kind of heading or comment, or an error.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.core import limits
from cardwright.core.encoding import read_text
from cardwright.core.messages import Hints, plural, quote, suggest
from cardwright.core.problems import Place, Problems
from cardwright.core.values import caseless
from cardwright.game.decklists import headings
from cardwright.game.decklists.card_lines import CardLine, CardLines, name_in, without_comment
from cardwright.game.decklists.deck_formats import deck_lines
from cardwright.game.decklists.headings import LEADERS, MAIN, MAYBE, SIDEBOARD, Heading, Sections
from cardwright.game.decklists.requirements import Entry, check_player_deck
from cardwright.game.model import Card, Game

_LONGEST_LINE = 1000
# Hearthstone and Marvel Snap write their cards as comments, each with its cost.
_IN_COMMENT = re.compile(r"#(?P<indent> +)(?:(?P<count>\d+)x )?\(\d+\) (?P<name>.+)")
_LED_BY_SECTION = re.compile(r"(?P<section>[^:]{2,30}): ?(?P<rest>.+)")
_GAP = "the cards after this blank line are read as {}. If they are not, write `{}` here."


def read_player_deck(game: Game, path: Path, problems: Problems) -> dict[Card, int]:
    """Return the copies of each card, over all sections. Wrong lines and broken rules go to `problems`."""
    copies: Counter[Card] = Counter()
    for entry in read_entries(game, path, problems):
        copies[entry.card] += entry.count
    return dict(copies)


def read_entries(game: Game, path: Path, problems: Problems) -> list[Entry]:
    """As `read_player_deck`, but return each line's cards, with their section."""
    found = Problems()
    reader = _Reader(game, found)
    entries = reader.read(
        [(Place(path, n, 1), typed) for n, typed in deck_lines(read_text(path, problems), path)]
    )
    if sum(entry.count for entry in entries) > limits.COPIES:
        raise limits.exceeded(Place(path), f"{limits.COPIES:,} copies")
    if not entries and not found.failed:
        found.error(Place(path), "empty", "this deck has no cards. Write one on each line, as in `4 Wrench`.")
    check_player_deck(game, entries, Place(path), broken := Problems())
    if (gap := reader.gap_before_sideboard()) is not None:
        # Magic Online marks its sideboard only by a blank line, and so does a player who groups cards.
        side = reader.sections.named[SIDEBOARD]
        split = [replace(entry, section=side) if entry.at.line > gap.line else entry for entry in entries]
        check_player_deck(game, split, Place(path), broken_if_split := Problems())
        if broken.failed:
            entries, broken = split, broken_if_split
            found.warn(gap, "sideboard", _GAP.format("the sideboard", "Deck:"))
        elif broken_if_split.failed:
            found.warn(gap, "sideboard", _GAP.format("part of the main deck", "Sideboard:"))
    problems.extend([*found, *broken])
    return entries


@dataclass(frozen=True)
class _Line:
    at: Place
    words: str
    card: CardLine | None
    section: str | None = None
    """The section that the line itself names."""


class _Reader:
    def __init__(self, game: Game, problems: Problems) -> None:
        self.problems, self.hints = problems, Hints(card.name for card in game.cards)
        self.card_lines, self.sections = CardLines(game), Sections(game)
        self.section = self.sections.named[MAIN]
        self.entries: list[Entry] = []
        self.left_out: list[Entry] = []
        self.lines: list[_Line] = []
        self.has_code = False
        self.copies = Counter[str]()
        """How many cards each section has so far."""

    def read(self, typed: Sequence[tuple[Place, str]]) -> list[Entry]:
        self.has_code = any(headings.DECK_CODE.fullmatch(words.strip()) for _, words in typed)
        self.lines = [self._line(at, words) for at, words in typed]
        is_signed = any(not line.card and headings.is_footer(line.words) for line in self.lines)
        title = next(line for line in self.lines if line.words) if is_signed else None
        for index, line in enumerate(self.lines):
            if not line.words:
                self._end(LEADERS if self.entries and self.entries[-1].section == self.section else ())
            elif not self._is_heading(line, index):
                if line.card:
                    self._add(line, line.card)
                elif line is not title and not self._is_remark(line, index):
                    self._refuse(line)
        if self.left_out:
            copies = plural(sum(entry.count for entry in self.left_out), "card")
            message = f"the maybeboard, which starts here, is no part of the deck: that leaves out {copies}."
            self.problems.warn(self.left_out[0].at, "maybeboard", message)
        return self.entries

    def gap_before_sideboard(self) -> Place | None:
        """Return the one blank line in a file of nothing but cards, if the game's rules know a sideboard."""
        if self.sections.named[SIDEBOARD] not in self.sections.ruled:
            return None
        shape = "".join(
            "?" if line.section else "c" if line.card else "?" * bool(line.words) or " "
            for line in self.lines
        )
        found = re.fullmatch(" *c+( +)c+ *", shape)
        return self.lines[found.start(1)].at if found else None

    def _line(self, at: Place, typed: str) -> _Line:
        words, section = " ".join(typed.split()), None
        if len(words) > _LONGEST_LINE:
            return _Line(at, words[:_LONGEST_LINE], None)
        if (commented := _IN_COMMENT.fullmatch(typed.strip())) and (commented["count"] or self.has_code):
            words = f"{commented['count'] or 1}x {commented['name']}"
            section = self.sections.named[SIDEBOARD] if len(commented["indent"]) > 2 else None
        # A comment is a card only where it spells the card's name exactly, as `#1 Fan` may.
        card = self.card_lines.read(words, exact=not without_comment(words)) if words else None
        if (
            not card
            and (led := _LED_BY_SECTION.fullmatch(words))
            and caseless(led["section"]) in self.sections.named
        ):
            card, section = self.card_lines.read(led["rest"]), self.sections.named[caseless(led["section"])]
        return _Line(at, words, card, section or (self.sections.in_marks(card.marks) if card else None))

    def _is_heading(self, line: _Line, index: int) -> bool:
        """Start the section or group that the line names, if it is a heading."""
        bare = without_comment(line.words)
        heading = headings.heading_in(bare or line.words.lstrip("#/ "))
        if heading is None or (line.card and line.section):
            return False
        known, adds_up = self.sections.knows(heading.name), self._adds_up(heading, index)
        if not bare:
            is_heading = not line.card and self.sections.may_be_comment(heading.name)
        elif line.card:
            # `Wolf (4)` is four Wolves, unless it heads four cards of that type.
            is_heading = known and (adds_up or not self.card_lines.read(line.words, exact=True))
        else:
            is_heading = known or ((heading.marked or adds_up) and not self._is_slip(heading.name))
            is_heading &= not headings.is_about_deck(bare) and headings.total_in(bare) is None
        if is_heading:
            self._start(heading, line.at)
        return is_heading

    def _adds_up(self, heading: Heading, index: int) -> bool:
        """Whether the heading gives the number of the cards, or of the lines, that follow it."""
        counts = []
        for after in range(index + 1, len(self.lines)) if heading.size else ():
            line = self.lines[after]
            if not (leading := re.match(r"(?:[-*•] )?(\d{1,9})x? ", line.words)):
                break
            counts.append(int(leading[1]))
        return bool(counts) and heading.size in (sum(counts), len(counts))

    def _is_slip(self, name: str) -> bool:
        return self.hints.is_near(name, 0.85)

    def _start(self, heading: Heading, at: Place) -> None:
        name, sections = heading.name, self.sections
        if sections.is_group(name) or not (name in sections.named or heading.marked):
            self._end((*LEADERS, MAYBE))
            return
        self.section = sections.named.get(name, name)
        usual = (sections.named[MAIN], sections.named[SIDEBOARD], MAYBE, *LEADERS)
        if sections.ruled and self.section not in (*usual, *sections.ruled):
            message = (
                f"the game's rules know no section {quote(name)}. {suggest(name, sorted(sections.ruled))}"
            )
            self.problems.warn(at, "unknown-section", message)

    def _end(self, sections: Sequence[str]) -> None:
        if self.section in sections:
            self.section = self.sections.named[MAIN]

    def _is_remark(self, line: _Line, index: int) -> bool:
        """Whether the line is a comment, or one of the things that sites say about a deck."""
        if not re.search(r"\w", bare := without_comment(line.words)) or headings.is_about_deck(bare):
            return True
        if (total := headings.total_in(bare)) is not None:
            read = self.copies.total()
            if total not in (read, self.copies[self.section]) and read:
                message = (
                    f"this says {total} cards, but the lines above hold {read}. Check that none is missing."
                )
                self.problems.warn(line.at, "total", message)
            return True
        if index and caseless(self.lines[index - 1].words) == "about":
            return caseless(bare).startswith("name ")
        # The code repeats the cards that were written above it.
        return bool(
            headings.DECK_CODE.fullmatch(bare)
            and self.entries
            and self.lines[index - 1].words.startswith("#")
        )

    def _add(self, line: _Line, found: CardLine) -> None:
        cards, section = found.cards, line.section or self.section
        if len(ids := list(dict.fromkeys(card.full_id for card in cards))) > 1:
            message = (
                f"{len(ids)} cards are called {quote(cards[0].name)}. Write one of: {', '.join(ids[:10])}."
            )
            self.problems.error(line.at, "ambiguous", message)
        elif found.count:
            counted = section != MAYBE or MAYBE in self.sections.ruled
            self.copies[section] += found.count * counted
            (self.entries if counted else self.left_out).append(
                Entry(cards[0], found.count, line.at, section)
            )

    def _refuse(self, line: _Line) -> None:
        led = _LED_BY_SECTION.fullmatch(line.words)
        name = name_in(led["rest"] if led and line.section else line.words)
        message = f"there is no card {quote(name)}. {self.hints.suggest(name)}"
        if headings.DECK_CODE.fullmatch(line.words) and re.search(r"\d", line.words):
            message = "this is a deck code, which only its own game can read. Export the deck as text."
        elif name == line.words and not self.hints.is_near(name):
            message += " If this line is a title or a note, start it with #."
        if (line.section or self.section) == MAYBE and MAYBE not in self.sections.ruled:
            self.problems.warn(line.at, "unknown-card", message)
        else:
            self.problems.error(line.at, "unknown-card", message)
