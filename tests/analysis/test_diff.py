import json
import subprocess
from pathlib import Path

import pytest
from PIL import Image

OLD = "name,count,cost,text\nAxe,2,1,Chop a tree down.\nBow,3,2,Shoot.\nCat,1,3,Purr.\n"


@pytest.fixture
def diff(run, write):
    def diff(new, *words):
        result = run("diff", write("v1.csv", OLD), write("v2.csv", new), "--json", *words)
        assert result.exit_code == 0
        return json.loads(result.stdout)

    return diff


def git(*words):
    subprocess.run(["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *words], check=True)


@pytest.mark.parametrize(
    ("old", "new", "changed", "reprint"),
    [
        ("name,count", "Title,Qty", {}, 0),
        ("Bow,3,2", "Bow,3,5", {"Bow": {"cost": ["2", "5"]}}, 3),
        ("Bow,3", "Bow,4", {"Bow": {"count": [3, 4]}}, 1),
        ("Bow,3", "Bow,1", {"Bow": {"count": [3, 1]}}, 0),
        ("Purr.", "", {"Cat": {"text": ["Purr.", None]}}, 1),
        ("Axe", "Hatchet", {"Hatchet": {"name": ["Axe", "Hatchet"]}}, 2),
        ("Axe,2,1", "Hatchet,2,4", {"Hatchet": {"name": ["Axe", "Hatchet"], "cost": ["1", "4"]}}, 2),
    ],
)
def test_an_edit(diff, old, new, changed, reprint):
    found = diff(OLD.replace(old, new))
    assert {change["name"]: change["fields"] for change in found["changed"]} == changed
    assert (found["added"], found["removed"], found["reprint"]) == ([], [], reprint)


def test_another_card_in_the_same_place_is_no_rename(diff):
    found = diff(OLD.replace("Cat,1,3,Purr.", "Dog,1,3,Bark."))
    assert (found["added"], found["removed"], found["changed"]) == (["Dog"], ["Cat"], [])
    assert found["take_out"] == [{"name": "Cat", "deck": "cards", "count": 1}]


def test_order_and_comments_need_no_reprint(diff):
    found = diff(
        "name,count,cost,text,notes\nCat,1,3,Purr.,weak\nBow,3,2,Shoot.,\nAxe,2,1,Chop a tree down.,\n"
    )
    assert ([change["name"] for change in found["changed"]], found["reprint"]) == (["Cat"], 0)


def test_selection_follows_a_rename(diff):
    found = diff(OLD.replace("Axe", "Hatchet").replace("Purr", "Hiss"), "--only", "Axe")
    assert ([change["name"] for change in found["changed"]], found["reprint"]) == (["Hatchet"], 2)


def test_patch_notes_and_picture(diff):
    diff(OLD.replace("Shoot.", "<b>_Aim_</b>"), "--notes", "notes.md", "--picture", "faces.png")
    assert "- **Bow**\n  - text: Shoot. → \\<b\\>\\_Aim\\_\\</b\\>\n" in Path("notes.md").read_text("utf-8")
    with Image.open("faces.png") as picture:
        width, height = picture.size
        old, new = (picture.crop((x, 90, x + 300, height)).tobytes() for x in (36, width - 336))
    assert width > height
    assert old != new


def test_the_picture_cannot_replace_the_list(run, write):
    write("a.csv", OLD)
    assert run("diff", "a.csv", "a.csv", "--picture", "a.csv").exit_code == 2
    assert Path("a.csv").read_text() == OLD


def test_a_git_revision(run, copy_game, monkeypatch):
    folder = copy_game("chicken-fight", to="games/fight")
    for words in (("init", "-q"), ("add", "."), ("commit", "-qm", "First")):
        git(*words)
    for file, old, new in (
        ("cards.yaml", "name: Wrench", "name: Spanner"),
        ("game.yaml", "default: 12", "default: 9"),
    ):
        (folder / file).write_text((folder / file).read_text("utf-8").replace(old, new), "utf-8")
    monkeypatch.chdir(folder)
    for old in ("HEAD:games/fight", "HEAD:./", "HEAD:./game.yaml"):
        found = json.loads(run("diff", old, ".", "--json").stdout)
        assert found["changed"] == [
            {"name": "Spanner", "deck": "actions", "fields": {"name": ["Wrench", "Spanner"]}}
        ]
        assert found["game"] == {"settings.hp.default": [12, 9]}
        assert {"name": "Wrench", "deck": "actions", "count": 1} in found["take_out"]
    for old, words in (
        ("HEAD", "path to it: HEAD:."),
        ("nope", "no folder or shipped game"),
        ("nope:.", "no revision"),
        ("HEAD:gone", 'no "gone"'),
        ("HEAD:./art", "HEAD:games/fight/art"),
    ):
        result = run("diff", old, ".")
        assert (result.exit_code, words in result.stderr) == (2, True)


def test_a_changed_picture_is_reprinted(run, write):
    for folder, color in (("old", "red"), ("new", "blue")):
        write(f"{folder}/a.csv", "name,count,art\nA,2,a.png\nB,1,\n")
        Image.new("RGB", (700, 700), color).save(f"{folder}/a.png")
    assert "Print 2 copies\n  2 × A\n" in run("diff", "old/a.csv", "new/a.csv").stdout


def test_a_column_headed_deck_is_compared_like_any_other(run, write):
    old, new = (write(f"{color}.csv", f"name,deck\nAxe,{color}\nBow,red\n") for color in ("red", "blue"))
    (change,) = json.loads(run("diff", old, new, "--json").stdout)["changed"]
    assert (change["name"], change["fields"]) == ("Axe", {"deck": ["red", "blue"]})
