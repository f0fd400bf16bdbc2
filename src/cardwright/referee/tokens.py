"""A step's text as tokens, and the terminals of the grammar that a run of tokens may be."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from cardwright.core.words import number, squeeze
from cardwright.game.model import Card
from cardwright.referee.lexicon import TARGETING, Lexicon
from cardwright.referee.phrases import Kind, Unknown

SMALL_WORDS = {
    "a": "a an",
    "again": "again",
    "against": "vs vs. v v. versus versus. against against. to to.",
    "aimed": "on onto at to into for from with against as vs vs. versus " + " ".join(TARGETING),
    "and": "and then but plus &",
    "both": "both",
    "card": "card cards 1card onecard deck",
    "colon": ":",
    "dash": "- : /",
    "from": "from",
    "his": "his her their",
    "in-order": "to",
    "more": "more",
    "my": "my own",
    "of": "of from on at against",
    "paying": "with for using",
    "period": ". ! , ;",
    "points": "point points pts",
    "s": "'s ' ’s ’",
    "the": "the a an",
    "times": "times",
    "to": "it to on onto at with for back",
    "twice": "twice",
    "with": "with using",
    "x": "x × *",
}
"""The words and signs of every game. The grammar writes each class as <name>."""

JOINERS = re.compile(rf"^(?:(?:{'|'.join(SMALL_WORDS['and'].split())})\s+)+", re.IGNORECASE)
"""The words with which a step may follow another."""
AIMED = re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, SMALL_WORDS['aimed'].split()))}) ", re.IGNORECASE)
"""A word that stands before a target."""

_CLASSES = {f"<{name}>": frozenset(words.split()) for name, words in SMALL_WORDS.items()}
_ENDS_WORDS = _CLASSES["<aimed>"] | _CLASSES["<and>"] | _CLASSES["<again>"]
# Digits, letters, or one sign. An x beside a number stands alone, for `2xChef` and `Chefx2`.
_TOKEN = re.compile(r"\d+|(?:(?<=\d)|(?<=\d ))x|[^\W\d]+?(?=x ?[+-]?\d)|[^\W\d]+|\S", re.IGNORECASE)
_ARROW = re.compile(r" ?(?:[-=]*>|→) ?| \+ | ?\+ ?(?=[^\W\d])| [-/] (?=[^\W\d])")
_ORDINAL = re.compile(r"([1-9]\d{0,3})(?:st|nd|rd|th)", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBER_TOKENS = 4
"""The most in `twenty-one.`"""
_VERB_TOKENS = 7
_LONGEST_WORDS = 32
_MOST_WORDS = 4

Matches = dict[int, Any]
"""For each token at which a symbol may end, what it then means."""


def spell_out_arrows(text: str) -> str:
    """`2 chickens -> wolf` and `2 chickens + wolf` as `2 chickens and wolf`."""
    return _ARROW.sub(" and ", text).strip()


class Tokens:
    """A name may span several tokens, since its spaces and signs do not matter."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.lexicon = text, lexicon
        self.spans = [token.span() for token in _TOKEN.finditer(text)]
        self._words_at = [text[start:end].casefold() for start, end in self.spans]
        self._runs_from: dict[int, list[tuple[int, str]]] = {}

    def __len__(self) -> int:
        return len(self.spans)

    def between(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def terminal(self, symbol: str, start: int) -> Matches:
        """Each way in which the tokens from `start` on begin with this terminal."""
        if symbol == "_":
            return {start: True} if self._space_before(start) else {}
        if symbol == "VERB":
            return self._verb(start)
        if symbol == "WORDS":
            return self._words(start)
        if symbol in _CLASSES:
            # A small word has one token or two, as `vs.` has.
            ends = range(start + 1, min(start + 2, len(self.spans)) + 1)
            return {end: True for end in ends if "".join(self._words_at[start:end]) in _CLASSES[symbol]}
        runs, read = self._runs(start), _TERMINALS[symbol]
        if symbol in ("NUMBER", "DIGITS", "ORDINAL"):
            runs = runs[:_NUMBER_TOKENS]
        return {end: value for end, text in runs if (value := read(self.lexicon, text)) is not None}

    def _runs(self, start: int) -> list[tuple[int, str]]:
        """The end and the text of each run of tokens from `start` that is short enough to be a name."""
        if start not in self._runs_from:
            runs = self._runs_from[start] = []
            letters = max(self.lexicon.longest + len("the"), _LONGEST_WORDS)
            for end in range(start + 1, len(self.spans) + 1):
                text = self.between(start, end)
                if len(text) > letters and len(squeeze(text)) > letters:
                    break
                runs.append((end, text))
        return self._runs_from[start]

    def _space_before(self, token: int) -> bool:
        return 0 < token < len(self) and self.spans[token - 1][1] < self.spans[token][0]

    def _verb(self, start: int) -> Matches:
        """The longest verb, so that `pick up` is never `pick`."""
        for end, text in reversed(self._runs(start)[:_VERB_TOKENS]):
            is_word = text[-1].isalpha() and not self.text[self.spans[end - 1][1] :][:1].isalpha()
            if not is_word or text[0].isdigit():
                continue
            if verb := self.lexicon.verb_names.get(text) or (not start and self.lexicon.openers.get(text)):
                return {end: verb}
        return {}

    def _words(self, start: int) -> Matches:
        """Anything in quotes, or a few words up to the next verb or small word."""
        if self.between(start, min(start + 1, len(self))) == '"':
            closes = (end for end in range(start + 2, len(self) + 1) if self.between(end - 1, end) == '"')
            return {end: Unknown(self.between(start + 1, end - 1))} if (end := next(closes, 0)) else {}
        found: Matches = {}
        for end, text in self._runs(start):
            new_word = end - 1 > start and self._space_before(end - 1)
            if new_word and (self._verb(end - 1) or len(text.split()) > _MOST_WORDS):
                break
            if text.split()[-1].casefold() in _ENDS_WORDS or text[-1] in ",;":
                break
            if text[-1] not in ".!":
                found[end] = Unknown(text)
        return found


def _thing(lexicon: Lexicon, text: str) -> Card | Kind | None:
    noun = lexicon.noun(text)
    return noun if isinstance(noun, Card | Kind) and number(text) is None else None


def _ordinal(_: Lexicon, text: str) -> int | None:
    if found := _ORDINAL.fullmatch(text):
        return int(found[1])
    return _ORDINALS.index(text.lower()) + 1 if text.lower() in _ORDINALS else None


_TERMINALS: dict[str, Callable[[Lexicon, str], Any]] = {
    "NAME": lambda lexicon, text: lexicon.names.get(text),
    "NOUN": Lexicon.noun,
    "CARD": lambda lexicon, text: lexicon.cards.get(text),
    "THING": _thing,
    "NUMBER": lambda _, text: number(text),
    "DIGITS": lambda _, text: int(text) if text.isdecimal() and len(text) < 9 else None,
    "ORDINAL": _ordinal,
    "TEXT": lambda _, text: text,
}
