import json
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from refereeing import GAMES, faults, judge, refused, scores

from cardwright.api.refereeing import referee
from cardwright.core.problems import CardwrightError
from cardwright.referee.log_files import Log

wolves = partial(judge, "chickens-and-wolves", "players: Ann, Bo")
fight = partial(judge, "chicken-fight")
ROUND = "Peter: Lose an Item", "Chicken: Lose an Item, attack 4 vs 2", "Peter: attack 3 vs 3"


@pytest.mark.parametrize(
    "line",
    [
        *(
            "Ann: 4, stop",
            "Ann: four chickens; stops.",
            "Ann: draws 4 chickens, then stop!",
            "ANN : draw 4,STOP",
        ),
        *("Ann: Chef x2, 2 Pirates, stop", "Ann: 2x Chef, Pirate ×2, stop,", "Ann: 4chickens stop"),
        *("Ann: a chicken, the Chef, an Astronaut, one Cowboy and stop", "Ann: 4 chickens. Stop."),
        *(
            "Ann: drew 4 chickens (lucky, eh?) then stopped # phew",
            "Ánn：４ chickens，stop。",
            "Ann draws 4, stop",
        ),
        *('Ann: "Chef", 3 more chickens, stop…', "Ann: 2 Chefs and 2 Cowboys, stop"),
        *(
            "Ann: Chef (x3), Pirate (+2), stop",
            "Ann: Chef [twice], 2 (lucky!) (stop)",
            "Ann: 3 (then 1 more), stop",
        ),
        *("Ann: 4 chickens (3 Chefs, Pirate), stop (4)", "Ann: 3 chickens, Chef (chicken)\nAnn: (stop)"),
        *("Ann: 4, stop at 4", "Ann: 4 chickens -> bank 4 points", "Ann: 2 Chefs + 2 Pirates+stop"),
        *("Ann: Chef Pirate Cowboy Chef stop", "Ann: 4 chickens - stop", "Ann: (4) Chefs, stop"),
    ],
)
def test_everyday_forms_of_a_turn(line):
    assert scores(wolves(line, "Bo: 2, then wolf", "Ann: bust")) == (4, 0)


@pytest.mark.parametrize(
    "step",
    [
        "attack 4-2",
        "4 v 2",
        "attack 4vs2",
        "attacks 4 vs. 2",
        "attack 4 – 2",
        "four versus two",
        "attack 4:2",
        *("attack 4 2", "attacks Peter 4 vs 2", "attack (4 vs 2)", "4-2 against Peter (ATK +2)"),
    ],
)
def test_everyday_forms_of_an_attack(step):
    assert scores(
        fight("Round 1:", "Peter: loses an item", f"Chicken: Loose an Item, {step}", "Peter: 3-3")
    ) == (10, 12)


@pytest.mark.parametrize(
    "steps",
    [
        "place Crane north",
        "Crane N",
        "choose Crane; up",
        "chose the crane (+1) and placed it north",
        "Crane to the north",
        *("place Crane north of The Street", "Crane (north)", "choose Crane, north of the street"),
    ],
)
def test_everyday_forms_of_placing(steps):
    verdict = fight(*ROUND, f"Peter: {steps}")
    assert (scores(verdict), verdict.standing.board.here) == ((11, 12), (0, -1))


@pytest.mark.parametrize(
    "name",
    [
        "???",
        "????????",
        "Mystery.",
        "Wrench (+2)",
        "surfin’ bird",
        "I cant believe its not butter!",
        "bulletproof-vest",
    ],
)
def test_names_of_cards(name):
    assert not fight(f"Peter: {name}").faults


@pytest.mark.parametrize(
    "claim",
    [
        "scores: Peter 10 and Chicken 12",
        "HP: Chicken: 12; Peter=10.",
        "score: Peter 10 Chicken 12",
        "hp: the chicken 12 HP",
    ],
)
def test_everyday_forms_of_a_claim(claim):
    assert not fight(*ROUND, "note: pizza", claim).faults
    assert faults(fight(*ROUND, claim.replace("12", "-12"))) == [(4, "wrong-score")]


