"""A game's own words: its verbs, and the names that they take."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from cardwright.core.words import NameIndex, likeness, number, plural_of, squeeze
from cardwright.engine.rules import Rules, Verb
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Game
from cardwright.referee.phrases import Kind

ASIDES = ("shuffle", "pass")
"""Verbs that any log may use where they change nothing."""

TARGETING = ("naming", "guessing", "calling", "choosing", "targeting", "using")
"""These stand before a target in every game, so they are no form of a verb."""

_EVERYDAY = {"draw": ("turn up", "turn over", "flip", "reveal"), "show": ("reveal",), "reveal": ("show",)}
_PASSES = ("nothing", "do nothing", "does nothing", "done", "end turn", "ends turn", "end of turn")
_PAST = {
    "bid": "bid",
    "buy": "bought",
    "choose": "chose",
    "draw": "drew",
    "do": "did",
    "go": "went",
    "give": "gave",
    "keep": "kept",
    "lay": "laid",
    "lead": "led",
    "lose": "lost",
    "pay": "paid",
    "sell": "sold",
    "spend": "spent",
    "take": "took",
}


class Lexicon:
    """Finds each word however it is typed: in any case, as a plural, or in the past tense."""

    def __init__(self, game: Game, rules: type[Rules]) -> None:
        self.verbs = {verb.word: verb for verb in (*map(Verb, ASIDES), *rules.verbs)}
        self.verb_names = NameIndex((word, word) for word in self.verbs)
        self.verb_names.add(
            (form, name)
            for name, verb in self.verbs.items()
            for word in (name, *verb.also)
            for form in _forms(word)
        )
        self.has_zones = issubclass(rules, ZoneRules)
        self.cards = NameIndex((card.name, card) for card in game.cards)
        self.cards.add(
            (name, card) for card in game.cards for name in (*card.aliases, *rules.spellings(card))
        )
        self.cards.add((card.id, card) for card in game.cards)
        kinds = [Kind(name) for name in dict.fromkeys(card.type for card in game.cards) if name]
        self.names: NameIndex[Any] = NameIndex((name, self.cards.get(name)) for name in self.cards)
        """The cards, the verbs' own words such as `north`, and the types of card."""
        self.names.add(
            (spelling, word)
            for verb in self.verbs.values()
            for word, others in verb.words.items()
            for spelling in (word, *others)
        )
        self.names.add((kind.name, kind) for kind in kinds)
        self.plurals: NameIndex[Any] = NameIndex((plural_of(card.name), card) for card in game.cards)
        self.plurals.add((plural_of(kind.name), kind) for kind in kinds)
        own = [verb.word for verb in rules.verbs] if self.has_zones else []
        self.verb_names.add(
            (form, verb) for verb in own if (form := _going_on(verb)) not in TARGETING and not self.noun(form)
        )
        everyday = ((word, verb) for verb in own for word in _EVERYDAY.get(verb, ()))
        self.openers = NameIndex((form, verb) for word, verb in everyday for form in _forms(word))
        """Everyday verbs that the game does not declare. They count only at a step's start."""
        self.passes = NameIndex((word, True) for word in _PASSES if own and "pass" not in own)
        self.counted = {verb.counts for verb in self.verbs.values()}
        """The types of card that a bare number may count."""
        self.checks_mentions = rules.mentions is not Rules.mentions
        """Whether a card that a step names besides its own is a remark to check. If not, it is a target."""
        self.longest = max(len(squeeze(word)) for word in (*self.names, *self.plurals, *self.verb_names))
        """The most letters in a name or verb."""

    def noun(self, text: str) -> Any:
        """The card, word or type that `text` names, in the singular or the plural; else None."""
        return self.names.get(text) or self.plurals.get(text)

    def slips_for(self, typed: str) -> Iterator[str]:
        """The names and verbs that `typed` may be a slip for, if it is none itself."""
        if number(typed) is not None or self.noun(typed) or self.verb_names.get(typed):
            return
        for index in (self.names, self.plurals, *([self.verb_names] if len(typed.split()) < 3 else [])):
            if (word := index.near(typed)) and number(word) is None and likeness(typed, word):
                yield self.verb_names.get(word) or word


def _forms(verb: str) -> Iterator[str]:
    head, space, rest = verb.partition(" ")
    for form in (head, present_of(head), past_of(head)):
        yield form + space + rest
        yield from [f"{form} it {rest}"] if rest else ()


def present_of(verb: str) -> str:
    return verb + "es" if verb in ("go", "do", "undo", "veto") else plural_of(verb)


def past_of(verb: str) -> str:
    return _PAST.get(verb) or _stem(verb) + "ed"


def _going_on(verb: str) -> str:
    """As in `play Shrine trashing Croft`."""
    head, space, rest = verb.partition(" ")
    return f"{_stem(head)}ing{space}{rest}"


def _stem(verb: str) -> str:
    """As it stands before -ed or -ing."""
    return verb + verb[-1] if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb) else verb.removesuffix("e")
