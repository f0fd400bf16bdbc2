"""Each step and function of rules.yaml, shown by a small game and its log."""

from random import Random
from textwrap import dedent

import pytest
from refereeing import faults, judge, refused, rules_of, scores

from cardwright import api
from cardwright.engine.views import view_of

CARDS = "name,type,count,rank\nAnt,bug,3,1\nBee,bug,3,2\nCat,pet,3,3\nDog,pet,3,4\n"
ZONES = """
zones:
  deck: {seen-by: nobody, starts-with: all}
  hand: {each: player, seen-by: owner}
  row: {}
  won: {each: player}
"""
OPEN = "zones: {supply: {piles: yes, starts-with: all}, won: {each: player}, row: {}}\n"
TWO, THREE = "players: Ann, Bo", "players: Ann, Bo, Cy"


@pytest.fixture
def game(write):
    def game(rules, zones=ZONES, more="", cards=CARDS):
        write("g/cards.csv", cards)
        write(
            "g/game.yaml",
            "format: 1\nplayers: {min: 2, max: 4}\ndecks: {cards: {cards: cards.csv}}\n" + dedent(more),
        )
        return write("g/rules.yaml", "format: 1\n" + zones + dedent(rules)).parent

    return game


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("count(won)", 4),
        ('count(won, type == "pet") + count(won, Ant) + count(won, "bug")', 6),
        ("total(rank, won)", 9),
        ("total(rank * 2, won, rank > 1)", 14),
        ("highest(rank, won) - lowest(rank, won)", 3),
        ("different(rank, won) * 10 + alike(rank, won)", 32),
        ("run(rank, won)", 2),
        ("count(sets(won), total(rank, it) == 5) * 10 + count(sets(won, 2))", 36),
        ("highest(count(it), sets(won), different(type, it) == 1)", 2),
        ("count(groups(type, won), it == 2)", 2),
        ("len(values(name, won))", 3),
        ("best(rank, won).rank + worst(rank, won, type == 'pet').rank", 7),
        ("count(most(1, won)) + count(least(rank, won))", 6),
        ("first(won).rank * 10 + last(won).rank", 14),
        ("total(rank, top(won, 2)) + bottom(won).rank + count(before(top(won)))", 11),
        ("position(top(won).name, ['Cat', 'Dog'])", 2),
        ("count(cards(won, count(won, rank == card.rank) > 1))", 2),
        ("count(supply.Ant) + empty_piles(supply) + count(supply)", 9),
        ("any(won, Cat) and not empty(won) and all(won, rank < 5) and not Bee in won", 1),
        ("seat + left.seat + right(me, 2).seat + count(rivals) + turn + turns", 7),
        ("top(row).rank + count(everyone.won) + count(my_cards)", 8),
        ("7 // 2 + max(1, 2) + (5 if top(won).owner == me else 0) + {'a': 4}['a']", 14),
    ],
)
def test_what_an_expression_gives(game, expression, value):
    quoted = expression.replace("'", '"')
    rules = f"turn:\n- must take: 4 cards from supply to won\n- 'set score to {quoted}'\nends: no"
    assert scores(judge(game(rules, OPEN), TWO, "Ann: take 2 Ant, take Cat, take Dog")) == (value, 0)


def test_a_score_with_a_formula_is_up_to_date_within_a_turn(game):
    rules = """
    turn:
      - must take: a card from supply to won
      - if: score >= 4 and highest(score, rivals) < 4
        then: me wins
    score: total(rank, won)
    ends: no
    """
    assert judge(game(rules, OPEN), TWO, "Ann: take Dog").standing.finished
    assert not judge(game(rules, OPEN), TWO, "Ann: take Cat").standing.finished


