import json

import pytest

from cardwright.core import bounded, limits

STUCK = "a" * 60 + "!"


def game(write, schema, cards):
    write("g/cards.json", json.dumps(cards))
    write(
        "g/game.yaml", f"format: 1\ndecks: {{cards: {{cards: cards.json}}}}\nschema: {json.dumps(schema)}\n"
    )
    return "g"


@pytest.mark.parametrize(
    ("schema", "card"),
    [
        ({"properties": {"code": {"pattern": "^(a+)+$"}}}, {"code": STUCK}),
        ({"properties": {"code": {"pattern": "a*" * 15 + "b"}}}, {"code": STUCK}),
        ({"patternProperties": {"^(a+)+$": {}}}, {STUCK: "x"}),
    ],
)
def test_a_pattern_that_takes_for_ever_is_stopped_and_named(write, refused, monkeypatch, schema, card):
    monkeypatch.setattr(limits, "WORK_SECONDS", 0.3)
    message = refused("list", game(write, schema, [{"name": "A", **card}]))
    assert "game.yaml:3:" in message and "limit of 0.3 seconds" in message


@pytest.mark.parametrize(("pattern", "uses_child"), [(r"^[a-z]+-?[a-z]*$", False), (r"^\w+(-\w+)*$", True)])
def test_a_pattern_judges_alike_in_either_process(write, run, pattern, uses_child):
    bounded.stop_idle_children()
    cards = [{"name": "Good", "code": "ab-c"}, {"name": "Bad", "code": "ab--c"}]
    result = run("list", game(write, {"properties": {"code": {"pattern": pattern}}}, cards))
    assert (result.exit_code, result.stderr.count("error:")) == (1, 1)
    assert '"code" of Bad is "ab--c", but must match the pattern' in result.stderr
    assert bool(bounded._idle) == uses_child


def test_a_schema_that_doubles_its_work_at_each_level_is_refused(write, refused):
    inner = {"items": {"$ref": "#/$defs/tree"}}
    schema = {"properties": {"x": {"$ref": "#/$defs/tree"}}, "$defs": {"tree": {"allOf": [inner, inner]}}}
    cards = [{"name": "A", "x": json.loads("[" * 40 + "]" * 40)}]
    assert "limit of 5,000 uses of $ref" in refused("list", game(write, schema, cards))
