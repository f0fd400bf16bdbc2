"""In these logs `attack 3-3` does nothing and Lose an Item or Take an Item is a blank draw."""

from collections import Counter
from functools import partial

import pytest
from refereeing import faults, judge, refused, rules_of, scores

from cardwright.referee.judge import Judge
from cardwright.referee.lines import Line, split
from cardwright.referee.matching import verbs_of

GAME = "chicken-fight"
fight = partial(judge, GAME)

BLANKS = "Peter: Lose an Item", "Chicken: Lose an Item"
OTHER_BLANKS = "Peter: Take an Item", "Chicken: Take an Item"
LEVEL = "Chicken: attack 3-3", "Peter: attack 3-3"
PETER_LOSES = "Chicken: attack 4-3", "Peter: attack 3-3"


def staged(*lines, plan=None, previous=None, peter=(), chicken=(), unplaced=None, healing="every-visit"):
    """Play lines on a table that is laid out by hand: the fight is at (0, 0) of `plan`."""
    ruleset, laid = rules_of(GAME), []

    class Staged(ruleset.rules):
        def setup(self):
            super().setup()
            for spot, key in (plan or {}).items():
                self.map[spot] = self.game.find(key)
            for card in self.locations.cards:
                if card in self.map.values() or (unplaced is not None and card.id not in unplaced):
                    self.locations.take(card)
            self.previous = previous
            self.sidekicks = [[self.game.find(key) for key in own] for own in (peter, chicken)]
            laid.append(self)

    read = [Line(0, "healing", healing), *(split(n, line) for n, line in enumerate(lines, 1))]
    return Judge(read, type(ruleset)(ruleset.game, Staged, ruleset.files), tell=True)


def moves(judged):
    assert not judged.faults
    return {move.value.id for move in judged.match.request.moves if move.verb == "move"}


def position(verdict):
    assert not verdict.faults
    return " ".join(verdict.standing.position)


ROW = {(-1, 0): "lab", (1, 0): "crane", (2, 0): "train", (3, 0): "house"}
BOXED = {(-1, 0): "lab", (1, 0): "crane", (0, 1): "train", (0, -1): "house"}


def test_ruling_the_other_ten_characters_are_the_sidekick_deck():
    assert len(staged().match.table.recruits) == 10
    assert refused(fight("Peter: Team Up, recruit Chicken"), "not in the deck")


def test_ruling_megs_loss_falls_on_her_recruiter():
    assert fight("Peter: Team Up, Meg").standing.winners == ("Chicken",)
    assert fight("Peter: Wrench", "Chicken: Team Up, Meg").standing.winners == ("Peter",)


def test_ruling_homer_and_quagmire_help_the_fighter_they_name():
    assert scores(fight("Peter: Team Up, Homer", "Chicken: Lose an Item", *LEVEL)) == (9, 12)
    assert scores(fight("Peter: Lose an Item", "Chicken: Team Up, Quamire", *LEVEL)) == (12, 9)


def test_ruling_chick_wife_is_chris():
    assert refused(fight("Peter: Team Up, Chick Wife", "Chicken: Team Up, Chris"), "recruited before")


def test_ruling_there_are_four_items_and_two_each_of_lose_and_take():
    cards = Counter(staged().match.table.cards("action"))
    assert {card.id for card in cards if card.has("item")} == {
        "vest",
        "baseball-bat",
        "silver-platter",
        "quarters",
    }
    assert [n for card, n in cards.items() if card.has("lose-items") or card.has("take-items")] == [2, 2]
    assert refused(fight(*BLANKS, *LEVEL, "table: Lab", "Peter: Lose an Item"), "has been drawn")


def test_ruling_a_card_acts_on_its_drawer_unless_penalties_go_to_the_opponent():
    draws = "Peter: Car Door", "Chicken: Lose an Item"
    assert scores(fight(*draws, *LEVEL)) == (10, 12)
    assert scores(fight("penalty-cards: opponent", *draws, *LEVEL)) == (12, 10)
    assert scores(fight("penalty-cards: opponent", "Peter: Joke", "Chicken: Wrench", "Peter: 4-3")) == (
        12,
        11,
    )


def test_ruling_stewie_works_from_the_round_after_he_joins():
    assert faults(fight("Peter: Team Up, Stewie, Wrench")) == [(1, "out-of-turn")]
    first = "Peter: Team Up, Stewie", "Chicken: Lose an Item", *LEVEL, "table: Lab"
    assert scores(fight(*first, "Peter: Wrench, Burger", "Chicken: Lose an Item", *LEVEL)) == (12, 7)