@pytest.mark.parametrize("ends", ["score >= 9", "count(won) > 3"])
def test_a_game_ends_alike_when_nobody_asks_for_the_scores_on_the_way(game, ends):
    rules = f"turn:\n- must take: a card from supply to won\nscore: total(rank, won)\nends: {ends}"
    ruleset, results = rules_of(game(rules, OPEN)), []
    for wanted in (True, False):
        match = ruleset.start(ruleset.terms("AB"), checkpoints=False, recorded=wanted)
        match.play_out(Random(3))
        results.append((match.table.scores, match.table.turns, match.table.ending))
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("choice", "preference"),
    [
        ("a number from 1 to 4", "it == total(rank, row)"),
        ("a number from 1 to 4", "it == total(rank, my_cards)"),
        ("a number from 1 to 4", "it == top(deck).rank"),
        ("a hidden card from row", "highest it"),
    ],
)
def test_a_declared_bot_cannot_tell_a_hidden_card(game, choice, preference):
    zones = (
        "zones: {deck: {seen-by: nobody, starts-with: all}, row: {}, own: {each: player, seen-by: nobody}}\n"
    )
    rules = f"""
    setup: ["move 1 from deck to row, face down", move 1 from deck to own]
    turn:
      must guess: {choice}
    ends: yes
    bots:
      b:
        guess: {preference}
    """
    ruleset, answers = rules_of(game(rules, zones)), set()
    for seed in range(12):
        match = ruleset.start(ruleset.terms("AB"))
        match.play_on(Random(seed), answers=1)
        answers.add(ruleset.bots["b"](match, Random(0)))
    assert len(answers) == 1


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("left(dealer).seat", 1),
        ("right(dealer).seat", 2),
        ("left(dealer, 2).seat", 2),
        ("left(steps).seat", 3),
        ("dealer.left.seat", 1),
        ("count(dealer)", 1),
        ('1 if dealer + " deals" == "Cy deals" else 0', 1),
    ],
)
def test_a_player_in_a_counter_is_still_a_player(game, expression, value):
    rules = f"""
    counters: {{dealer: none, steps: none}}
    turn:
      - may go
      - set dealer to right
      - set steps to 2
      - 'set score to {expression}'
    ends: no
    """
    assert scores(judge(game(rules), THREE, "Ann: go"))[0] == value


def test_an_event_can_be_about_a_player_in_a_counter(game):
    rules = """
    counters: {dealer: none}
    turn: [may go, set dealer to right, announce tax about dealer]
    when: {tax: add 5 to player.score}
    ends: no
    """
    assert scores(judge(game(rules), THREE, "Ann: go")) == (0, 0, 5)


def test_whoever_chooses_a_player_pays_for_it(game):
    rules = """
    counters: {coins: {each: player, starts: 7 if seat == 1 else 0}}
    turn:
      - may hit: a rival
        pay: {coins: 7}
      - set score to coins + 1
    ends: no
    """
    folder = game(rules)
    assert scores(judge(folder, TWO, "Ann: hit Bo")) == (1, 0)
    assert refused(judge(folder, TWO, "Ann: pass", "Bo: hit Ann"), "it costs 7 coins, and Bo has 0")


def test_a_value_can_be_given_a_word_or_a_number_and_a_loop_its_own_name(game):
    rules = """
    values:
      of(kind, least): count(won, type == kind and rank >= least)
    turn:
      - must take: 3 cards from supply to won
      - set score to of("bug", 2) + 10 * of("pet", 1)
      - for each: prize in won
        where: prize.rank > 2
        do: add 100 to score
    ends: no
    """
    assert scores(judge(game(rules, OPEN), TWO, "Ann: take Ant, take Bee, take Dog"))[0] == 111


def test_before_a_round_each_player_starts_with_whoever_goes_next(game):
    rules = """
    each-round:
      - right goes next
      - each player:
          must bid: a number from 1 to 3
    turn: may go
    round-ends: no
    ends: no
    """
    folder = game(rules)
    assert not judge(folder, THREE, "Cy: bid 1", "Ann: bid 2", "Bo: bid 3", "Cy: go").faults
    assert judge(folder, THREE, "Ann: bid 1", "Bo: bid 2", "Cy: bid 3").faults


