"""Results as designers keep them, and what is made of them."""

import json
import shutil
from datetime import date
from pathlib import Path
from random import Random

import openpyxl
import pytest

from cardwright import api
from cardwright.core.files import SHIPPED_GAMES

# The same four games each time. Seat 1 wins the first two, seat 2 the third, and the last is drawn.
# Ann wins two of them, and Bo one.
SAME_GAMES = {
    "numbered.csv": "Player 1,Player 2,Score 1,Score 2\nAnn,Bo,9,4\nBo,Ann,7,2\nBo,ann,3,8\nAnn,Bo,5,5",
    "prefixed.csv": "P1 Name;P1 VP;P2 Name;P2 VP\nAnn;9,5;Bo;4\nBo;7 pts;Ann;2\nBo;3;Ann;8\nAnn;5;Bo;5",
    "repeated.csv": "Date,Player,Score,Player,Score\n1/5,Ann,9,Bo,4\n,Bo,7,Ann,2\n,Bo,3,Ann,8\n,Ann,5,Bo,5",
    "lettered.tsv": "Player A\tPlayer B\tWinner\nAnn\tBo\tA\nBo\tAnn\tBo\nBo\tAnn\tP2\nAnn\tBo\tTie",
    "seat-won.csv": "First player,Second player,Winner\nAnn,Bo,1\nBo,Ann,1\nBo,Ann,2\nAnn,Bo,0",
    "scoreline.csv": "p1,p2,Result\nAnn,Bo,9-4\nBo,Ann,7:2\nBo,Ann,3 - 8\nAnn,Bo,5-5",
    "sides.csv": "White,Black,Winner\nAnn,Bo,Ann\nBo,Ann,White\nBo,Ann,Ann\nAnn,Bo,draw",
    "lists.csv": 'Players,Scores\n"Ann, Bo",9-4\nBo vs Ann,"7, 2"\nBo+Ann,Ann 8 / Bo 3\nAnn and Bo,5:5',
    "diary.csv": "Me,Opponent,Went first?,W/L\nAnn,Bo,yes,W\nAnn,Bo,no,L\nAnn,Bo,N,Win\nAnn,Bo,Y,D",
    "long.csv": "Game,Player,Seat,Points\n1,Bo,2,4\n1,Ann,1,9\n2,Bo,1,7\n2,Ann,2,2\n"
    "3,Ann,2nd,8\n3,Bo,1st,3\n4,Ann,1,5\n4,Bo,2,5",
    "filled-down.csv": "My playtests\n\nDate,Game #,Name,Won?,Total\nMon,1,Ann,x,9\n,,Bo,,4\n"
    ",2,Bo,x,7\n,,Ann,,2\nTue,1,Bo,,3\n,,Ann,x,8\n,2,Ann,,5\n,,Bo,,5",
    "unnumbered.csv": "Player,Place\nAnn,1\nBo,2\nBo,1\nAnn,2\nBo,2\nAnn,1\nAnn,1\nBo,1",
    "flags.csv": "match_id,player,is_winner\na1,Ann,TRUE\na1,Bo,FALSE\na2,Bo,1\na2,Ann,0\n"
    "a3,Bo,0.0\na3,Ann,1.0\na4,Ann,0\na4,Bo,0",
    "rounds.csv": "Game,Round,Player,Score\n1,1,Ann,1\n1,1,Bo,4\n1,2,Ann,8\n1,2,Bo,0\n2,1,Bo,7\n2,1,Ann,2\n"
    "3,1,Bo,3\n3,1,Ann,8\n4,1,Ann,5\n4,1,Bo,5",
    "wide.csv": "#,Ann,Bo,Starter,Turns,Fun\n1,9,4,Ann,30,9\n2,2,7,Bo,30,9\n3,8,3,B,30,9\n4,5,5,Ann,30,9",
    "wide-named.csv": "Ann's score,Ann's deck,Bo's score,Bo's deck,First\n9,Elf,4,Orc,Ann\n2,Elf,7,Orc,Bo\n"
    "8,Orc,3,Elf,Bo\n5,Orc,5,Elf,Ann",
    "deutsch.csv": "Partie;Spieler;Punkte\n1;Ann;9\n1;Bo;4\n2;Bo;7\n2;Ann;2\n"
    "3;Bo;3\n3;Ann;8\n4;Ann;5\n4;Bo;5",
    "one-flag.csv": "P1,P2,P1 won?\nAnn,Bo,yes\nBo,Ann,yes\nBo,Ann,no\nAnn,Bo,tie",
    "roles.csv": "Cat player,Cat HP,Dog player,Dog HP\nAnn,9,Bo,4\nBo,7,Ann,2\nBo,3,Ann,8\nAnn,5,Bo,5",
    "order.csv": 'Turn order,Place,Winner\nAnn > Bo,"Pub, Leeds",Ann\nBo > Ann,"Pub, Leeds",Bo\n'
    "Bo > Ann,,Ann\nAnn > Bo,,draw",
    "own-result.csv": "name1,name2,Player 1 result\nAnn,Bo,W\nBo,Ann,W\nBo,Ann,L\nAnn,Bo,D",
    "scores.yaml": "title: Mine\ngames:\n- scores: {Ann: 9, Bo: 4}\n- scores: {Bo: 7, Ann: 2}\n"
    "- scores: {Bo: 3, Ann: 8}\n- scores: {Ann: 5, Bo: 5}",
    "winners.yaml": "- {players: [Ann, Bo], winner: Ann}\n- {players: [Bo, Ann], scores: [7, 2]}\n"
    "- {players: [Bo, Ann], winner: Ann}\n- {players: [Ann, Bo], winner: draw}",
    "records.json": json.dumps(
        [
            {"id": 7, "players": [{"name": name, "score": score} for name, score in game.items()]}
            for game in ({"Ann": 9, "Bo": 4}, {"Bo": 7, "Ann": 2}, {"Bo": 3, "Ann": 8}, {"Ann": 5, "Bo": 5})
        ]
    ),
    "night.log": "game: mine\nplayers: Ann, Bo\nscore: Ann 9, Bo 4\n\nplayers: Bo, Ann\nwinner: Bo\n"
    "players: Bo, Ann\nscore: Ann 1, Bo 3\nscore: Ann 8\nplayers: Ann and Bo\nwinner: draw",
}


