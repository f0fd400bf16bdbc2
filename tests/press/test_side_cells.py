import pytest
from faces import Drawn, draw, png_file, text_of


def backs(write, rows):
    drawn = Drawn(write("c.csv", rows))
    return [text_of(piece.back) for piece in drawn.pieces], [problem.code for problem in drawn.problems]


def test_words_in_a_back_column_print_on_the_back(write):
    rows = "name,Back\nOgre,The ogre <b>wakes</b> up\nDay,**Night**\\nRest.\nImp,\n"
    assert backs(write, rows) == (["The ogre wakes up", "Night Rest.", ""], [])


def test_a_back_may_be_another_rows_face(write):
    assert backs(write, "name,count,text,back\nPup,1,Small.,Wolf\nWolf,0,Large.,\n") == (["Wolf Large."], [])
    assert backs(write, "name,text,back\nDay,Work.,Night\nNight,Rest.,Day\n") == (
        ["Night Rest.", "Day Work."],
        [],
    )


def test_a_piles_name_is_not_the_face_of_a_card_of_that_name(write):
    assert backs(write, "name,text,back\nGem,Shine.,Loot\nLoot,Take.,Loot\n") == (["Loot", "Loot"], [])


def test_among_pictures_one_word_is_a_missing_picture(write):
    png_file("red.png", (750, 1050))
    assert backs(write, "name,back\nA,red\nB,blue\n")[1] == ["missing-art"]


@pytest.mark.parametrize("item", ["{card: '{flip}'}", "{text: '{find(flip).name} {find(flip).text}'}"])
def test_a_layout_may_show_a_row_that_is_not_in_the_box(write, item):
    write("b.yaml", f"format: 1\nitems: [{item}]\n")
    cards = [{"name": "Pup", "flip": "Wolf"}, {"name": "Wolf", "count": 0, "text": "*Large*."}]
    drawn = draw(None, cards, deck={"back": "b.yaml"})
    assert ([text_of(piece.back) for piece in drawn.pieces], drawn.problems) == (["Wolf Large."], [])


def test_a_face_that_shows_itself_is_an_error(here):
    assert "shows itself" in draw("- card: '{name}'").problems[0].message


def test_a_decks_own_back_may_print_the_words(write):
    write("b.yaml", "format: 1\nitems: [{text: 'Answer: {back}'}]\n")
    drawn = draw(None, [{"name": "2 + 2?", "back": "Four"}], deck={"back": "b.yaml"})
    assert text_of(drawn.pieces[0].back) == "Answer: Four"
