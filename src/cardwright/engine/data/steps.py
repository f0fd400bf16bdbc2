"""Lists of steps: conditions, loops, who acts, the designer's own steps, and events."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems
from cardwright.core.values import identifier, slug
from cardwright.engine.data import functions, hidden_conditions, patterns
from cardwright.engine.data.choice_steps import as_choice, compile_choice, compile_one_of, compile_together
from cardwright.engine.data.choice_words import KEYS
from cardwright.engine.data.choosing import conditions
from cardwright.engine.data.code import PARAMETERS, Code, Context, Kind, Slip
from cardwright.engine.data.declared import BUILT_IN
from cardwright.engine.data.expressions import Translator
from cardwright.engine.data.names import STATE
from cardwright.engine.data.sentences import FORMS, compile_sentence
from cardwright.expressions.functions import ExpressionError


class StepCompiler:
    def __init__(self, translator: Translator, problems: Problems, heard: set[str], trace: bool) -> None:
        """`heard` has the events that some trigger listens for. With `trace`, each step tells what it did."""
        self.translator, self.program, self.problems = translator, translator.program, problems
        self.heard, self.trace = heard, trace
        self.hears_moves = any(event.startswith(("enters-", "leaves-")) for event in heard)
        declared = translator.declared
        self.own_steps: dict[str, Any] = {**declared.extensions.steps, **declared.spec.get("steps", {})}
        self.verbs: dict[str, tuple[str, list[Kind]]] = {}
        """Each one's heading, and the kinds of its answers."""
        self.events: set[str] = set()
        """Those that can happen."""
        self.resolves = False
        """Whether any step carries out a card's effects."""
        self.called: set[str] = set()
        self._compiled: dict[tuple[Any, ...], str] = {}

    @contextmanager
    def reporting(self, at: Place) -> Iterator[None]:
        """Note a slip at its place, and go on to the next step."""
        self.program.place = at
        try:
            yield
        except (Slip, ExpressionError) as slip:
            self.problems.error(self.program.place, "rules-error", str(slip))

    def block(self, steps: Any, at: Place, context: Context) -> Context:
        """One step, a list of them, or lists under headings. Gives the names that they leave."""
        if isinstance(steps, Seq):
            for step, place in steps.located():
                context = self.block(step, place, context)
        elif isinstance(steps, Map) and not as_choice(steps, at) and _has_headings(steps):
            outer = context.rule
            for heading, own in steps.items():
                context = self.block(own, steps.place(heading), replace(context, rule=heading))
            context = replace(context, rule=outer)
        elif steps is not None:
            with self.reporting(at):
                context = self._step(steps, at, context)
        return context

    def _step(self, step: Any, at: Place, context: Context) -> Context:
        if (choice := as_choice(step, at)) is not None:
            if "by" not in choice:
                return compile_choice(self, choice, context)
            me = self.program.name("p")
            self.program.line(f"{me} = {self.translator.one(Kind.PLAYER, choice['by'], context)}")
            return replace(compile_choice(self, choice, replace(context, me=me)), me=context.me)
        if isinstance(step, str):
            text = " ".join(step.split()).rstrip(".") if not step.lower().startswith("say ") else step
            if not self._own_step(text, context):
                before, context = context, compile_sentence(self, text, context)
                named = [code.text for name, code in context.names.items() if before.names.get(name) != code]
                self.note(text, *named)
            return context
        key = next((key for key in _CONTROLS if key in step), None)
        if key is None:
            raise Slip(_unknown_key(next(iter(step), "")))
        handler, others = _CONTROLS[key]
        for other in step:
            if other not in (key, *others):
                self.program.place = step.key_place(other)
                hint = suggest(other, others) if others else ""
                raise Slip(
                    f"`{key}` has no {quote(other)}. {hint} If it is the next step, start it with a dash."
                )
        if others and others[0] in ("then", "do") and others[0] not in step:
            raise Slip(f"`{key}` needs `{others[0]}:` below it, with the steps to take.")
        handler(self, step, key, context)
        return context

    # What steps are made of

    def condition(self, spec: Map, key: str, context: Context) -> str:
        tests = [
            self.translator.condition(source, context).text for _, source, _ in conditions(spec[key], spec.at)
        ]
        text = " and ".join(tests) or "True"
        said = self.program.constant(f"{key} {spec[key]}" if isinstance(spec[key], str) else key)
        return (
            f"traced(t, {self.program.constant(self.program.place)}, {said}, {text})" if self.trace else text
        )

    def cards_in(self, source: str, context: Context, where: Sequence[str] = ()) -> Code:
        """The cards in `hand`, in `hand and played`, or that an expression gives."""
        parts = [self.translator.copies(part, context) for part in patterns.split(source, " and ")]
        uses = STATE.union(*(part.uses for part in parts))
        return functions.sifted(
            self.translator, Code(f"({' + '.join(p.text for p in parts)})", Kind.COPIES, uses), where, context
        )

    def bind(self, name: str, code: Code, context: Context) -> Context:
        key, declared, variable = identifier(name), self.translator.declared, self.program.name("v")
        taken = (*BUILT_IN, "score", *declared.zones, *declared.counters, *declared.values)
        if not key.isidentifier() or (key in taken and key not in ("card", "player")):
            raise Slip(f"{quote(name)} cannot be a new name. Pick another; to change a counter, use `set`.")
        self.program.line(f"{variable} = {code.text}")
        bound = Code(variable, code.kind, STATE | code.uses & {"hidden"}, code.present)
        card = bound if key == "card" else context.card
        return replace(context, names={**context.names, key: bound}, card=card)

    def call(self, text: str) -> None:
        """Call a compiled function, which gives a generator only if it may ask something."""
        self.program.line(f"asking = {text}")
        self.program.line("if asking: yield from asking")

    def moving(self, text: str, asks: bool = True) -> None:
        self.program.line(f"yield from {text}" if asks else text)
        if self.hears_moves:
            self.program.line("if t.moved: yield from t.announce_moves()")

    @contextmanager
    def loop(self, head: str) -> Iterator[None]:
        with self.program.block(head):
            self.spend()
            yield

    def spend(self) -> None:
        self.program.line("t.fuel -= 1")
        self.program.line("if t.fuel < 0: t.spend(0)")

    def note(self, text: str, *values: str) -> None:
        if self.trace:
            constant = self.program.constant
            self.program.line(
                f"traced(t, {', '.join([constant(self.program.place), constant(text), *values[:1]])})"
            )

    def use_verb(self, verb: str, rule: str, kind: Kind = Kind.NUMBER) -> None:
        _, kinds = self.verbs.setdefault(verb, (rule, []))
        kinds += [kind] * (kind not in kinds)

    def is_heard(self, event: str) -> bool:
        return slug(event) in self.heard

    def announce(self, event: str, player: str, card: str) -> None:
        self.events.add(slug(event))
        if self.is_heard(event):
            self.program.line(
                f"yield from t.announce({self.program.constant(slug(event))}, {player}, {card})"
            )

    # The designer's own steps

    def _own_step(self, text: str, context: Context) -> bool:
        for pattern, body in self.own_steps.items():
            if (given := patterns.match(pattern, text)) is not None:
                arguments = [self.translator.value(source, context) for source in given]
                values = "".join(f", {argument.text}" for argument in arguments)
                self.called.add(pattern)
                self.note(text)
                if callable(body):
                    self.moving(f"t.extension({self.program.constant(body)}, {context.me}{values})")
                    return True
                known = {name: context.names.get(name) for name in ("card", "this", "player")}
                name = self.own_function(
                    pattern, arguments, {k: v for k, v in known.items() if v}, context.rule
                )
                handed = ", ".join(code.text if code else "None" for code in known.values())
                self.call(f"{name}(t, {context.me}, {handed}, None, None{values})")
                return True
        return False

    def own_function(self, pattern: str, arguments: Sequence[Code], known: dict[str, Code], rule: str) -> str:
        """A step is compiled once for each mix of kinds that it is given."""
        key = pattern, rule, *(argument.kind for argument in arguments), *known
        if key not in self._compiled:
            name = self._compiled[key] = self.program.name("step")
            variables = [self.program.name("a") for _ in arguments]
            names = {word: Code(word, code.kind, STATE) for word, code in known.items()}
            for hole, variable, argument in zip(patterns.holes(pattern), variables, arguments, strict=True):
                names[identifier(hole)] = Code(variable, argument.kind, STATE)
            own = self.translator.declared.spec["steps"]
            outer, self.program.place = self.program.place, own.key_place(pattern)
            with self.program.function(name, ", ".join([PARAMETERS, *variables])):
                self.spend()
                self.block(
                    own[pattern], own.place(pattern), Context(names, card=names.get("card"), rule=rule)
                )
            self.program.place = outer
        return self._compiled[key]


