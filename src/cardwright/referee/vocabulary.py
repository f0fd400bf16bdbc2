"""Reading one step in a game's own words, and writing one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from cardwright.core.words import (
    BRACKETS,
    NameIndex,
    fold,
    likeness,
    number,
    pieces,
    plural_of,
    without_asides,
)
from cardwright.engine.requests import Move, Nameless
from cardwright.engine.rules import Race, Rules, Verb
from cardwright.game.model import Card, Game

ASIDES = ("shuffle", "pass")
"""Verbs that any log may use where they change nothing."""

_LONGEST_STEP = 200
_MOST_BRACKETS = 20
_MOST_MENDED = 8
"""A step of more words gets no suggestion."""
_PAST = {"draw": "drew", "choose": "chose", "take": "took", "lose": "lost", "give": "gave", "buy": "bought"}
_LEAD = re.compile(r"^(?:(?:and|then|but|plus|&)\s+)+", re.IGNORECASE)
_PREPOSITION = re.compile(r"^(?:(?:it|to|on|onto|at|with|for|back)\s+)+", re.IGNORECASE)
_DOUBT = "the bracket may be a count, a step or a remark. Write steps plainly and remarks after #."
_FILLERS = frozenset({"card", "cards", "1card", "onecard", "deck"})
_AGAINST = re.compile(r"(?<=[\d\s])(?:versus|against|vs|v|to)\.?(?=[\d\s])", re.IGNORECASE)
_DASH = re.compile(r"(?<=\w) ?[-:/] ?(?=\w)")
_JOINT = re.compile(r" ?(?:[-=]*>|→) ?| \+ | ?\+ ?(?=[^\W\d])| [-/] (?=[^\W\d])")
_MENTION = re.compile(r"(?:of|from|on|at|against) (.+)", re.IGNORECASE)
_TIMES = re.compile(r"[x×*] ?(\d{1,30})|(\d{1,30}) ?[x×*]|(\w+) (?:times|of them)|(twice)", re.IGNORECASE)
_UNIT = re.compile(r" (?:points?|pts)$", re.IGNORECASE)
_COUNTED = (
    re.compile(r"(?P<count>[+-]?\d+) ?[x×*] ?(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) ?[x×*] ?(?P<count>[+-]?\d+)", re.IGNORECASE),
    re.compile(r"(?P<count>[+-]?\d+) ?(?P<name>\D.*)"),
    re.compile(r"(?P<count>\S+) (?:more )?(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<count>\S+ \S+) (?P<name>.+)"),
)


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


class Phrase(NamedTuple):
    """A step as it was read. `verb` is empty, or `value` None, if it was left out."""

    verb: str
    value: Any = None
    times: int = 1
    mention: Card | int | None = None
    """What it says besides, which must be true: `Bo` in `attack Bo 4 vs 2`."""


class Vocabulary:
    def __init__(self, game: Game, rules: type[Rules]) -> None:
        self.rules = rules
        self.verbs = {verb.word: verb for verb in (*map(Verb, ASIDES), *rules.verbs)}
        self._verbs = NameIndex((verb, verb) for verb in self.verbs)
        self._verbs.add(
            (form, name)
            for name, verb in self.verbs.items()
            for word in (name, *verb.also)
            for form in _forms(word)
        )
        self.cards = NameIndex((card.name, card) for card in game.cards)
        self.cards.add(
            (name, card) for card in game.cards for name in (*card.aliases, *rules.spellings(card))
        )
        self.cards.add((card.id, card) for card in game.cards)
        kinds = [Kind(name) for name in dict.fromkeys(card.type for card in game.cards) if name]
        self._nouns: NameIndex[Any] = NameIndex((name, self.cards.get(name)) for name in self.cards)
        self._nouns.add(
            (spelling, word)
            for verb in self.verbs.values()
            for word, others in verb.words.items()
            for spelling in (word, *others)
        )
        self._nouns.add((kind.name, kind) for kind in kinds)
        self._plurals: NameIndex[Any] = NameIndex((plural_of(card.name), card) for card in game.cards)
        self._plurals.add((plural_of(kind.name), kind) for kind in kinds)
        self._counted = {verb.counts for verb in self.verbs.values()}
        self.read = lru_cache(maxsize=4096)(self._read)
        self.corrections = lru_cache(maxsize=4096)(self._corrections)

    def _read(self, text: str) -> tuple[Phrase, ...]:
        """What `text` says: mostly one step, but none for an aside and several if commas were left out."""
        text = " ".join(text.split()).rstrip(".!: ")
        bare = _LEAD.sub("", " ".join(without_asides(text).split())).rstrip(".!: ")
        if len(bare) > _LONGEST_STEP or len(BRACKETS.findall(text)) > _MOST_BRACKETS:
            return (Phrase("", Unknown(text[:_LONGEST_STEP])),)
        if phrases := self._whole(text) if len(text) <= _LONGEST_STEP else ():
            return phrases
        for bracket in BRACKETS.finditer(text):
            before, inside, after = text[: bracket.start()], bracket[1].strip(), text[bracket.end() :]
            if not self._is_aside(inside):
                return self._around(before.strip(), inside, after.strip()) or (
                    Phrase("", Unknown(text, _DOUBT)),
                )
        if not bare:
            return ()
        verb, rest = self._verb_of(bare)
        return self._run_on(_LEAD.sub("", _JOINT.sub(" and ", bare).strip())) or (
            Phrase(verb, Unknown(rest)),
        )

    def known(self, text: str) -> tuple[Phrase, ...]:
        """What `text` says, if the game has all of its words."""
        phrases = self.read(text)
        return () if any(isinstance(phrase.value, Unknown) for phrase in phrases) else phrases

    def _is_aside(self, inside: str) -> bool:
        """Whether no part of a bracket is a count or a step, or a close slip for one."""
        return not _TIMES.fullmatch(inside) and not any(
            self.known(part) or any(likeness(part, step) > 0.85 for step in self.corrections(part))
            for part in pieces(inside)
            if not re.match(r"[+-] ?\d", part)
        )

    def _around(self, before: str, inside: str, after: str) -> tuple[Phrase, ...]:
        """What a text means with a bracket that is no aside; nothing if that is in doubt."""
        following = self.read(after)
        if following and not (following[0].verb or _LEAD.match(after) or after[0] in "(["):
            # The bracket stands within a step, as in `(2) Chefs`.
            return () if before else self._whole(f"{inside} {after}")
        phrases = self._with_bracket(before, inside)
        return phrases and phrases + following

    def _with_bracket(self, before: str, inside: str) -> tuple[Phrase, ...]:
        """A step and the bracket after it, which counts it, completes it, names it or follows it."""
        *earlier, last = self.read(before) or [None]
        said = tuple(phrase for part in pieces(inside) for phrase in self.read(part))
        if last is None:
            return said
        # Nothing can be added to these, so what follows them explains: `attack 4 vs 2 (6 vs 1)`, `stop (12)`.
        complete = last.verb in (*ASIDES, "stop") or isinstance(last.value, tuple)
        if isinstance(last.value, Unknown) or (complete and not any(p.verb for p in said)):
            return (*earlier, last)
        meant: tuple[Phrase, ...]
        if found := _TIMES.fullmatch(inside):
            times = 2 if found[4] else number(found[found.lastindex or 0])
            meant = (
                (last._replace(times=times),)
                if times and last.times == 1 and isinstance(last.value, Card | Kind)
                else ()
            )
        elif any(isinstance(phrase.value, Unknown) for phrase in said):
            meant = ()
        elif not said or said[0].verb or _LEAD.match(inside) or "more" in inside.lower().split():
            meant = (last, *said)
        elif last.value is None:
            meant = self._whole(f"{last.verb} {inside}")
        else:
            meant = self._beside(last, said, number(inside))
        return (*earlier, *meant) if meant else ()

    def _beside(self, last: Phrase, said: tuple[Phrase, ...], amount: int | None) -> tuple[Phrase, ...]:
        """What a step means with bare names or a number after it; nothing if that is in doubt."""
        first, counts = said[0].value, type(last.value) is int
        times = last.value if counts else last.times
        if amount is not None:
            too_many = isinstance(last.value, Card) and amount > last.value.count
            return (last,) if amount == times or first is last.value or too_many else ()
        itself = (last.value, Kind(last.value.type)) if isinstance(last.value, Card) else ()
        if first in itself and len(said) == 1 and said[0].times in (1, times):
            return (last,)
        kinds = self._counted if counts else {last.value.name} if isinstance(last.value, Kind) else set()
        if any(_type_of(phrase.value) in kinds for phrase in said):
            named = all(_type_of(phrase.value) in kinds for phrase in said)
            if named and len(said) == 1 and said[0].times == 1 and isinstance(first, Kind):
                return (last,)
            return said if named and sum(phrase.times for phrase in said) == times else ()
        return () if isinstance(last.value, tuple) or isinstance(first, tuple) else (last, *said)

    def _whole(self, text: str) -> tuple[Phrase, ...]:
        # A name comes first, since it may start with a verb: "Take an Item".
        if (noun := self._nouns.get(text)) is not None and self._verbs.get(text) is None:
            return (Phrase("", noun),)
        verb, rest = self._verb_of(text)
        if verb and not rest:
            return (Phrase(verb),)
        if verb and (noun := self._nouns.get(f"{verb} {rest}")) is not None:
            return (Phrase("", noun),)
        for argument in (rest, _PREPOSITION.sub("", rest)):
            if phrase := self._argument(verb, argument):
                return (self._parted(phrase),)
            if phrases := self._two_in_one(verb, argument) or self._numbers(verb, argument):
                return phrases
        return (Phrase(verb),) if verb and fold(rest) in _FILLERS else self._mentioning(verb, rest)

    def _verb_of(self, text: str) -> tuple[str, str]:
        """The verb that `text` starts with, if any, and the rest."""
        ends = [match.end() for match in re.finditer(r"[^\W\d]+", text)][:3]
        for end in reversed(ends):
            if (verb := self._verbs.get(text[:end])) and not text[0].isdigit():
                return verb, text[end:].strip(" :")
        return "", text

    def _argument(self, verb: str, text: str) -> Phrase | None:
        if verb == "stop" and issubclass(self.rules, Race):
            count, _, unit = _UNIT.sub("", text).partition(" ")
            if number(count) is not None and (not unit or isinstance(self._noun(unit), Kind)):
                return Phrase(verb, mention=number(count))
        if (noun := self._noun(text)) is not None:
            return Phrase(verb, noun)
        if (amount := number(re.sub(r"(?i)^an? | more$", "", text))) is not None:
            noun = self._nouns.get(str(amount))
            return Phrase(verb, amount if noun is None else noun)
        dice = tuple(map(number, (_AGAINST if _AGAINST.search(text) else _DASH).split(text)))
        if len(dice) > 1 and None not in dice:
            return Phrase(verb, dice)
        for pattern in _COUNTED:
            if (match := pattern.fullmatch(text)) and (times := number(match["count"])) is not None:
                noun = self._noun(match["name"])
                if isinstance(noun, Card | Kind) and number(match["name"]) is None:
                    return Phrase(verb, noun, times)
        return None

    def _noun(self, text: str) -> Any:
        return self._nouns.get(text) or self._plurals.get(text)

    def _parted(self, phrase: Phrase) -> Phrase:
        """`place Crane` is the first half of `place Crane north`."""
        verb = self.verbs.get(phrase.verb)
        if verb and verb.after and verb.words and isinstance(phrase.value, Card):
            return phrase._replace(verb=verb.after)
        return phrase

    def _numbers(self, written: str, text: str) -> tuple[Phrase, ...]:
        """`roll 3 4 5` is three steps, and `attack 4 2` one if that verb takes two dice."""
        words, verb = text.split(), self.verbs.get(written, Verb(""))
        if len(words) < 2 or verb.counts or not all(word.isdecimal() and len(word) < 9 for word in words):
            return ()
        if verb.dice > 1:
            return (Phrase(written, tuple(map(int, words))),)
        values = [self._nouns.get(word) or int(word) for word in words]
        plain = written or all(isinstance(value, Card) for value in values)
        return tuple(Phrase(written, value) for value in values) if plain else ()

    def _mentioning(self, verb: str, text: str) -> tuple[Phrase, ...]:
        """`attack Peter 4 vs 2` and `place Crane north of The Street`."""
        for head, tail in _splits(text):
            if verb and (card := self.cards.get(head)) and self.verbs[verb].dice > 1:
                phrases = self._whole(f"{verb} {tail}")
            elif (found := _MENTION.fullmatch(tail)) and (card := self.cards.get(found[1])):
                phrases = self._whole(f"{verb} {head}".strip())
            else:
                continue
            if phrases and phrases[-1].mention is None:
                return (*phrases[:-1], phrases[-1]._replace(mention=card))
        return ()

    def _two_in_one(self, written: str, text: str) -> tuple[Phrase, ...]:
        for head, tail in _splits(text):
            first, second = self._nouns.get(head), self._nouns.get(_PREPOSITION.sub("", tail))
            for name, verb in self.verbs.items():
                follows = verb.after and written in ("", name, verb.after)
                if follows and isinstance(first, Card) and second in verb.words:
                    return Phrase(verb.after, first), Phrase(name, second)
        return ()

    def _run_on(self, text: str) -> tuple[Phrase, ...]:
        """Steps with "and", "then", a full stop, a new verb or just a new card between them."""
        if whole := self._whole(text):
            return whole
        for head, tail in reversed(list(_splits(text))):
            if first := self._whole(head):
                rest = _LEAD.sub("", tail)
                parted = rest != tail or head[-1] in ".!" or self._verb_of(rest)[0]
                after = self._run_on(rest)
                return first + after if after and (parted or _two_cards(first[-1], after[0])) else ()
        return ()

    def _corrections(self, text: str) -> list[str]:
        """The steps that `text` may be a slip for, the likeliest first. Each mends one name or verb."""
        words, found = text.split(), dict[str, float]()
        for start, end in combinations(range(len(words) + 1), 2) if len(words) <= _MOST_MENDED else ():
            typed = " ".join(words[start:end])
            if number(typed) is not None or self._noun(typed) or self._verbs.get(typed):
                continue
            for names in (self._nouns, self._plurals, *([self._verbs] if end - start < 3 else [])):
                if (name := names.near(typed)) and number(name) is None and likeness(typed, name):
                    name = self._verbs.get(name) or name
                    step = " ".join([*words[:start], name, *words[end:]])
                    found[step] = likeness(text, step)
        return sorted(filter(self.known, found), key=lambda step: -found[step])

    def name(self, value: Any) -> str:
        """A step's argument, for people to read."""
        if isinstance(value, Nameless):
            return value.card.type
        if isinstance(value, tuple):
            return " vs ".join(map(str, value))
        if isinstance(value, Unknown):
            return value.text
        if isinstance(value, Card) and (spellings := self.rules.spellings(value)):
            return spellings[0]
        return "" if value is None or value is True else str(value.name if isinstance(value, Kind) else value)

    def write(self, move: Move) -> str:
        """A move as a step that reads back the same."""
        name, card = self.name(move.value), move.value
        if isinstance(card, Card) and ('"' in name or self.cards.get(name) is not card):
            name = card.id
        return f"{move.verb} {quoted(name)}".strip()


def quoted(name: str) -> str:
    return f'"{name}"' if re.search(r"[,;:#]", name) else name


def _type_of(value: Any) -> str | None:
    return value.type if isinstance(value, Card) else value.name if isinstance(value, Kind) else None


def _two_cards(first: Phrase, second: Phrase) -> bool:
    """Whether only a space is enough between two draws: `2 chickens wolf`, but not `Chef chicken`."""
    types = _type_of(first.value), _type_of(second.value)
    if first.verb not in ("", "draw") or None in types or (second.times != 1 and first.times == 1):
        return False
    return types[0] != types[1] or (isinstance(first.value, Card) and isinstance(second.value, Card))


def _forms(verb: str) -> Iterator[str]:
    head, space, rest = verb.partition(" ")
    past = head + ("d" if head.endswith("e") else "ed")
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", head):
        past = head + head[-1] + "ed"
    return (form + space + rest for form in (head, plural_of(head), _PAST.get(head, past)))


def _splits(text: str) -> Iterator[tuple[str, str]]:
    return ((text[: space.start()], text[space.end() :]) for space in re.finditer(" +", text))
