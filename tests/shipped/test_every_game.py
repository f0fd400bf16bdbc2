"""Seeded properties that hold for any game."""

import re
from collections import Counter
from random import Random

import pytest
from refereeing import GAMES, judge, rules_of

from cardwright.api.refereeing import referee
from cardwright.core.files import SHIPPED_GAMES, STARTER
from cardwright.referee.writing import write_log
from cardwright.rules import Pile

FOLDERS = [*(SHIPPED_GAMES / game for game in GAMES), STARTER]


def start(game, random):
    ruleset = rules_of(game)
    declared = ruleset.game
    players = ruleset.roles or ("Ann", "Bo", "Cy, Jr", "Zoë")[: random.randint(2, 4)]
    variants = [name for name in declared.variants if random.random() < 0.4]
    settings = {
        name: random.choice(setting.spec["choices"])
        for name, setting in declared.settings.items()
        if "choices" in setting.spec and setting.variant in (None, *variants)
    }
    if ruleset.roles and random.random() < 0.5:
        settings |= {"hp": 90, "rounds": 24}
    return ruleset.start(ruleset.terms(players, settings, variants))


def in_pile(pile: Pile):
    return Counter({card: pile.count(card) for card in pile.cards})


def census(game, table, turned):
    """Every card that is anywhere, and those that should be."""
    if game == "pig":
        return Counter(table.die), Counter(table.cards("face"))
    if game == "chickens-and-wolves":
        return in_pile(table.deck) + turned, Counter(table.cards())
    if game == "crazy-eights":
        held = [card for hand in table.hands for card in hand.known]
        return in_pile(table.stock) + Counter(held + table.pile), Counter(table.cards())
    places = [*table.round_cards, *table.items, table.resolved, table.discards, table.map.values()]
    found = in_pile(table.actions) + in_pile(table.locations) + sum(map(Counter, places), Counter())
    assert (
        max((in_pile(table.recruits) + sum(map(Counter, table.sidekicks), Counter())).values(), default=1)
        == 1
    )
    return found, Counter(table.cards("action") + table.cards("location"))


@pytest.mark.parametrize("game", GAMES)
def test_random_play_ends_and_loses_or_doubles_no_card(game):
    for seed in range(15):
        random = Random(seed)
        match, turned = start(game, random), Counter()
        for _ in range(20_000):
            if not (request := match.request):
                break
            if not match.played.answers and match.table.turns:
                found, wanted = census(game, match.table, turned)
                assert found == wanted
            match.answer(answer := request.pick(random))
            if request.pile is not None:
                turned = Counter() if match.table.shuffled else turned + Counter([answer])
        assert match.table.ending


@pytest.mark.parametrize("game", GAMES)
def test_random_play_writes_a_log_with_the_same_result(game):
    for seed in range(40):
        match = start(game, random := Random(seed))
        match.play_out(random)
        verdict, table = judge(game, write_log(rules_of(game), match)), match.table
        assert verdict.faults == ()
        assert verdict.standing.finished
        assert list(verdict.standing.scores.values()) == table.scores
        assert verdict.standing.winners == tuple(table.players[seat] for seat in table.ending.winners)


ILLEGAL = {
    "pig": ["roll 7", "roll 0", "wibble"],
    "chickens-and-wolves": ["guess Wolf", "43 chickens", "draw Tracktor"],
    "chicken-fight": ["attack 7 vs 1", "choose Street", "recruit Wrench", "draw Wrnch"],
    "crazy-eights": ["call 5", "play hearts", "play 11H"],
}


@pytest.mark.parametrize("game", GAMES)
def test_illegal_steps_put_into_a_log_are_each_found_at_their_line_and_nothing_else_is(game):
    for seed in range(12):
        match = start(game, random := Random(seed))
        match.play_out(random)
        lines = write_log(rules_of(game), match).splitlines()
        steps = [
            n for n, line in enumerate(lines) if line.partition(":")[0].strip('"') in match.table.players
        ]
        planted = [steps[random.randrange(2)], steps[-1]] if len(steps) > 12 else [random.choice(steps)]
        for index in planted:
            lines[index] = lines[index].replace(": ", f": {random.choice(ILLEGAL[game])}, ", 1)
        found = judge(game, *lines).faults
        assert [fault.line - 1 for fault in found] == planted, found
        assert [fault.provisional for fault in found] == [False, True][: len(planted)]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_rulebooks_examples_are_legal_and_up_to_date(folder):
    for verdict in referee([folder / "rulebook.md"]):
        assert (verdict.verdict, verdict.problems) == ("legal", ())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_heading_that_can_be_cited_is_in_the_rulebook(folder):
    ruleset, source = rules_of(folder), next(folder.glob("rules.*")).read_text(encoding="utf-8")
    rules = ruleset.rules
    cited = {"Setting up", "Winning", "Settings", "Keeping a log", rules.score_rule}
    cited |= {verb.rule for verb in rules.verbs if verb.rule} | {
        "A round" if rules.in_rounds else "Taking a turn"
    }
    cited |= {*re.findall(r'(?:rule=|Objection\(\s*f?".*",\s*)"([^"]+)"', source)}
    cited |= {"Variants"} if ruleset.game.variants else set()
    assert {heading: ruleset.cite(heading) for heading in cited} == {heading: heading for heading in cited}


@pytest.mark.parametrize("game", ["chickens-and-wolves", "chicken-fight"])
def test_the_rules_name_no_card(game):
    source = (SHIPPED_GAMES / game / "rules.py").read_text(encoding="utf-8")
    types = {card.type for card in rules_of(game).game.cards}
    names = {name for card in rules_of(game).game.cards for name in (card.id, card.name)} - types
    assert not names & set(re.findall(r'"([^"\n]*)"', source))