@pytest.mark.parametrize(
    ("listed", "names"),
    [
        ("Ann and Bo", ["Ann", "Bo"]),
        ("Ann, Bo, and Sandy.", ["Ann", "Bo", "Sandy"]),
        ("A & Thea", ["A", "Thea"]),
        ('"Lee, Jr"; "Tom and Jo"', ["Lee, Jr", "Tom and Jo"]),
        ("太郎、ガイ、カイ", ["太郎", "ガイ", "カイ"]),
        ("Борис, राम, रमा, 🐔", ["Борис", "राम", "रमा", "🐔"]),
        ("Player 1, Player 2", ["Player 1", "Player 2"]),
    ],
)
def test_players_names(listed, names):
    first = f'"{names[0].upper()}"'
    verdict = judge("chickens-and-wolves", f"players: {listed}", f"{first}: 3, stop", f"score: {first} 3")
    assert (verdict.faults, list(verdict.standing.scores)) == ((), names)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("Ann: Tracktor", "Tractor"),
        ("Ann: drwa Chef", "draw Chef"),
        ("Ann: 3 chikens", "3 chickens"),
        ("Ann: Chef?", "Chef"),
        ("Anne: Chef", "Ann"),
    ],
)
def test_a_near_miss_is_a_fault_that_suggests_the_word(line, hint):
    assert refused(wolves(line, "Ann: stop", "Bo: wolf"), f'Did you mean "{hint}"?')


@pytest.mark.parametrize(
    ("line", "code"),
    [
        *(("targt: 9", "unknown-key"), ("colour: red", "unknown-key"), ("players: Cy, Di", "repeated-key")),
        *(("target: -5", "bad-value"), ("target: 2.5", "bad-value"), ("target:", "bad-value")),
        *(("variants: wolf-blits", "bad-value"), ("stops: never", "bad-value")),
        *(("wrong-guess: lose", "needs-variant"), ("what a night", "bad-line")),
    ],
)
def test_faults_in_the_header(line, code):
    assert faults(wolves(line, "Ann: 3, stop", "score: Ann 3")) == [(2, code)]


@pytest.mark.parametrize("players", ["Ann", "Ann, ann", "Ann, Score", "Ann, target", "Table, Ann", ""])
def test_bad_players(players):
    assert faults(judge("pig", f"players: {players}")) == [(1, "bad-players")]


def test_a_log_without_players_is_one_fault():
    assert faults(judge("pig", "Ann: 4, stop", "Bo: 1", "score: Ann 4")) == [(1, "bad-players")]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        *(("target: 9", "late-header"), ("score: Cy 3", "unknown-player"), ("score: lots", "bad-claim")),
        *(("winner: Ann", "wrong-winner"), ("Bo: draw", "incomplete"), ("Bo: -2 chickens", "bad-count")),
        ("Bo: " + "(wolf)" * 900, "unknown-word"),
        *(("Bo: 999999999999 chickens", "bad-count"), ("Bo: " + "9" * 5000, "unknown-word")),
    ],
)
def test_faults_during_play(line, code):
    assert faults(wolves("Ann: 3, stop", line)) == [(3, code)]


@pytest.mark.parametrize("turn", ["3 chickens (wolf)", "2 chickens + wolf", "2 chickens wolf", "wolf (bust)"])
def test_everyday_forms_of_a_bust(turn):
    assert scores(wolves("stops: implied", f"Ann: {turn}", "Bo: 2")) == (0, 2)


@pytest.mark.parametrize(
    "step", ["Pirate (2)", "3 chickens (Chef)", "3 (wolff)", "3 (oh no, wolf)", "3 (x2)", "1 (Chef) chicken"]
)
def test_a_bracket_with_several_meanings_is_a_fault(step):
    assert faults(wolves(f"Ann: {step}")) == [(2, "ambiguous")]