def test_ruling_the_number_of_draws_is_fixed_as_a_fighter_starts():
    lines = "Peter: Team Up, Brian's Dead", "Chicken: Wrench"
    assert verbs_of(staged(*lines, chicken=["stewie"]).match.request) == ["attack"]


def test_ruling_items_and_sidekicks_work_at_once_and_without_limit():
    first = "Peter: Bat", "Chicken: Team Up, Quagmire", *LEVEL, "score: Chicken 7", "Chicken: Lab N"
    assert scores(fight(*first, "Peter: Quarters", "Chicken: Team Up, Joe", *LEVEL)) == (12, 1)


TWO_ITEMS = "Peter: Vest", "Chicken: Lose an Item, 5-3", "Peter: 3-3", "table: Lab", "Peter: Platter"


def test_ruling_the_drawer_picks_which_item():
    assert "Peter: Items: Bullet Proof Vest;" in position(fight(*TWO_ITEMS, "Chicken: Take an Item, Platter"))
    assert refused(fight(*TWO_ITEMS, "Chicken: Take an Item", "Peter: take Vest"), "Chicken must take")


def test_ruling_with_no_such_item_nothing_happens():
    assert scores(fight(*OTHER_BLANKS, *LEVEL)) == (12, 12)


@pytest.mark.parametrize("written", [(), ("Chicken: take Vest",), ("score: Peter 12", "Chicken: Vest")])
def test_a_choice_with_one_answer_may_be_written_or_left_out(written):
    start = "Peter: Vest", "Chicken: Take an Item"
    assert "Chicken: Items: Bullet Proof Vest;" in position(fight(*start, *written))
    assert scores(fight(*start, *written, *LEVEL)) == (11, 12)


def test_the_wrong_answer_to_such_a_choice_is_told_the_right_one():
    assert refused(fight("Peter: Vest", "Chicken: Take an Item, take Bat"), "must take Bullet Proof Vest")


@pytest.mark.parametrize(
    ("peter", "chicken", "written", "left"),
    [
        (["brian"], ["joe", "lois"], ", discard Joe", [[], ["lois"]]),
        ([], ["brian", "lois"], "", [[], []]),
        (["joe"], [], "", [["joe"], []]),
    ],
)
def test_ruling_brians_dead_takes_brian_then_a_sidekick_then_itself(peter, chicken, written, left):
    judged = staged(f"Peter: Team Up, Brian's Dead{written}", peter=peter, chicken=chicken)
    assert not judged.faults
    assert [[card.id for card in own] for own in judged.match.table.sidekicks] == left


def test_ruling_discarded_sidekicks_never_return():
    lines = "Peter: Team Up, Joe", "Chicken: Team Up, Brian's Dead", *LEVEL, "table: Lab"
    assert refused(fight(*lines, "Peter: Team Up, Joe"), "never returns")


def test_ruling_team_up_does_nothing_once_the_sidekick_deck_is_empty(copy_game):
    game = copy_game(GAME)
    cards = (game / "cards.yaml").read_text().replace("type: character\n", "type: character\n  count: 0\n")
    (game / "cards.yaml").write_text(cards.replace("  count: 0\n", "", 2))
    assert scores(judge(game, "Peter: Team Up", "Chicken: Team Up", *LEVEL)) == (12, 12)


def test_ruling_brian_switches_round_cards_even_for_none_but_not_items():
    draws = "Peter: Team Up, Brian", "Chicken: Burger"
    assert scores(fight(*draws, *LEVEL)) == (9, 12)
    assert scores(fight(*draws, "score: Peter 12", "Peter: switch", *LEVEL)) == (12, 9)
    assert scores(fight("Peter: Team Up, Brian", "Chicken: Bat", "Peter: switch", *LEVEL)) == (10, 12)


def test_ruling_the_discards_are_shuffled_when_a_card_must_be_drawn_from_an_empty_deck(copy_game):
    game = copy_game(GAME)
    cards = (game / "cards.yaml").read_text().split("- name: Pawtucket Beer")[0]
    (game / "cards.yaml").write_text(cards + "- {name: Pan, type: action, effects: [item]}\n")
    first = "Peter: Bottle", "Chicken: Pan, 3-3", "Peter: 3-4", "table: Lab", "round 2", "table: shuffle"
    assert not judge(game, *first, "Peter: Bottle").faults
    assert refused(judge(game, *first, "Peter: Pan"), "has been drawn")


def test_ruling_dice_are_rolled_anew_unless_they_stand_for_the_round():
    assert scores(fight(*BLANKS, "Chicken: 5-2", "Peter: 6-1")) == (9, 7)
    assert scores(fight("dice: each-round", *BLANKS, "Chicken: 5-2", "Peter: 2-5")) == (8, 12)
    assert refused(fight("dice: each-round", *BLANKS, "Chicken: 5-2", "Peter: 6-1"), "first roll stands")
    assert "Peter must attack 2 vs 5" in fight("dice: each-round", *BLANKS, "Chicken: 5-2").standing.next


