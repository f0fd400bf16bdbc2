"""The grammar of a log's steps. Each rule stands above the function that gives its meaning.

A text is read as `steps` if it can be, and else as `open-steps`, which may hold words that the game does not
declare. `parser` explains the notation, and `brackets` says what a bracket means. The terminals are:

    VERB     one of the game's verbs            NUMBER   a whole number, in digits or in words
    CARD     a card's name                      DIGITS   a number in digits, with no sign
    NAME     a CARD, a type, or a verb's word   ORDINAL  `2nd` or `second`
    NOUN     a NAME or its plural               WORDS    a few words of any kind, such as a player's name
    THING    a NOUN that can be counted         TEXT     anything
    <to>     one of `tokens.SMALL_WORDS`        _        a space
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardwright.core.words import fold
from cardwright.engine.rules import Verb
from cardwright.game.model import Card
from cardwright.referee.lexicon import Lexicon
from cardwright.referee.parser import Grammar
from cardwright.referee.phrases import Kind, Phrase, Phrases, Unknown, Which, any_of, type_of

GRAMMAR = Grammar()
rule = GRAMMAR.rule
_MOST_REPEATS = 100


def _same(_: Lexicon, value: Any) -> Any:
    return value


# Several steps

rule("steps", "step")(_same)
rule("open-steps", "open-step")(_same)


@rule("steps", "step joint steps")
@rule("open-steps", "open-step joint open-steps")
def _run_on(_: Lexicon, first: Phrases, parted: bool, rest: Phrases) -> Phrases | None:
    """`4 chickens and stop`. Between two draws a space is enough: `2 chickens wolf`."""
    draws = first[-1].verb in ("", "draw") and _are_two(first[-1], rest[0])
    return first + rest if parted or draws else None


rule("joint", "<period>* _ <and>+ _", "<period>+ _", "_ &VERB", "_ <in-order> _ &VERB")(lambda _: True)
rule("joint", "_")(lambda _: False)


def _are_two(first: Phrase, second: Phrase) -> bool:
    """Whether names side by side are surely two things: `Chef wolf`, but not `Chef chicken`."""
    types = type_of(first.value), type_of(second.value)
    if None in types or (second.times != 1 and first.times == 1):
        return False
    return types[0] != types[1] or (isinstance(first.value, Card) and isinstance(second.value, Card))


# One step

rule("step", "bare-step")(_same)


@rule("step", "VERB CARD _ <to>* roll")
def _roll_against(lexicon: Lexicon, verb: str, card: Card, roll: Any) -> Phrases | None:
    """`attack Peter 4 vs 2`."""
    return (Phrase(verb, roll, mention=card),) if lexicon.verbs[verb].dice > 1 else None


@rule("step", "bare-step _ <of> _ CARD")
def _mentioning(lexicon: Lexicon, step: Phrases, card: Card) -> Phrases | None:
    """`place Crane north of The Street`."""
    *earlier, last = step
    fits = lexicon.checks_mentions and last.value is not None
    return (*earlier, last._replace(mention=card)) if fits else None


@rule("bare-step", "VERB")
def _verb_alone(_: Lexicon, verb: str) -> Phrases:
    return (Phrase(verb),)


@rule("bare-step", "NAME")
def _name_alone(_: Lexicon, name: Any) -> Phrases:
    """A name comes before the rules below, since it may start with a verb: `Take an Item`."""
    return (Phrase("", name),)


@rule("bare-step", "VERB TEXT")
def _inflected_name(lexicon: Lexicon, verb: str, rest: str) -> Phrases | None:
    """`takes an item`, for the card Take an Item."""
    name = lexicon.names.get(f"{verb} {rest}")
    return None if name is None else (Phrase("", name),)


@rule("bare-step", "lead NUMBER THING? <points>?")
def _banking(lexicon: Lexicon, verb: str, amount: int, unit: Any) -> Phrases | None:
    """`bank 4 points`."""
    fits = verb and lexicon.verbs[verb].banks and not isinstance(unit, Card)
    return (Phrase(verb, mention=amount),) if fits else None


@rule("bare-step", "lead argument")
def _verb_and_argument(lexicon: Lexicon, word: str, argument: Phrase) -> Phrases:
    """`draw 2 Chefs`. `place Crane` is the first half of `place Crane north`."""
    verb = lexicon.verbs.get(word)
    if verb and verb.after and verb.words and isinstance(argument.value, Card):
        word = verb.after
    return (argument._replace(verb=word),)


@rule("bare-step", "lead NAME _ <to>* NAME")
def _two_in_one(lexicon: Lexicon, written: str, card: Any, word: Any) -> Phrases | None:
    """`place Crane north`, for a verb that closely follows another."""
    for name, verb in lexicon.verbs.items():
        if verb.after and written in ("", name, verb.after) and isinstance(card, Card) and word in verb.words:
            return Phrase(verb.after, card), Phrase(name, word)
    return None


@rule("bare-step", "lead digit-row")
def _numbers(lexicon: Lexicon, word: str, row: tuple[int, ...]) -> Phrases | None:
    """`roll 3 4 5` is three steps, and `attack 4 2` one if that verb takes two dice."""
    verb = lexicon.verbs.get(word, Verb(""))
    if verb.counts or not (word or all(lexicon.cards.get(str(number)) for number in row)):
        return None
    values = [row] if verb.dice > 1 else [lexicon.names.get(str(number)) or number for number in row]
    return tuple(Phrase(word, value) for value in values)


rule("bare-step", "VERB <colon>* <the>? <card>")(_verb_alone)

rule("lead", "VERB <colon>*", "VERB <colon>* <to>+ _")(_same)
rule("lead", "", "<to>+ _")(lambda _: "")


# What a verb takes


@rule("argument", "NOUN")
def _value(_: Lexicon, value: Any) -> Phrase:
    return Phrase("", value)


@rule("argument", "<a>? NUMBER <more>?")
def _number(lexicon: Lexicon, number: int) -> Phrase:
    """A number, or the card that it names: `bid seven`."""
    return Phrase("", lexicon.names.get(str(number)) or number)


rule("argument", "dice")(_value)


@rule("argument", "NUMBER <x> THING", "NUMBER <more>? THING")
def _count_first(_: Lexicon, times: int, thing: Card | Kind) -> Phrase:
    return Phrase("", thing, times)


rule("argument", "<both> _ <the>? THING")(lambda _, thing: Phrase("", thing, 2))


@rule("argument", "THING <x> NUMBER")
def _count_last(_: Lexicon, thing: Card | Kind, times: int) -> Phrase:
    return Phrase("", thing, times)


@rule("dice", "NUMBER versus+", "NUMBER dashed+")
@rule("digit-row", "DIGITS spaced+")
def _row(_: Lexicon, first: int, rest: Sequence[int]) -> tuple[int, ...]:
    """`4 vs 2`, `4-2` and `4 2`."""
    return (first, *rest)


rule("versus", "<against> NUMBER")(_same)
rule("dashed", "<dash> NUMBER")(lambda _, number: None if number < 0 else number)
rule("spaced", "_ DIGITS")(_same)
rule("roll", "dice", "digit-row", "NUMBER")(_same)


# Counts, targets and copies

rule("open-step", "step")(_same)


@rule("open-step", "VERB count")
def _repeated(_: Lexicon, verb: str, times: int) -> Phrases:
    """`draw x3`."""
    return (Phrase(verb, times=times),)


@rule("open-step", "lead object _ <from> _ <my>? <the>? WORDS target*")
def _from_zone(
    lexicon: Lexicon, verb: str, one: Phrase, zone: Unknown, targets: Sequence[Phrases]
) -> Phrases | None:
    """`trash Scout from hand`. In `take Sword from Bo`, the last word is a target."""
    if not (lexicon.has_zones and _are_cards((one,))):
        return None
    which = one.value if isinstance(one.value, Which) else Which(one.value)
    placed = one._replace(verb=verb, value=replace(which, zone=zone.text))
    aimed = one._replace(verb=verb), Phrase("", lexicon.noun(zone.text) or zone, target=True)
    return any_of(sum(targets, aimed), sum(targets, (placed,)))


@rule("open-step", "VERB _ objects _ <paying> _ several")
def _paid(lexicon: Lexicon, verb: str, goods: Phrases, money: Phrases) -> Phrases | None:
    """`buy Wall for 2 Pennies`, in a game where cards are spent."""
    spend = lexicon.verb_names.get("spend") or lexicon.verb_names.get("pay")
    if not (lexicon.has_zones and spend and spend != verb and _are_cards(money)):
        return None
    written = _with_verb(verb, goods)
    return any_of(
        _with_verb(spend, money) + written, written + _targets(money), _each(verb, money, _targets(goods))
    )


@rule("open-step", "VERB _ <aimed>? aim _ <with> _ several")
def _by_means_of(lexicon: Lexicon, verb: str, aim: Phrases, means: Phrases) -> Phrases | None:
    """`attack Bo with Hare`. The rules may ask for either first."""
    if not lexicon.has_zones:
        return None
    return any_of(_each(verb, means, _targets(aim)), _with_verb(verb, aim) + _targets(means))


@rule("open-step", "VERB _ several target+")
def _shared_target(
    lexicon: Lexicon, verb: str, objects: Phrases, targets: Sequence[Phrases]
) -> Phrases | None:
    """In `play Candle and Torch on Rats`, the target may be that of each card or of the last."""
    if not lexicon.has_zones:
        return None
    first, aim = _with_verb(verb, objects[:1]), sum(targets, ())
    turned = _each(verb, objects, sum(targets[::-1], ()))
    return any_of(first + objects[1:] + aim, _each(verb, objects, aim), turned)


@rule("step", "several _ VERB", "several _ VERB _ <aimed>? objects")
@rule("open-step", "several _ VERB _ <aimed>? aim")
def _subject_first(lexicon: Lexicon, cards: Phrases, verb: str, aim: Phrases = ()) -> Phrases | None:
    """`Hare attacks Bo`. The card may also be a step of its own, before the verb's."""
    if not (lexicon.has_zones and _are_cards(cards)):
        return None
    return any_of(_each(verb, cards, _targets(aim)), cards + (_with_verb(verb, aim) or (Phrase(verb),)))


