"""What cards do: each effect's `does`, the events that set it off, and what it adds while in play."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from cardwright.core.located import Map
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place
from cardwright.core.values import identifier, slug
from cardwright.engine.data.code import Code, Context, Kind, Slip
from cardwright.engine.data.declared import Declared
from cardwright.engine.data.names import STATE, is_about_a_card
from cardwright.engine.data.rules import Deed, Listener, Sections
from cardwright.engine.data.steps import StepCompiler
from cardwright.game.model import Card, Declaration

_KINDS = {"integer": Kind.NUMBER, "number": Kind.NUMBER, "flag": Kind.FLAG}
_ALWAYS = ("turn-starts", "turn-ends", "round-starts", "round-ends")


def event_of(words: str) -> tuple[str, str]:
    """`my turn starts` as its scope and its event."""
    found = re.fullmatch(r"(?:(this|my|a card|any|the|a) )?(.*)", " ".join(words.casefold().split()))
    assert found
    return found[1] if found[1] in ("this", "my") else "", slug(found[2])


def events_heard(declared: Declared) -> Iterator[tuple[str, Place]]:
    triggers = declared.spec.get("when", Map())
    yield from ((event_of(words)[1], triggers.key_place(words)) for words in triggers)
    for effect in declared.effects.values():
        if "when" in effect.spec:
            yield event_of(effect.spec["when"])[1], effect.spec.place("when")


class Effects:
    """Compiles them first, and links each card to its own once the program has run."""

    def __init__(self, steps: StepCompiler, sections: Sections) -> None:
        self.steps, self.sections, self.declared = steps, sections, steps.translator.declared
        self._does: dict[str, str] = {}
        self._adds: list[tuple[Declaration, str, list[Listener]]] = []
        self._triggers: list[tuple[str, str]] = []
        self._lasting: dict[str, list[Listener]] = {}
        for effect in self.declared.effects.values():
            for name in map(identifier, effect.spec.get("adds", ())):
                if name not in self._lasting:
                    steps.translator.lasting[name] = steps.program.constant(
                        self._lasting.setdefault(name, [])
                    )

    def compile(self) -> None:
        steps, program, triggers = self.steps, self.steps.program, self.declared.spec.get("when", Map())
        for words, body in triggers.items():
            program.place = triggers.key_place(words)
            self._triggers.append((event_of(words)[1], name := program.name("trigger")))
            with program.function(name):
                steps.spend()
                at = triggers.place(words)
                if isinstance(body, Map) and [*body] == ["then"]:
                    body, at = body["then"], body.place("then")
                steps.block(body, at, self._context(None))
        for effect in self.declared.effects.values():
            with steps.reporting(effect.spec.at):
                self._zones(effect)
                if "does" in effect.spec:
                    self._compile_does(effect)
                for value in effect.spec.get("adds", ()):
                    self._compile_adds(effect, value)

    def _context(self, effect: Declaration | None) -> Context:
        is_own = effect is not None and "when" not in effect.spec and "adds" not in effect.spec
        card, constant = Code("card", Kind.COPY, STATE, is_own), self.steps.program.constant
        names = {"card": card, "player": Code("player", Kind.PLAYER, STATE, True)}
        if effect:
            names["this"] = Code("this", Kind.COPY, STATE, True)
            names["value"] = Code("value", _KINDS.get(effect.type, Kind.ANY), STATE)
            for detail in effect.spec.get("details", ()):
                names[identifier(detail)] = Code(f"details.get({constant(detail)})", Kind.ANY, STATE)
        return Context(names, card=card, rule=effect.spec.get("rule", "") if effect else "")

    def _compile_does(self, effect: Declaration) -> None:
        steps, program, spec = self.steps, self.steps.program, effect.spec
        context, program.place = self._context(effect), spec.place("does")
        self._does[effect.name] = program.name("effect")
        with program.function(self._does[effect.name]):
            steps.spend()
            if "if" in spec:
                program.line(f"if not ({steps.condition(spec, 'if', context)}): return")
            steps.block(spec["does"], spec.place("does"), context)

    def _compile_adds(self, effect: Declaration, value: str) -> None:
        steps, program, spec, key = self.steps, self.steps.program, effect.spec, identifier(value)
        program.place = spec["adds"].key_place(value)
        if key not in self.declared.values:
            raise Slip(
                f"rules.yaml has no {quote(value)} under `values`. {suggest(value, self.declared.values)}"
            )
        context, name = self._context(effect), program.name("lasting")
        if is_about_a_card(steps.translator, key):
            applies = "card is this or card is this.host"
        else:
            applies, context = "this.owner in (player, None)", replace(context, card=context.names["this"])
        with program.function(name):
            steps.spend()
            tests = [steps.condition(spec, "to", context) if "to" in spec else applies]
            tests += [steps.condition(spec, "if", context)] if "if" in spec and "does" not in spec else []
            amount = steps.translator.number(spec["adds"][value], context).text
            program.line(f"return {amount} if ({') and ('.join(tests)}) else 0")
        self._adds.append((effect, name, self._lasting[key]))

    def _zones(self, effect: Declaration) -> tuple[str, ...]:
        """Where a card must lie for its trigger or lasting effect to work."""
        zones, spec = self.declared.zones, effect.spec
        if "in" in spec:
            self.steps.program.place = spec.place("in")
            named = [identifier(name) for name in re.split(r",| and | or ", spec["in"])]
            if missing := [name for name in named if name not in zones]:
                raise Slip(f"there is no zone {quote(missing[0])}. {suggest(missing[0], zones)}")
            return tuple(zones[name].name for name in named)
        in_play = tuple(zone.name for zone in zones.values() if zone.spec.get("in-play"))
        if not in_play and ("adds" in spec or ("when" in spec and event_of(spec["when"])[0] != "this")):
            raise Slip(
                "this effect needs its card in play. Give a zone `in-play: yes`, or name one with `in`."
            )
        return in_play

    def check_events(self) -> None:
        known = {*_ALWAYS, *map(slug, self.steps.events)}
        known |= {
            f"{way}-{slug(zone.name)}"
            for way in ("enters", "leaves")
            for zone in self.declared.zones.values()
        }
        for event, at in events_heard(self.declared):
            if event not in known:
                words, others = event.replace("-", " "), sorted(other.replace("-", " ") for other in known)
                message = f"{quote(words)} never happens. {suggest(words, others)}"
                self.steps.problems.error(at, "rules-error", message)

    def idle(self) -> Iterator[tuple[Place, str]]:
        """The effects that no step carries out and no expression reads."""
        for key, effect in self.declared.effects.items():
            spec, at = effect.spec, self.declared.game.spec["effects"].key_place(effect.name)
            if key in self.declared.read or "adds" in spec or ("does" in spec and "when" in spec):
                continue
            if "does" not in spec:
                yield (
                    at,
                    f"the effect {quote(effect.name)} does nothing. Say what it `does`, beside its phrase.",
                )
            elif not self.steps.resolves:
                yield at, f"the effect {quote(effect.name)} does nothing, as no step says `resolve card`."

    def link(self) -> None:
        functions, sections = self.steps.program.globals, self.sections
        for event, name in self._triggers:
            sections.triggers.setdefault(event, []).append(functions[name])
        at_once = {}
        for effect in self.declared.effects.values():
            if effect.name in self._does and "when" in effect.spec:
                scope, event = event_of(effect.spec["when"])
                listener = self._listener(effect, self._does[effect.name])._replace(scope=scope)
                sections.listeners.setdefault(event, []).append(listener)
            elif effect.name in self._does:
                at_once[effect.name] = self._does[effect.name]
        for effect, name, listeners in self._adds:
            listeners.append(self._listener(effect, name))
        functions["DEEDS"] = self._deeds(at_once)

    def _listener(self, effect: Declaration, function: str) -> Listener:
        deeds = self._deeds({effect.name: function})
        return Listener(deeds, frozenset(card for card, own in deeds.items() if own), self._zones(effect))

    def _deeds(self, functions: dict[str, str]) -> dict[Card, tuple[Deed, ...]]:
        compiled = self.steps.program.globals
        return {
            card: tuple(
                (compiled[functions[e.name]], e.value, e.details) for e in card.effects if e.name in functions
            )
            for card in self.declared.game.cards
        }