@pytest.fixture
def summed(write):
    def summed(text, name="results.csv", **options):
        return api.playtests([write(name, text)], **options).to_json()

    return summed


def records(tallies):
    return {tally["name"]: (tally["wins"], tally["games"]) for tally in tallies}


@pytest.mark.parametrize("name", SAME_GAMES)
def test_every_shape_gives_the_same_games(summed, name):
    found = summed(SAME_GAMES[name], name)
    assert (found["games"], found["wins"], found["draws"], found["warnings"]) == (4, [2, 1], 1, [])
    assert records(found["players"]) == {"Ann": (2, 4), "Bo": (1, 4)}


def test_a_column_for_each_game(summed):
    found = summed("Player,Game 1,Game 2,Game 3,Total\nAnn,9,2,8,19\nBo,4,7,3,14\nCy,-,1,,1")
    assert records(found["players"]) == {"Ann": (2, 3), "Bo": (1, 3), "Cy": (0, 1)}


def test_a_result_beside_two_players_is_a_guess_that_is_owned_up_to(summed):
    rivals = summed("P1,P2,Result\nAnn,Bo,W\nAnn,Bo,W\nAnn,Bo,L\nAnn,Bo,D")
    assert (rivals["wins"], rivals["draws"], len(rivals["warnings"])) == ([2, 1], 1, 1)
    together = summed("P1,P2,Result\nAnn,Bo,W\nAnn,Bo,W\nAnn,Bo,L")
    assert (together["wins"], together["losses"], len(together["warnings"])) == ([2, 2], 1, 1)


def test_the_order_of_finishing_in_one_cell(summed):
    found = summed('Date,Finishing order\nMon,Ann > Bo > Cy\nTue,"Bo, Ann"\nWed,Ann = Cy > Bo')
    assert (found["wins"], records(found["players"])) == ([], {"Ann": (2, 3), "Bo": (1, 3), "Cy": (1, 2)})


def test_decks_under_their_players_names(summed):
    found = summed("Winner,Ann,Bo,Cy\nElf,Elf,Orc,\nImp,,Imp,Ent\nElf,Elf,,Ent\nRat,Rat,,Ent\nOrc,,Orc,Ent")
    assert records(found["players"]) == {"Ann": (3, 3), "Bo": (2, 3), "Cy": (0, 4)}
    assert records(found["roles"])["Elf"] == (2, 2)


def test_other_figures_are_not_taken_for_players(summed):
    found = summed("winner,winner_plan,total_moves\n1,rush,30\n2,hoard,31\n1,rush,12")
    assert (found["wins"], found["players"]) == ([2, 1], [])


