"""Reading what a choice says: `may play: up to 2 cards from hand to table, face down`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Self

from cardwright.core.located import Map
from cardwright.core.messages import listed, quote, suggest
from cardwright.engine.data import patterns
from cardwright.engine.data.code import Kind, Program, Slip

CHOICE = re.compile(r"(may|must) +(\S.*)", re.IGNORECASE)
KEYS = ("where", "if able", "such that", "if", "pay", "as", "then", "else")
_MANNERS = ("again and again", "if possible", "face down", "face up", "secretly", "at the bottom")
_ALL = "100000"
_COUNTS = {
    "up to {n} cards": ("0", None),
    "up to {n} card": ("0", None),
    "{n} or more cards": (None, _ALL),
    "{n} to {m} cards": (None, None),
}
_SUBJECTS = (
    *("a card from ZONE", "2 cards from ZONE to ZONE", "up to 2 cards from ZONE", "a hidden card from ZONE"),
    *("an order for CARDS", "a player", "a rival", "a number from 1 to 6", "one of LIST"),
)


@dataclass
class WrittenChoice:
    spec: Map
    verb: str
    optional: bool
    manners: list[str]
    kind: Kind = Kind.FLAG
    """Of one answer. A verb by itself is answered yes."""
    source: str = ""
    to: str = ""
    count: tuple[str, str] | None = None
    """The fewest and the most cards, if it is not just one."""
    form: str = ""
    """`hidden` or `order`, for those two ways to choose cards."""

    @classmethod
    def read(cls, spec: Map, program: Program) -> Self:
        key = next(key for key in spec if CHOICE.fullmatch(key))
        modal, verb = key.casefold().split(maxsplit=1)
        if spec[key] in (None, "") and patterns.match("{verb} {cards} from {zone}", verb):
            raise Slip(f"put a colon after the verb: `{modal} {verb.replace(' ', ': ', 1)}`.")
        if not isinstance(spec[key], str | None):
            raise Slip(f"after `{key}:`, say what is chosen. Put `where` and `then` in line with `{modal}`.")
        for other in spec:
            if other not in (key, *KEYS, "by"):
                program.place = spec.key_place(other)
                raise Slip(f"a choice has no {quote(other)}. {suggest(other, (*KEYS, 'by'))}")
        subject, *manners = patterns.split(" ".join((spec[key] or "").split()), ",")
        subject, *where = patterns.split(subject, " where ")
        if where:
            spec = spec.merged(Map(spec.at))
            spec.put("where", [*where, *([spec["where"]] if "where" in spec else [])], spec.place(key))
        manners = [manner.casefold() for manner in manners]
        subject, manners = ("", [subject, *manners]) if subject in _MANNERS else (subject, manners)
        for manner in manners:
            if manner not in _MANNERS and subject.startswith("one of "):
                raise Slip('put a list in brackets, and its words in quotes: one of ["red", "blue"].')
            if manner not in _MANNERS:
                raise Slip(f"{quote(manner)} cannot follow a choice. {suggest(manner, _MANNERS)}")
        choice = cls(spec, verb, modal == "may", manners)
        choice._read_subject(subject)
        return choice

    def _read_subject(self, subject: str) -> None:
        players = {"a player": "players", "a rival": "rivals", "a partner": "partners"}
        if subject.casefold() in players:
            self.kind, self.source = Kind.PLAYER, players[subject.casefold()]
        elif found := patterns.match("a number from {low} to {high}", subject):
            self.kind, self.source, self.to = Kind.NUMBER, *found
        elif found := patterns.match("one of {values}", subject):
            self.kind, self.source = Kind.ANY, found[0]
        elif found := patterns.match("an order for {cards}", subject):
            self.kind, self.source, self.count, self.form = Kind.COPY, found[0], (_ALL, _ALL), "order"
            self.manners.append("if possible")
        elif found := patterns.match("{count} from {zone}", subject):
            self.kind = Kind.COPY
            self.source, self.to = patterns.match("{zone} to {zone}", found[1]) or (found[1], "")
            self._read_count(found[0])
        elif subject:
            raise Slip(f"{quote(subject)} is nothing to choose. Write, for example: {listed(_SUBJECTS)}.")

    def _read_count(self, count: str) -> None:
        if count.casefold() in ("a hidden card", "a face-down card"):
            self.form = "hidden"
        elif count.casefold() in ("any number of cards", "any cards", "all cards"):
            self.count = (_ALL if count.casefold() == "all cards" else "0", _ALL)
            self.manners.append("if possible")
        elif count.casefold() not in ("card", "a card", "one card", "1 card"):
            for pattern, bounds in _COUNTS.items():
                if found := patterns.match(pattern, count):
                    least, most = (bound or found.pop(0) for bound in bounds)
                    self.count = least, most
                    return
            self.count = (number := re.sub(r"(?i) cards?$", "", count)), number

    @property
    def secret(self) -> bool:
        return "face down" in self.manners or "secretly" in self.manners

    @property
    def repeats(self) -> bool:
        return "again and again" in self.manners

    @property
    def fallible(self) -> bool:
        return "else" in self.spec or "if possible" in self.manners or self.repeats
