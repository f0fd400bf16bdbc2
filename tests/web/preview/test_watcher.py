import shutil

import pytest

from cardwright.web.preview import watcher


def named(*names):
    return lambda state: [card["name"] for card in state["cards"]] == list(names) and not state["errors"]


def by_rename(path, text):
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


def by_backup(path, text):
    path.rename(path.with_suffix(".csv~"))
    path.write_text(text)


def twice(path, text):
    path.write_text("")
    path.write_text(text)


def with_its_folder(path, text):
    shutil.rmtree(path.parent)
    path.parent.mkdir()
    path.write_text(text)


@pytest.mark.parametrize("save", [by_rename, by_backup, twice, with_its_folder])
def test_every_way_of_saving_is_followed_more_than_once(serve, write, save):
    path = write("game/cards.csv", "name\nA\n")
    (client := serve(path)).until(named("A"))
    for name in "BC":
        save(path, f"name\n{name}\n")
        client.until(named(name))


def test_art_is_followed_into_a_folder_made_later(serve, write):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="%d"/></svg>'
    (client := serve(write("cards.csv", "name,art\nA,art/new/a.svg\n"))).until(lambda state: state["errors"])
    write("art/new/a.svg", drawing % 4)
    before = client.until(named("A"))["cards"]
    write("art/new/a.svg", drawing % 8)
    client.until(lambda state: state["cards"] != before)


def test_the_nearest_folders_are_watched_up_to_a_limit(here, monkeypatch):
    for folder in ("a/deep/deeper", "b", ".git/objects", "node_modules/x"):
        (here / folder).mkdir(parents=True)
    monkeypatch.setattr(watcher, "MOST_FOLDERS", 4)
    assert {path.name for path in watcher.folders_in([here])} == {here.name, "a", "b", "deep"}