@pytest.mark.parametrize(
    ("choice", "preference", "answer"),
    [
        ("a number from 0 to 9", "count(won) + 1", 3),
        ("a number from 0 to 9", "count(supply) * 5", 9),
        ("a number from 0 to 9", "it > 4", 5),
        ("a rival", "right", "C"),
        ("a card from won", "best(rank, won)", "Dog"),
        ("one of every(type)", "best(rank, won).type", "pet"),
    ],
)
def test_a_declared_bot_can_work_its_answer_out(game, choice, preference, answer):
    rules = f"""
    setup: [move 1 from supply.Ant to won, move 1 from supply.Dog to won]
    turn:
      must name: {choice}
    ends: yes
    bots:
      b:
        name: {preference}
    """
    ruleset = rules_of(game(rules, OPEN))
    given = ruleset.bots["b"](ruleset.start(ruleset.terms("ABC")), Random(0))
    assert getattr(given, "name", given) == answer


def test_a_name_of_several_words_needs_no_quotes(game):
    cards = "name,count,Yum points\nSee the Future,2,3\nApple Pie,2,5\n"
    rules = """
    turn:
      must take: a card from supply to won
      then:
        if: card is See the Future and not any(my won, Apple Pie)
        then: add total(yum points, won) to score
    ends: no
    """
    assert scores(
        judge(game(rules, OPEN, cards=cards), TWO, "Ann: take See the Future", "Bo: take Apple Pie")
    ) == (3, 0)


@pytest.mark.parametrize(
    ("line", "score"), [("goes alone", 1), ("orders it up", 2), ("shows Cat", 3), ("reveal Cat", 3)]
)
def test_a_verb_may_be_written_as_people_say_it(game, line, score):
    rules = """
    setup: deal 3
    turn:
      one of:
        - must go alone:
          then: add 1 to score
        - must order up:
          then: add 2 to score
        - must reveal: a card from hand
          then: add 3 to score
    ends: no
    """
    assert scores(judge(game(rules), TWO, f"Ann: {line}")) == (score, 0)


def test_a_failure_of_the_rules_names_the_line_of_the_log_too(game):
    rules = "turn:\n- must bid: a number from 0 to 2\n- add 2 / chosen to score\nends: no"
    with pytest.raises(api.CardwrightError, match=r"divides by zero.*after line 2 of the log"):
        judge(game(rules), TWO, "Ann: bid 1", "Bo: bid 0")


def test_all_may_choose_one_of_several_things_at_once_and_a_round_may_have_several_such_turns(game):
    rules = """
    turn-is-a-round: yes
    counters: {gain: {each: player, each-turn: 1}}
    each-round: nothing
    turn:
      - together:
          one of:
            - must stay:
              then: add gain to score
            - must take: 2 cards from supply to won
      - set everyone.gain to 50
    round-ends: turn_of_round == 2
    ends: round == 2 and next player is not me
    """
    folder, first = game(rules, OPEN), ("Cy: take Ant, take Bee", "Ann and Bo: stay")
    assert scores(judge(folder, THREE, "round 1", *first, "Ann, Bo, Cy: stay", "round 2", "Bo: stay")) == (
        2,
        2,
        1,
    )
    assert judge(folder, THREE, "round 1", *first, "round 3").faults


def test_a_plus_sign_tells_two_cards_apart(game):
    rules = """
    turn:
      - must take: 2 cards from supply to won
      - set score to count(won, name == "4") * 10 + different(name, won)
    ends: yes
    """
    ruleset = rules_of(game(rules, OPEN, cards="id,name\na,4\nb,+4\n"))
    match = ruleset.start(ruleset.terms("AB"))
    match.play_on(Random(1), answers=1)
    match.answer(match.request.options[0])
    assert match.table.scores[0] == 12


def test_a_face_down_card_is_named_by_its_place_or_just_as_a_card(game):
    flipping = game(
        "turn:\n- must flip: a hidden card from deck to row\nends: no", cards="name\n2S\n9S\n4D\n"
    )
    assert refused(judge(flipping, TWO, "Ann: flip 2S"), "must flip 1, 2 or 3")
    assert not judge(flipping, TWO, "Ann: flip 2, draw 2S").faults


