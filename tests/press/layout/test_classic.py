"""The built-in front suits what a list holds."""

import pytest
from faces import RED, Drawn, draw, near, png_file, text_of

from cardwright.press.marks import Group


def groups(marks):
    for mark in marks:
        if isinstance(mark, Group):
            yield from (mark, *groups(mark.marks))


def fronts(write, rows):
    drawn = Drawn(write("c.csv", rows))
    assert [problem for problem in drawn.problems if problem.severity == "error"] == []
    return [text_of(piece.front) for piece in drawn.pieces]


@pytest.mark.parametrize(
    ("rows", "printed"),
    [
        (
            "name,Step 1,Step 2,Step 3\nBrew,Boil,Then add every herb that you hold in your hand,Drink\n",
            "Brew Step 1 Boil Step 2 Then add every herb that you hold in your hand Step 3 Drink",
        ),
        ("name,flavor,Power,text,Home\nOwl,Hoo.,3,Fly.,Wood\n", "Owl Hoo. Power 3 Fly. Home Wood"),
        ("name,line1,line2\nOwl,Draw two,cards.\n", "Owl Draw two cards."),
        ("name,Flying,Swimming\nOwl,x,no\n", "Owl Flying"),
        ("name,move_speed,hitPoints\nOwl,0,2\n", "Owl move speed 0 hit points 2"),
    ],
    ids=["steps", "order", "lines", "ticks", "labels"],
)
def test_columns_print_in_their_order(write, rows, printed):
    assert fronts(write, rows) == [printed]


@pytest.mark.parametrize(
    "rows", ["name\nOwl\n", "text\nName a thing that you fear.\n", "value,color\n7,#ff0000\n"]
)
def test_a_word_a_sentence_or_a_number_alone_is_large(write, rows):
    assert max(run.size for run in Drawn(write("c.csv", rows)).runs) >= 17


def test_a_column_of_colours_colours_the_card_and_one_of_icons_gives_an_icon(write):
    drawn = Drawn(write("c.csv", "name,border_color,icon\nOwl,#ff0000,feather\n"))
    assert near(drawn.at(1, 40), RED)
    assert ([picture.part for picture in drawn.pictures], text_of(drawn.face)) == (["feather"], "Owl")


@pytest.mark.parametrize(
    ("size", "color", "whole"),
    [((900, 800), "red", False), ((900, 800), "white", True), ((2400, 600), "red", True)],
)
def test_art_is_trimmed_only_where_little_is_lost(here, size, color, whole):
    png_file("a.png", size, color)
    drawn = draw(None, [{"name": "Owl", "art": "a.png", "text": "Fly to any tree. " * 9}])
    (window,) = [group for group in groups(drawn.face.marks) if group.marks == tuple(drawn.pictures)]
    *_, width, height = map(float, window.clip.split()[:4])
    assert (drawn.pictures[0].box[2] < width + 0.1 and drawn.pictures[0].box[3] < height + 0.1) == whole


def test_a_draft_keeps_the_end_of_overlong_text_on_the_card(here):
    drawn = draw(None, [{"name": "Owl", "text": "Fly to any tree. " * 130}], draft=True)
    assert drawn.problem("overflow").severity == "warning"
    assert max(run.y for run in drawn.runs) < drawn.face.size.height - 9


def test_a_word_stands_out_above_its_flavor(write):
    runs = Drawn(write("c.csv", "text,flavor\nGrumpy,As a cat that was woken at noon\n")).runs
    assert max(run.size for run in runs) >= 17


def test_paragraphs_need_no_labels_and_an_emoji_stands_for_the_picture(write):
    rows = "name,first-paragraph,second-paragraph\nOwl,Fly.,Hunt.\n"
    assert fronts(write, rows) == ["Owl Fly. Hunt."]
    drawn = Drawn(write("d.csv", "name,Icon/Emoji\nOwl,feather\n"))
    assert ([picture.part for picture in drawn.pictures], text_of(drawn.face)) == (["feather"], "Owl")