def _unknown_key(key: str) -> str:
    if key in ("do", *KEYS):
        return f"`{key}` belongs to the step above it. Take away its dash, and line it up with that step."
    for control, (_, below) in _CONTROLS.items():
        if below and key.startswith(f"{control} "):
            rest = key.removeprefix(control).strip()
            return f"the colon goes after `{control}`. Write `{control}: {rest}`, and below it `{below[0]}:`."
    hint = suggest(key, _CONTROLS)
    if any(form.startswith(f"{key} ") for form in FORMS):
        hint = f"Leave out the colon after `{key}`; or for a choice, write `must {key}:` or `may {key}:`."
    elif not hint.startswith("Did"):
        hint = f"For a choice, write `must {key}:` or `may {key}:`."
    return f"there is no step {quote(key)}. {hint}"


def _has_headings(steps: Map) -> bool:
    """A heading starts with a capital, as no step does."""
    return bool(steps) and all(key[:1].isupper() or not key[:1].isascii() for key in steps)


def _if(steps: StepCompiler, spec: Map, key: str, context: Context) -> None:
    test = steps.condition(spec, key, context)
    with steps.program.block(f"if {'not ' * (key == 'unless')}({test})"):
        steps.block(spec["then"], spec.place("then"), context)
    if "else" in spec:
        with steps.program.block("else"):
            steps.block(spec["else"], spec.place("else"), context)


