"""`Deals` says that a deal is left exactly when one is, as a list of all deals shows."""

from itertools import permutations
from random import Random

from refereeing import rules_of

from cardwright.engine.deals import Clue, Deals


def mixed(worlds, old, known, new):
    found = set()
    for world in map(dict, worlds):
        cards = [*map(world.pop, old), *known]
        found |= {frozenset([*world.items(), *zip(new, order, strict=True)]) for order in permutations(cards)}
    return found


def test_random_mixes_and_clues_agree_with_a_list_of_all_deals():
    cards, refused = rules_of("market-town").game.cards[:4], 0
    for seed in range(150):
        random, deals, worlds = Random(seed), Deals(), {frozenset()}
        for _ in range(30):
            slots = list(deals.open)
            if len(slots) < 3 or random.random() < 0.4:
                old = random.sample(slots, min(len(slots), random.randint(1, 3)))
                known = random.choices(cards, k=min(6 - len(slots), random.randint(not old, 4 - len(old))))
                worlds = mixed(worlds, old, known, deals.mix(old, known))
                continue
            slot, allowed = random.choice(slots), frozenset(random.sample(cards, random.choice([1, 1, 2, 3])))
            fitting, trial = {world for world in worlds if dict(world)[slot] in allowed}, deals.copy()
            shows = len(allowed) == 1
            assert (trial.show if shows else trial.narrow)(slot, Clue(0, allowed)) == bool(fitting), seed
            refused += not fitting
            if fitting:
                deals = trial
                worlds = {frozenset(pair for pair in world if pair[0] in deals.open) for world in fitting}
                assert frozenset((slot, deals.witness[slot]) for slot in deals.open) in worlds
        assert not deals.unsure
    assert refused > 100
