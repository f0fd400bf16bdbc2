"""rules.yaml, and the effects in game.yaml, to a class of rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote
from cardwright.core.problems import Problems
from cardwright.core.values import show
from cardwright.engine.choices import Blind, Conditions, Offer, OneOf
from cardwright.engine.data import bots, laying_out, patterns, runtime
from cardwright.engine.data.choosing import conditions
from cardwright.engine.data.code import Code, Context, Kind, Program, Slip
from cardwright.engine.data.declared import Declared
from cardwright.engine.data.expressions import Translator
from cardwright.engine.data.look_ups import frozen
from cardwright.engine.data.rules import DataRules, PlayOver, RoundOver, Sections, TurnOver
from cardwright.engine.data.steps import StepCompiler
from cardwright.engine.data.tracing import traced
from cardwright.engine.data.triggers import Effects, events_heard
from cardwright.engine.picks import Pick
from cardwright.engine.plain_picks import pick_card
from cardwright.engine.python_rules import Extensions
from cardwright.engine.rules import Verb
from cardwright.engine.several import Several
from cardwright.engine.together import together
from cardwright.engine.zones import Player
from cardwright.expressions.compiler import evaluate, item
from cardwright.expressions.functions import (
    ExpressionError,
    bounded,
    items_of,
    number_of,
    truth,
    within_limit,
)
from cardwright.game.model import Card, Game

_BUILT_IN = (any, bool, dict, int, isinstance, len, list, map, max, min, range, sum)
_OURS = (
    *(Blind, Conditions, Offer, OneOf, Pick, pick_card, Several, together, laying_out.first_cards),
    *(Player, PlayOver, RoundOver, TurnOver),
    *(bots.extreme, bots.first_passing, bots.nearest, bounded, frozen, item, number_of, show, traced, truth),
)
_HEADINGS = {
    "setup": "Setting up",
    "turn": "Taking a turn",
    "after-round": "Scoring",
    "at-the-end": "Winning",
}


def compile_rules(
    game: Game,
    spec: Map,
    problems: Problems,
    *,
    extensions: Extensions | None = None,
    ready_decks: Sequence[tuple[Card, ...]] = (),
    trace: bool = False,
) -> type[DataRules] | None:
    """None if the rules have errors, which are then in `problems`, all of them."""
    found = Problems()
    try:
        compiler = _Compiler(Declared(game, spec, extensions or Extensions(), found), found, trace)
        compiler.write()
        rules = None if found.failed else compiler.link(ready_decks)
    except (RecursionError, SyntaxError, MemoryError):
        found.error(
            spec.at, "limit", "steps or brackets are nested too deeply. Give a part its name under `steps`."
        )
        rules = None
    problems.extend(found)
    return rules


def _between(low: int, high: int) -> range:
    return range(low, low + within_limit(high - low + 1))


class _Compiler:
    def __init__(self, declared: Declared, problems: Problems, trace: bool) -> None:
        self.declared, self.spec, self.problems = declared, declared.spec, problems
        names = {name: value for name, value in vars(runtime).items() if callable(value) and name[0] != "_"}
        names |= {value.__name__: value for value in _OURS}
        builtins = {value.__name__: value for value in _BUILT_IN}
        self.program = Program({**names, "between": _between, "__builtins__": builtins})
        self.translator = Translator(self.program, declared)
        self.steps = StepCompiler(
            self.translator, problems, {event for event, _ in events_heard(declared)}, trace
        )
        self.sections = Sections(shares_ties=self.spec.get("ties") == "share")
        self.sections.has_rounds = any(
            key in self.spec for key in ("round-ends", "each-round", "after-round")
        )
        self.effects = Effects(self.steps, self.sections)
        self._parts: dict[str, str] = {}
        self._bots: dict[str, tuple[dict[str, str], bool]] = {}

    @contextmanager
    def _part(self, name: str) -> Iterator[None]:
        self._parts[name] = self.program.name("part")
        with self.steps.reporting(self.spec.place(name)), self.program.function(self._parts[name], "t, me"):
            yield

    def write(self) -> None:
        spec, steps = self.spec, self.steps
        if "score" in spec:
            self._score()
        with self._part("layout"):
            laying_out.compile_layout(steps)
            self.program.place = spec.place("zones")
            steps.note("the zones are laid out")
        for name, event in (("setup", ""), ("each-round", "round starts"), ("turn", "turn starts")):
            is_one_players = name == "turn" and not spec.get("turn-is-a-round")
            with self._part(name):
                self._reset(
                    "each-turn" if name == "turn" else name, "(me,)" if is_one_players else "t.everyone"
                )
                if name == "turn":
                    steps.announce(event, "me", "None")
                self._block(name)
                if name == "each-round":
                    steps.announce(event, "me", "None")
        for name, event in (("after-turn", "turn ends"), ("after-round", "round ends"), ("at-the-end", "")):
            if name in spec or steps.is_heard(event):
                with self._part(name):
                    steps.announce(event, "me", "None")
                    self._block(name)
        self.effects.compile()
        # What follows is asked only between turns, or by a bot, so it goes by the scores as last noted.
        self.translator.score_now = None
        self.declared.read.discard("score")
        for name in ("round-ends", "ends"):
            if name in spec:
                with self._part(name):
                    self._any_holds(name)
        self._bots = bots.compile_bots(steps, spec.get("bots", Map()))
        self.sections.needs_scores = "score" in self.declared.read or self.declared.game.runs_code
        with self._part("winner"):
            self._winner()
        self._check_the_rest()

    def _score(self) -> None:
        translator, formula = self.translator, self.program.name("score")
        with self.steps.reporting(self.spec.place("score")), self.program.function(formula, "t, me"):
            code = translator.number(self.spec["score"], Context())
            if "score" in self.declared.read:
                raise Slip("a score cannot be made from scores. Keep the points so far in a counter.")
            self.program.line(f"return {code.text}")
            translator.score_now = Code(formula, Kind.NUMBER, code.uses | {"state", "zones"})
        with self._part("score"), self.program.block("for me in t.everyone"):
            self.program.line(f"t.scores[me] = {formula}(t, me)")

    def _block(self, name: str) -> None:
        context = Context(rule=_HEADINGS.get(name, ""), before_turns=name in ("setup", "each-round"))
        self.steps.block(self.spec.get(name), self.spec.place(name), context)

    def _reset(self, when: str, players: str) -> None:
        for counter in self.declared.counters.values():
            if when in counter.spec:
                laying_out.reset(self.steps, counter, counter.spec[when], players)

    def _any_holds(self, name: str) -> None:
        for words, source, at in conditions(self.spec[name], self.spec.place(name)):
            with self.steps.reporting(at):
                test = self.translator.condition(source, Context()).text
                self.program.line(f"if {test}: return {self.program.constant(words or True)}")

    def _winner(self) -> None:
        """Each entry keeps those of the remaining players that it favours."""
        given, program = self.spec.get("winner", "highest score"), self.program
        program.line("winners = t.in_turn(0)")
        for text in given if isinstance(given, Seq) else patterns.split(given, ", (?:then )?| then "):
            direction, _, measured = text.partition(" ")
            if direction in ("highest", "most", "lowest", "fewest"):
                pick = "max" if direction in ("highest", "most") else "min"
                measure = self.translator.per_item(measured, Kind.PLAYER, Context(), as_test=False).text
                program.line(f"winners = best(t, winners, {measure}, {pick})")
            else:
                program.line(f"winners = {self.translator.players(text, Context())}")
                self.sections.shares_ties = True
        program.line("return winners")

    def _check_the_rest(self) -> None:
        """What is declared and never used may still be wrong."""
        steps, own = self.steps, self.spec.get("steps", Map())
        self.effects.check_events()
        for pattern in own:
            if pattern not in steps.called and not self.problems.failed:
                self.problems.warn(
                    own.key_place(pattern), "rules-unused", f"the step {quote(pattern)} is never taken."
                )
        for name, (source, at) in self.declared.values.items():
            if name not in self.declared.read:
                with steps.reporting(at):
                    self.translator.per_item(source, Kind.COPY, Context(), as_test=False, also=["card"])
        for verb in self.spec.get("verbs", ()):
            if verb not in (*steps.verbs, "draw", "show"):
                self.problems.error(
                    self.spec["verbs"].key_place(verb),
                    "rules-error",
                    f"no choice has the verb {quote(verb)}.",
                )
        for at, message in self.declared.doubts:
            self.problems.warn(at, "unknown-value", message)
        for at, message in () if self.problems.failed else self.effects.idle():
            self.problems.warn(at, "idle-effect", message)

    def link(self, ready_decks: Sequence[tuple[Card, ...]]) -> type[DataRules] | None:
        self.program.run(self._parts["layout"])
        functions, sections, spec = self.program.globals, self.sections, self.spec
        game = self.declared.game
        self.effects.link()
        sections.parts = {part: functions[name] for part, name in self._parts.items()}
        sections.ready_decks, sections.reads = tuple(ready_decks), frozenset(self.declared.read)
        sections.order_read = frozenset(self.declared.order_read)
        members: dict[str, Any] = {
            "sections": sections,
            "verbs": self._verbs(),
            "effects": tuple(game.effects),
            "spelled": self._spellings(),
            "ends_line": spec.place("ends" if "ends" in spec else "turn").line,
            "teams": spec.get("teams", 0),
            "in_rounds": spec.get("turn-is-a-round", False),
            "score_name": spec.get("score-name", "score"),
            "drawn_by_table": frozenset(
                zone.name for zone in self.declared.zones.values() if zone.spec.get("drawn-by") == "table"
            ),
            "takes_decks": any(
                zone.spec.get("starts-with") == laying_out.OWN_DECK for zone in self.declared.zones.values()
            ),
            "declared_bots": {
                name: bots.declared_bot({verb: functions[own] for verb, own in verbs.items()}, looks)
                for name, (verbs, looks) in self._bots.items()
            },
        }
        members["has_twins"] = bool(
            members["takes_decks"] or game.runs_code or any(card.count > 1 for card in game.cards)
        )
        if self.steps.hears_moves:
            members["lay"] = DataRules.note_moves
        return None if self.problems.failed else type("Rules", (DataRules,), members)

    def _verbs(self) -> list[Verb]:
        rules = {"draw": "", "show": ""} | {verb: rule for verb, (rule, _) in self.steps.verbs.items()}
        also = {"show": ["reveal"] * ("reveal" not in rules), **self.spec.get("verbs", {})}
        return [
            Verb(verb, rule, [str(word) for word in items_of(also.get(verb, []))])
            for verb, rule in rules.items()
        ]

    def _spellings(self) -> dict[Card, list[str]]:
        given, scopes = self.spec.get("written-as", []), self.declared.scopes
        try:
            return {
                card: [name for source in given for name in [show(evaluate(source, scopes.of(card)))] if name]
                for card in self.declared.game.cards
            }
        except ExpressionError as error:
            self.problems.error(self.spec.place("written-as"), "rules-error", str(error))
            return {}
