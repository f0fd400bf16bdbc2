"""The steps that are one sentence: moving cards, changing counters, and steering the game."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cardwright.core.messages import listed, quote, suggest
from cardwright.engine.data import functions, patterns
from cardwright.engine.data.changes import change
from cardwright.engine.data.code import Code, Context, Kind, Slip
from cardwright.engine.data.functions import in_a_log
from cardwright.engine.data.names import STATE

if TYPE_CHECKING:
    from cardwright.engine.data.steps import StepCompiler

_MANNERS = ("face down", "face up", "at the bottom", "at random")
_ONE = ("card", "a card", "one card", "the top card", "the top")


@dataclass
class Sentence:
    """One being compiled. A handler may replace `context`, for the steps that follow."""

    steps: StepCompiler
    context: Context
    manners: list[str]
    where: str | None

    def line(self, text: str) -> None:
        self.steps.program.line(text)

    def zone(self, source: str) -> str:
        return self.steps.translator.one(Kind.ZONE, source, self.context)

    def copies(self, source: str) -> str:
        return self.steps.cards_in(source, self.context, self.take_where()).text

    def take_where(self) -> list[str]:
        where, self.where = self.where, None
        return [where] if where else []

    def take(self, manner: str) -> bool:
        found = manner in self.manners
        self.manners = [other for other in self.manners if other != manner]
        return found

    def laying(self) -> str:
        facing = "'down'" if self.take("face down") else "'up'" if self.take("face up") else "None"
        self.steps.translator.declared.lays_face_down |= facing == "'down'"
        return f"{facing}, {self.take('at the bottom')}"


def compile_sentence(steps: StepCompiler, text: str, context: Context) -> Context:
    if (said := re.fullmatch(r"(?is)say\s+(.+)", text)) is not None:
        words = said[1][1:-1] if said[1][0] + said[1][-1] in ('""', "''", "“”") else said[1]
        with steps.program.block("if t.story is not None"):
            steps.program.line(f"t.say({steps.translator.text(words, context)})")
        return context
    if (word := text.partition(" ")[0].casefold()) in ("if", "unless", "while", "until"):
        below = "then" if word in ("if", "unless") else "do"
        raise Slip(f"write `{word}:` and the condition, and below it `{below}:` and the steps.")
    body, *manners = patterns.split(text, ",")
    body, *where = patterns.split(body, " where ")
    sentence = Sentence(
        steps, context, [manner.casefold() for manner in manners], " and ".join(where) or None
    )
    for pattern, handler in _SENTENCES.items():
        if (parts := patterns.match(pattern, body)) is not None:
            handler(sentence, *parts)
            if sentence.where:
                raise Slip("this step takes no `where`.")
            if extra := sentence.manners:
                hint = (
                    ""
                    if extra[0] in _MANNERS
                    else f" {suggest(extra[0], _MANNERS)} Give each step its own line."
                )
                raise Slip(f"{quote(extra[0])} cannot follow this step.{hint}")
            return sentence.context
    raise Slip(_unknown(steps, body))


def _unknown(steps: StepCompiler, text: str) -> str:
    known, word = [*steps.own_steps, *_SENTENCES, "say {words}"], text.partition(" ")[0].casefold()
    if forms := [pattern for pattern in known if pattern.partition(" ")[0].casefold() == word]:
        return f"{quote(text)} is no form of `{word}`. Write one of: {listed(forms)}."
    if word in steps.verbs:
        return f"{quote(text)} is no step. For a player's choice, write `must {word}:` or `may {word}:`."
    starts = dict.fromkeys(pattern.partition(" ")[0] for pattern in known if pattern[0] != "{")
    hint = suggest(word, starts)
    if patterns.match("{cards} from {zone}", text):
        hint = f"If a player chooses, write `must {word}: {text.partition(' ')[2]}`. {hint}"
    return f"there is no step {quote(word)}. {hint}"


# Cards


def _move_from(sentence: Sentence, amount: str, source: str, to: str) -> None:
    steps, context, translator = sentence.steps, sentence.context, sentence.steps.translator
    amount = "1" if amount.casefold() in _ONE else re.sub(r"(?i)^the top | cards?$", "", amount)
    at_random, laying, sources = (
        sentence.take("at random"),
        sentence.laying(),
        patterns.split(source, " and "),
    )
    plain = not sentence.where and all(translator.value(part, context).kind is Kind.ZONE for part in sources)
    if amount.casefold() == "all" and plain:
        for part in sources:
            steps.moving(f"t.move_all({sentence.zone(part)}, {sentence.zone(to)}, {laying})")
    elif amount.casefold() == "all":
        steps.moving(f"t.move({_taken(sentence, source, None)}, {sentence.zone(to)}, {laying})")
    elif at_random:
        count = translator.whole(amount, context)
        steps.moving(f"t.move_at_random({sentence.copies(source)}, {count}, {sentence.zone(to)}, {laying})")
    elif plain and len(sources) == 1:
        count = translator.whole(amount, context)
        steps.moving(f"t.move_top({sentence.zone(source)}, {count}, {sentence.zone(to)}, {laying})")
    else:
        copies = _taken(sentence, source, translator.whole(amount, context))
        steps.moving(f"t.move({copies}, {sentence.zone(to)}, {laying})")


def _taken(sentence: Sentence, source: str, count: str | None) -> str:
    """The cards of a source that meet the `where`: all of them, or so many from the top."""
    translator, context, where = sentence.steps.translator, sentence.context, sentence.where
    copies = sentence.copies(source) if count is None else f"top({sentence.copies(source)}, {count})"
    if not where or " and " in source or translator.value(source, context).kind is not Kind.ZONE:
        return copies
    test, pile = translator.per_item(where, Kind.COPY, context, as_test=True), sentence.zone(source)
    return in_a_log(f"search(t, {pile}, {test.text}, {count or f'len({pile})'})", copies)


def _move(sentence: Sentence, what: str, to: str) -> None:
    sentence.steps.moving(f"t.move({sentence.copies(what)}, {sentence.zone(to)}, {sentence.laying()})")


def _draw(sentence: Sentence, amount: str = "1", source: str = "deck", to: str = "hand") -> None:
    _move_from(sentence, amount, source, to)


def _draws(sentence: Sentence, who: str, *what: str) -> None:
    program, me, outer = sentence.steps.program, sentence.steps.program.name("p"), sentence.context
    who = {"each player": "players", "each rival": "rivals", "everyone": "players"}.get(who.casefold(), who)
    with program.block(f"for {me} in {sentence.steps.translator.players(who, outer)}"):
        sentence.context = replace(outer, me=me)
        _draw(sentence, *what)
    sentence.context = outer


def _deal(sentence: Sentence, amount: str, source: str = "deck", to: str = "hand") -> None:
    to = "hand" if to.casefold() in ("each player", "everyone", "players") else to
    amount = re.sub(r"(?i)^all (the )?cards$", "all", amount)
    program, me, outer = sentence.steps.program, sentence.steps.program.name("p"), sentence.context
    players = f"t.in_turn({outer.me})"
    if amount.casefold() == "all":
        players, amount = f"t.round_and_round({outer.me}, {sentence.zone(source)})", "1"
    with program.block(f"for {me} in {players}"):
        sentence.context = replace(outer, me=me)
        _move_from(sentence, re.sub(r"(?i) each$", "", amount), source, to)
    sentence.context = outer


def _shuffle(sentence: Sentence, zone: str) -> None:
    sentence.line(f"yield from t.shuffle_zone({sentence.zone(zone)})")


def _shuffle_into(sentence: Sentence, what: str, zone: str) -> None:
    copies = "t.all_copies()" if what.casefold() in ("all", "everything") else sentence.copies(what)
    sentence.steps.moving(f"t.shuffle_zone({sentence.zone(zone)}, {copies})")


def _show(sentence: Sentence, what: str, to: str | None = None) -> None:
    seats = sentence.steps.translator.players(to, sentence.context) if to else "None"
    sentence.line(f"yield from t.show({sentence.copies(what)}, {seats})")


def _swap(sentence: Sentence, one: str, other: str) -> None:
    values = [sentence.steps.translator.value(side, sentence.context).text for side in (one, other)]
    sentence.steps.moving(f"t.swap({', '.join(values)})")


def _rotate(sentence: Sentence, zone: str, to: str) -> None:
    inner, translator = replace(sentence.context, me="p"), sentence.steps.translator
    neighbour = translator.one(Kind.PLAYER, re.sub("(?i)^the ", "", to), inner)
    sentence.steps.moving(
        f"t.rotate(lambda p: {translator.one(Kind.ZONE, zone, inner)}, lambda p: {neighbour})"
    )


def _attach(sentence: Sentence, what: str, host: str) -> None:
    onto = sentence.steps.translator.one(Kind.COPY, host, sentence.context)
    sentence.line(f"t.attach({sentence.copies(what)}, {onto})")


def _resolve(sentence: Sentence, what: str) -> None:
    steps, program, me = sentence.steps, sentence.steps.program, sentence.context.me
    code, copy = steps.translator.value(what, sentence.context), program.name("c")
    single = code.kind is Kind.COPY and code.present and not sentence.where
    steps.resolves = True
    with ExitStack() as blocks:
        if single:
            program.line(f"{copy} = {code.text}")
        else:
            blocks.enter_context(program.block(f"for {copy} in list({sentence.copies(what)})"))
        with program.block(f"for does, amount, more in DEEDS[{copy}.card]"):
            steps.call(f"does(t, {me}, {copy}, {copy}, {me}, amount, more)")


def _roll(sentence: Sentence, faces: str = "6", name: str = "roll") -> None:
    steps, translator, context = sentence.steps, sentence.steps.translator, sentence.context
    if listing := patterns.match("one of {faces}", faces):
        code = functions.several(translator, listing[0], context)
        options, kind = code.text, Kind.ANY
    else:
        low, high = patterns.match("{low} to {high}", faces) or ("1", re.sub(r"(?i)^(a )?d(?=\d)", "", faces))
        high = "6" if high.casefold() == "a die" else high
        options, kind = (
            f"between({translator.whole(low, context)}, {translator.whole(high, context)})",
            Kind.NUMBER,
        )
    steps.use_verb("roll", context.rule)
    sentence.context = steps.bind(
        name, Code(f"(yield t.roll({options}, seat=int({context.me})))", kind), context
    )


# Counters


def _let(sentence: Sentence, name: str, source: str) -> None:
    code = sentence.steps.translator.value(source, sentence.context)
    if code.kind is Kind.COPIES:
        code = Code(f"list({sentence.copies(source)})", Kind.COPIES, present=True)
    sentence.context = sentence.steps.bind(name, code, sentence.context)


def _set(sentence: Sentence, target: str, source: str) -> None:
    change(sentence.steps, target, source, "", sentence.context)


def _add(sentence: Sentence, source: str, target: str) -> None:
    change(sentence.steps, target, source, "+", sentence.context)


def _subtract(sentence: Sentence, source: str, target: str) -> None:
    change(sentence.steps, target, source, "-", sentence.context)


# The course of the game


def _plainly(text: str) -> Callable[[Sentence], None]:
    return lambda sentence: sentence.line(text)


def _leaving(said: str, text: str) -> Callable[[Sentence], None]:
    """A trace tells of such a step first, since nothing after it is reached."""

    def write(sentence: Sentence) -> None:
        sentence.steps.note(said)
        sentence.line(text)

    return write


def _with_players(text: str) -> Callable[[Sentence, str], None]:
    return lambda sentence, who: sentence.line(
        text.format(sentence.steps.translator.players(who, sentence.context))
    )


def _goes_next(sentence: Sentence, who: str) -> None:
    sentence.line(f"t.goes_next = {sentence.steps.translator.one(Kind.PLAYER, who, sentence.context)}")


def _wins(sentence: Sentence, who: str, how: str = "") -> None:
    players = sentence.steps.translator.players("me" if who == "I" else who, sentence.context)
    sentence.line(f"t.finish({players}, {sentence.steps.program.constant(how)})")


def _lose(sentence: Sentence, how: str = "") -> None:
    sentence.line(f"t.lose({sentence.steps.program.constant(how)})")


def _stop_repeating(sentence: Sentence) -> None:
    if not sentence.context.in_loop:
        raise Slip("nothing is being repeated here. To leave the turn, write `end the turn`.")
    _leaving("stop repeating", "break")(sentence)


def _announce(sentence: Sentence, event: str, about: str | None = None) -> None:
    steps, context = sentence.steps, sentence.context
    subject = (
        steps.translator.value(about, context) if about else context.card or Code("None", Kind.ANY, STATE)
    )
    player, card = steps.program.name("p"), steps.program.name("c")
    sentence.line(f"{player}, {card} = about({context.me}, {subject.text})")
    steps.announce(event, player, card)


_SENTENCES: dict[str, Callable[..., None]] = {
    "let {name} be {value}": _let,
    "set {counter} to {value}": _set,
    "add {amount} to {counter}": _add,
    "subtract {amount} from {counter}": _subtract,
    "move {amount} from {zone} to {zone}": _move_from,
    "move {cards} to {zone}": _move,
    "draw {amount} from {zone} to {zone}": _draw,
    "draw {amount} from {zone}": _draw,
    "draw {amount} to {zone}": lambda sentence, amount, to: _draw(sentence, amount, to=to),
    "draw {amount}": _draw,
    "draw": _draw,
    "deal {amount} from {zone} to {zone}": _deal,
    "deal {amount} from {zone}": _deal,
    "deal {amount} to {zone}": lambda sentence, amount, to: _deal(sentence, amount, to=to),
    "deal {amount}": _deal,
    "shuffle {cards} into {zone}": _shuffle_into,
    "shuffle {zone}": _shuffle,
    "show {cards} to {players}": _show,
    "show {cards}": _show,
    "look at {cards}": lambda sentence, what: _show(sentence, what, "me"),
    "swap {one} with {other}": _swap,
    "swap {one} and {other}": _swap,
    "rotate {zone} to {player}": _rotate,
    "attach {cards} to {card}": _attach,
    "resolve {cards}": _resolve,
    "roll {faces} as {name}": _roll,
    "roll {faces}": _roll,
    "roll": _roll,
    "announce {event} about {subject}": _announce,
    "announce {event}": _announce,
    "eliminate {players}": _with_players("t.out.update({})"),
    "bring back {players}": _with_players("t.out.difference_update({})"),
    "skip {players}": _with_players("t.skipped += {}"),
    "reverse the order": _plainly("t.direction *= -1"),
    "end the turn": _leaving("end the turn", "raise TurnOver"),
    "end the round": _leaving("end the round", "raise RoundOver"),
    "end the game": _leaving("end the game", "raise PlayOver"),
    "stop repeating": _stop_repeating,
    "nothing": _plainly("pass"),
    "everyone loses by {how}": _lose,
    "everyone loses": _lose,
    "{players} draws {amount} from {zone} to {zone}": _draws,
    "{players} draws {amount} from {zone}": _draws,
    "{players} draws {amount}": _draws,
    "{player} goes next": _goes_next,
    "{players} wins by {how}": _wins,
    "{players} win by {how}": _wins,
    "{players} wins": _wins,
    "{players} win": _wins,
}
FORMS = (*_SENTENCES, "say {words}")
