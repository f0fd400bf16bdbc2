import json
import re

import pytest
from cardlists import FORMATS, ods_row, raw_ods, raw_xlsx, read, save, zipped

from cardwright.core import limits

NAME = '<row><c t="s"><v>0</v></c></row>'
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
TOWER = "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 900))
PAST = {
    "cards.csv": lambda: "name\n" + "A\n" * (limits.ROWS + 1),
    "cards.yaml": lambda: "- A\n" * (limits.CARDS + 1),
    "cards.json": lambda: "[" + "{}," * limits.CARDS + "{}]",
    "cards.ods": lambda: raw_ods(
        ods_row("name") + ods_row("A", extra='table:number-rows-repeated="999999999"')
    ),
    "copies.csv": lambda: "name,count\nA,999999999999\n",
    "all-copies.csv": lambda: f"name,count\nA,{limits.COPIES}\nB,1\n",
    "columns.csv": lambda: "name" + ",x" * 20_000,
    "columns.ods": lambda: raw_ods(
        ods_row(
            '<table:table-cell table:number-columns-repeated="9999999"><text:p>A</text:p></table:table-cell>'
        )
    ),
    "spaces.ods": lambda: raw_ods(ods_row('A<text:s text:c="99999999999"/>')),
    "nesting.yaml": lambda: "[" * 5000 + "]" * 5000,
    "nesting.json": lambda: "[" * 5000 + "]" * 5000,
    "aliases.yaml": lambda: BOMB,
    "nested-aliases.yaml": lambda: TOWER,
    "long-aliases.yaml": lambda: f"- &a {'x' * 100_000}\n" + "- *a\n" * 1000,
    "strings.xlsx": lambda: raw_xlsx(NAME * 1000, f"<si><t>{'x' * 100_000}</t></si>"),
    "elements.xlsx": lambda: raw_xlsx("<c/>" * (limits.XML_ELEMENTS + 1)),
    "entities.ods": lambda: zipped({"content.xml": '<!DOCTYPE d [<!ENTITY a "aa">]><d>&a;</d>'}),
}


def assert_refused(path):
    cards, (problem,) = read(path)
    assert (cards, problem.code, problem.unreadable) == (None, "limit", True)
    assert path.name in str(problem)


@pytest.mark.parametrize("name", PAST)
def test_past_a_limit(write, name):
    assert_refused(write(name, PAST[name]()))