def _each(verb: str, objects: Phrases, targets: Phrases) -> Phrases:
    """A step with the same targets for every copy."""
    if sum(one.times for one in objects) > _MOST_REPEATS or any(one.times < 1 for one in objects):
        return _with_verb(verb, objects) + targets
    steps = ((one._replace(verb=verb, times=1), *targets) * one.times for one in objects)
    return sum(steps, ())


def _are_cards(objects: Phrases) -> bool:
    return all(isinstance(one.value, Card | Which) for one in objects)


def _with_verb(verb: str, objects: Phrases) -> Phrases:
    return tuple(one._replace(verb=verb) for one in objects)


def _targets(objects: Phrases) -> Phrases:
    return tuple(one._replace(target=True) for one in objects)


@rule("open-step", "lead objects target*", "VERB _ <aimed> _ objects target*")
def _aimed(_: Lexicon, verb: str, objects: Phrases, targets: Sequence[Phrases]) -> Phrases | None:
    """`pass 2C 3D QS`, and `play Guard on Bo naming Priest`."""
    if len(objects) > 1 and not verb:
        return None
    return sum(targets, _with_verb(verb, objects))


@rule("open-step", "VERB _ WORDS target+", "VERB _ <aimed> _ WORDS target*")
def _aimed_at_words(
    lexicon: Lexicon, verb: str, words: Unknown, targets: Sequence[Phrases]
) -> Phrases | None:
    """`ask Bo for 7`, and `steal from Bo`. `draw from the deck` may say no more than `draw`."""
    step = _aimed(lexicon, verb, (Phrase("", words),), targets)
    is_source = (
        lexicon.has_zones and not targets and fold(words.text) in ("deck", "pile", "stock", "drawpile")
    )
    return any_of(step, (Phrase(verb),)) if step and is_source else step


