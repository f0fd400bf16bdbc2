"""The forms of a step that need more than the first games' verbs: counts, targets and copies."""

import re
from pathlib import Path

import pytest
from refereeing import faults, judge

from cardwright.referee.grammar import GRAMMAR
from cardwright.referee.language import vocabulary_of
from cardwright.referee.log_files import open_rules
from cardwright.referee.phrases import Unknown, Which
from cardwright.referee.tokens import SMALL_WORDS

CARDS = [
    "Penny",
    "Shilling",
    "Sentry",
    "Wolf",
    "Guard",
    "Priest",
    "Help from Rupert",
    "2C",
    "3D",
    "QS",
    7,
    12,
]
RULES = """
from cardwright.rules import Rules, Verb

class Game(Rules):
    verbs = [Verb(word) for word in "spend play attack ask give pass bid draw steal go".split()]

    def turn(self):
        way = yield self.choose("go", ["to market", "back to bed", "2C 3D", "home"])
        self.scores[self.player] += len(way)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grammar")
    (folder / "cards.yaml").write_text("".join(f'- name: "{name}"\n' for name in CARDS))
    (folder / "game.yaml").write_text("format: 1\ntitle: Words\nplayers: 2\ndecks: {cards: {}}\n")
    (folder / "rules.py").write_text(RULES)
    return folder


@pytest.fixture(scope="module")
def words(folder):
    return vocabulary_of(open_rules(folder))


def shown(words, phrase):
    name = words.name(phrase.value)
    name = f"?{name}" if isinstance(phrase.value, Unknown) else name
    count = f"x{phrase.times}" if phrase.times != 1 else ""
    return " ".join(filter(None, ["@" if phrase.target else phrase.verb, name, count]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("spend 3 Penny", "spend Penny x3"),
        ("spent Penny x3", "spend Penny x3"),
        ("spends 3 Pennies", "spend Penny x3"),
        ("spend Penny twice", "spend Penny x2"),
        ("draw x3", "draw x3"),
        ("spend 3 Pennies 2 Shillings", "spend Penny x3; spend Shilling x2"),
        ("play Sentry on Bo", "play Sentry; @ ?Bo"),
        ("play Sentry on Wolf", "play Sentry; @ Wolf"),
        ("play Sentry on Player 2 (ouch)", "play Sentry; @ ?Player 2"),
        ('play Sentry on "Tom and Jo"', "play Sentry; @ ?Tom and Jo"),
        ("play Sentry on Bo and Cy", "play Sentry; @ ?Bo; @ ?Cy"),
        ("play Sentry on Bo and pass", "play Sentry; @ ?Bo; pass"),
        ("play Sentry on Bo then spend Penny", "play Sentry; @ ?Bo; spend Penny"),
        ("attack Wolf at Bo's Sentry", "attack Wolf; @ Bo's Sentry"),
        ("attack with my 2nd Wolf at Bo’s second Sentry", "attack my 2nd Wolf; @ Bo's 2nd Sentry"),
        ("attack the third Wolf at James' Sentry", "attack 3rd Wolf; @ James's Sentry"),
        ("play Guard on Bo naming Priest", "play Guard; @ ?Bo; @ Priest"),
        ("play Help from Rupert on Bo", "play Help from Rupert; @ ?Bo"),
        ("ask Bo for 7", "ask ?Bo; @ 7"),
        ("steal from Bo", "steal ?Bo"),
        ("give 2C to Ann", "give 2C; @ ?Ann"),
        ("pass 2C 3D QS", "pass 2C; pass 3D; pass QS"),
        ("pass 2C 3D QS to Ann", "pass 2C; pass 3D; pass QS; @ ?Ann"),
        ("pass 2C, 3D and QS", "pass 2C; 3D; QS"),
        ("spend Penny 2 Shilling", "spend ?Penny 2 Shilling"),
        ("play Help from Rupret", "play ?Help from Rupret"),
    ],
)
def test_forms(words, typed, meant):
    assert "; ".join(shown(words, phrase) for phrase in words.read(typed)) == meant


def test_a_copy_knows_its_card_owner_and_place(words):
    sentry = words.cards.get("Sentry")
    typed = "Bo's Sentry", "my Sentry", "2nd Sentry", "Bo's second Sentry"
    copies = Which(sentry, "Bo"), Which(sentry, "my"), Which(sentry, None, 2), Which(sentry, "Bo", 2)
    assert tuple(words.read(text)[0].value for text in typed) == copies


@pytest.mark.parametrize(("typed", "name"), [("bid 7", "7"), ("bid seven", "7"), ("draw 12", "12")])
def test_a_number_may_name_a_card(words, typed, name):
    assert [phrase.value for phrase in words.read(typed)] == [words.cards.get(name)]


def test_a_slip_before_a_target_gets_a_suggestion(words):
    assert words.corrections("play Senrty on Bo")[0] == "play Sentry on Bo"


def test_an_option_may_have_words_that_read_as_targets(folder):
    verdict = judge(folder, "players: Ann, Bo", "Ann: go to market", "Bo: go back to bed", "Ann: go 2C 3D")
    assert (faults(verdict), verdict.standing.scores) == ([], {"Ann": 14, "Bo": 11})
    assert faults(judge(folder, "players: Ann, Bo", "Ann: go home to bed"))[0][0] == 2


def test_the_grammar_uses_only_symbols_that_it_explains():
    explained = Path(GRAMMAR.rules["step"][0].meaning.__code__.co_filename).read_text().split('"""')[1]
    used = {part.strip("&?*+") for rules in GRAMMAR.rules.values() for rule in rules for part in rule.pattern}
    terminals = {*re.findall(r"\b[A-Z]{4,}\b", explained), "_", *(f"<{name}>" for name in SMALL_WORDS)}
    assert used - set(GRAMMAR.rules) == terminals