def test_an_archive_is_measured_unpacked(write, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    assert_refused(write("a.xlsx", raw_xlsx(" " * 2**21)))


@pytest.mark.parametrize("kind", FORMATS)
def test_the_longest_cell(write, here, kind):
    def saved(length):
        if kind == "xlsx":
            strings = f"<si><t>name</t></si><si><t>{'x' * length}</t></si>"
            return write("a.xlsx", raw_xlsx(NAME + NAME.replace("0", "1"), strings))
        return save(here / f"a.{kind}", [["name"], ["x" * length]])

    assert len(read(saved(limits.CELL_CHARACTERS))[0][0]["name"]) == limits.CELL_CHARACTERS
    assert_refused(saved(limits.CELL_CHARACTERS + 1))


@pytest.mark.parametrize("kind", ["json", "yaml"])
def test_the_promised_nesting_and_copies_are_accepted(write, kind):
    cards, problems = read(
        write(f"a.{kind}", '[{"name": "A", "count": 100000, "x": ' + "[" * 50 + "]" * 50 + "}]")
    )
    assert (cards[0]["count"], problems) == (100_000, [])


def test_one_far_cell_takes_no_room(write):
    rows = NAME + '<row r="1048576"><c r="A1048576"><v>1</v></c><c r="XFD1048576"><v>2</v></c></row>'
    assert read(write("a.xlsx", raw_xlsx(rows, "<si><t>name</t></si>")))[0] == [{"name": "1", "XFD": "2"}]


@pytest.mark.parametrize(
    "step", ["[V, V, V, V, V, V, V, V]", "{1: V, 2: V, 3: V, 4: V, 5: V}", "[V] + [V] + [V]"]
)
def test_values_that_hold_each_other_are_measured_expanded(write, run, step):
    values = "".join(f'  v{n}: "{{ {step.replace("V", f"v{n - 1}")} }}"\n' for n in range(1, 30))
    write("g/front.yaml", f'format: 1\nvalues:\n  v0: 1\n{values}items:\n- text: "{{len(str(v29))}}"\n')
    write("g/game.yaml", "format: 1\ndecks: {cards: {front: front.yaml}}\n")
    write("g/cards.yaml", "- name: A\n")
    result = run("validate", "g")
    assert result.exit_code and re.search(r"front.yaml:\d+:\d+: error: .* limit of 200,000", result.output)


@pytest.mark.parametrize("name", ["a.png", "cards.csv", "game.yaml", "rulebook.md"])
def test_a_file_that_is_a_link_to_itself_gets_a_message(write, run, name):
    write(
        "g/game.yaml", "format: 1\ndecks: {cards: {cards: cards.csv}}\ndocuments: {rulebook: rulebook.md}\n"
    )
    write("g/cards.csv", "name,art\nAxe,a.png\n")
    write("g/rulebook.md", "# Rules\n")
    (link := write(f"g/{name}", "")).unlink()
    link.symlink_to(name)
    result = run("validate", "g")
    assert result.exit_code and name in result.output


def doubling(first, step, depth=40):
    return f"  v0: {first}\n" + "".join(
        f"  v{n}: {step.replace('V', f'v{n - 1}')}\n" for n in range(1, depth)
    )


@pytest.mark.parametrize(
    ("layout", "limit"),
    [
        ("styles:\n" + doubling("{size: 9pt}", "{style: V V}") + "items: [{text: x, style: v39}]", None),
        (
            "items:\n- &0 {text: x}\n" + "".join(f"- &{n + 1} {{row: [*{n}, *{n}]}}\n" for n in range(15)),
            "20,000",
        ),
        ("items: [{repeat: 15000, text: '{len(split(\"a,\" * 90000))}'}]", "5,000,000"),
        ("values: {v: '{\"a\" * 190000}'}\nitems: [{text: '" + "{v}" * 60_000 + "'}]", "200,000"),
    ],
    ids=["styles", "aliases", "repeats", "template"],
)
def test_a_small_layout_cannot_ask_for_endless_work(write, run, layout, limit):
    write("g/front.yaml", f"format: 1\n{layout}\n")
    write("g/game.yaml", "format: 1\ndecks: {cards: {front: front.yaml}}\n")
    write("g/cards.yaml", "- name: A\n")
    said = run("validate", "g").output
    assert re.search(rf"front.yaml:.* limit of {limit}", said) if limit else said.startswith("Valid")


def test_replacements_are_measured_before_they_are_made(write, run):
    write("g/game.yaml", f"format: 1\nreplace: {{a: {'b' * 190_000}}}\n")
    write("g/cards.yaml", f"- name: A\n  text: {'a ' * 5000}\n")
    assert re.search(r"cards.yaml:2:.* limit of 200,000", run("validate", "g").output)


CHAIN = {f"d{n}": {"$ref": f"#/$defs/d{n + 1}"} for n in range(400)} | {"d400": {}}
MANY = {
    "layouts": (
        {"decks": {"cards": {"front": "0.yaml"}}},
        {f"{n}.yaml": {"format": 1, "extends": f"{n + 1}.yaml"} for n in range(99)},
    ),
    "schema files": ({"schema": "0.yaml"}, {f"{n}.yaml": {"$ref": f"{n + 1}.yaml"} for n in range(99)}),
    "references": ({"schema": {"$ref": "#/$defs/d0", "$defs": CHAIN}}, {}),
    "decks": ({"decks": {f"d{n}": {} for n in range(limits.DECKS + 1)}}, {}),
}


@pytest.mark.parametrize("kind", MANY)
def test_too_many_parts_of_a_game_are_refused(write, run, kind):
    game, others = MANY[kind]
    for name, value in {"game.yaml": {"format": 1, **game}, "cards.yaml": [{"name": "A"}], **others}.items():
        write(f"g/{name}", json.dumps(value))
    result = run("validate", "g")
    assert result.exit_code == 2 and re.search(r"\.yaml.* error: .* the limit of", result.output)
