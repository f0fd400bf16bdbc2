"""The steps in which a player chooses: `must play: a card from hand to table`, and its conditions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, listed, quote, suggest
from cardwright.core.values import identifier
from cardwright.engine.choices import Choice
from cardwright.engine.data import functions, sparing, wording
from cardwright.engine.data.code import Code, Context, Kind, Slip, written
from cardwright.engine.data.sentences import change

if TYPE_CHECKING:
    from cardwright.engine.data.expressions import Source
    from cardwright.engine.data.steps import Steps

CHOICE = re.compile(r"(may|must) +(\S.*)", re.IGNORECASE)
KEYS = ("where", "if able", "such that", "if", "pay", "as", "then", "else")
_MANNERS = ("again and again", "if possible", "face down", "secretly", "at the bottom")
_ALL = "100000"
_COUNTS = {
    "up to {n} cards": ("0", None),
    "up to {n} card": ("0", None),
    "{n} or more cards": (None, _ALL),
    "{n} to {m} cards": (None, None),
}
_SUBJECTS = (
    *("a card from ZONE", "2 cards from ZONE to ZONE", "up to 2 cards from ZONE", "a hidden card from ZONE"),
    *("an order for CARDS", "a player", "a rival", "a number from 1 to 6", "one of LIST"),
)


@dataclass
class Choosing:
    """One choice that is being compiled."""

    steps: Steps
    spec: Map
    verb: str
    optional: bool
    manners: list[str]
    kind: Kind = Kind.FLAG
    """Of one answer. A verb by itself is answered yes."""
    source: str = ""
    to: str = ""
    count: tuple[str, str] | None = None
    """The fewest and the most cards, if it is not just one."""
    form: str = ""
    """`hidden` or `order`, for those two ways to choose cards."""
    paid: list[tuple[str, str]] = field(default_factory=list)
    postpones: bool = False
    """In a log, a condition on hidden cards can wait for the answer, as nothing hangs on there being one."""
    postponed: list[str] = field(default_factory=list)
    """The variables that hold such conditions."""
    held: tuple[str, str] | None = None
    """The column and the cards of `one of values(rank, hand)`. A log is offered every rank."""

    @classmethod
    def read(cls, steps: Steps, spec: Map) -> Choosing:
        key = next(key for key in spec if CHOICE.fullmatch(key))
        modal, verb = key.casefold().split(maxsplit=1)
        if spec[key] in (None, "") and wording.match("{verb} {cards} from {zone}", verb):
            raise Slip(f"put a colon after the verb: `{modal} {verb.replace(' ', ': ', 1)}`.")
        if not isinstance(spec[key], str | None):
            raise Slip(f"after `{key}:`, say what is chosen. Put `where` and `then` in line with `{modal}`.")
        for other in spec:
            if other not in (key, *KEYS, "by"):
                steps.program.place = spec.key_place(other)
                raise Slip(f"a choice has no {quote(other)}. {suggest(other, (*KEYS, 'by'))}")
        subject, *manners = wording.split(" ".join((spec[key] or "").split()), ",")
        subject, *where = wording.split(subject, " where ")
        if where:
            spec = spec.merged(Map(spec.at))
            spec.put("where", [*where, *([spec["where"]] if "where" in spec else [])], spec.place(key))
        manners = [manner.casefold() for manner in manners]
        subject, manners = ("", [subject, *manners]) if subject in _MANNERS else (subject, manners)
        for manner in manners:
            if manner not in _MANNERS and subject.startswith("one of "):
                raise Slip('put a list in brackets, and its words in quotes: one of ["red", "blue"].')
            if manner not in _MANNERS:
                raise Slip(f"{quote(manner)} cannot follow a choice. {suggest(manner, _MANNERS)}")
        choosing = cls(steps, spec, verb, modal == "may", manners)
        choosing._read_subject(subject)
        return choosing

    def _read_subject(self, subject: str) -> None:
        players = {"a player": "players", "a rival": "rivals", "a partner": "partners"}
        if subject.casefold() in players:
            self.kind, self.source = Kind.PLAYER, players[subject.casefold()]
        elif found := wording.match("a number from {low} to {high}", subject):
            self.kind, self.source, self.to = Kind.NUMBER, *found
        elif found := wording.match("one of {values}", subject):
            self.kind, self.source = Kind.ANY, found[0]
        elif found := wording.match("an order for {cards}", subject):
            self.kind, self.source, self.count, self.form = Kind.COPY, found[0], (_ALL, _ALL), "order"
            self.manners.append("if possible")
        elif found := wording.match("{count} from {zone}", subject):
            self.kind = Kind.COPY
            self.source, self.to = wording.match("{zone} to {zone}", found[1]) or (found[1], "")
            self._read_count(found[0])
        elif subject:
            raise Slip(f"{quote(subject)} is nothing to choose. Write, for example: {listed(_SUBJECTS)}.")

    def _read_count(self, count: str) -> None:
        if count.casefold() in ("a hidden card", "a face-down card"):
            self.form = "hidden"
        elif count.casefold() in ("any number of cards", "any cards", "all cards"):
            self.count = (_ALL if count.casefold() == "all cards" else "0", _ALL)
            self.manners.append("if possible")
        elif count.casefold() not in ("card", "a card", "one card", "1 card"):
            for pattern, bounds in _COUNTS.items():
                if found := wording.match(pattern, count):
                    least, most = (bound or found.pop(0) for bound in bounds)
                    self.count = least, most
                    return
            self.count = (number := re.sub(r"(?i) cards?$", "", count)), number

    @property
    def secret(self) -> bool:
        return "face down" in self.manners or "secretly" in self.manners

    @property
    def repeats(self) -> bool:
        return "again and again" in self.manners

    @property
    def fallible(self) -> bool:
        return "else" in self.spec or "if possible" in self.manners or self.repeats

    def offer(self, context: Context, alone: bool, postpones: bool = False) -> str:
        """Write the line that makes the request, and give its variable."""
        self.postpones = postpones and not (self.secret or self.form or "if able" in self.spec)
        steps, translator, program = self.steps, self.steps.translator, self.steps.program
        at, variable = program.place, program.name("o")
        items = self._items(context)
        steps.use_verb(self.verb, context.rule, Kind.ANY if self.form == "hidden" else self.kind)
        tests, wishes, reasons = self._conditions(context, alone)
        program.place = at
        choice = Choice(
            self.verb,
            context.rule,
            self.optional and alone,
            self.secret,
            self.fallible and alone,
            self.repeats,
            costs="pay" in self.spec,
        )
        start = f"t, {program.constant(choice)}, {context.me}, {items}"
        if self.kind is Kind.COPY and self.form != "hidden":
            conditions = translator.conditions(tests, wishes, bool(self.postponed))
            is_needed = bool(self.count or self.postponed) or not alone
            made = f"pick_card({start}, {conditions}, {reasons}, {is_needed})"
        else:
            made = f"{'Blind' if self.form else 'Offer'}({start}, [{', '.join(tests)}], {reasons})"
        if self.count:
            least, most = (translator.whole(bound, context) for bound in self.count)
            least = least if alone else f"max({least}, 1)"
            made = f"Several({made}, {least}, {most}, {self._set_test(context)})"
        elif "such that" in self.spec:
            raise Slip("`such that` is about a set of several cards. For one, write `where`.")
        program.line(f"{variable} = {made}")
        return variable

    def _items(self, context: Context) -> str:
        translator = self.steps.translator
        if self.kind is Kind.NUMBER:
            return f"between({translator.whole(self.source, context)}, {translator.whole(self.to, context)})"
        if self.kind is Kind.FLAG:
            return "(True,)"
        if self.kind is not Kind.COPY:
            items = functions.several(translator, self.source, context)
            self.kind = functions.item_kind(items)
            if self.postpones and (found := sparing.values_of_a_column(translator, self.source)):
                self.held = found[0], written(found[1])
                every = translator.value(f"every({found[0]})", context)
                return f"({every.text} if t.hindsight else {items.text})"
            return items.text
        code = translator.value(self.source, context) if " and " not in self.source else None
        return (
            code.text
            if code and code.kind is Kind.ZONE and code.present
            else self.steps.cards_in(self.source, context).text
        )

    def _names(self) -> list[str]:
        own = {Kind.COPY: ["card"], Kind.PLAYER: ["target"]}.get(self.kind, [])
        return [*own, "chosen", *([identifier(str(self.spec["as"]))] if "as" in self.spec else [])]

    def _conditions(self, context: Context, alone: bool) -> tuple[list[str], list[str], str]:
        """The tests, the wishes and the words for both, as code."""
        translator, program, spec = self.steps.translator, self.steps.program, self.spec
        made: dict[str, list[str]] = {"if": [], "where": [], "pay": [], "if able": []}
        if "if able" in spec and (self.kind is not Kind.COPY or self.form):
            raise Slip("`if able` is for a choice of cards. Use `where`.")
        if "pay" in spec and (self.count or not isinstance(spec["pay"], Map)):
            raise Slip(
                "write `pay` as in {coins: cost}, for one card at a time. Add `, again and again` for more."
            )
        self.paid = [(counter, str(amount)) for counter, amount in spec.get("pay", {}).items()]
        words: list[str] = []
        if self.held:
            column, cards = self.held
            said = cards.replace("{", "{{").replace("}", "}}")
            words.append(f"{{me}} must choose a {column} that is in `{said}`")
            made["if"].append(
                self._postponable("True", f"any({cards}, {column} == chosen)", words[0], context)
            )
        for key, codes in made.items():
            if key == "if" and alone and not self.optional:
                continue
            for reason, source, at in self._entries(key):
                program.place = at
                trying = replace(context, chooser=context.me, reason="" if "{" in reason else reason)
                for part in [source] if key == "if able" else translator.conjuncts(source):
                    if key == "if":
                        codes.append(translator.condition(part, trying).text)
                    else:
                        codes.append(translator.per_item(part, self.kind, trying, True, self._names()).text)
                    said = written(translator.parse(part)).replace("{", "{{").replace("}", "}}")
                    words.append(
                        reason or f"the rules ask for `{said}`" + " if that is possible" * (key == "if able")
                    )
                    if self.postpones and key != "pay":
                        codes[-1] = self._postponable(codes[-1], part, words[-1], trying, key == "where")
        name, inner = translator.focus(self.kind, context, self._names())
        if any("{" in reason.replace("{{", "") for reason in words):
            reasons = f"lambda {name}: ({''.join(translator.text(reason, inner) + ', ' for reason in words)})"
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
            yield from conditions(self.spec[key], self.spec.place(key)) if key in self.spec else ()
            return
        for counter, amount in self.paid:
            one, key = counter.removesuffix("s"), identifier(counter)
            words = (
                f"it costs {{{amount}}} {{plural({amount}, {one!r}, {counter!r})}}, and {{me}} has {{{key}}}"
            )
            yield words, f"{key} >= ({amount})", self.spec["pay"].place(counter)

    def _set_test(self, context: Context) -> str:
        if "such that" not in self.spec:
            return "None"
        translator, name = self.steps.translator, self.steps.program.name("x")
        chosen = Code(name, Kind.COPIES, frozenset(["state"]), True)
        inner = replace(context, names={**context.names, **dict.fromkeys(self._names()[1:], chosen)})
        entries = list(conditions(self.spec["such that"], self.spec.place("such that")))
        test = " and ".join(translator.condition(source, inner).text for _, source, _ in entries)
        words = "; ".join(
            reason or f"the cards must be such that `{source}`" for reason, source, _ in entries
        )
        return f"lambda {name}: t.spend(1) and {test}, {self.steps.program.constant(words)}"

    def carry_out(self, answer: str, context: Context) -> None:
        """Write what follows from an answer."""
        steps, program = self.steps, self.steps.program
        inner = self.bound(answer, context, present=True)
        copies = answer if self.count else f"({answer},)"
        for variable in self.postponed:
            program.line(f"if {variable}: {variable}.confirm({copies})")
        for counter, amount in self.paid:
            change(steps, identifier(counter), amount, "-", inner)
        if self.form == "order":
            program.line(f"t.put_in_order({answer})")
        elif self.kind is Kind.COPY and self.to:
            laying = f"{('down' if self.secret else None)!r}, {'at the bottom' in self.manners}"
            steps.translator.declared.lays_face_down |= self.secret
            to = steps.translator.one(Kind.ZONE, self.to, inner)
            if self.form == "hidden":
                steps.moving(f"t.move({copies}, {to}, {laying})")
            elif not (self.count or self.secret or "at the bottom" in self.manners or steps.hears_moves):
                program.line(f"{to}.put({answer})")
            else:
                steps.moving(f"t.place({copies}, {to}, {laying})", asks=False)
        steps.note(f"{'may' if self.optional else 'must'} {self.verb}", f"[{context.me}, {answer}]")
        if steps.is_heard(self.verb):
            each = program.name("c")
            with program.block(f"for {each} in {copies if self.kind is Kind.COPY else '(None,)'}"):
                steps.announce(self.verb, context.me, each)
        steps.events.add(self.verb)
        if "then" in self.spec:
            steps.block(self.spec["then"], self.spec.place("then"), inner)

    def bound(self, answer: str, context: Context, present: bool) -> Context:
        """The context in which the answer has its names."""
        if self.kind is Kind.FLAG and "as" not in self.spec:
            return context
        kind = (
            Kind.COPIES
            if self.count
            else self.kind
            if present or self.kind in (Kind.COPY, Kind.PLAYER, Kind.ZONE)
            else Kind.ANY
        )
        code = Code(
            answer if present or not self.count else f"({answer} or [])", kind, frozenset(["state"]), present
        )
        names = dict.fromkeys(self._names()[bool(self.count) :], code)
        return replace(
            context, names={**context.names, **names}, card=code if kind is Kind.COPY else context.card
        )

    def otherwise(self, context: Context) -> None:
        """Write what happens if nothing is chosen."""
        if "else" in self.spec:
            self.steps.block(self.spec["else"], self.spec.place("else"), context)
        elif not (self.optional or self.fallible):
            self.steps.program.line(f"t.no_move({context.me}, {self.steps.program.constant(self.verb)})")

    def guard(self, stack: ExitStack, context: Context) -> None:
        """A choice that must be made is not asked at all unless its `if` holds."""
        if "if" in self.spec and not self.optional:
            stack.enter_context(
                self.steps.program.block(f"if {self.steps.condition(self.spec, 'if', context)}")
            )

    def asking(self, offer: str) -> str:
        return (
            f"(yield from {offer}.ask())"
            if self.count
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


def compile_choice(steps: Steps, spec: Map, context: Context) -> Context:
    choosing, program = Choosing.read(steps, spec), steps.program
    answer, at = program.name("v"), program.place
    program.line(f"{answer} = None")
    with ExitStack() as stack:
        if choosing.repeats:
            stack.enter_context(steps.loop("while True"))
            context = replace(context, in_loop=True)
        with ExitStack() as guarded:
            choosing.guard(guarded, context)
            may_lack = choosing.fallible and not choosing.optional
            offer = choosing.offer(
                context, alone=True, postpones=not may_lack or choosing.kind is not Kind.COPY
            )
            if may_lack and choosing.postponed:
                # A log that has no answer here says that none was possible.
                waiting = f"({', '.join(choosing.postponed)},)"
                program.line(f"if t.hindsight and any(w.waits for w in {waiting}): {offer}.allow_none()")
            program.line(f"{answer} = {choosing.asking(offer)}")
            if may_lack and choosing.postponed:
                program.line(f"if t.hindsight and {answer} is None: {offer}.confirm_none({waiting})")
            with program.block(f"if {answer} is not None"):
                choosing.carry_out(answer, context)
                program.line("continue" if choosing.repeats else "pass")
            program.place = at
            with program.block("else"):
                choosing.otherwise(context)
        if choosing.repeats:
            program.line("break")
    return context if choosing.repeats else choosing.bound(answer, context, present=False)


def compile_one_of(steps: Steps, spec: Map, key: str, context: Context) -> None:
    """The player takes one of several choices; with `may` before them all, or none."""
    program, at = steps.program, steps.program.place
    choosings = list(_choosings(steps, spec, key))
    offers = []
    for choosing in choosings:
        program.place = choosing.spec.at
        if choosing.repeats or {"else", "by"} & {*choosing.spec}:
            raise Slip("put `else`, `by` and any repeating round the whole `one of`, and not on one choice.")
        offers.append(choosing.offer(context, alone=False, postpones="else" not in spec))
    program.place = at
    optional, request, taken = all(c.optional for c in choosings), program.name("o"), program.name("v")
    firsts = ", ".join(
        f"{offer}.offer" if c.count else offer for c, offer in zip(choosings, offers, strict=True)
    )
    choice = program.constant(Choice("", context.rule, optional, fallible="else" in spec))
    program.line(f"{request} = OneOf([{firsts}], {choice})")
    program.line(f"{taken} = {request}.resolve((yield {request}) if {request}.asked else None)")
    for index, (choosing, offer) in enumerate(zip(choosings, offers, strict=True)):
        program.place, answer = choosing.spec.at, program.name("v")
        with program.block(f"{'elif' if index else 'if'} {taken}.place == {index}"):
            program.line(
                f"{answer} = "
                + (f"yield from {offer}.finish({taken}.value)" if choosing.count else f"{taken}.value")
            )
            choosing.carry_out(answer, context)
    program.place = at
    with program.block("else"):
        if "else" in spec:
            steps.block(spec["else"], spec.place("else"), context)
        elif not optional:
            program.line(
                f"t.no_move({context.me}, {program.constant(' or '.join(c.verb for c in choosings))})"
            )


def compile_together(steps: Steps, spec: Map, key: str, context: Context) -> None:
    """Every player chooses before any choice takes effect. They then do so in turn."""
    program, at = steps.program, steps.program.place
    players = steps.translator.players(spec.get("by", "players"), context)
    choosings, me, ask = list(_choosings(steps, spec, key)), program.name("p"), program.name("ask")
    inner, answers = replace(context, me=me, in_loop=False), [program.name("v") for _ in choosings]
    with program.block(f"def {ask}({me})"):
        for choosing, answer in zip(choosings, answers, strict=True):
            program.place = choosing.spec.at
            if choosing.repeats or "by" in choosing.spec:
                raise Slip(
                    "a choice made together cannot repeat, or have a `by` of its own. Ask for several cards."
                )
            program.line(f"{answer} = False")
            with ExitStack() as guarded:
                choosing.guard(guarded, inner)
                program.line(f"{answer} = {choosing.asking(choosing.offer(inner, alone=True))}")
        program.line(f"return {', '.join([me, *answers])}")
    program.place = at
    with program.block(f"for {', '.join([me, *answers])} in (yield from together(*map({ask}, {players})))"):
        for choosing, answer in zip(choosings, answers, strict=True):
            program.place = choosing.spec.at
            with program.block(f"if {answer} is None"):
                choosing.otherwise(inner)
            with program.block(f"elif {answer} is not False"):
                choosing.carry_out(answer, inner)


def as_choice(step: Any, at: Place) -> Map | None:
    """A step as a mapping, if it is a choice. `may stop` needs no colon."""
    if isinstance(step, str) and CHOICE.fullmatch(step := step.strip()):
        key, _, manners = step.partition(",")
        (spec := Map(at)).put(key, manners.strip() or None, at)
        return spec
    return step if isinstance(step, Map) and any(CHOICE.fullmatch(key) for key in step) else None


def _choosings(steps: Steps, spec: Map, key: str) -> Iterator[Choosing]:
    given = spec[key]
    for step, at in given.located() if isinstance(given, Seq) and given else [(given, spec.place(key))]:
        steps.program.place = at
        if (choice := as_choice(step, at)) is None:
            raise Slip(f"`{key}` lists choices, each with `must` or `may`. Put other steps under its `then`.")
        yield Choosing.read(steps, choice)
