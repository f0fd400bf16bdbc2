import json

import pytest
from refereeing import GAMES

from cardwright.api.playing import play
from cardwright.referee.seating import Table


def refereed(run, log):
    return json.loads(run("referee", log, "--json").stdout)


def test_keeping_score_with_a_refusal_and_undo(run):
    typed = "Ann and Bo\nstop\n4\nstop\n9 Chefs\n2, stop\nundo\nwolf\n6, stop\n\n"
    result = run("play", "chickens-and-wolves", "--set", "target=10", input=typed)
    assert result.exit_code == 0
    assert 'Refused: "stop": a turn turns at least one card' in result.stdout
    assert "Ann wins" in result.stdout
    found = refereed(run, "chickens-and-wolves.log")
    assert (found["verdict"], found["scores"]) == ("legal", {"Ann": 10, "Bo": 0})


def test_the_same_command_resumes_and_a_finished_game_is_left_alone(run, here):
    command = "play", "pig", "--players", "Ann,Bo", "--set", "target=10"
    run(*command, input="6\nstop\n5\n")
    assert "Bo has a count of 5" in run(*command, input="undo\nundo\n4, stop\n\n").stdout
    finished = (here / "pig.log").read_text()
    assert refereed(run, "pig.log")["scores"] == {"Ann": 10, "Bo": 0}
    run(*command, input="2\n")
    assert (here / "pig.log").read_text() == finished
    assert "Ann: 2" in (here / "pig-2.log").read_text()


def test_the_log_is_on_disk_after_every_step(here):
    sitting = play("chicken-fight")
    for typed in ("Wrench", "Team Up", "Brian", "switch", "4-2"):
        assert sitting.enter(typed) is None
        assert (here / "chicken-fight.log").read_text().endswith(f": {typed}\n")
    assert play("chicken-fight").question == sitting.question


@pytest.mark.parametrize(
    "text", ["my diary\n", "game: pig\nplayers: Cy, Di\n", "game: pig\nplayers: Ann, Bo\nBo: 4\n"]
)
def test_a_file_that_cannot_be_resumed_is_not_touched(run, write, text):
    log = write("a.log", text)
    assert run("play", "pig", "--players", "Ann,Bo", "--log", log, input="4\n").exit_code in (1, 2)
    assert log.read_text() == text


@pytest.mark.parametrize(
    "options",
    [
        ("--bot", "Bo=clever"),
        ("--players", "Ann"),
        ("--bot", "2", "--set", "targt=3"),
        ("--bot", "2", "--variant", "x"),
    ],
)
def test_bad_options_write_nothing(run, here, options):
    assert run("play", "pig", *options).exit_code == 2
    assert not list(here.iterdir())


@pytest.mark.parametrize("game", GAMES)
def test_bots_play_a_legal_game(run, game):
    assert run("play", game, "--bot", "1", "--bot", "2", "--seed", 3).exit_code == 0
    found = refereed(run, f"{game}.log")
    assert (found["verdict"], found["finished"]) == ("legal", True)


@pytest.mark.parametrize("game", GAMES)
def test_a_person_plays_a_bot_resuming_as_they_go(run, game):
    table = Table(bots={"2": "random"}, seed=5)
    sitting = play(game, table)
    for step in range(500):
        if not (question := sitting.question):
            break
        if step % 10 == 1:
            sitting = play(game, table)
            assert sitting.question == question
        declines = question.may_go_on and step % 3
        assert sitting.enter("" if declines else next(sitting.options()).split("  (")[0]) is None
    found = refereed(run, f"{game}.log")
    assert (found["verdict"], found["finished"], found["scores"]) == ("legal", True, sitting.standing.scores)


def test_dealt_cards_bind_the_player_and_undo_does_not_deal_anew(here):
    sitting = play("crazy-eights", Table(["Ann", "Bo"], {"Bo": "random"}, seed=1))
    hand = sitting.question.hand
    eight = next(card for card in ("8H", "8D", "8C") if card not in hand)
    assert "does not hold" in sitting.enter(f"play {eight}").message
    sitting.enter("draw")
    drawn = sitting.question.hand
    assert sitting.undo()
    assert sitting.question.hand == hand
    sitting.enter("draw")
    assert sitting.question.hand == drawn != hand


def test_people_may_not_roll_when_cardwright_does(here):
    sitting = play("pig", Table(["Ann", "Bo"], seed=1))
    assert "cardwright deals" in sitting.enter(f"{sitting.question.who}: roll 6").message


def test_a_command_may_be_typed_as_a_phone_would(run):
    assert "There is no hint" in run("play", "chicken-fight", input="Hint.\nquit\n").stdout


def test_only_a_log_that_was_there_is_said_to_be_resumed(run):
    command = ("play", "chicken-fight", "--log", "new.log")
    assert ["Resuming" in run(*command, input="quit\n").stdout for _ in range(2)] == [False, True]


def test_a_target_is_written_in_the_step_that_it_belongs_to(run, here):
    run("play", "duel", "--bot", "Ann", "--bot", "Bo", "--seed", "1", "--log", "duel.log")
    text = (here / "duel.log").read_text()
    assert " on " in text and "target" not in text
