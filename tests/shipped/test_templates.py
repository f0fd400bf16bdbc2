"""What every genre template has: a game that a designer can copy, print and referee."""

import re

import pytest
from refereeing import rules_of

from cardwright import api
from cardwright.core.files import SHIPPED_GAMES

TEMPLATES = sorted(log.parent.name for log in SHIPPED_GAMES.glob("*/sample.log"))
pytestmark = pytest.mark.parametrize("name", TEMPLATES)


def test_the_sample_is_a_whole_legal_game_and_the_rulebooks_example_is_legal(name):
    sample, *examples = api.referee(
        [SHIPPED_GAMES / name / "sample.log", SHIPPED_GAMES / name / "rulebook.md"]
    )
    assert sample.standing.finished
    assert examples
    assert {(verdict.verdict, verdict.problems) for verdict in (sample, *examples)} == {("legal", ())}


def test_the_rulebook_has_every_heading_that_a_fault_can_cite(name):
    ruleset = rules_of(name)
    cited = {"Setting up", "Scoring", "Winning", "Keeping a log"}
    cited |= {verb.rule for verb in ruleset.rules.verbs if verb.rule}
    rules = (SHIPPED_GAMES / name / "rules.yaml").read_text(encoding="utf-8")
    cited |= set(re.findall(r"^  ([A-Z][\w ]*):$", rules, re.MULTILINE))
    assert {heading for heading in cited if not ruleset.cite(heading)} == set()
