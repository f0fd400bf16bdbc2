"""Lists in YAML and JSON."""

import pytest
from cardlists import read, spots


def test_yaml_values_stay_as_typed(write):
    path = write("a.yaml", "- name: No\n  time: 1:30\n  id: 010\n")
    assert read(path) == ([{"name": "No", "time": "1:30", "id": "010"}], [])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("  text: Deal 2 # damage", 'text: "Deal 2 # damage"'),
        ("  bonus: Gain 2 # gold", 'bonus: "Gain 2 # gold"'),
        ("  color: #ff0000", 'color: "#ff0000"'),
        ("  text: {title}", '"{title}"'),
        ("  text: {coin} to draw", 'text: "{coin} to draw"'),
        ("  text: Pay 1: draw", 'text: "Pay 1: draw"'),
        ("  text: *Flying*", 'text: "*Flying*"'),
        ("  text: [Action] Draw", 'text: "[Action] Draw"'),
        ('  text: "Run!" he said', """text: '"Run!" he said'"""),
        ('  text: "Open', "never closed"),
        ('  art: "art\\map.png"', "single"),
        ("  text: !Boom now", "quotes"),
        ("  text: &then draw", "quotes"),
        ("  name: Again", "line 1"),
        ("\ttext: Hi", "tab"),
        ("  text:\xa0Hi", "no-break space"),
        ("- {name: C, text: Draw 1, then discard}", "comma"),
    ],
)
def test_a_yaml_trap_gets_advice_at_its_line(write, line, advice):
    (problem,) = read(write("a.yaml", f"- name: Żółw 😀\n{line}\n- name: B\n"))[1]
    assert problem.at.line == 2
    assert advice in problem.message


def test_a_comment_after_a_number_or_a_name_is_a_comment(write):
    text = "- name: Big bad wolf # scary\n  count: 2 # for now\n  by: Lex Smith # mostly\n  text: Run. # ok\n"
    assert read(write("a.yaml", text))[1] == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "cards:\n  - {Title: A, Qty: 2}\n  - {name: B}\n"),
        ("a.yaml", "A: {count: 2}\nB: {}\n"),
        ("a.yaml", "- &a {name: A, count: 2}\n- {<<: *a, name: B, count: }\n"),
        ("a.json", '{"cards": [\t{"name": "A", "count": 2.0}, {"name": "B", "count": null},], "copies": 3}'),
        ("a.json", '{"name": "A", "count": 2}\n// more\n{"name": "B"}\n'),
    ],
)
def test_other_shapes(write, name, text):
    assert read(write(name, text)) == ([{"name": "A", "count": 2}, {"name": "B"}], [])


@pytest.mark.parametrize(
    ("text", "spot"),
    [
        ('[\n{"name": "A"}\n{"name": "B"}]', ("error", "json", 3, 1)),
        ('[\n{"name": "\\ud800"}]', ("error", "json", 2, 10)),
        ('[\n{"name": "A",\n "name": "B"}]', ("error", "repeated-key", 3, 2)),
        ('[\n{"name": "A",\n "count": "many"}]', ("error", "bad-value", 3, 11)),
        ('[{"name": "A"}, 7]', ("error", "bad-value", 1, 17)),
    ],
)
def test_json_problems_have_their_place(write, text, spot):
    assert spots(read(write("a.json", text))[1]) == [spot]