def test_winners_and_losers_have_no_seats(summed):
    found = summed("Winner,Winning deck,Loser,Losing deck\nAnn,Elf,Bo,Orc\nBo,Elf,Ann,Orc\nAnn,Orc,Bo,Orc")
    assert (found["wins"], records(found["roles"])) == ([], {"Elf": (2, 2), "Orc": (0, 2)})
    assert records(summed("1st,2nd,3rd\nAnn,Bo,Cy\nBo,Ann,")["players"])["Ann"] == (1, 2)


def test_rows_that_are_sorted_by_result_are_not_seats(summed):
    rows = [f"{n},{a},9\n{n},{b},3" for n, (a, b) in enumerate([("Ann", "Bo"), ("Bo", "Ann")] * 6)]
    assert summed("Game,Player,Score\n" + "\n".join(rows))["wins"] == []
    assert summed("Player,Position,Score\nAnn,1,9\nBo,2,3\nBo,1,8\nAnn,2,1")["wins"] == []


def test_a_game_with_an_unknown_starter_counts_for_no_seat(summed):
    found = summed("Ann,Bo,First player\n9,4,Bo\n9,4,\n9,4,Zed")
    assert (found["games"], found["wins"], [one["line"] for one in found["warnings"]]) == (3, [0, 1], [4])


@pytest.mark.parametrize("large", ["1.200", "1 200", "１２００", "1.2E+03", "1200 pts"])
def test_numbers_as_spreadsheets_write_them(summed, large):
    assert summed(f"Ann;Bo\n{large};20,5")["margin"]["median"] == 1179.5


def test_a_game_that_both_players_wrote_down_counts_once(summed):
    rows = "Ann,9,Bo,4\nBo,4,Ann,9\nBo,7,Cy,2\nCy,2,Bo,7"
    assert summed(f"Player,Score,Opponent,Opp score\n{rows}")["games"] == 2


def test_equal_best_share_a_win(summed):
    found = summed("Ann,Bo,Cy\n5,5,1\n2,2,2")
    assert (found["wins"], found["draws"], found["seats_guessed"]) == ([1, 1, 0], 1, True)


def test_who_wins_by_a_column_an_option_or_the_other_rows(summed):
    assert summed("Ann,Bo\n1,9\n2,8")["wins"] == [0, 2]
    assert summed("Ann,Bo\n1,9\n2,8", lowest_wins=True)["wins"] == [2, 0]
    assert summed("Ann,Bo,Winner\n1,9,Ann\n2,8,Ann\n3,7,")["wins"] == [3, 0]


def test_the_game_says_that_the_lowest_score_wins(summed, own_game):
    body = """
    def turn(self):
        yield self.choose("pick", [1, 2])
        self.scores = [1, 5]
        self.win(0)
    """
    found = summed("Ann,Bo\n1,9\n2,8", game=own_game(body), run_rules=True, games=10)
    assert (found["wins"], found["bots"]["wins"]) == ([2, 0], [10, 0])


def test_a_cooperative_game(summed):
    found = summed("Date,# Players,Difficulty,Result\n1/5,2,3,Win\n2/5,3,3,Loss\n3/5,2,4,lost")
    assert (found["games"], found["draws"], found["losses"]) == (3, 0, 2)
    assert found["findings"][0].startswith("The players won 1 of 3 games")


def test_editions_lengths_and_margins(summed):
    found = summed("Version,P1,P2,Rounds,Duration\n1.0,9,4,10,1h 20\n1.0,7,6,12,45 min\n10,1,3,20,0:30")
    assert [(one["edition"], one["wins"]) for one in found["editions"]] == [("1.0", [2, 0]), ("10", [0, 1])]
    assert [found[key]["median"] for key in ("turns", "minutes", "margin")] == [12, 45, 2]


