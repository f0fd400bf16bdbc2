"""The words in which one game's logs are written."""

from __future__ import annotations

from functools import lru_cache

from cardwright.engine.ruleset import Ruleset
from cardwright.referee.vocabulary import Vocabulary


@lru_cache(maxsize=16)
def vocabulary_of(ruleset: Ruleset) -> Vocabulary:
    return Vocabulary(ruleset.game, ruleset.rules)