def test_ruling_equal_totals_do_nothing_and_totals_may_fall_below_zero():
    assert scores(fight(*BLANKS, *LEVEL)) == (12, 12)
    assert scores(fight("Peter: Car Door", "Chicken: Sent Back in Time, 1-1", "Peter: 3-3")) == (12, 12)


def test_ruling_two_cards_that_attack_twice_are_still_two_attacks():
    lines = "Peter: Bird, Butter", "Chicken: Lose an Item, 3-3", "Peter: 4-3, 4-3"
    judged = staged(*lines, peter=["stewie"])
    assert (judged.faults, judged.match.table.scores) == ([], [12, 10])


def test_ruling_cant_attack_beats_attack_twice_and_the_fighter_still_defends():
    judged = staged("Peter: Bird, Joke", "Chicken: Lose an Item, 1-6", "Peter: pass", peter=["stewie"])
    assert (judged.faults, judged.match.table.scores) == ([], [12, 11])


def test_only_a_fighter_who_cant_attack_may_pass():
    assert refused(fight(*BLANKS, "Chicken: pass"), "made to sit out")


def test_damage_is_subtracted_after_both_have_attacked():
    assert scores(fight("hp: 2", *BLANKS, "Chicken: 6-1")) == (2, 2)


def test_ruling_no_location_heals_a_fighter_who_is_knocked_out():
    verdict = fight("hp: 1", *BLANKS, *PETER_LOSES, "Peter: Community Center N")
    assert (faults(verdict), verdict.standing.winners) == ([(6, "game-over")], ("Chicken",))


@pytest.mark.parametrize(
    ("setting", "dice", "winners"),
    [("draw", "5-1", ()), ("higher-hp", "5-1", ("Chicken",)), ("higher-hp", "6-1", ())],
)
def test_a_double_knockout(setting, dice, winners):
    standing = fight(
        "hp: 2", f"double-knockout: {setting}", *BLANKS, "Chicken: 6-1", f"Peter: {dice}"
    ).standing
    assert (standing.finished, standing.winners) == (True, winners)


def test_ruling_the_last_round_has_no_location_phase_unless_it_is_played():
    assert fight("rounds: 1", *BLANKS, *PETER_LOSES).standing.winners == ("Chicken",)
    played = "rounds: 1", "last-location: played", *BLANKS, *PETER_LOSES
    assert not fight(*played).standing.finished
    assert fight(*played, "Peter: Community Center N").standing.winners == ("Peter",)


def test_a_final_tie_is_a_draw_or_goes_to_extra_rounds():
    assert not fight("rounds: 1", *BLANKS, *LEVEL, "winner: draw").faults
    extra = "rounds: 1", "final-tie: extra-round", *BLANKS, *LEVEL, "table: Crane", "score: Peter 13"
    assert fight(*extra, *OTHER_BLANKS, "Chicken: 5-3", "Peter: 3-3").standing.winners == ("Peter",)


def test_with_no_loser_the_location_is_drawn_and_goes_on_the_first_free_side():
    assert fight(*BLANKS, *LEVEL, "table: draw Lab").standing.board.here == (-1, 0)
    assert staged(*BLANKS, *LEVEL, "table: Rig", plan=ROW).match.table.here == (0, -1)


def test_ruling_lois_and_chris_also_work_when_nobody_lost():
    for lines, sidekicks, here in [
        (["Chicken: choose Lab"], {"chicken": ["lois"]}, (-1, 0)),
        (["table: Lab", "Peter: place south"], {"peter": ["chris"]}, (0, 1)),
        (["Chicken: Lab", "Peter: place right"], {"peter": ["chris"], "chicken": ["lois"]}, (1, 0)),
    ]:
        judged = staged(*BLANKS, *LEVEL, *lines, **sidekicks)
        assert (judged.faults, judged.match.table.here) == ([], here)


def test_a_move_is_to_a_neighbour_but_not_back():
    assert moves(staged(*BLANKS, *PETER_LOSES, plan=ROW, previous=(-1, 0))) == {"crane"}


@pytest.mark.parametrize("sidekick", ["lois", "chris"])
def test_ruling_no_move_if_the_opponent_has_lois_or_chris(sidekick):
    assert moves(staged(*BLANKS, *PETER_LOSES, plan=ROW, chicken=[sidekick])) == set()
    assert moves(staged(*BLANKS, *PETER_LOSES, plan=ROW, peter=[sidekick])) == {"lab", "crane"}


