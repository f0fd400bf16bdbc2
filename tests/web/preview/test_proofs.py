"""What is composed again after an edit, and in which order. No thread or socket takes part."""

import io
import shutil

import pytest
from PIL import Image

from cardwright.core.problems import CardwrightError
from cardwright.game.selection import Selection
from cardwright.press.compose import Look
from cardwright.press.imposition.options import Sheets
from cardwright.press.text.font_packages import packaged_font
from cardwright.web.preview.proofs import Proofs

GAME = "format: 1\ndecks:\n  cards: {cards: cards.csv, front: front.yaml}\n"
LAYOUT = "format: 1\nitems:\n  - {text: '%s', inset: 5mm}\n"


def follow(game, selection=None):
    proofs = Proofs(game, selection, Sheets(), Look(), False)
    views(proofs)
    return proofs


def views(proofs):
    return [view for view in proofs.refresh() if view]


def fronts(view):
    return {view.cards[label].name: own[0].front.key for label, own in view.pieces.items()}


def changed(old, new):
    return {name for name, key in fronts(new).items() if fronts(old).get(name) != key}


def rows(count=40, **costs):
    return "name,cost\n" + "".join(f"C{n},{costs.get(f'C{n}', 1)}\n" for n in range(count))


def png(color):
    Image.new("RGB", (600, 600), color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture
def game(write):
    write("g/cards.csv", rows())
    write("g/front.yaml", LAYOUT % "{name} {cost}")
    return write("g/game.yaml", GAME)


def test_the_edited_card_comes_first_and_no_other_changes(game, write):
    old = (proofs := follow(game)).view
    write("g/cards.csv", rows(C37=5))
    first, *_, last = views(proofs)
    assert not first.complete and last.complete
    assert changed(old, first) == changed(old, last) == {"C37"}


def test_cards_that_look_at_the_edited_one_follow_and_the_watched_lead(game, write):
    write("g/front.yaml", LAYOUT % "{name} of {total(cost)}")
    old = (proofs := follow(game)).view
    proofs.watched = ["cards/C30/1", "cards/gone/1"]
    write("g/cards.csv", rows(C37=5))
    first, second, *_ = views(proofs)
    assert changed(old, first) == {"C37"}
    assert changed(old, second) == {"C37", "C30"}
    assert fronts(proofs.view) == fronts(follow(game).view)
    assert len(changed(old, proofs.view)) == 40


def test_a_refresh_that_was_given_up_leaves_nothing_behind(game, write):
    proofs = follow(game)
    write("g/front.yaml", LAYOUT % "{name}!")
    write("g/cards.csv", rows(50))
    next(view for view in proofs.refresh() if view)
    write("g/cards.csv", rows(45))
    assert fronts(views(proofs)[-1]) == fronts(follow(game).view)


def test_new_art_changes_its_cards_and_an_outdated_proof_is_not_drawn(write):
    write("a.png", png("red"))
    old = (proofs := follow(write("cards.csv", "name,art\nA,a.png\nB,\nC,a.png\n"))).view
    write("a.png", png("blue"))
    assert old.proofs[fronts(old)["A"]].png(350) is None
    new = views(proofs)[-1]
    assert changed(old, new) == {"A", "C"}
    picture = Image.open(io.BytesIO(new.proofs[fronts(new)["A"]].png(350)))
    assert picture.size == (250, 350)
    assert picture.getpixel((125, 120)) == (0, 0, 255)


def test_a_font_file_that_changes_under_its_name_is_noticed(game, write):
    font = shutil.copy(packaged_font("Fira Sans")[0], game.parent / "mine.ttf")
    write("g/game.yaml", GAME + "fonts: {body: mine.ttf}\n")
    old = (proofs := follow(game)).view
    font.write_bytes(font.read_bytes() + b"\0" * 4)
    assert len(changed(old, views(proofs)[-1])) == 40


@pytest.mark.parametrize(
    ("file", "broken", "line"),
    [
        ("game.yaml", GAME + "title: [\n", 5),
        ("cards.csv", "name,count\nA,many\n", 2),
        ("front.yaml", LAYOUT % "{nmae}", 3),
    ],
)
def test_a_broken_file_keeps_the_last_good_view_until_it_is_mended(game, file, broken, line):
    old, path = (proofs := follow(game)).view, game.parent / file
    good = path.read_text()
    path.write_text(broken)
    assert all(fronts(view) == fronts(old) for view in views(proofs))
    assert proofs.view.stale
    assert [(p.at.file.name, p.at.line) for p in proofs.view.problems] == [(file, line)]
    path.write_text(good)
    assert (views(proofs)[-1].stale, proofs.view.problems) == (False, ())


def test_missing_art_is_an_error_that_holds_nothing_back(write):
    proofs = follow(write("cards.csv", "name,art\nA,\n"))
    write("cards.csv", "name,art\nA,\nB,nowhere.png\n")
    view = views(proofs)[-1]
    assert (view.errors, view.stale, list(fronts(view))) == (1, False, ["A", "B"])


def test_a_game_that_starts_broken_shows_what_it_can(write):
    view = follow(write("cards.csv", "name,text\nA,fine\nB,{cost +}\n")).view
    assert (view.errors, view.stale, list(fronts(view))) == (1, False, ["A", "B"])


def test_a_broken_rulebook_keeps_its_pages_and_lets_the_cards_move(game, write):
    write("g/rulebook.md", "# Rules\n\nDraw.\n")
    old = (proofs := follow(game)).view
    write("g/rulebook.md", "# Rules\n\nDraw {game.nonsense}.\n")
    write("g/cards.csv", rows(C1=2))
    view = views(proofs)[-1]
    assert [p.at.line for p in view.problems] == [3]
    assert (view.documents, changed(old, view)) == (old.documents, {"C1"})
    write("g/rulebook.md", "# Rules\n\nDraw two.\n")
    assert views(proofs)[0].documents["rulebook"][0].key != old.documents["rulebook"][0].key


def test_cards_of_one_name_and_numbered_copies_are_all_shown(game, write):
    write("g/cards.csv", "name,count\nA,3\nA,1\n")
    write("g/front.yaml", LAYOUT % "{name} {copy}")
    assert [len(own) for own in follow(game).view.pieces.values()] == [3, 1]


def test_a_selection_narrows_the_view_and_a_wrong_one_is_refused(game):
    assert list(fronts(follow(game, Selection(only=["C2"])).view)) == ["C2"]
    with pytest.raises(CardwrightError, match="there is no card"):
        follow(game, Selection(only=["Nobody"]))