def test_a_card_given_unseen_may_have_its_target_in_the_same_step(game):
    rules = """
    setup: deal 2
    turn:
      - must give: a card from hand to row, face down
      - must target: a rival
      - add 1 to target.score
    ends: no
    """
    assert scores(judge(game(rules), THREE, "Ann: give a card to Cy")) == (0, 0, 1)


def test_a_set_must_be_whole_and_the_referee_says_why(game):
    rules = """
    setup: deal 4
    turn:
      one of:
        - must meld: 2 or more cards from hand to won
          such that:
            a meld is of one rank: different(rank, chosen) == 1
        - must discard: a card from hand to row
    score: count(won)
    ends: empty(hand)
    """
    folder = game(rules)
    assert scores(judge(folder, TWO, "Ann: meld 3 Ant", "Bo: discard Cat")) == (3, 0)
    verdict = judge(folder, TWO, "Ann: meld Ant, meld Bee", "Bo: discard Cat")
    assert faults(verdict) == [(2, "not-allowed")] and "a meld is of one rank" in verdict.faults[0].message
    api.simulate(folder, games=20, jobs=1, logs="logs")
    assert {v.verdict for v in api.referee(folder.parent.glob("logs/*.log"), folder)} == {"legal"}


def test_drawing_when_one_could_play_is_proved_by_a_later_card(game):
    rules = """
    setup: [deal 2, move 1 from deck to row]
    turn:
      - must play: a card from hand to row
        where: type == top(row).type
        else:
          must knock:
    ends: empty(hand)
    """
    start = TWO, "table: draw Ant", "Ann: knock", "Bo: play Bee"
    assert not judge(game(rules), *start).faults
    verdict = judge(game(rules), *start, "Ann: play Ant")
    assert [fault.line for fault in verdict.faults] == [5] and "line 3" in verdict.faults[0].message


def test_teams_elimination_and_the_order_of_turns(game):
    rules = """
    teams: 2
    turn:
      one of:
        - must hit: a rival
          then: eliminate chosen
        - must turn:
          then: reverse the order
        - must block:
          then: skip left
    ends: empty(rivals)
    winner: me
    """
    four = "players: Ann, Bo, Cy, Di"
    verdict = judge(
        game(rules), four, "Ann: block", "Cy: turn", "Bo: hit Ann", "Di: hit Cy", "winner: Bo, Di"
    )
    assert not verdict.faults and verdict.standing.winners == ("Bo", "Di")
    assert faults(judge(game(rules), four, "Ann: hit Cy"))[0][0] == 2


def test_rounds_counters_and_steps_of_ones_own(game):
    rules = """
    counters: {pot: {each-round: round}, lives: {each: player, starts: 2}}
    steps:
      pay {amount} to {who}: [add amount to who.score, subtract 1 from rivals.lives]
    turn:
      - must bet: a number from 1 to 3
      - add chosen to pot
      - if: pot > 4
        then: [pay pot to me, end the round]
    after-round: add 100 to players.score
    ends: round == 2
    """
    verdict = judge(game(rules), TWO, "Ann: bet 3", "Bo: bet 1", "Ann: bet 3", "winner: draw")
    assert scores(verdict) == (205, 205) and verdict.standing.finished


def test_a_secret_number_that_is_left_out_is_found_from_what_follows(game):
    rules = """
    turn:
      - must hide: a number from 1 to 5, secretly
        as: hidden
      - must guess: a number from 1 to 5
        by: left
      - add hidden * 10 if chosen == hidden else hidden to score
    ends: no
    """
    assert scores(judge(game(rules), TWO, "Bo: guess 2", "score: Ann 4")) == (4, 0)
    assert faults(judge(game(rules), TWO, "Bo: guess 2", "score: Ann 2")) == [(3, "wrong-score")]
    assert faults(judge(game(rules), TWO, "Ann: hide 3", "Bo: guess 2", "score: Ann 4")) == [
        (4, "wrong-score")
    ]