def test_ruling_a_loser_by_hp_alone_must_place():
    lines = *BLANKS, *PETER_LOSES, "Peter: Lab N", *OTHER_BLANKS, *PETER_LOSES, "Peter: Restaurant N"
    third = "Peter: Team Up, Joe", "Chicken: Team Up, Herbert", *LEVEL
    assert refused(fight(*lines, *third, "Peter: move Street"), "took more damage")
    assert not fight(*lines, *third, "Peter: Crane W").faults


def test_ruling_joe_goes_two_steps_through_the_previous_location_but_does_not_end_there():
    assert moves(staged(*BLANKS, *PETER_LOSES, plan=ROW, previous=(1, 0), peter=["joe"])) == {"lab", "train"}
    assert moves(staged(*BLANKS, *PETER_LOSES, plan={(2, 0): "train"}, peter=["joe"])) == set()


def test_ruling_herbert_goes_to_any_other_location():
    judged = staged(*BLANKS, *PETER_LOSES, plan=ROW, previous=(1, 0), peter=["herbert"])
    assert moves(judged) == set(ROW.values())


def test_ruling_when_nothing_can_be_placed_the_more_hurt_fighter_must_move():
    judged = staged(*BLANKS, *PETER_LOSES, plan=BOXED, chicken=["lois"])
    assert (moves(judged), verbs_of(judged.match.request)) == (set(BOXED.values()), ["move"])


def test_ruling_otherwise_the_fight_stays():
    for attacks, plan in ((LEVEL, BOXED), (PETER_LOSES, {})):
        table = staged(*BLANKS, *attacks, plan=plan, unplaced=[]).match.table
        assert (table.turns, table.here) == (2, (0, 0))


def test_a_claim_counts_a_move_with_one_answer_as_made():
    only_crane = {"plan": {(1, 0): "crane"}, "unplaced": []}
    assert not staged(*BLANKS, *PETER_LOSES, "score: Peter 12", "round 2", **only_crane).faults
    assert staged(*BLANKS, *PETER_LOSES, "score: Peter 11", **only_crane).faults


def test_ruling_hp_is_gained_on_every_arrival_or_only_the_first():
    lines = *BLANKS, *PETER_LOSES, "Peter: move Crane"
    assert staged(*lines, plan=ROW).match.table.scores == [12, 12]
    assert staged(*lines, plan=ROW, healing="first-visit").match.table.scores == [11, 12]


def test_ruling_staying_is_not_arriving_and_hp_may_pass_the_start():
    assert staged(
        *BLANKS, "Chicken: 5-3", "Peter: 3-3", plan={(0, 0): "crane"}, unplaced=[]
    ).match.table.scores == [12, 12]
    assert scores(fight(*BLANKS, *LEVEL, "table: Shuttle")) == (12, 15)


def test_a_changed_number_changes_the_score(copy_game):
    wrench = "id: wrench\n  type: action\n  designer: Lex\n  effects:\n    - atk: "
    game = copy_game(GAME, ("cards.yaml", wrench + "2", wrench + "7"))
    lines = "Peter: Wrench", "Chicken: Lose an Item", *LEVEL
    assert (scores(fight(*lines)), scores(judge(game, *lines))) == ((12, 10), (12, 5))


def test_new_and_renamed_cards_need_only_yaml(copy_game):
    new = "- {name: Anvil, type: action, effects: [{atk: 4}, {hp: 2}, {recruit: 1}]}\n\n- name: Wrench"
    edits = ("name: Peter\n", "name: Zoë\n"), ("name: Brian\n", "name: Dog\n"), ("- name: Wrench", new)
    game = copy_game(GAME, *(("cards.yaml", old, text) for old, text in edits))
    verdict = judge(game, "Zoë: Anvil, Dog", "Chicken: Team Up, Brian's Dead, 3-3", "Zoë: 3-3")
    assert verdict.standing.scores == {"Zoë": 14, "Chicken": 8}
    assert "Dog" not in position(verdict)


def test_people_may_take_the_fighters_parts():
    verdict = fight(
        "players: Bo as Chicken, Ann as Peter",
        "Ann: Wrench",
        "Bo: Lose an Item, 3-3",
        "Peter: 3-3",
        "hp: Bo 10",
    )
    assert (verdict.faults, verdict.standing.scores) == ((), {"Peter": 12, "Chicken": 10})


def test_a_fighters_own_hp_effect_goes_to_whom_it_names(copy_game):
    edit = "    - draws-first\n", "    - draws-first\n    - {hp: -3, who: chicken}\n"
    assert scores(judge(copy_game("chicken-fight", ("cards.yaml", *edit)), "round 1")) == (12, 9)
