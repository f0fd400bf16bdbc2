"""Reading one step in a game's own words, and writing one."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from typing import Any

from cardwright.core.words import BRACKETS, likeness, without_asides
from cardwright.engine.picks import Twin
from cardwright.engine.requests import Excused, Move, Nameless
from cardwright.engine.rules import Rules
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card, Game
from cardwright.referee.brackets import Brackets
from cardwright.referee.grammar import GRAMMAR
from cardwright.referee.lexicon import Lexicon
from cardwright.referee.parser import Parser
from cardwright.referee.phrases import Kind, Phrase, Phrases, Unknown, Which, all_known, any_of
from cardwright.referee.tokens import AIMED, JOINERS, Tokens, spell_out_arrows

_LONGEST_STEP = 200
_MOST_BRACKETS = 20
_MOST_MENDED = 8
"""A step of more words gets no suggestion."""
_NEAR_MISS = 0.85


class Vocabulary:
    def __init__(self, game: Game, rules: type[Rules]) -> None:
        self.rules = rules
        self.lexicon = Lexicon(game, rules)
        self.verbs, self.cards = self.lexicon.verbs, self.lexicon.cards
        self.read = lru_cache(maxsize=4096)(self._read)
        self.corrections = lru_cache(maxsize=4096)(self._corrections)
        self._brackets = Brackets(self.lexicon, self.read, self._one_step, self._looks_like_step)

    def _read(self, text: str) -> Phrases:
        """What `text` says: mostly one step, but none for an aside and several if commas were left out."""
        phrases = self._read_words(text)
        if self.lexicon.has_zones and "reveal" in self.verbs and any(one.verb == "show" for one in phrases):
            # To people, these two are one verb.
            revealed = (one._replace(verb="reveal") if one.verb == "show" else one for one in phrases)
            return any_of(tuple(revealed), phrases)
        return phrases

    def _read_words(self, text: str) -> Phrases:
        text, bare = _tidy(text), _bare(text)
        if len(bare) > _LONGEST_STEP or len(BRACKETS.findall(text)) > _MOST_BRACKETS:
            return (Phrase("", Unknown(text[:_LONGEST_STEP])),)
        # A name may itself have a bracket or a plus, or start with "then".
        if len(text) <= _LONGEST_STEP and (step := self._one_step(text)):
            return step
        if self.lexicon.passes.get(bare):
            return any_of((Phrase("pass"),), (Phrase("", Unknown(bare)),))
        if (meant := self._brackets.meaning(text)) is not None:
            return meant
        if not bare:
            return ()
        # With zones, `Torch on Rats` is a card and its target, and not two draws.
        aims = self.lexicon.has_zones and AIMED.search(bare)
        return (not aims and self._steps(bare)) or self._open_steps(bare)

    def known(self, text: str) -> Phrases:
        """What `text` says, if the game has all of its words."""
        phrases = self.read(text)
        return phrases if all_known(phrases) else ()

    def _parse(self, symbol: str, text: str) -> Phrases:
        return Parser(GRAMMAR, Tokens(text, self.lexicon)).read(symbol) or ()

    def _one_step(self, text: str) -> Phrases:
        return self._parse("step", text)

    def _steps(self, text: str) -> Phrases:
        return self._parse("steps", JOINERS.sub("", spell_out_arrows(text)))

    def _open_steps(self, text: str) -> Phrases:
        """Steps with targets and the like; or else the verb, with all that follows it as unknown words."""
        tokens = Tokens(text, self.lexicon)
        end, verb = next(iter(tokens.terminal("VERB", 0).items()), (0, ""))
        rest = tokens.between(end, len(tokens)).strip(" :")
        # `Help from Rupret` is a misspelt name, and `Rupret` no target.
        phrases = () if self._is_near_miss(rest) else self._parse("open-steps", spell_out_arrows(text))
        if not phrases:
            return (Phrase(verb, Unknown(rest)),)
        return (phrases[0]._replace(whole=rest), *(later._replace(continues=True) for later in phrases[1:]))

    def _is_near_miss(self, text: str) -> bool:
        return any(likeness(text, name) > _NEAR_MISS for name in self.lexicon.slips_for(text))

    def _looks_like_step(self, text: str) -> bool:
        """Whether a text is a step in the game's own words alone, or a close slip for one."""

        def is_step(text: str) -> bool:
            return bool(self._one_step(_tidy(text)) or self._steps(_bare(text)))

        if len(text) > _LONGEST_STEP:
            return False
        return is_step(text) or any(likeness(text, step) > _NEAR_MISS for step in self._mend(text, is_step))

    def _corrections(self, text: str) -> list[str]:
        """The steps that `text` may be a slip for, the likeliest first. Each mends one name or verb."""

        def is_mended(step: str) -> bool:
            # Words that are left in a target may be a player's name.
            phrases = self.read(step)
            return bool(phrases) and all_known(tuple(phrase for phrase in phrases if not phrase.target))

        return sorted(self._mend(text, is_mended), key=lambda step: not self.known(step))

    def _mend(self, text: str, accept: Callable[[str], bool]) -> list[str]:
        words, found = text.split(), dict[str, float]()
        for start, end in combinations(range(len(words) + 1), 2) if len(words) <= _MOST_MENDED else ():
            for word in self.lexicon.slips_for(" ".join(words[start:end])):
                step = " ".join([*words[:start], word, *words[end:]])
                found[step] = likeness(text, step)
        return sorted(filter(accept, found), key=lambda step: -found[step])

    def name(self, value: Any) -> str:
        """A step's argument, for people to read."""
        if isinstance(value, Card):
            return spellings[0] if (spellings := self.rules.spellings(value)) else str(value)
        if isinstance(value, Nameless):
            return value.card.type
        if type(value) is tuple:
            return " vs ".join(map(str, value))
        if isinstance(value, Unknown):
            return value.text
        if isinstance(value, Excused):
            return self.name(value.card)
        if isinstance(value, Which):
            value = Twin(value.card, value.owner or "", value.ordinal or 0, value.zone)
        if isinstance(value, Twin):
            owner = "my " if value.owner == "my" else f"{quoted(value.owner)}'s " * bool(value.owner)
            zone = f" from {value.zone}" * bool(value.zone)
            return owner + value._replace(owner="").prefix + self.name(value.card) + zone
        return "" if value is None or value is True else str(value.name if isinstance(value, Kind) else value)

    def write(self, move: Move) -> str:
        """A move as a step that reads back the same."""
        name, card = self.name(move.value), move.value
        if isinstance(card, Card) and ('"' in name or (read := self.cards.get(name)) is not card):
            # With zones, a card that is spelt like another is told from it by where it lies.
            alike = '"' not in name and issubclass(self.rules, ZoneRules) and self.name(read) == name
            name = name if alike else card.id
        return f"{move.verb} {quoted(name)}".strip()


def quoted(name: str) -> str:
    return f'"{name}"' if re.search(r"[,;:#]", name) else name


def _tidy(text: str) -> str:
    return " ".join(text.split()).rstrip(".!: ")


def _bare(text: str) -> str:
    """A step without its brackets, or the "then" before it."""
    return JOINERS.sub("", _tidy(without_asides(text)))
