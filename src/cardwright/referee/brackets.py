"""What a bracket in a step means. The first of these that fits decides:

    a target      Or an aside, in a game with zones   play Sentry (on Bo)
    an aside      It holds no count, step or name     Wrench (+2), Chef (lucky!)
    a part        The step goes on after it           (2) Chefs
    a remark      The step before it is complete      attack 4 vs 2 (6 vs 1)
    a count       It is `x3`, `3 times` or `twice`    Chef (x3)
    another step  It has a verb, "then" or "more"     3 chickens (then 1 more)
    the argument  The step before it has none         attack (4 vs 2)
    names         It has only names or a number       2 chickens (Chef, Pirate); 3 chickens (wolf)

A bracket that could mean several things has no reading, and so is a fault.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from cardwright.core.words import BRACKETS, number, pieces
from cardwright.game.model import Card
from cardwright.referee.lexicon import ASIDES, Lexicon
from cardwright.referee.phrases import Kind, Phrase, Phrases, Unknown, all_known, any_of, type_of
from cardwright.referee.tokens import AIMED, JOINERS

_DOUBT = "the bracket may be a count, a step or a remark. Write steps plainly and remarks after #."
_COUNT = re.compile(r"[x×*] ?(\d{1,30})|(\d{1,30}) ?[x×*]|(\w+) (?:times|of them)|(twice)", re.IGNORECASE)
_BONUS = re.compile(r"[+-] ?\d")


@dataclass(frozen=True)
class Brackets:
    lexicon: Lexicon
    read: Callable[[str], Phrases]
    one_step: Callable[[str], Phrases]
    looks_like_step: Callable[[str], bool]

    def meaning(self, text: str) -> Phrases | None:
        """What a text with brackets says; None if they are all asides."""
        for bracket in BRACKETS.finditer(text):
            before, inside, after = text[: bracket.start()], bracket[1].strip(), text[bracket.end() :]
            if self.lexicon.has_zones and before and AIMED.match(inside):
                return any_of(self.read(f"{before} {after}"), self.read(f"{before} {inside} {after}"))
            if not self._is_aside(inside):
                meant = self._around(before.strip(), inside, after.strip())
                return meant or (Phrase("", Unknown(text, _DOUBT)),)
        return None

    def _is_aside(self, inside: str) -> bool:
        parts = (part for part in pieces(inside) if not _BONUS.match(part))
        return not _COUNT.fullmatch(inside) and not any(map(self.looks_like_step, parts))

    def _around(self, before: str, inside: str, after: str) -> Phrases:
        following = self.read(after)
        if following and not (following[0].verb or JOINERS.match(after) or after[0] in "(["):
            return () if before else self.one_step(f"{inside} {after}")
        earlier = self.read(before)
        said = tuple(phrase for part in pieces(inside) for phrase in self.read(part))
        meant = self._after(earlier[-1], inside, said) if earlier else said
        return meant and earlier[:-1] + meant + following

    def _after(self, last: Phrase, inside: str, said: Phrases) -> Phrases:
        """What a step means with the bracket after it, whose text `inside` is read as `said`."""
        count = _COUNT.fullmatch(inside)
        if last.target:
            return (last, *said) if said and said[0].verb else ()
        if isinstance(last.value, Unknown) or (self._is_complete(last) and not any(p.verb for p in said)):
            return (last,)
        if count:
            times = 2 if count[4] else number(count[count.lastindex or 0])
            countable = last.times == 1 and isinstance(last.value, Card | Kind)
            return (last._replace(times=times),) if times and countable else ()
        if not all_known(said):
            return ()
        if not said or said[0].verb or JOINERS.match(inside) or "more" in inside.lower().split():
            return (last, *said)
        if last.value is None:
            return self.one_step(f"{last.verb} {inside}")
        return self._with_names(last, said, number(inside))

    def _is_complete(self, step: Phrase) -> bool:
        banks = step.verb and self.lexicon.verbs[step.verb].banks
        return bool(banks) or step.verb in ASIDES or isinstance(step.value, tuple)

    def _with_names(self, last: Phrase, said: Phrases, amount: int | None) -> Phrases:
        """The names repeat the step, say which cards it counted, or are steps of their own."""
        first, counts = said[0].value, type(last.value) is int
        times = last.value if counts else last.times
        if amount is not None:
            too_many = isinstance(last.value, Card) and amount > last.value.count
            return (last,) if amount == times or first is last.value or too_many else ()
        itself = (last.value, Kind(last.value.type)) if isinstance(last.value, Card) else ()
        if first in itself and len(said) == 1 and said[0].times in (1, times):
            return (last,)
        kinds = self.lexicon.counted if counts else {last.value.name} if isinstance(last.value, Kind) else ()
        if any(type_of(phrase.value) in kinds for phrase in said):
            named = all(type_of(phrase.value) in kinds for phrase in said)
            if named and len(said) == 1 and said[0].times == 1 and isinstance(first, Kind):
                return (last,)
            return said if named and sum(phrase.times for phrase in said) == times else ()
        return () if isinstance(last.value, tuple) or isinstance(first, tuple) else (last, *said)
