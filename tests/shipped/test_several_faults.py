"""One run shows every separate mistake, and no cascade."""

import re
from random import Random

import pytest
from refereeing import judge, rules_of

from cardwright.referee.writing import write_log

# Each makes one line wrong: what it must match, and what it becomes.
SLIPS = {
    "chickens-and-wolves": [
        (r", stop$", ""),
        (r"Wolf$", "Wolf, stop"),
        (r"Wolf$", "Wolf, draw Chef"),
        (r": .*stop$", ": stop"),
        (r": ", ": 43 chickens, "),
        (r": ", ": guess Chef, "),
        (r": draw [^W,]+,", ": 7 Chefs,"),
        (r"draw (\w)(\w{4})", r"draw \1\1\2"),
        (r"^(.*stop)$", r"\1\n\1"),
    ],
    "chicken-fight": [
        (r"attack \d", "attack 7"),
        (r"^(.*attack.*)$", r"\1, attack 3 vs 3"),
        (r"^Peter: draw", "Chicken: draw"),
        (r"^Chicken: choose", "Peter: choose"),
        (r"choose [^,]+", "choose The Street"),
        (r"draw (\w)(\w{4})", r"draw \1\1\2"),
        (r"^(Peter: draw [^,]+)$", r"\1\n\1"),
        (r"^Peter: attack", "Peter: switch, attack"),
    ],
}


def simulated(game, random):
    ruleset = rules_of(game)
    match = ruleset.start(ruleset.terms(ruleset.roles or ("Ann", "Bo")))
    match.play_out(random)
    return write_log(ruleset, match).splitlines()


def found_in(game, lines):
    """The entries of `lines` that have faults. An entry may hold several lines."""
    owners = [index for index, entry in enumerate(lines) for _ in entry.split("\n")]
    return [owners[fault.line - 1] for fault in judge(game, *lines).faults]


def trial(game, seed):
    """Where each of two or three slips shows when it is alone, and what is found when they are together."""
    random = Random(seed)
    clean = simulated(game, random)
    lines, wanted, last = clean[:], {}, None
    reach = 3 if game == "chickens-and-wolves" else 9
    for _ in range(200):
        near = last is not None and seed % 2
        index = last + random.randint(1, reach) if near else random.randrange(4, len(clean))
        pattern, wrong = random.choice(SLIPS[game])
        if index >= len(clean) - 2 or index in wanted or not re.search(pattern, clean[index]):
            continue
        slip = re.sub(pattern, wrong, clean[index], count=1)
        alone = found_in(game, [*clean[:index], slip, *clean[index + 1 :]])
        if alone and alone[0] not in wanted.values():
            lines[index], wanted[index], last = slip, alone[0], index
            if len(wanted) == 2 + seed // 2 % 2:
                break
    return set(wanted.values()), found_in(game, lines), lines


def shares(game, seeds):
    """The share of the planted faults that are found, and of the reported ones that are spurious."""
    planted = hits = reported = 0
    for seed in seeds:
        wanted, found, _ = trial(game, seed)
        planted, hits, reported = planted + len(wanted), hits + len(wanted & {*found}), reported + len(found)
    return hits / planted, 1 - hits / reported


@pytest.mark.parametrize("game", SLIPS)
def test_planted_faults_are_found_and_little_else_is(game):
    found, spurious = shares(game, range(20))
    assert found >= 0.93
    assert spurious <= 0.05