def test_a_score_that_rests_on_unshown_cards_is_called_unchecked(game):
    rules = "setup: deal 2\nturn:\n  must stop:\nends: yes\n"
    rules += "at-the-end:\n  each player: add total(rank, hand) to score"
    verdict = judge(game(rules), TWO, "Ann: stop")
    assert not verdict.faults and [problem.code for problem in verdict.problems] == ["unchecked"]


def test_a_card_taken_at_random_is_known_only_to_the_two_players(game):
    rules = (
        "setup: deal 3\nturn:\n- must rob: a rival\n- move 1 from target.hand to hand, at random\nends: no"
    )
    ruleset = rules_of(game(rules))
    match = ruleset.start(ruleset.terms(["Ann", "Bo", "Cy"]))
    match.play_on(Random(1), answers=1)
    match.answer("Bo")
    match.play_on(Random(1), answers=1)

    def known(seat):
        return sum(bool(c.card) for z in view_of(match, seat).zones if z.owner == 0 for c in z.cards)

    assert (known(0), known(1), known(2), known(None)) == (4, 1, 0, 0)


def test_rules_py_adds_a_step_and_a_function(game, write):
    folder = game("turn:\n- may go:\n  then: curse left by thrice(2)\nends: score < -5")
    python = """
    from cardwright.rules import function, step

    @function
    def thrice(table, number):
        return 3 * number

    @step("curse {who} by {amount}")
    def curse(table, me, who, amount):
        table.scores[who] -= amount
    """
    write("g/rules.py", dedent(python))
    assert scores(judge(folder, TWO, "Ann: go")) == (0, -6)
    assert api.validate(folder).valid


def test_a_whole_game_in_python_wins_over_the_yaml_and_may_use_zones(game, write):
    folder = game("turn: nonsense")
    python = """
    from cardwright.rules import Verb, ZoneRules, together

    class Mine(ZoneRules):
        verbs = (Verb("play"),)

        def setup(self):
            self.add_zone("deck", self.cards(), seen_by="nobody")
            self.add_zone("hand", each_player=True, seen_by="owner")
            self.add_zone("row")
            yield from self.shuffle_zone(self.zone("deck"))
            for seat in self.seats:
                yield from self.move_top(self.zone("deck"), 2, self.zone("hand", seat))

        def turn(self):
            pets = {"play a pet": lambda card: card.type == "pet"}
            asks = (self.pick("play", self.zone("hand", s), seat=s, if_able=pets) for s in self.seats)
            for seat, played in enumerate((yield from together(*asks))):
                self.scores[seat] += int(played[0].card.fields["rank"])
                yield from self.move(played, self.zone("row"))
            if not self.zone("hand"):
                self.best_wins(self.scores)
    """
    write("g/rules.py", dedent(python))
    assert scores(judge(folder, TWO, "Bo: play Dog", "Ann: play Ant")) == (1, 4)
    assert faults(judge(folder, TWO, "Bo: play Dog", "Ann: play Ant", "Ann: play Cat")) == [
        (4, "proved-illegal")
    ]
    assert api.validate(folder).valid


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        ("turn:\n- move 1 from dek to row", 9, 'Did you mean "deck"?'),
        ("turn:\n- shufle deck", 9, 'Did you mean "shuffle"?'),
        ("turn:\n- move 1 to deck from row", 9, "where a card is needed"),
        ("counters: {coins: 0}\nturn:\n- add 1 to coin", 10, 'Did you mean "coins"?'),
        ("turn:\n- may play: a card from hand\n  where: rnak > 1", 10, 'Did you mean "rank"?'),
        ("turn:\n- may play: a card from hand\n  were: rank > 1", 10, 'Did you mean "where"?'),
        ("turn:\n- play: a card from hand", 9, "`must play:`"),
        ("turn:\n- if: hand > 2\n  then: draw", 9, "count(...)"),
        ("turn:\n- add rank to score", 9, "no card is meant here"),
        ("turn:\n- may go\nends: any(hand, 'Cta')", 10, 'Did you mean "Cat"?'),
        ("turn:\n- may go\nwhen: {turn start: draw}", 10, 'Did you mean "turn starts"?'),
        ("turn:\n- may go\nbots: {b: {og: any}}", 10, 'verb "og"'),
        ("values: {a: a + 1}\nturn:\n- add a to score", 10, "made from itself"),
        ("turn:\n- must play: a card from hand to row\nends: no", 9, "left with no move"),
        ("turn:\n- may go\nends: no", 10, "never ends"),
        ("turn:\n- while: yes\n  do: add 1 to score", 9, "never ends"),
        ("steps: {spin: [spin]}\nturn: spin", 8, "never ends"),
        ("turn:\n- add 1 / score to score", 9, "divides by zero"),
        ("turn:\n- add 2 to score\n- repeat: 200\n  do: set score to score * score", 11, "limit"),
        ("score: count(won)\nturn:\n- add 1 to score", 10, "line 8 says what the score is"),
        ("score: score + 1\nturn:\n- may go", 8, "Keep the points so far in a counter"),
        ("counters: {boss: none}\nturn:\n- set boss to me\n- add boss to score", 11, "got the player"),
        ("turn:\n- add highest(count(row, type == it), every(type)) to score", 9, "the card itself"),
        ("turn:\n- add __import__('os') to score", 9, "no function"),
        ("turn:\n- add me.__class__ to score", 9, "has no"),
    ],
)
def test_validate_names_a_slip_at_its_line(game, rules, line, words):
    (problem,) = [problem for problem in api.validate(game(rules)).problems if problem.severity == "error"]
    assert (problem.at.file.name, problem.at.line) == ("rules.yaml", line)
    assert words in problem.message


