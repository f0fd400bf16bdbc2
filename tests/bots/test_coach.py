import pytest

PIG = "game: pig\nplayers: Ann, Bo\ntarget: 50\n"


def test_the_costliest_decision_comes_first(write, answer, run, here):
    log = write(
        "a.log", PIG + "Ann: roll 2, stop\nBo: roll 6, 6, 6\nBo: 6, 6, 6, 6, 6, 6\nBo: roll 1\nAnn: 5\n"
    )
    coach = answer("referee", log, "--coach")["coach"]
    worst = coach["slips"][0]
    assert (worst["line"], worst["player"], worst["count"], worst["better"]) == (7, "Bo", 54, "stop")
    assert worst["best_chance"] == 1
    assert [(slip["line"], slip["did"]) for slip in coach["slips"] if slip["player"] == "Ann"] == [
        (4, "stop")
    ]
    assert coach["decisions"] == 10  # Ann has not yet said whether she stops at 5.
    assert (
        "    Coach: Bo chose to go on at a count of 54"
        in run("referee", log, "--coach", "--report", "a.html").stdout
    )
    assert "<b>Coach:</b> Bo chose" in (here / "a.html").read_text("utf-8")
    assert "coach" not in answer("referee", log)


def test_perfect_play_has_no_slips(run, here, answer):
    run("simulate", "pig", "--bots", "perfect", "--games", 1, "--logs", "logs")
    coach = answer("referee", *here.glob("logs/*.log"), "--coach")["coach"]
    assert coach["decisions"] > 20
    assert not coach["slips"]


def test_nameless_cards_are_coached_like_named_ones(write, run):
    head = "game: chickens-and-wolves\nplayers: Ann, Bo\ntarget: 12\n"
    named = write("a.log", head + "Ann: 6 Tractor, 5 Chef, wolf\nBo: Pirate, stop\n")
    nameless = write("b.log", head + "Ann: 11 chickens, wolf\nBo: 1, stop\n")
    first, second = (
        line.partition('"coach"')[2]
        for line in run("referee", named, nameless, "--coach", "--json").stdout.splitlines()
    )
    assert first == second
    assert '"player": "Bo"' in first


@pytest.mark.parametrize(
    ("log", "status", "note"),
    [
        ("game: chicken-fight\nPeter: draw Wrench\n", 0, "not a race"),
        ("game: pig\nplayers: A, B, C\nA: 2, stop\n", 0, "two players"),
        (
            PIG + "Ann: 2, stop\nAnn: 7, stop\nscore: Ann 900\nBo: 2, stop\nAnn: 2, stop\n",
            1,
            "1 of 1 decision",
        ),
    ],
)
def test_the_coach_says_what_it_cannot_coach_and_changes_no_verdict(write, run, log, status, note):
    result = run("referee", write("a.log", log), "--coach")
    assert result.exit_code == status
    assert note in result.stdout


def test_play_gives_hints(run):
    said = run("play", "pig", "--players", "Ann,Bo", input="hint\n6\nhint\n6\n6\n6\nhint\nquit\n").stdout
    assert said.index("nothing to decide") < said.index("Best: go on") < said.index("Best: stop")
    assert "There is no hint" in run("play", "chicken-fight", input="hint\nquit\n").stdout


def test_play_takes_the_labs_bots(run, refused, here):
    result = run("play", "pig", "--bot", "1=perfect", "--bot", "2=search", "--seed", 1, "--log", "a.log")
    assert "wins by reaching the target" in result.stdout
    assert "not a race" in refused("play", "crazy-eights", "--bot", "2=perfect", "--log", "b.log")
    assert not (here / "b.log").exists()
