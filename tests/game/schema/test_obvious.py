"""What is obviously valid never reaches jsonschema, so jsonschema must agree with it."""

import subprocess
import sys
from random import Random

import pytest

from cardwright.game.schema.obvious import is_obviously_valid
from cardwright.game.schema.validator import errors_in, validator_for

SCALARS = (None, True, False, 0, 1, 2, -1, 1.0, 1.5, "", "a", "b", "ab", "1", "true")
KINDS = ("string", "integer", "number", "boolean", "array", "object", "null")
KEYS = ("a", "b", "ab")


def any_value(random, depth=2):
    size = random.randrange(4)
    match random.randrange(4) if depth else None:
        case 0:
            return [any_value(random, depth - 1) for _ in range(size)]
        case 1:
            return {key: any_value(random, depth - 1) for key in random.sample(KEYS, size)}
    return random.choice(SCALARS)


def any_schema(random, depth=2, refers=True):
    if not depth or random.random() < 0.1:
        return random.choice([True, False, {"type": random.choice(KINDS)}])

    def inner():
        return any_schema(random, depth - 1, refers)

    makers = {
        "type": lambda: random.choice([random.choice(KINDS), random.sample(KINDS, 3)]),
        "enum": lambda: random.sample(SCALARS, 5),
        "const": lambda: random.choice(SCALARS),
        "required": lambda: random.sample(KEYS, 1),
        "pattern": lambda: "^a",
        "properties": lambda: {key: inner() for key in random.sample(KEYS, 2)},
        "patternProperties": lambda: {"b$": inner()},
        **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), lambda: 1),
        **dict.fromkeys(("minItems", "maxItems", "minProperties", "maxProperties", "minLength"), lambda: 1),
        **dict.fromkeys(("items", "additionalProperties", "propertyNames", "not", "if", "then"), inner),
        **dict.fromkeys(("allOf", "anyOf", "oneOf", "prefixItems"), lambda: [inner(), inner()]),
        **({"$ref": lambda: "#/$defs/shared"} if refers else {}),
    }
    return {keyword: makers[keyword]() for keyword in random.sample(list(makers), random.randint(1, 3))}


def test_jsonschema_finds_nothing_in_what_is_obviously_valid():
    random, passed = Random(1), 0
    for _ in range(1500):
        schema = {"allOf": [any_schema(random)], "$defs": {"shared": any_schema(random, refers=False)}}
        validator = validator_for(schema)
        for value in (any_value(random) for _ in range(8)):
            if is_obviously_valid(value, schema, schema):
                passed += 1
                assert not errors_in(value, validator), (schema, value)
    assert passed > 2000


@pytest.mark.parametrize("game", ["chickens-and-wolves", "cards.csv"])
def test_a_sound_game_loads_only_what_it_needs(write, game):
    write("cards.csv", "name,count,cost\nWolf,2,3\n")
    code = f"import sys; from cardwright import api; api.list_cards({game!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    unneeded = {"jsonschema", "xlrd", "xml.parsers.expat", "cardwright.importers.shapes"}
    assert not unneeded & set(loaded.split())
