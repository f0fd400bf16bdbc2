"""A game with its rules, from rules.py, rules.yaml or both."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from cardwright.core.encoding import read_text
from cardwright.core.files import read_bytes
from cardwright.core.located import Map
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, refusal
from cardwright.core.words import fold
from cardwright.engine.blame import MISTAKES, blame, thinking, watching
from cardwright.engine.hindsight import Hindsight
from cardwright.engine.match import Bot, Match, random_bot
from cardwright.engine.pieces import RulesError
from cardwright.engine.python_rules import Extensions, check_source, extensions_in, rules_in, run_module
from cardwright.engine.race import Race
from cardwright.engine.rules import Rules, Terms
from cardwright.engine.worlds import table_seen_by
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.declarations import default_of
from cardwright.game.documents import headings
from cardwright.game.model import Card, Game


@dataclass(frozen=True)
class RulesFiles:
    """All that rules are made from besides the game, so that another process need read no file."""

    python: bytes | None
    data: Map | None = None
    ready_decks: tuple[tuple[Card, ...], ...] = ()


@dataclass(frozen=True, eq=False)
class Ruleset:
    """It does not pickle: send another process the game and `files`."""

    game: Game
    rules: type[Rules]
    files: RulesFiles

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return tuple(self.rules.role_names(self.game))

    @property
    def has_zones(self) -> bool:
        return issubclass(self.rules, ZoneRules)

    @property
    def takes_decks(self) -> bool:
        return issubclass(self.rules, ZoneRules) and self.rules.takes_decks

    @cached_property
    def bots(self) -> Mapping[str, Bot]:
        """`random`, and the designer's own: the method `bot_very_bold` is the bot `very-bold`."""
        own = [name for name in dir(self.rules) if name.startswith("bot_")]
        methods = {
            name.removeprefix("bot_").replace("_", "-"): _MethodBot(getattr(self.rules, name), self.has_zones)
            for name in own
        }
        return {"random": random_bot, **methods, **self.declared_bots}

    @property
    def declared_bots(self) -> Mapping[str, Bot]:
        return getattr(self.rules, "declared_bots", {})

    def terms(
        self, players: Sequence[str], settings: Mapping[str, Any] | None = None, variants: Iterable[str] = ()
    ) -> Terms:
        """Terms from values that are known to be good; `header.agree` checks what a user typed."""
        defaults = {name: default_of(setting, len(players)) for name, setting in self.game.settings.items()}
        return Terms(self.game, tuple(players), {**defaults, **(settings or {})}, frozenset(variants))

    def start(
        self,
        terms: Terms,
        *,
        checkpoints: bool = True,
        narrate: bool = False,
        hindsight: bool = False,
        recorded: bool = True,
    ) -> Match:
        """A new match. With `hindsight` it follows a log, so cards are unknown until they are shown."""
        table = self.rules(terms)
        if isinstance(table, ZoneRules):
            table.hindsight = Hindsight(self.game.cards) if hindsight else None
            table.watched = checkpoints and not hindsight
        return Match(table, checkpoints=checkpoints, narrate=narrate, recorded=recorded)

    def cite(self, *wanted: str) -> str | None:
        """The first of these headings that the rulebook really has, as it is printed there."""
        return next((self._headings[fold(name)] for name in wanted if fold(name) in self._headings), None)

    @cached_property
    def _headings(self) -> Mapping[str, str]:
        rulebook = self.game.documents.get("rulebook")
        text = read_text(rulebook, Problems()) if rulebook else ""
        return {fold(heading): heading for heading in headings(text, self.game) if heading}


@dataclass(frozen=True)
class _MethodBot:
    """A bot of rules.py. It gets copies, so it can neither see a secret nor change the game."""

    method: Callable[..., Any]
    looks: bool

    def __call__(self, match: Match, random: Random) -> Any:
        assert match.request
        table, request = table_seen_by(match, match.request.seat), match.request.detached()
        try:
            answer = thinking(self.method, table, request, random)
            if answer not in match.request.options:
                raise RulesError(f"the bot answered {answer!r}. Return one of request.options.")
        except MISTAKES as error:
            raise blame(error, table.game.rules, self.method.__code__.co_firstlineno) from None
        return answer


def load_rules(game: Game, files: RulesFiles | None = None, *, trace: bool = False) -> Ruleset:
    """The game's rules, checked against what it declares. This runs its rules.py, if it has one.

    With `trace`, each step of rules.yaml tells what it does.
    """
    if game.rules is None:
        message = (
            f"{game.title} has no rules to play by. Add a rules.py or a rules.yaml beside its game.yaml: "
            "`cardwright new DIR` makes a game with one to start from."
        )
        raise refusal(Place(game.source), "no-rules", message)
    python = files.python if files else read_bytes(game.rules) if game.runs_code else None
    with watching(game.rules):
        try:
            module = None if python is None else run_module(game.rules, python)
            rules = module and rules_in(module, may_lack=game.rules_data is not None)
            if rules and python is not None:
                if files is None:
                    check_source(rules, game, python)
                return _checked(Ruleset(game, rules, RulesFiles(python)))
        except MISTAKES as error:
            raise blame(error, game.rules) from None
    return _from_data(game, files or RulesFiles(python), extensions_in(module) if module else None, trace)


def _from_data(game: Game, files: RulesFiles, extensions: Extensions | None, trace: bool) -> Ruleset:
    # Rules in Python start sooner without the compiler.
    from cardwright.engine.data.compile import compile_rules
    from cardwright.engine.data.reading import read_rules, ready_decks

    problems, rules = Problems(), None
    if files.data is None and (spec := read_rules(game, problems)) is not None:
        files = RulesFiles(files.python, spec, ready_decks(game, spec, problems))
    if files.data is not None:
        rules = compile_rules(
            game, files.data, problems, extensions=extensions, ready_decks=files.ready_decks, trace=trace
        )
    if rules is None or problems.failed:
        raise CardwrightError(replace(p, unreadable=True) for p in problems if p.severity == "error")
    return Ruleset(game, rules, files)


def _checked(ruleset: Ruleset) -> Ruleset:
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
    return ruleset
