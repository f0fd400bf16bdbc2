import pytest
from faces import BLACK, BLUE, RED, WHITE, draw, near, text_of

from cardwright.core.units import MM

pytestmark = pytest.mark.usefixtures("here")


@pytest.mark.parametrize(
    ("keys", "box"),
    [
        ("x: 5mm, y: 1in, width: 72pt, height: 10%", (5, 25.4, 25.4, 9)),
        ("x: 5, y: 1cm, right: 5, bottom: 50%", (5, 10, 50, 35)),
        ("right: 2, bottom: 3, width: 50% - 10mm, aspect: 2", (38, 77, 20, 10)),
        ("cx: 50%, cy: 50%, width: 10, height: 20", (25, 35, 10, 20)),
        ("inset: 1 2 3", (2, 1, 56, 86)),
        ("inset: safe", (3.2, 3.2, 53.6, 83.6)),
        ("x: '{1 + 2}mm', y: '{len(name)}', width: 1, height: 1", (3, 3, 1, 1)),
    ],
)
def test_a_box_lies_where_its_lengths_say(keys, box):
    assert draw(f"- {{fill: red, {keys}}}").boxes == [pytest.approx(box, abs=0.11)]


def test_shaded_rows_grow_with_their_text_and_an_empty_one_takes_no_room():
    items = """
    - inset: 5
      gap: 1
      stack:
        - {text: "{a}", fill: red, size: 5mm, leading: 1}
        - {text: "{b}", fill: red, size: 5mm, leading: 1}
        - {padding: 3, fill: red, stack: [{text: "{c}"}]}
        - {row: []}
        - {height: 2, fill: blue}"""
    drawn = draw(items, [{"name": "Ant", "a": "One", "b": "These words need two lines", "c": None}])
    assert drawn.boxes == [(5, 5, 50, 5), (5, 11, 50, 10), (5, 22, 50, 2)]


def test_spare_room_is_shared_by_grow():
    items = """
    - {x: 5, y: 5, width: 50, height: 4, gap: 2, valign: stretch,
       row: [{width: 6, fill: red}, {grow: 1, fill: red}, {grow: 3, fill: red}]}"""
    assert draw(items).boxes == [(5, 5, 6, 4), (13, 5, 10, 4), (25, 5, 30, 4)]


def test_pips_repeat_wrap_and_centre():
    items = """
    - {x: 5, y: 5, width: 25, gap: 1, wrap: true, align: center,
       row: [{repeat: cost, width: 10, height: 2, fill: red}]}"""
    assert draw(items, [{"name": "Ant", "cost": 3}]).boxes == [
        (7, 5, 10, 2),
        (18, 5, 10, 2),
        (12.5, 8, 10, 2),
    ]


def test_text_shrinks_just_enough():
    drawn = draw("- {text: '{name}', size: 40pt, width: 30, height: 20}", [{"name": "Unbreakable"}])
    (run,) = drawn.runs
    assert not drawn.problems
    assert 29 * MM < run.width <= 30 * MM


def test_texts_in_a_stack_shrink_together():
    items = "- {width: 50, height: 20, size: 20pt, stack: [{text: '{text}'}, {text: '{text}'}]}"
    drawn = draw(items, [{"name": "Ant", "text": "word " * 12}])
    (size,) = {run.size for run in drawn.runs}
    assert not drawn.problems
    assert 6 < size < 20
    assert max(run.y for run in drawn.runs) < 20 * MM


@pytest.mark.parametrize(
    ("keys", "text", "over"),
    [
        ("height: 10", "word " * 60, "mm too tall"),
        ("height: 10", "W" * 40, "mm too wide"),
        ("lines: 1", "word " * 9, "1 line too long"),
    ],
)
def test_past_its_smallest_size_text_is_an_error_that_names_the_card(keys, text, over):
    cards = [{"name": "Fine", "text": "ok"}, {"name": "Wordy", "text": text}]
    items = f"- {{text: '{{text}}', width: 40, min-size: 7pt, {keys}}}"
    problem = draw(items, cards).problem("overflow")
    assert (problem.severity, problem.at.file.name, problem.at.line) == ("error", "cards.yaml", 4)
    assert all(part in problem.message for part in ('"Wordy"', over, "7 pt"))


def test_a_draft_prints_all_of_overlong_text_and_marks_it():
    drawn = draw("- {text: '{text}', inset: 5 5 80}", [{"name": "Ant", "text": "word " * 99}], draft=True)
    assert drawn.problem("overflow").severity == "warning"
    assert " ".join(drawn.lines).split() == ["word"] * 99
    assert drawn.boxes == [(5, 5, 50, 5)]


def test_a_layout_scales_to_another_size_but_its_smallest_text_does_not():
    items = (
        "- {x: 10, y: 10, width: 20, height: 20, fill: red}\n- {text: '{name}', size: 10pt, min-size: 7pt}"
    )
    drawn = draw(items, layout="scales-from: 120x180mm")
    assert (drawn.boxes, drawn.runs[0].size) == ([(5, 5, 10, 10)], 7)


@pytest.mark.parametrize(
    ("keys", "inside", "outside"),
    [
        ("shape: ellipse", (30, 30), (12, 12)),
        ("radius: 10", (30, 11), (11, 11)),
        ("shape: hexagon", (30, 12), (12, 12)),
        ("points: '0 0, 100% 0, 0 100%'", (15, 15), (45, 45)),
        ("path: M0 100L50 0L100 100Z", (30, 40), (14, 14)),
        ("rotate: 45", (30, 4), (11, 11)),
        ("points: '0 0, 100% 0, 0 100%', rotate: 90", (45, 40), (14, 40)),
    ],
)
def test_shapes(keys, inside, outside):
    drawn = draw(f"- {{x: 10, y: 10, width: 40, height: 40, fill: red, {keys}}}")
    assert (drawn.at(*inside), drawn.at(*outside)) == (RED, WHITE)


def test_a_line():
    drawn = draw("- {line: '0 50%, 100% 50%', stroke-width: 2mm}")
    assert (drawn.at(30, 45), drawn.at(30, 47)) == (BLACK, WHITE)


def test_gradients_and_opacity_survive_inside_a_form():
    drawn = draw("- {height: 30, fill: [red, blue], gradient: 0}\n- {y: 60, fill: black, opacity: 50%}")
    assert near(drawn.at(0.5, 9), RED)
    assert near(drawn.at(30, 9), (128, 0, 128))
    assert near(drawn.at(30, 80), (128, 128, 128))


def test_a_gradient_can_fade_out():
    drawn = draw("- {fill: blue}\n- {fill: ['#ff0000', '#ff000000']}")
    assert near(drawn.at(30, 0.5), RED)
    assert near(drawn.at(30, 89.5), BLUE)


def test_what_touches_the_cut_runs_into_the_bleed():
    drawn = draw("- {height: 10, fill: red}", layout="background: blue")
    assert [drawn.at(x, y, bleed=3) for x, y in [(-2, -2), (62, 5), (30, 92)]] == [RED, RED, BLUE]


def test_outlined_text_is_in_the_pdf_once():
    drawn = draw("- {text: I, x: 10, size: 200pt, color: red, outline: blue, outline-width: 2mm, bold: true}")
    colors = [drawn.at(x, 45) for x in range(10, 36)]
    assert [c for i, c in enumerate(colors) if c in (RED, BLUE) and c != colors[i - 1]] == [BLUE, RED, BLUE]
    assert text_of(drawn.face) == "I"