def _repeat(steps: StepCompiler, spec: Map, key: str, context: Context) -> None:
    if key == "repeat":
        times = str(spec[key]).removesuffix(" times")
        head = (
            "while True"
            if times == "forever"
            else f"for _ in range({steps.translator.whole(times, context)})"
        )
    else:
        head = f"while {'not ' * (key == 'until')}({steps.condition(spec, key, context)})"
    with steps.loop(head):
        steps.block(spec["do"], spec.place("do"), replace(context, in_loop=True))


def _for_each(steps: StepCompiler, spec: Map, key: str, context: Context) -> None:
    text, *where = patterns.split(str(spec[key]), " where ")
    name, source = patterns.match("{name} in {items}", text) or ("", text)
    translator, item = steps.translator, steps.program.name("v")
    source = hidden_conditions.values_to_try(translator, name, source, spec["do"])
    items = (
        steps.cards_in(source, context)
        if " and " in patterns.masked(source)
        else functions.several(translator, source, context)
    )
    where += [source for _, source, _ in conditions(spec.get("where", []), spec.at)]
    items = functions.sifted(translator, items, where, context, [identifier(name)] if name else [])
    kind = functions.item_kind(items)
    with steps.loop(f"for {item} in list({items.text})"):
        name = name or {Kind.COPY: "card", Kind.PLAYER: "player"}.get(kind, "item")
        inner = steps.bind(name, Code(item, kind, items.uses, True), replace(context, in_loop=True))
        steps.block(spec["do"], spec.place("do"), inner)


def _for(steps: StepCompiler, spec: Map, key: str, context: Context) -> None:
    """The steps are taken by each of some players in turn, who is then `me`."""
    who, body = {"each player": ("players", key), "each rival": ("rivals", key)}.get(key) or (spec[key], "do")
    me, players = steps.program.name("p"), steps.translator.players(who, context)
    if key == "each player" and context.before_turns and context.me == "me":
        players = "t.in_turn(t.goes_next or me)"
    with steps.loop(f"for {me} in {players}"):
        if key != "for":
            steps.program.line(f"if {me} in t.out: continue")
        steps.block(spec[body], spec.place(body), replace(context, me=me, in_loop=True))


_CONTROLS: dict[str, tuple[Callable[[StepCompiler, Map, str, Context], None], tuple[str, ...]]] = {
    "one of": (compile_one_of, ("else",)),
    "together": (compile_together, ("by",)),
    **dict.fromkeys(("if", "unless"), (_if, ("then", "else"))),
    **dict.fromkeys(("repeat", "while", "until"), (_repeat, ("do",))),
    "for each": (_for_each, ("do", "where")),
    "for": (_for, ("do",)),
    **dict.fromkeys(("each player", "each rival"), (_for, ())),
}
