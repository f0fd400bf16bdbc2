"""One choice, such as `must play: a card from hand to table`: its request, and what follows an answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place
from cardwright.core.values import identifier
from cardwright.engine.choices import Choice
from cardwright.engine.data import functions, hidden_conditions
from cardwright.engine.data.changes import change
from cardwright.engine.data.choice_words import WrittenChoice
from cardwright.engine.data.code import Code, Context, Kind, Slip, written

if TYPE_CHECKING:
    from cardwright.engine.data.expressions import Source
    from cardwright.engine.data.steps import StepCompiler


class Choosing:
    """One choice that is being compiled."""

    def __init__(self, steps: StepCompiler, spec: Map) -> None:
        self.steps, self.words = steps, WrittenChoice.read(spec, steps.program)
        self.kind = self.words.kind
        """Of one answer. That of `one of` a list is known once the list is compiled."""
        self.from_a_zone = False
        self.paid: list[tuple[str, str]] = []
        self.postpones = False
        """In a log, a condition on hidden cards can wait for the answer: nothing hangs on having one."""
        self.postponed: list[str] = []
        """The variables that hold such conditions."""
        self.held: tuple[str, str] | None = None
        """The column and the cards of `one of values(rank, hand)`. A log is offered every rank."""

    def offer(self, context: Context, alone: bool, postpones: bool = False, reuses: bool = False) -> str:
        """Write the line that makes the request, and give its variable.

        It `reuses` its last request only if that is sure to have been answered.
        """
        self.postpones = postpones and not (
            self.words.secret or self.words.form or "if able" in self.words.spec
        )
        steps, translator, program = self.steps, self.steps.translator, self.steps.program
        at, variable = program.place, program.name("o")
        items = self._items(context)
        steps.use_verb(self.words.verb, context.rule, Kind.ANY if self.words.form == "hidden" else self.kind)
        tests, wishes, reasons = self._conditions(context, alone)
        program.place = at
        choice = Choice(
            self.words.verb,
            context.rule,
            self.words.optional and alone,
            self.words.secret,
            self.words.fallible and alone,
            self.words.repeats,
            costs="pay" in self.words.spec,
        )
        start = f"t, {program.constant(choice)}, {context.me}, {items}"
        if self.kind is Kind.COPY and self.words.form != "hidden":
            conditions = translator.conditions(tests, wishes, bool(self.postponed), self.from_a_zone)
            is_needed = bool(self.words.count or self.postponed) or not alone
            last = variable if reuses and not is_needed else "None"
            if last == variable:
                program.start_with(f"{variable} = None")
            made = f"pick_card({start}, {conditions}, {reasons}, {is_needed}, {last})"
        else:
            made = f"{'Blind' if self.words.form else 'Offer'}({start}, [{', '.join(tests)}], {reasons})"
        if self.words.count:
            least, most = (translator.whole(bound, context) for bound in self.words.count)
            least = least if alone else f"max({least}, 1)"
            made = f"Several({made}, {least}, {most}, {self._set_test(context)})"
        elif "such that" in self.words.spec:
            raise Slip("`such that` is about a set of several cards. For one, write `where`.")
        program.line(f"{variable} = {made}")
        return variable

    def _items(self, context: Context) -> str:
        translator = self.steps.translator
        if self.kind is Kind.NUMBER:
            low, high = (translator.whole(end, context) for end in (self.words.source, self.words.to))
            return f"between({low}, {high})"
        if self.kind is Kind.FLAG:
            return "(True,)"
        if self.kind is not Kind.COPY:
            items = functions.several(translator, self.words.source, context)
            self.kind = functions.item_kind(items)
            if self.postpones and (
                found := hidden_conditions.values_of_a_column(translator, self.words.source)
            ):
                self.held = found[0], written(found[1])
                every = translator.value(f"every({found[0]})", context)
                return f"({every.text} if t.hindsight else {items.text})"
            return items.text
        code = translator.value(self.words.source, context) if " and " not in self.words.source else None
        if code and code.kind is Kind.ZONE and code.present:
            self.from_a_zone = True
            return code.text
        return self.steps.cards_in(self.words.source, context).text

    def _names(self) -> list[str]:
        own = {Kind.COPY: ["card"], Kind.PLAYER: ["target"]}.get(self.kind, [])
        return [
            *own,
            "chosen",
            *([identifier(str(self.words.spec["as"]))] if "as" in self.words.spec else []),
        ]

    def _conditions(self, context: Context, alone: bool) -> tuple[list[str], list[str], str]:
        """The tests, the wishes and the words for both, as code."""
        translator, program, spec = self.steps.translator, self.steps.program, self.words.spec
        made: dict[str, list[str]] = {"if": [], "where": [], "pay": [], "if able": []}
        if "if able" in spec and (self.kind is not Kind.COPY or self.words.form):
            raise Slip("`if able` is for a choice of cards. Use `where`.")
        if "pay" in spec and (self.words.count or not isinstance(spec["pay"], Map)):
            raise Slip(
                "write `pay` as in {coins: cost}, for one card at a time. Add `, again and again` for more."
            )
        self.paid = [(counter, str(amount)) for counter, amount in spec.get("pay", {}).items()]
        words: list[str] = []
        costs: list[str] = []
        if self.held:
            column, cards = self.held
            said = cards.replace("{", "{{").replace("}", "}}")
            words.append(f"{{me}} must choose a {column} that is in `{said}`")
            made["if"].append(
                self._postponable("True", f"any({cards}, {column} == chosen)", words[0], context)
            )
        for key, codes in made.items():
            if key == "if" and alone and not self.words.optional:
                continue
            for reason, source, at in self._entries(key):
                program.place = at
                trying = replace(
                    context, chooser=context.me, reason="" if "{" in reason else reason, paying=key == "pay"
                )
                for part in [source] if key == "if able" else translator.conjuncts(source):
                    if key == "if":
                        codes.append(translator.condition(part, trying).text)
                    else:
                        codes.append(translator.per_item(part, self.kind, trying, True, self._names()).text)
                    said = written(translator.parse(part)).replace("{", "{{").replace("}", "}}")
                    words.append(
                        reason or f"the rules ask for `{said}`" + " if that is possible" * (key == "if able")
                    )
                    if key == "pay":
                        costs.append(words[-1])
                    elif self.postpones:
                        codes[-1] = self._postponable(codes[-1], part, words[-1], trying, key == "where")
        name, inner = translator.focus(self.kind, context, self._names())
        if any("{" in reason.replace("{{", "") for reason in words):
            paying = replace(inner, owner=None)
            texts = "".join(
                translator.text(said, paying if said in costs else inner) + ", " for said in words
            )
            reasons = f"lambda t, {context.me}, {name}: ({texts})"
        else:
            reasons = program.constant(
                tuple(reason.replace("{{", "{").replace("}}", "}") for reason in words)
            )
        wishes = made.pop("if able")
        return [code for codes in made.values() for code in codes], wishes, reasons

    def _postponable(
        self, plain: str, condition: Source, words: str, context: Context, is_about_it: bool = True
    ) -> str:
        translator, program = self.steps.translator, self.steps.program
        name, inner = translator.focus(self.kind, context, self._names())
        test = translator.condition(condition, inner if is_about_it else context)
        if not {"zones", "hidden"} & test.uses:
            return plain
        self.postponed.append(variable := program.name("w"))
        given = f"lambda {name}: {test.text}, lambda {name}: {translator.text(words, inner)}"
        rule = program.constant(context.rule)
        program.line(f"{variable} = t.hindsight and Postponed(t.hindsight, {given}, {rule})")
        return f"({variable} or {plain})"

    def _entries(self, key: str) -> Iterator[tuple[str, str, Place]]:
        if key != "pay":
            yield from (
                conditions(self.words.spec[key], self.words.spec.place(key)) if key in self.words.spec else ()
            )
            return
        for counter, amount in self.paid:
            one, key = counter.removesuffix("s"), identifier(counter)
            words = (
                f"it costs {{{amount}}} {{plural({amount}, {one!r}, {counter!r})}}, and {{me}} has {{{key}}}"
            )
            yield words, f"{key} >= ({amount})", self.words.spec["pay"].place(counter)

    def _set_test(self, context: Context) -> str:
        if "such that" not in self.words.spec:
            return "None"
        translator, name = self.steps.translator, self.steps.program.name("x")
        chosen = Code(name, Kind.COPIES, frozenset(["state"]), True)
        inner = replace(context, names={**context.names, **dict.fromkeys(self._names()[1:], chosen)})
        entries = list(conditions(self.words.spec["such that"], self.words.spec.place("such that")))
        test = " and ".join(translator.condition(source, inner).text for _, source, _ in entries)
        words = "; ".join(
            reason or f"the cards must be such that `{source}`" for reason, source, _ in entries
        )
        return f"lambda {name}: t.spend(1) and {test}, {self.steps.program.constant(words)}"

    def carry_out(self, answer: str, context: Context) -> None:
        """Write what follows from an answer."""
        steps, program = self.steps, self.steps.program
        inner = self.bound(answer, context, present=True)
        copies = answer if self.words.count else f"({answer},)"
        for variable in self.postponed:
            program.line(f"if {variable}: {variable}.confirm({copies})")
        for counter, amount in self.paid:
            change(steps, identifier(counter), amount, "-", inner)
        if self.words.form == "order":
            program.line(f"t.put_in_order({answer})")
        elif self.kind is Kind.COPY and self.words.to:
            laying = f"{('down' if self.words.secret else None)!r}, {'at the bottom' in self.words.manners}"
            steps.translator.declared.lays_face_down |= self.words.secret
            to = steps.translator.one(Kind.ZONE, self.words.to, inner)
            if self.words.form == "hidden":
                steps.moving(f"t.move({copies}, {to}, {laying})")
            elif not (
                self.words.count
                or self.words.secret
                or "at the bottom" in self.words.manners
                or steps.hears_moves
            ):
                program.line(f"{to}.put({answer})")
            else:
                steps.moving(f"t.place({copies}, {to}, {laying})", asks=False)
        steps.note(
            f"{'may' if self.words.optional else 'must'} {self.words.verb}", f"[{context.me}, {answer}]"
        )
        if steps.is_heard(self.words.verb):
            each = program.name("c")
            with program.block(f"for {each} in {copies if self.kind is Kind.COPY else '(None,)'}"):
                steps.announce(self.words.verb, context.me, each)
        steps.events.add(self.words.verb)
        if "then" in self.words.spec:
            steps.block(self.words.spec["then"], self.words.spec.place("then"), inner)

    def bound(self, answer: str, context: Context, present: bool) -> Context:
        """The context in which the answer has its names."""
        if self.kind is Kind.FLAG and "as" not in self.words.spec:
            return context
        kind = (
            Kind.COPIES
            if self.words.count
            else self.kind
            if present or self.kind in (Kind.COPY, Kind.PLAYER, Kind.ZONE)
            else Kind.ANY
        )
        code = Code(
            answer if present or not self.words.count else f"({answer} or [])",
            kind,
            frozenset(["state"]),
            present,
        )
        names = dict.fromkeys(self._names()[bool(self.words.count) :], code)
        return replace(
            context, names={**context.names, **names}, card=code if kind is Kind.COPY else context.card
        )

    def otherwise(self, context: Context) -> None:
        """Write what happens if nothing is chosen."""
        self.steps.note(
            f"{'may' if self.words.optional else 'must'} {self.words.verb}", f"[{context.me}, None]"
        )
        if "else" in self.words.spec:
            self.steps.block(self.words.spec["else"], self.words.spec.place("else"), context)
        elif not (self.words.optional or self.words.fallible):
            self.steps.program.line(
                f"t.no_move({context.me}, {self.steps.program.constant(self.words.verb)})"
            )

    def guard(self, stack: ExitStack, context: Context) -> None:
        """A choice that must be made is not asked at all unless its `if` holds."""
        if "if" in self.words.spec and not self.words.optional:
            stack.enter_context(
                self.steps.program.block(f"if {self.steps.condition(self.words.spec, 'if', context)}")
            )

    def asking(self, offer: str) -> str:
        return (
            f"(yield from {offer}.ask())"
            if self.words.count
            else f"{offer}.resolve((yield {offer})) if {offer} and {offer}.asked else None"
        )


def conditions(value: Any, at: Place) -> Iterator[tuple[str, str, Place]]:
    """Each of one or more conditions, with the designer's words for it, if any, and its place."""
    if isinstance(value, Map):
        for words, source in value.items():
            yield words.rstrip("."), source, value.place(words)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from conditions(item, value.place(index) if isinstance(value, Seq) else at)
    else:
        yield "", value, at
