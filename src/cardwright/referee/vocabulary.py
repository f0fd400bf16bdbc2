"""Reading one step in a game's own words, and writing one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from cardwright.deck.model import Card, Game
from cardwright.referee.requests import Move, Nameless
from cardwright.referee.table import Rules, Verb
from cardwright.referee.words import Names, fold, number, plural_of, squeeze, without_asides

ASIDES = ("shuffle", "pass")
"""Verbs that any log may use where they change nothing."""

_LONGEST_STEP = 200
_PAST = {"draw": "drew", "choose": "chose", "take": "took", "lose": "lost", "give": "gave", "buy": "bought"}
_LEAD = re.compile(r"^(?:(?:and|then|&)\s+)+", re.IGNORECASE)
_PREPOSITION = re.compile(r"^(?:(?:it|to|on|onto|at|with|for|back)\s+)+", re.IGNORECASE)
_FILLERS = frozenset({"card", "cards", "1card", "onecard", "deck"})
_AGAINST = re.compile(r"(?<=[\d\s])(?:versus|against|vs|v|to)\.?(?=[\d\s])", re.IGNORECASE)
_DASH = re.compile(r"(?<=\w) ?[-:/] ?(?=\w)")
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


class Phrase(NamedTuple):
    """A step as it was read. `verb` is empty, or `value` None, if it was left out."""

    verb: str
    value: Any = None
    times: int = 1


class Vocabulary:
    def __init__(self, game: Game, rules: type[Rules]) -> None:
        self.rules = rules
        self.verbs = {verb.word: verb for verb in (*map(Verb, ASIDES), *rules.verbs)}
        self._verbs = Names((verb, verb) for verb in self.verbs)
        self._verbs.add(
            (form, name)
            for name, verb in self.verbs.items()
            for word in (name, *verb.also)
            for form in _forms(word)
        )
        self.cards = Names((card.name, card) for card in game.cards)
        self.cards.add(
            (name, card) for card in game.cards for name in (*card.aliases, *rules.spellings(card))
        )
        self.cards.add((card.id, card) for card in game.cards)
        kinds = [Kind(name) for name in dict.fromkeys(card.type for card in game.cards) if name]
        self._nouns: Names[Any] = Names((name, self.cards.get(name)) for name in self.cards)
        self._nouns.add(
            (spelling, word)
            for verb in self.verbs.values()
            for word, others in verb.words.items()
            for spelling in (word, *others)
        )
        self._nouns.add((kind.name, kind) for kind in kinds)
        self._plurals: Names[Any] = Names((plural_of(card.name), card) for card in game.cards)
        self._plurals.add((plural_of(kind.name), kind) for kind in kinds)
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, text: str) -> tuple[Phrase, ...]:
        """What `text` says: mostly one step, but none for an aside and several if commas were left out."""
        if len(text) > _LONGEST_STEP and len(text := without_asides(text[:2000])) > _LONGEST_STEP:
            return (Phrase("", Unknown(text[:_LONGEST_STEP])),)
        text = " ".join(text.split()).rstrip(".!: ")
        if phrases := self._whole(text):
            return phrases
        text = _LEAD.sub("", " ".join(without_asides(text).split())).rstrip(".!: ")
        if not text:
            return ()
        verb, rest = self._verb_of(text)
        return self._run_on(text) or (Phrase(verb, Unknown(rest)),)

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
                return self._parted(phrase)
            if pair := self._two_in_one(verb, argument):
                return pair
        return (Phrase(verb),) if verb and fold(rest) in _FILLERS else ()

    def _verb_of(self, text: str) -> tuple[str, str]:
        """The verb that `text` starts with, if any, and the rest."""
        ends = [match.end() for match in re.finditer(r"[^\W\d]+", text)][:3]
        for end in reversed(ends):
            if (verb := self._verbs.get(text[:end])) and not text[0].isdigit():
                return verb, text[end:].strip(" :")
        return "", text

    def _argument(self, verb: str, text: str) -> Phrase | None:
        if (noun := self._noun(text)) is not None:
            return Phrase(verb, noun)
        if (amount := number(re.sub(r"(?i)^an? ", "", text))) is not None:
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

    def _parted(self, phrase: Phrase) -> tuple[Phrase, ...]:
        """`place Crane` is the first half of `place Crane north`."""
        verb = self.verbs.get(phrase.verb)
        if verb and verb.after and verb.words and isinstance(phrase.value, Card):
            return (phrase._replace(verb=verb.after),)
        return (phrase,)

    def _two_in_one(self, written: str, text: str) -> tuple[Phrase, ...]:
        for head, tail in _splits(text):
            first, second = self._nouns.get(head), self._nouns.get(_PREPOSITION.sub("", tail))
            for name, verb in self.verbs.items():
                follows = verb.after and written in ("", name, verb.after)
                if follows and isinstance(first, Card) and second in verb.words:
                    return Phrase(verb.after, first), Phrase(name, second)
        return ()

    def _run_on(self, text: str) -> tuple[Phrase, ...]:
        """Steps with "and", "then", a full stop or just a new verb between them."""
        if whole := self._whole(text):
            return whole
        for head, tail in reversed(list(_splits(text))):
            rest = _LEAD.sub("", tail)
            if (rest != tail or head[-1] in ".!" or self._verb_of(rest)[0]) and (first := self._whole(head)):
                after = self._run_on(rest)
                return first + after if after else ()
        return ()

    def correction(self, phrase: Phrase) -> str | None:
        """The step that an unknown one is most likely a slip for."""
        text = phrase.value.text
        head, _, tail = text.partition(" ")
        count, name = (head, tail) if number(head) is not None else ("", text)
        nouns = self._plurals if count and squeeze(name).endswith("s") else self._nouns
        noun = nouns.near(name) or self._nouns.near(name)
        tries = [f"{phrase.verb} {count} {noun}"] if noun else []
        if not phrase.verb and (verb := self._verbs.near(head)):
            # "drwa Wrench" is nearly a card's name too, but mending the verb changes less.
            tries.insert(0 if tail or not noun else 1, f"{self._verbs.get(verb)} {tail}")
        return next((" ".join(words.split()) for words in tries if self._whole(words.strip())), None)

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


def _forms(verb: str) -> Iterator[str]:
    head, space, rest = verb.partition(" ")
    past = head + ("d" if head.endswith("e") else "ed")
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", head):
        past = head + head[-1] + "ed"
    return (form + space + rest for form in (head, plural_of(head), _PAST.get(head, past)))


def _splits(text: str) -> Iterator[tuple[str, str]]:
    return ((text[: space.start()], text[space.end() :]) for space in re.finditer(" +", text))
