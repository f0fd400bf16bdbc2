import json

import pytest


@pytest.fixture
def answer(run):
    """The JSON of a command that must succeed."""

    def answer(*words):
        result = run(*words, "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return answer


@pytest.fixture
def refused(run):
    """The message of a command that must be refused."""

    def refused(*words):
        result = run(*words)
        assert result.exit_code == 2, result.output
        return result.stderr

    return refused


@pytest.fixture
def own_game(write):
    """A small game of plain cards, with the body of its rules' class given."""

    def own_game(body, cards="A, B, C"):
        write("own/game.yaml", "format: 1\ntitle: Own\nplayers: 2\ndecks: {cards: {}}\n")
        write("own/cards.yaml", "".join(f"- name: {name}\n" for name in cards.split(", ")))
        verbs = '    verbs = [Verb("draw"), Verb("pick"), Verb("roll")]\n'
        return write(
            "own/rules.py", f"from cardwright.rules import *\nclass Own(Rules):\n{verbs}{body}"
        ).parent

    return own_game