@pytest.mark.parametrize("aside", ["(6 vs 2)", "(Wrench)", "(4)"])
def test_a_bracket_that_can_add_nothing_is_an_aside(aside):
    assert not fight("Peter: Wrench (2)", f"Chicken: Violin, attack 4 vs 2 {aside}").faults
    assert scores(wolves("Ann: 4, stop", "Bo: wolf", "Ann: 3, stop (7)")) == (7, 0)


def test_what_a_step_mentions_is_checked():
    assert refused(wolves("Ann: 4, stop at 5", "Bo: wolf"), "it is 4, not 5")
    assert refused(fight(*ROUND, "Peter: Crane north of Lab"), "it is The Street, not Science Research Lab")
    start = "players: Ann as Peter, Bo as Chicken", "Ann: Wrench", "Bo: Violin"
    assert not fight(*start, "Bo attacks Ann 4 vs 2").faults
    assert refused(fight(*start, "Bo attacks Bo 4 vs 2"), "it is Peter, not Chicken")


def test_a_suggestion_is_legal_and_drops_no_word():
    assert refused(fight(*ROUND, "Peter: place Crane nrth"), 'Did you mean "place Crane north"?')
    for verdict in (wolves("Ann: 2 chickens today"), wolves("Ann: stpo"), fight("Peter: Crame")):
        assert "Did you mean" not in verdict.faults[0].message


def test_a_renamed_role_keeps_its_id(copy_game):
    game = copy_game("chicken-fight", ("cards.yaml", "name: Peter\n", "name: Homer J\n"))
    assert scores(judge(game, *ROUND, "score: Peter 10")) == (10, 12)
    assert not judge(game, "players: Ann as Peter, Bo", "Ann: Wrench").faults


def test_a_wrong_name_is_one_fault():
    assert faults(wolves("Cy: wolf", "Bo: wolf", "Cy: wolf", "score: Cy 0")) == [(2, "unknown-player")]
    assert refused(
        fight("players: Peter as Chicken, Bo as Peter", "Bo: Wrench", "Peter: Violin"), "also a role"
    )


@pytest.mark.parametrize(
    ("lines", "at"),
    [
        (["Ann: 2", "Bo: 3, wolf", "Ann: 2, wolf, stop", "Bo: 4, stop"], [3, 4]),
        (["Ann: 2, stop", "Bo: stop", "Ann: -2, stop", "Bo: 2, stop"], [3, 4]),
        (["Ann: 4", "Bo: 3", "Ann: 2", "Bo: 5", "Ann: 1"], [3, 4, 5, 6]),
        (["Ann: 99 chickens", "Bo: stop", "Ann: -2, stop", "Bo: 2.5 chickens"], [2, 3, 4, 5]),
        (["target: 2", "Ann: 2, stop", "Bo: 1", "Bo: 1", "Ann: 99", "Bo: wibble"], [4, 6, 7]),
    ],
)
def test_neighbouring_mistakes_are_each_found(lines, at):
    assert [line for line, _ in faults(wolves(*lines))] == at


def test_faults_after_a_very_long_turn_are_found():
    verdict = judge("pig", "players: Ann, Bo", *["Ann: 2"] * 4000, "Bo: 3, stop", "Ann: 9")
    assert faults(verdict) == [(4002, "missing-stop"), (4003, "not-allowed")]


def test_the_referee_never_invents_a_stop():
    assert scores(wolves("Ann: 4")) == (0, 0)
    verdict = wolves("Ann: 4", "Bo: 2, stop", "score: Ann 4, Bo 2")
    assert refused(verdict, "stops: implied")
    assert (faults(verdict), verdict.standing.scores) == ([(3, "missing-stop")], {"Ann": 0, "Bo": 0})
    assert refused(wolves("Ann: 4", "score: Ann 4", "Bo: wolf"), "only by `stop`")


def test_a_claim_does_not_decline_the_choice_after_it():
    assert scores(wolves("Ann: 4", "score: Ann 0", "round 9", "Ann: stop")) == (4, 0)


