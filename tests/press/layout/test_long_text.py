"""Text that something is in the way of, or that is too long for its card."""

import base64
import io
import re

import pytest
from faces import draw, png_file, text_of
from PIL import Image, ImageChops, ImageStat

from cardwright.core.units import MM
from cardwright.press.exports.thumbnails import thumbnails
from cardwright.press.extents import text_boxes
from cardwright.press.pdf.raster import picture

pytestmark = pytest.mark.usefixtures("here")

OGRE = [
    {
        "name": "Ogre",
        "text": "Attacks each turn if able. When it blocks, you must discard two cards at random.",
    }
]
TEXT = "- {text: '{text}', x: 5, right: 5, bottom: 5}\n"
BADGE = "right: 4, bottom: 4, width: 32, height: 9"
STEPS = " ".join(f"Step {number}: **the warden** moves one lantern." for number in range(1, 121))


def test_white_words_on_bare_paper_are_a_warning():
    title = "- {text: '{name}', color: white}\n"
    assert '"Ogre" is white on white' in draw(title, OGRE).problem("white-text").message
    assert not draw("- {fill: navy}\n" + title, OGRE).problems


def test_a_column_that_is_read_under_another_name_is_offered():
    drawn = draw("- {text: 'Pay {price}'}", [{"name": "Ogre", "Price": "2"}])
    assert 'For the column "Price", write {cost}.' in drawn.problem("unknown-icon").message


@pytest.mark.parametrize(
    "cover",
    ["fill: gold", "fill: [gold, red], shape: ellipse", "picture: solid.png", "text: Big words, size: 20"],
)
def test_covered_words_are_a_warning_at_their_cell(cover):
    png_file("solid.png", (800, 300))
    problem = draw(f"{TEXT}- {{{cover}, {BADGE}}}", OGRE).problem("covered-text")
    assert (problem.severity, problem.at.file.name) == ("warning", "cards.yaml")
    assert "discard" in problem.message
    assert "Attacks" not in problem.message


@pytest.mark.parametrize(
    "items",
    [
        f"- {{fill: gold, {BADGE}}}\n{TEXT}",
        f"{TEXT}- {{fill: gold, opacity: 0.3, {BADGE}}}",
        f"{TEXT}- {{fill: '#fd04', {BADGE}}}",
        f"{TEXT}- {{stroke: gold, stroke-width: 2mm, inset: 2}}",
        f"{TEXT}- {{picture: frame.png}}",
        f"{TEXT}- {{fill: gold, points: '0 0, 100% 0, 0 100%', y: 20, height: 55}}",
        f"{TEXT}- {{text: '{{text}}', x: 5.2, right: 4.8, bottom: 5.2, color: red}}",
    ],
)
def test_what_leaves_the_words_readable_is_no_warning(items):
    frame = Image.new("RGBA", (600, 900), "black")
    frame.paste((0, 0, 0, 0), (30, 30, 570, 870))
    frame.save("frame.png")
    assert draw(items, OGRE).problems == []


def overlaps(box, left, top, right, bottom):
    x, y, width, height = (length / MM for length in box)
    return x < right and left < x + width and y < bottom and top < y + height


@pytest.mark.parametrize(
    "text",
    [
        "{text: '{text}', x: 5, right: 5, bottom: 5}",
        "{text: '{text}', x: 5, right: 5, y: 68}",
        "{text: '{text}', inset: 60 5 5 5, valign: bottom}",
        "{text: '{text}', inset: 64 5 5 5, valign: middle, align: center}",
        "{inset: 5, stack: [{grow: 1}, {text: '{text}'}]}",
    ],
)
def test_text_flows_round_an_item_that_pushes_it(text):
    drawn = draw(f"- {text}\n- {{text: 4/4, fill: gold, push-text: 1, {BADGE}}}", OGRE)
    assert drawn.problems == []
    assert text_of(drawn.face) == OGRE[0]["text"] + " 4/4"
    *boxes, _ = text_boxes(drawn.face)
    assert not any(overlaps(box, 23.1, 76.1, 57, 87) for box in boxes)
    assert any(overlaps(box, 0, 77, 23, 86) for box in boxes)
    assert drawn.runs[0].size == 9