def test_each_row_is_counted_or_named(write, run):
    bad = ["Ann,Bo,x,4,", "Ann,Bo,,,", "Ann,Bo,1,2,Zed", "Ann,Ann,1,2,", "Total,,9,9,", *["Ann,Bo,,3,"] * 9]
    write("r.csv", "\n".join(["Player 1,Player 2,Score 1,Score 2,Winner", "Ann,Bo,9,4,", *bad]))
    result = run("playtests", "r.csv", "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["games"]) == (0, 1)
    assert [row["line"] for row in found["skipped"]] == [*range(3, 17)]
    assert all(f"r.csv:{line}:" in result.stderr for line in range(3, 17))


def test_a_last_row_that_adds_up_is_no_game(summed):
    found = summed("Ann,Bo\n9,4\n2,7\n8,3\n19,14")
    assert (found["games"], found["skipped"][0]["line"]) == (3, 5)


def test_columns_can_be_named_and_rows_chosen(write, run, refused):
    write("r.csv", "Evening,Box,Folk,Gold\n1,Mine,Ann,3\n1,Mine,Bo,5\n2,Other,Ann,9\n2,Other,Bo,1")
    assert "warning: each column of numbers is read as a player's" in run("playtests", "r.csv").stderr
    assert 'Did you mean "Gold"?' in refused("playtests", "r.csv", "--column", "score=Gld")
    columns = "--column", "player=Folk", "--column", "score=Gold", "--column", "game=Evening"
    found = json.loads(run("playtests", "r.csv", *columns, "--only", "box=mine", "--json").stdout)
    assert (found["games"], found["wins"]) == (1, [0, 1])


def test_columns_of_all_kinds_of_figure_are_not_players(write, refused):
    rows = (f"{n % 2},{40 + 9 * n},{n % 4},{1000 + n},{n % 3}" for n in range(12))
    write("r.csv", "Liman,Süre,Köy,Yıl,Yol\n" + "\n".join(rows))
    assert "--column" in refused("playtests", "r.csv")


def test_a_workbook_with_dates_and_several_tabs(here):
    book = openpyxl.Workbook()
    book.active.append(["Things to try"])
    for name, games in (("May", 2), ("June", 1)):
        tab = book.create_sheet(name)
        for row in [["Date", "Ann", "Bo"], *[[date(2025, 5, 1), 9, 4]] * games]:
            tab.append(row)
    book.save("r.xlsx")
    found = api.playtests(["r.xlsx"])
    assert (found.summary.games, [warning.code for warning in found.warnings]) == (2, ["other-tabs"])
    assert api.playtests(["r.xlsx"], reading=api.Reading(all_tabs=True)).summary.games == 3


def test_logs_are_refereed_where_they_can_be(write):
    start = "game: chickens-and-wolves\nplayers: Ann, Bo\ntarget: 4\n"
    write("logs/won.log", start + "Ann: wolf\nBo: 4 chickens, stop")
    write("logs/claimed.log", start + "score: Ann 30, Bo 2")
    write("logs/lied.log", start + "Ann: 4 chickens, stop\nwinner: Bo")
    write("logs/unfinished.txt", start + "Ann: 2 chickens, stop\nscore: Ann 2, Bo 0")
    write("logs/fight.log", "game: chicken-fight\nplayers: Bo as Chicken, Ann as Peter\nhp: Ann 3, Chicken 0")
    found = api.playtests(["logs"]).to_json()
    assert (found["wins"], records(found["players"])) == ([3, 1], {"Ann": (3, 4), "Bo": (1, 4)})
    assert records(found["roles"]) == {"Peter": (1, 1), "Chicken": (0, 1)}
    warned = [(Path(one["file"]).name, one["code"]) for one in found["warnings"]]
    assert warned == [("lied.log", "faulty-log"), ("unfinished.txt", "not-counted")]


def test_a_strangers_rules_are_not_run(write, summed):
    folder = Path(shutil.copytree(SHIPPED_GAMES / "pig", "mine"))
    write("mine/rules.py", "open('ran', 'w').close()")
    found = summed("players: Ann, Bo\nAnn: roll 1\nwinner: Bo", "one.log", game=folder)
    assert (found["wins"], found["bots"], Path("ran").exists()) == ([0, 1], None, False)
    assert "--run-rules" in found["warnings"][0]["message"]


def test_a_few_games_show_little_and_many_show_an_edge(summed):
    few, many = (summed("P1,P2\n" + "9,4\n" * 4 * times + "1,2\n" * times) for times in (1, 10))
    assert not few["seats"][0]["stands_out"] and "38% to 96%" in few["findings"][0]
    assert many["seats"][0]["stands_out"] and "more than luck" in many["findings"][0]


def test_a_fair_game_is_seldom_called_unfair(summed):
    random = Random(1)

    def sheet():
        return "P1,P2,P3,P4\n" + "".join(",".join(random.sample("1234", 4)) + "\n" for _ in range(16))

    assert sum(any(seat["stands_out"] for seat in summed(sheet())["seats"]) for _ in range(60)) <= 5


def test_the_report_sets_bots_beside_people_and_keeps_names_as_text(write, run):
    write("r.csv", "Player 1,Player 2,Winner,Edition\n<b>Ann,Bo,Bo,1\nBo,<b>Ann,Bo,2\nBo,Cy,Zed,2")
    result = run("playtests", "r.csv", "--game", "pig", "--games", "20", "--report", "r.html")
    page = Path("r.html").read_text(encoding="utf-8")
    assert result.exit_code == 0 and "People" in result.stdout
    assert "Seat 1, bots" in page and "&lt;b&gt;Ann" in page and "<b>Ann" not in page and "Zed" in page
