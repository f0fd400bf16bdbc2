"""Loading a game's rules.py. Nothing else in cardwright runs a game's code."""

from __future__ import annotations

import ast
import hashlib
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from types import ModuleType
from typing import Any

from cardwright.core.encoding import read_text
from cardwright.core.files import read_bytes
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, refusal
from cardwright.core.words import fold
from cardwright.engine.blame import MISTAKES, blame, watching
from cardwright.engine.match import Bot, Match, random_bot
from cardwright.engine.pieces import RulesError
from cardwright.engine.proofread import proofread
from cardwright.engine.rules import Race, Rules, Terms
from cardwright.game.declarations import default_of
from cardwright.game.documents import headings
from cardwright.game.model import Game


@dataclass(frozen=True, eq=False)
class Ruleset:
    """A game with its rules. It does not pickle: send another process the game and its source."""

    game: Game
    rules: type[Rules]

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return tuple(self.rules.role_names(self.game))

    @cached_property
    def bots(self) -> Mapping[str, Bot]:
        """`random`, and the designer's own: the method `bot_very_bold` is the bot `very-bold`."""
        own = [name for name in dir(self.rules) if name.startswith("bot_")]
        return {"random": random_bot} | {
            name.removeprefix("bot_").replace("_", "-"): partial(_ask, getattr(self.rules, name))
            for name in own
        }

    def terms(
        self, players: Sequence[str], settings: Mapping[str, Any] | None = None, variants: Iterable[str] = ()
    ) -> Terms:
        """Terms from values that are known to be good; `header.agree` checks what a user typed."""
        defaults = {name: default_of(setting, len(players)) for name, setting in self.game.settings.items()}
        return Terms(self.game, tuple(players), {**defaults, **(settings or {})}, frozenset(variants))

    def start(self, terms: Terms, *, checkpoints: bool = True, narrate: bool = False) -> Match:
        return Match(self.rules(terms), checkpoints=checkpoints, narrate=narrate)

    def cite(self, *wanted: str) -> str | None:
        """The first of these headings that the rulebook really has, as it is printed there."""
        return next((self._headings[fold(name)] for name in wanted if fold(name) in self._headings), None)

    @cached_property
    def _headings(self) -> Mapping[str, str]:
        rulebook = self.game.documents.get("rulebook")
        text = read_text(rulebook, Problems()) if rulebook else ""
        return {fold(heading): heading for heading in headings(text, self.game) if heading}


def _ask(method: Callable[..., Any], match: Match, random: Random) -> Any:
    assert match.request
    seen = match.view(match.request.seat, checkpoints=False) if any(match.table.hands) else match
    file = match.table.game.rules
    try:
        answer = method(seen.table, seen.request, random)
        if answer not in match.request.options:
            raise RulesError(f"the bot answered {answer!r}. Return one of request.options.")
    except MISTAKES as error:
        raise blame(error, file, method.__code__.co_firstlineno) from None
    return answer


def load_rules(game: Game, source: bytes | None = None) -> Ruleset:
    """Run the game's rules.py, and check it against what the game declares.

    A worker is given the `source` of rules that have been proofread, since `ast` is not safe in threads.
    """
    if game.rules is None:
        message = (
            f"{game.title} has no rules to play by. Add a rules.py beside its game.yaml: "
            "`cardwright new DIR` makes a game with one to start from."
        )
        raise refusal(Place(game.source), "no-rules", message)
    module = ModuleType("cardwright_rules_" + hashlib.sha256(bytes(game.rules.resolve())).hexdigest()[:12])
    module.__file__ = str(game.rules)
    # A designer's own print() must not land in the middle of --json.
    vars(module)["print"] = partial(print, file=sys.stderr)
    # Dataclasses look their module up by name.
    sys.modules[module.__name__] = module
    code = read_bytes(game.rules) if source is None else source
    with watching(game.rules):
        try:
            exec(compile(code, str(game.rules), "exec", dont_inherit=True), vars(module))
            ruleset = Ruleset(game, _rules_in(module))
            if source is None:
                _proofread(ruleset, code)
            _check(ruleset)
        except MISTAKES as error:
            raise blame(error, game.rules) from None
    return ruleset


def _rules_in(module: ModuleType) -> type[Rules]:
    classes = {value for value in vars(module).values() if isinstance(value, type)}
    own = [kind for kind in classes if issubclass(kind, Rules) and kind.__module__ == module.__name__]
    leaves = [kind for kind in own if not any(other is not kind and issubclass(other, kind) for other in own)]
    if len(leaves) != 1:
        raise RulesError(f"the file must define one class that extends Rules or Race; it has {len(leaves)}.")
    return leaves[0]


def _proofread(ruleset: Ruleset, source: bytes) -> None:
    if slips := proofread(ast.parse(source), ruleset.rules, ruleset.game):
        raise CardwrightError(
            Problem(Place(ruleset.game.rules, line), "error", "rules-error", message, unreadable=True)
            for line, message in slips
        )


def _check(ruleset: Ruleset) -> None:
    game, rules = ruleset.game, ruleset.rules
    if issubclass(rules, Race) and "target" not in game.settings:
        raise RulesError("a Race needs the setting `target`. Declare it under `settings` in game.yaml.")
    places = {effect.name: effect.at for card in game.cards for effect in card.effects}
    places |= {name: game.spec["effects"].key_place(name) for name in game.effects}
    advice = f"Make {Place(game.rules).path} run it, and add it to `effects` there."
    if unhandled := [
        Problem(at, "error", "unhandled-effect", f'the rules do not run "{name}". {advice}', unreadable=True)
        for name, at in places.items()
        if name not in rules.effects
    ]:
        raise CardwrightError(unhandled)
    # Both call the rules, whose mistakes are best found now.
    _ = ruleset.roles, [name.strip() for card in game.cards for name in rules.spellings(card)]
