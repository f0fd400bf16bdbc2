import json
from pathlib import Path

import pytest
from faces import BLUE, RED, Drawn, draw, text_of

from cardwright.core.files import SCHEMAS, SHIPPED_LAYOUTS
from cardwright.core.problems import Place, Problems
from cardwright.importers.formats.yaml import read_yaml
from cardwright.press.layout.keys import KEYS
from cardwright.press.layout.load import check_layout
from cardwright.press.pdf.raster import picture

pytestmark = pytest.mark.usefixtures("here")
SCHEMA = json.loads((SCHEMAS / "layout.schema.json").read_text(encoding="utf-8"))


def test_one_layout_takes_each_types_colour_from_a_map():
    cards = [{"name": "A", "type": "fire"}, {"name": "B", "type": "water"}]
    drawn = draw("- {fill: '{tones[type]}'}", cards, layout="values: {tones: {fire: red, water: blue}}")
    assert [picture(piece.front, 20).getpixel((9, 9)) for piece in drawn.pieces] == [RED, BLUE]


def test_conditions_arithmetic_and_an_unprinted_table():
    items = """
    - stack:
        - {text: "{cost * 2 + 1} {clans[clan].motto}"}
        - {text: dear, if: cost > 3}
        - {text: cheap, if: "{cost <= 3}"}
        - {text: "{`VP Rate`} {vp_rate} {VP Rate}"}"""
    cards = [{"name": "Ant", "cost": "5", "clan": "bee", "VP Rate": "1.10"}]
    drawn = draw(items, cards, game={"tables": {"clans": {"bee": {"motto": "Buzz"}}}})
    assert drawn.lines == ["11 Buzz", "dear", "1.10 1.10 1.10"]


def test_layouts_extend_each_other_and_share_styles_and_parts(write):
    write(
        "base.yaml",
        """
values: {word: base, loud: "{upper(word)}"}
styles: {big: {size: 20pt, color: red}}
parts: {tag: {text: "{label} {loud}", style: big, let: {label: none}}}
items: [{part: tag}]""",
    )
    layout = """
extends: base.yaml
values: {word: child}
styles: {big: {size: 15pt}}
add: [{part: tag, y: 20, color: blue, let: {label: "{name}"}}]"""
    runs = [(run.text, run.size, run.color) for run in draw(layout=layout).runs]
    assert runs == [("none CHILD", 15, (1, 0, 0, 1)), ("Ant CHILD", 15, (0, 0, 1, 1))]


def test_a_value_may_refine_the_field_of_its_own_name():
    assert draw("- {text: '{name}'}", layout="values: {name: 'The {name}'}").lines == ["The Ant"]


def test_copies_are_one_face_unless_the_layout_numbers_them():
    cards = [{"name": f"C{n}", "count": 3} for n in range(7)]
    last = draw("- {text: '{number}'}", cards).pieces[-1]
    assert (last.count, text_of(last.front)) == (3, "7")
    numbered = draw("- {text: '{number}.{copy}'}", cards).pieces[-3:]
    assert [(piece.count, text_of(piece.front)) for piece in numbered] == [(1, "7.1"), (1, "7.2"), (1, "7.3")]


def test_one_layout_draws_both_sides_from_other_columns():
    cards = [{"name": n, "question": f"{n}?", "answer": f"{n}!"} for n in "AB"]
    drawn = draw(
        """- text: "{question if side == 'front' else answer}\"""", cards, deck={"back": "front.yaml"}
    )
    assert [text_of(piece.front, piece.back) for piece in drawn.pieces] == ["A? A!", "B? B!"]


@pytest.mark.parametrize(
    ("item", "hint"),
    [
        ("{txet: a}", 'Did you mean "text"?'),
        ("{fill: rde}", 'Did you mean "red"?'),
        ("{x: 3 miles}", "is not a length"),
        ("{shape: elipse}", 'Did you mean "ellipse"?'),
        ("{style: nope}", "there is no style"),
        ("{text: a, icon: star}", "cannot be both"),
        ("{if: cost = 2}", "Compare with =="),
        ("{text: '{nmae + 1}'}", 'Did you mean "name"?'),
        ("{width: '{type}'}", 'on the card "Ant"'),
        ("{text: a, font: Comic Snas}", "pip install fontpkg-comic-snas"),
        ("{repeat: 99999}", "limit"),
        ("{picture: ../outside.png}", "--allow"),
        ("{picture: 'http://127.0.0.1:9/a.png'}", "address"),
    ],
)
def test_a_mistake_comes_at_its_line_and_only_once(item, hint):
    (problem,) = draw(
        f"- {{fill: red}}\n- {item}", [{"name": "Ant", "type": "bug"}, {"name": "Bee", "type": "bug"}]
    ).problems
    assert (problem.at.file.name, problem.at.line, problem.severity) == ("front.yaml", 4, "error")
    assert hint in problem.message


@pytest.mark.parametrize(
    "layout", ["extends: front.yaml", "parts: {a: {stack: [{part: a}]}}\nitems: [{part: a}]"]
)
def test_a_layout_that_uses_itself_is_refused(layout):
    assert "itself" in draw(layout=layout).problems[0].message


def test_one_run_finds_every_mistake_in_a_layout():
    items = [
        "{txet: a}",
        "{height: 80em}",
        "{row: [{text: a, font: Nope}]}",
        "{style: gone}",
        "oops",
        "{text: '{nmae + 1}'}",
    ]
    drawn = draw("\n".join(f"- {item}" for item in items))
    assert [problem.at.line for problem in drawn.problems] == [3, 4, 5, 6, 7, 8]


def test_the_schema_and_the_docs_have_every_key():
    keys = SCHEMA["$defs"]["item"]["properties"].keys()
    assert keys - KEYS.keys() == {
        "text",
        "row",
        "stack",
        "group",
        "part",
        "style",
        "if",
        "repeat",
        "as",
        "let",
    }
    assert KEYS.keys() <= keys
    docs = "".join(
        page.read_text(encoding="utf-8") for page in (Path(__file__).parents[3] / "docs").glob("*.md")
    )
    assert [key for key in [*keys, *SCHEMA["properties"]] if f"\n| `{key}` |" not in docs] == []


@pytest.mark.parametrize("file", sorted(SHIPPED_LAYOUTS.glob("*.yaml")), ids=lambda file: file.stem)
def test_built_in_layouts_meet_the_schema(file):
    problems = Problems()
    check_layout(read_yaml(file, problems), Place(file), problems)
    assert list(problems) == []


def ink(face):
    """The share of full black that a face's ink amounts to."""
    image = picture(face, 50).convert("L")
    return (
        1
        - sum(level * count for level, count in enumerate(image.histogram()))
        / 255
        / image.width
        / image.height
    )


@pytest.mark.parametrize("game", ["chickens-and-wolves", "chicken-fight"])
def test_low_ink_needs_no_second_layout_and_loses_no_word(game):
    full, low = Drawn(game).pieces[-1], Drawn(game, low_ink=True).pieces[-1]
    assert ink(low.front) < ink(full.front) / 2.5
    assert ink(low.back) < ink(full.back) / 4
    assert text_of(low.front) == text_of(full.front)


def test_low_ink_darkens_white_text():
    assert draw("- {text: a, color: white, fill: navy}", low_ink=True).runs[0].color[0] < 0.3


def test_guides_show_the_cut_and_the_safe_zone():
    assert draw("- {text: a}", guides=True).boxes == [
        (0, 0, 60, 90),
        pytest.approx((3.2, 3.2, 53.6, 83.6), abs=0.11),
    ]