@rule("objects", "object")
def _one_object(_: Lexicon, one: Phrase) -> Phrases:
    return (one,)


@rule("objects", "object _ objects")
def _several_objects(_: Lexicon, first: Phrase, rest: Phrases) -> Phrases | None:
    return (first, *rest) if _are_two(first, rest[0]) else None


rule("several", "object", "object _ <and> _ several")(lambda _, first, rest=(): (first, *rest))
rule("aim", "objects")(_same)
rule("aim", "WORDS")(lambda _, words: (Phrase("", words),))

rule("object", "argument", "<his> _ argument")(_same)
rule("object", "THING count")(_count_last)
rule("object", "copy")(_value)

rule("count", "<x> NUMBER", "NUMBER <x>", "NUMBER <times>")(_same)
rule("count", "<twice>")(lambda _: 2)


rule("target", "_ <aimed> _ objects")(lambda _, objects: _targets(objects))
rule("target", "_ <again>")(lambda _: ())


@rule("target", "_ <aimed> _ WORDS more-words*")
def _target_words(lexicon: Lexicon, first: Unknown, rest: Sequence[Unknown]) -> Phrases | None:
    """`on Bo`, and `on Bo and Cy`. But `to buy a Wall` is another step."""
    verb, _, thing = first.text.partition(" ")
    if lexicon.verb_names.get(verb) and lexicon.noun(thing):
        return None
    return tuple(Phrase("", words, target=True) for words in (first, *rest))


@rule("more-words", "_ <and> _ WORDS")
def _more_words(lexicon: Lexicon, words: Unknown) -> Unknown | None:
    """A word of the game's after "and" starts another step."""
    starts = words.text, words.text.partition(" ")[0]
    return None if any(lexicon.verb_names.get(text) or lexicon.noun(text) for text in starts) else words


@rule("copy", "owner _ ORDINAL? CARD")
def _owned_copy(_: Lexicon, owner: str, ordinal: int | None, card: Card) -> Which:
    return Which(card, owner, ordinal)


@rule("copy", "<the>? ORDINAL CARD")
def _numbered_copy(_: Lexicon, ordinal: int, card: Card) -> Which:
    return Which(card, None, ordinal)


rule("owner", "<my>+")(lambda _: "my")
rule("owner", "WORDS <s>")(lambda _, words: words.text)