def test_implied_stops():
    implied = partial(wolves, "stops: implied", "target: 9")
    assert scores(implied("Ann: 2", "score: Ann 0", "Ann: 2", "score: Ann 4", "Bo: 3, stop", "Ann: 1")) == (
        5,
        3,
    )
    assert not implied("Ann: 9", "winner: Ann").faults


def test_a_wrong_score_is_reported_once_and_makes_nothing_provisional():
    turns = (
        "Ann: 4, stop",
        "score: Ann 5",
        "Bo: 1, stop",
        "score: Ann 5, Bo 1",
        "Ann: 1, stop",
        "score: Ann 7",
    )
    verdict = wolves(*turns)
    assert [(fault.line, fault.provisional) for fault in verdict.faults] == [(3, False), (7, False)]
    assert verdict.faults[0].message == "Ann has 4, not 5: it went from 0 to 4 on line 2."


def test_round_claims():
    assert faults(fight("round 2", *ROUND, "Peter: Lab N", "round 3")) == [(1, "wrong-round")]
    assert faults(fight(*ROUND, "round 2", "Peter: Wrench", "Chicken: Vest")) == [(4, "wrong-round")]


def test_each_separate_mistake_is_found_once():
    verdict = wolves(
        *(
            "variants: wolf-blits",
            "Ann: 3, stpo",
            "score: Ann 4",
            "Bo: 2, wolf, 5, stop",
            "Ann: 7 Chefs, stop",
        ),
        *(
            "score: Ann 10, Bo 0",
            "Bo: 1",
            "Ann: 2, stop",
            "score: Ann 12, Bo 1",
            "Bo: 1, stop",
            "score: Bo 3",
        ),
    )
    assert [fault.line for fault in verdict.faults] == [2, 3, 4, 5, 6, 9, 12]
    assert [fault.provisional for fault in verdict.faults] == [False] + [True] * 6


def test_a_log_of_nonsense_is_cut_short():
    verdict = judge("pig", "players: Ann, Bo", *["Ann: 1", "Bo: wibble"] * 200)
    assert 10 < len(verdict.faults) <= 100
    assert [problem.code for problem in verdict.problems] == ["too-many-faults"]


def test_an_unfinished_log_says_who_must_do_what():
    assert wolves("Ann: 2").standing.next == "Ann may stop, or else must draw a card."
    assert fight(*ROUND, "Peter: Crane").standing.next == "Peter must place west, north, east or south."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    text = end.join(["game: Chickens & Wolves", "players: Zoë, Bo", "Zoe: 2, stop", "score: Zoë 3"])
    (verdict,) = referee([Log(text.encode(encoding))])
    assert (faults(verdict), verdict.standing.scores, verdict.problems) == (
        [(4, "wrong-score")],
        {"Zoë": 2, "Bo": 0},
        (),
    )


WORDS = [
    *(
        "Ann",
        "Bo",
        "Peter",
        "Chicken",
        "table",
        "score",
        "winner",
        "round",
        "players",
        "variants",
        "points",
        "hand",
    ),
    *(
        "draw",
        "stop",
        "guess",
        "roll",
        "play",
        "call",
        "pass",
        "attack",
        "place",
        "move",
        "take",
        "shuffle",
        "as",
    ),
    *(
        "Chef",
        "wolf",
        "chickens",
        "8H",
        "Crane",
        "north",
        "Team Up",
        "Brian",
        "wing-it",
        "and",
        "x",
        "vs",
        "the",
    ),
    *(
        "0",
        "1",
        "4",
        "-3",
        "99999999999",
        ": ",
        ": ",
        ", ",
        " ",
        " ",
        "\n",
        "\nAnn: ",
        "\nPeter: ",
        "\ntable: ",
        *'"()#;.',
    ),
]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(GAMES), st.booleans(), st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=25)
)
def test_no_text_makes_the_reader_crash(game, players, words):
    try:
        verdict = judge(game, "players: Ann, Bo" * players, " ".join(words))
    except CardwrightError as error:
        assert error.problems[0].code == "not-text"
    else:
        json.dumps(verdict.to_json())