@pytest.mark.parametrize("name", ["row", "pot"])
def test_a_zone_cannot_start_with_another_zone_or_a_counter(game, name):
    zones = f"zones: {{deck: {{starts-with: {name}}}, row: {{}}}}\ncounters: {{pot: 1}}\n"
    (problem,) = api.validate(game("turn: may go\nends: yes", zones)).problems
    assert "can ask only what a card says" in problem.message


def test_an_effect_that_does_nothing_is_reported(game):
    folder = game("turn: must go\nends: yes", more="effects: {sting: {phrase: Sting.}}")
    assert [(problem.at.file.name, problem.code) for problem in api.validate(folder).problems] == [
        ("game.yaml", "idle-effect")
    ]


def test_a_trace_has_each_step_with_its_line_and_values(game, run, write):
    folder = game("turn:\n- let n be 2 + 3\n- must go: a number from 1 to 2\n- add n to score\nends: no")
    told = run("referee", write("a.log", f"{TWO}\nAnn: go 1"), "--game", folder, "--trace").stdout
    assert "rules.yaml:9: let n be 2 + 3  → 5" in told
    assert "rules.yaml:11: add n to score  → Ann's score is 5" in told


def test_the_manuals_first_example_is_a_whole_game(game, write, request):
    page = (request.config.rootpath / "docs/rules.md").read_text("utf-8")
    folder = game("", cards=CARDS.replace("rank", "strength").replace(",3,", ",6,"))
    write("g/rules.yaml", page.split("```yaml\n")[1].split("```")[0])
    assert api.validate(folder, strict=True).valid


def test_simulate_traces_the_game_that_fails_up_to_its_failure(game, run):
    rules = """
    turn:
      - move 1 from deck to won
      - let share be 12 // (4 - top(won).rank)
    score: count(won)
    ends: turns > 1
    """
    folder = game(rules)
    result = run("simulate", folder, "--trace", "--seed", 3)
    steps = [line.strip() for line in result.stdout.splitlines() if "rules.yaml:" in line]
    assert result.exit_code == 2 and "move 1 from deck to won  → Dog from deck" in steps[-1]
    assert "rules.yaml:11" in result.stderr, result.stderr