def test_text_follows_the_outline_of_what_pushes_it():
    items = (
        "- {shape: ellipse, x: -20, width: 40, height: 40, push-text: 0}\n- {text: '{text} {text} {text}'}"
    )
    starts = [run.x / MM for run in draw(items, OGRE).runs]
    assert starts[0] < 14 < starts[2] < starts[5]
    assert starts[5] == pytest.approx(20, abs=0.1)


def test_text_that_has_no_room_left_is_an_error():
    items = "- {text: '{text}', height: 20}\n- {x: 5, height: 19, push-text: 1}"
    draw(items, OGRE).problem("overflow")


def steps_on(face):
    return [
        int(number) for number in re.findall(r"Step (\d+): the warden moves one lantern\.", text_of(face))
    ]


@pytest.mark.parametrize(
    "how",
    [
        {"run_on": "card"},
        {"game": {"typography": {"run-on": "card"}}},
        {"items": "- {inset: 4, stack: [{text: '{name}', size: 14}, {text: '{text}', run-on: card}]}"},
    ],
)
def test_text_runs_on_to_further_cards_in_whole_sentences(how):
    drawn = draw(cards=[{"name": "Warden", "text": STEPS, "count": 2}, {"name": "Ant", "text": "Hi"}], **how)
    *parts, ant = drawn.pieces
    assert drawn.problems == []
    assert len(parts) > 1
    assert [step for piece in parts for step in steps_on(piece.front)] == list(range(1, 121))
    texts = [text_of(piece.front) for piece in parts]
    assert all(text.startswith("Warden") for text in texts)
    assert [text.endswith("→") for text in texts] == [True] * (len(parts) - 1) + [False]
    assert {(piece.count, piece.back.key) for piece in parts} == {(2, ant.back.key)}


def test_text_runs_on_to_the_back_in_the_largest_type_that_fits_there():
    item = "- {text: '{text}', inset: 4, run-on: back}"
    drawn = draw(item, [{"name": "Warden", "text": STEPS[: STEPS.index("Step 46")]}])
    (piece,) = drawn.pieces
    assert steps_on(piece.front) + steps_on(piece.back) == list(range(1, 46))
    assert drawn.runs[0].size > 7


def test_a_card_with_its_own_back_keeps_it():
    drawn = draw(cards=[{"name": "Warden", "text": STEPS, "back": "The answer"}], run_on="back")
    assert {text_of(piece.back) for piece in drawn.pieces} == {"The answer"}
    assert [step for piece in drawn.pieces for step in steps_on(piece.front)] == list(range(1, 121))


def test_text_that_cannot_run_on_is_still_an_error():
    draw("- {text: '{text}', width: 10, run-on: card}", [{"name": "A", "text": "W" * 30}]).problem("overflow")


def test_a_bare_list_is_told_of_running_on_and_of_backs_that_are_left_out(run, write):
    write("cards.csv", f"name,text\nWarden,{STEPS[:2500]}\n")
    assert "--run-on back" in run("validate", "cards.csv").output
    result = run("build", "cards.csv", "--run-on", "back", "--backs", "none", "--paper", "a4")
    assert result.exit_code == 0
    assert "which --backs none leaves out" in result.output


def test_a_cards_thumbnail_is_its_first_face():
    cards = [{"name": "Ant", "text": "One more step is taken. " * 120}]
    drawn = draw(None, cards, game={"typography": {"run-on": "card"}})
    (address,) = thumbnails(drawn.game, drawn.game.cards).values()
    shown = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")
    first, *_, last = (picture(piece.front, 200 * 72 / piece.front.size.width) for piece in drawn.pieces)
    off = [sum(ImageStat.Stat(ImageChops.difference(shown, face)).mean) for face in (first, last)]
    assert off[0] < off[1]
