"""The lines of a player's deck that are not cards: headings, and what deck sites say about the deck."""

from __future__ import annotations

import re
from dataclasses import dataclass

from cardwright.core.values import caseless, slug
from cardwright.game.decklists.requirements import sections_of
from cardwright.game.model import Game

MAIN, SIDEBOARD, MAYBE = "main", "sideboard", "maybeboard"
LEADERS = ("commander", "companion", "identity", "hero", "leader")
"""Sections of a card or two, which end at a blank line."""
_USUAL_SECTIONS = {
    **dict.fromkeys(("main", "main deck", "maindeck", "mainboard", "deck", "mb"), MAIN),
    **dict.fromkeys(("side", "side deck", "side board", "sideboard", "sb"), SIDEBOARD),
    **dict.fromkeys(("maybe", "maybeboard", "considering", "nodeck"), MAYBE),
    **dict.fromkeys(("extra", "extra deck"), "extra"),
    **{name: name for name in LEADERS},
    **dict.fromkeys(("commanders", "cmdr"), "commander"),
}
_USUAL_GROUPS = (
    "agenda, ally, artifact, asset, attachment, barrier, battle, card, character, code-gate, creature, "
    "enchantment, energy, event, hardware, ice, icebreaker, instant, item, land, location, monster, "
    "operation, other, planeswalker, pokemon, program, resource, sentry, skill, sorcery, spell, "
    "trainer, trap, upgrade"
)
_HEADING = re.compile(
    r"(?P<open>[\[=*_!-]*+) ?(?P<name>.{1,100}?)[\]=*_]*+"
    r"(?::? ?[(\[](?P<size>\d{1,9})(?: cards?)?[)\]]|(?:: ?| - )(?P<total>\d{1,9})(?: cards?)?)? ?[\]=*_:-]*+"
)
_ABOUT = re.compile(
    r"about|\[metadata\]|(?:deck ?)?(?:name|title|author|format|class|description|packs|url|link) ?[:=].*"
    r"|layout (?:main|sideboard):.*|https?://\S+|\*{4,} .* \*{4,}"
)
_FOOTER = re.compile(
    r"\d+ (?:influence spent|agenda points|cards \(min).*|cards up to .+|deck built on .+|shared via .+"
)
_TOTAL = re.compile(r"total(?: cards)? ?[:=-]? ?(\d{1,9})(?: cards)?|(\d{1,9}) cards(?: total)?")
DECK_CODE = re.compile(r"(?:ydke://)?[\w+/=!]{24,}", re.ASCII)


@dataclass(frozen=True)
class Heading:
    name: str
    size: int | None
    """How many cards it says that it has."""
    marked: bool
    """It ends in a colon, or stands between brackets or rules."""


def heading_in(line: str) -> Heading | None:
    """Return the line as a heading, if it has the shape of one."""
    line = caseless(line)
    found = _HEADING.fullmatch(line)
    if not found or re.match(r"\W*(?:\d+ ?[x×]? |[x×]\d)", line):
        return None
    size = found["size"] or found["total"]
    marked = line.endswith(":") or bool(found["open"].strip("!") and line[-1] in "]=*_-")
    return Heading(found["name"].strip(), int(size) if size else None, marked)


def is_about_deck(line: str) -> bool:
    return bool(_ABOUT.fullmatch(caseless(line))) or is_footer(line)


def is_footer(line: str) -> bool:
    """Return whether a site signed its export with this line. Such an export starts with the deck's title."""
    return bool(_FOOTER.fullmatch(caseless(line)))


def total_in(line: str) -> int | None:
    found = _TOTAL.fullmatch(caseless(line))
    return int(found[1] or found[2]) if found else None


class Sections:
    """The names that start a section in one game's decks, and those that only group its lines."""

    def __init__(self, game: Game) -> None:
        self.ruled = {caseless(name) for rule in game.spec.get("decklist", []) for name in sections_of(rule)}
        own = {_USUAL_SECTIONS[name]: name for name in self.ruled if name in _USUAL_SECTIONS}
        self.named = {word: own.get(name, name) for word, name in _USUAL_SECTIONS.items()}
        self.named |= {name: name for name in self.ruled}
        self._own_groups = _plurals({slug(kind) for card in game.cards for kind in (card.type, card.deck)})
        self._groups = self._own_groups | _plurals(set(_USUAL_GROUPS.split(", ")))

    def is_group(self, name: str) -> bool:
        """A type called Hero or Extra is a group, unless a rule makes it a section."""
        is_own = slug(name) in self._own_groups and self.named.get(name) not in self.ruled
        is_usual_section = self.named.get(name) in (self.named[MAIN], self.named[SIDEBOARD])
        return not is_usual_section and (is_own or (slug(name) in self._groups and name not in self.named))

    def knows(self, name: str) -> bool:
        return name in self.named or self.is_group(name)

    def may_be_comment(self, name: str) -> bool:
        """`# Sideboard` is a heading in any game, and `# Extra` only where the rules know that section."""
        usual = (self.named[MAIN], self.named[SIDEBOARD], MAYBE)
        return self.is_group(name) or self.named.get(name) in (*usual, *self.ruled)

    def in_marks(self, marks: str) -> str | None:
        """Return the section that a line's own marks give it, as `[Sideboard]` or `*CMDR*` does."""
        for inside in re.findall(r"\[([^\]]*)\]|\(([^)]*)\)|\*(\w+)\*|#!(\w+)", caseless(marks)):
            words = re.split(r" ?[,{}] ?", "".join(inside))
            word = "nodeck" if "nodeck" in words and words[0] != SIDEBOARD else words[0]
            # (SB) and [MB] are as likely to be a set.
            if word in self.named and len(word) > 2 and not self.is_group(word):
                return self.named[word]
        return None


def _plurals(kinds: set[str]) -> set[str]:
    return {word for kind in kinds if kind for word in (kind, f"{kind}s", f"{kind}es", f"{kind[:-1]}ies")}
