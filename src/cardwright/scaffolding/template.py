"""A template's rules for a designer's own list, and what that list still lacks for them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardwright.core.encoding import read_text
from cardwright.core.files import SHIPPED_GAMES, shipped_games
from cardwright.core.messages import listed, quote, suggest
from cardwright.core.problems import Place, Problem, Problems, wrong_call
from cardwright.core.values import identifier
from cardwright.engine.data.compile import compile_rules
from cardwright.engine.data.reading import read_rules
from cardwright.engine.data.validation import check_rules_data
from cardwright.game.model import Game
from cardwright.game.source import read_game

_SECTIONS = ("players", "colors", "icons", "tables", "settings", "variants")
_ALWAYS_THERE = ("name", "id", "count", "deck", "number")


@dataclass(frozen=True)
class Template:
    game: Game
    rules: str
    """Its rules.yaml, without what is only about its own cards."""
    sections: str
    """The parts of its game.yaml that the rules need, besides the effects."""
    effects: str
    columns: dict[str, Any]
    """Each column that the rules read, with its schema."""
    files: dict[Path, Path]
    """The icons and tables that those parts name, by their places in the game."""


def open_template(name: str) -> Template:
    names = [other for other in shipped_games() if (SHIPPED_GAMES / other / "rules.yaml").is_file()]
    if name not in names and not (Path(name) / "rules.yaml").is_file():
        raise wrong_call(f"--rules: there is no template {quote(name)}. {suggest(name, names)}")
    game, problems = read_game(name)[0], Problems()
    if game.runs_code or game.rules is None:
        raise wrong_call(
            f"--rules: {game.title} has a rules.py. Name a game whose rules are all in rules.yaml."
        )
    spec = read_rules(game, problems)
    rules = spec and compile_rules(game, spec, problems)
    problems.check()
    assert rules
    own = game.spec.get("schema", {}).get("properties", {})
    fields = {column for deck in game.decks.values() for column in deck.columns} - {
        *game.effects,
        *_ALWAYS_THERE,
    }
    read = sorted(column for column in fields if identifier(column) in rules.sections.reads)
    described, written = read_text(game.source, problems), read_text(game.rules, problems)
    sections = "\n".join(filter(None, (_section(described, key) for key in _SECTIONS)))
    effects, root = _section(described, "effects"), game.folder.root
    files = {path.relative_to(root): path for path in sorted(root.rglob("*.*")) if game.folder.holds(path)}
    return Template(
        game,
        rules=_without(written, "decks", "bots", "written-as"),
        sections=sections,
        effects=effects,
        files={name: path for name, path in files.items() if name.as_posix() in sections + effects},
        columns={column: {"type": own.get(column, {}).get("type", "string")} for column in read},
    )


def lacks(template: Template, made: Game, folder: Path) -> Iterator[Problem]:
    """Warnings that say what to add to the list, or to change in the rules, before the game can be played."""
    title, at = template.game.title, Place(folder / "rules.yaml")
    given = {identifier(field) for card in made.cards for field in card.fields}
    for column in template.columns:
        if identifier(column) not in given:
            values = dict.fromkeys(
                card.fields[column] for card in template.game.cards if column in card.fields
            )
            message = f"the rules need a column {quote(column)}, which the list lacks."
            message += f" {title} has {listed(values, 5)} there."
            yield Problem(at, "warning", "list-lacks", message)
    if unused := [name for name in template.game.effects if not any(card.has(name) for card in made.cards)]:
        message = (
            f"no card has the effects {listed(unused)}, which the rules know. "
            "Give the list a column `effects`, or one for each; game.yaml says what each does."
        )
        yield Problem(at, "warning", "list-lacks", message)
    found = Problems()
    check_rules_data(made, found)
    for problem in found:
        if problem.at.file and problem.code != "idle-effect":
            place = replace(problem.at, file=folder / problem.at.file.name)
            advice = f" The rules still expect {title}'s cards here: change the list, or this line."
            yield replace(problem, at=place, severity="warning", message=problem.message + advice)


def _pattern(key: str) -> str:
    """A key at the top of a YAML file, with the comments above it and all that stands under it."""
    return rf"(?m)(?:^#.*\n)*^{re.escape(key)}:.*\n?(?:(?:[ \t-].*)?\n|[ \t-].*\Z)*"


def _section(text: str, key: str) -> str:
    found = re.search(_pattern(key), text)
    return found[0].rstrip() + "\n" if found else ""


def _without(text: str, *keys: str) -> str:
    for key in keys:
        text = re.sub(_pattern(key), "", text)
    return text.rstrip() + "\n"
