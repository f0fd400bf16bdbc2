"""What a designer most likely meant by a condition that cannot be read."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping

from cardwright.core.messages import quote
from cardwright.core.values import as_number, caseless, identifier, show
from cardwright.expressions.functions import ExpressionError
from cardwright.game.model import Game
from cardwright.game.scopes import Scopes

_QUOTED = r"""("[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’|`[^`]*`)"""
_SIGNS = {"=>": ">=", "=<": "<=", "≥": ">=", "≤": "<=", "<>": "!=", "≠": "!=", "=": "==", "===": "=="}
_JOINS = {"&&": "and", "&": "and", "AND": "and", "||": "or", "|": "or", "OR": "or", "NOT": "not"}
_COMPARED = re.compile(r"\b(\w+)(\s*[=!]=\s*)([^\W\d].*?)(?=\s*(?:\)|$|\b(?:and|or)\s))")


def hint_for(game: Game, condition: str) -> str | None:
    """The slips in a condition, and the condition without them. None unless that one can be read."""
    slips: dict[str, None] = {}
    headers = {
        identifier(header): name for deck in game.decks.values() for name, header in deck.headers.items()
    }
    scopes = Scopes(game)
    known = {name for card in game.cards[:1] for name in scopes.of(card).known()} | {"true", "false", "none"}
    mended = _outside_quotes(condition, lambda text: _mend_signs(text, slips))
    mended = _outside_quotes(mended, lambda text: _mend_quotes(text, game, headers, known, slips))
    mended = _outside_quotes(mended, lambda text: _mend_headers(text, headers, known, slips))
    try:
        scopes.where(mended)
    except ExpressionError:
        return None
    return f"{'; '.join(slips)}. Try: {mended.strip()}" if slips else None


def known_values(game: Game, name: str) -> set[str]:
    """Every value that the cards have in the field which an expression calls `name`."""
    wanted = identifier(name)
    keys = {key for key in {key for card in game.cards for key in card.fields} if identifier(key) == wanted}
    return {show(card.fields[key]) for card in game.cards for key in keys if key in card.fields}


def _outside_quotes(condition: str, mend: Callable[[str], str]) -> str:
    parts = re.split(_QUOTED, condition)
    return "".join(part if index % 2 else mend(part) for index, part in enumerate(parts))


def _mend_signs(text: str, slips: dict[str, None]) -> str:
    def mend(found: re.Match[str]) -> str:
        if not (right := (_SIGNS | _JOINS).get(found[0])):
            return found[0]
        slips[f"{'compare' if found[0] in _SIGNS else 'join'} with {right}, not {found[0]}"] = None
        return f" {right} "

    mended = re.sub(r"[=<>!≥≤≠]+|[&|]+|\b(?:AND|OR|NOT)\b", mend, text)
    return re.sub(" +", " ", mended)


def _mend_quotes(
    text: str, game: Game, headers: Mapping[str, str], known: Collection[str], slips: dict[str, None]
) -> str:
    def mend(found: re.Match[str]) -> str:
        name, sign, typed = found.groups()
        values = known_values(game, name) or known_values(game, headers.get(identifier(name), ""))
        value = next((value for value in sorted(values) if caseless(value) == caseless(typed)), None)
        # Beside numbers, an unknown word is more likely a misspelt field.
        numbers = values and all(as_number(value) is not None for value in values)
        if value is None and (typed.lower() in known or numbers or not re.fullmatch(r"[\w -]+", typed)):
            return found[0]
        slips["words need quotes"] = None
        return f'{name}{sign}"{value or typed}"'

    return _COMPARED.sub(mend, text)


def _mend_headers(
    text: str, headers: Mapping[str, str], known: Collection[str], slips: dict[str, None]
) -> str:
    for header, name in sorted(headers.items(), key=lambda pair: -len(pair[0])):
        pattern = re.compile(rf"\b{'[ _]'.join(map(re.escape, header.split('_')))}\b", re.IGNORECASE)
        if header and header not in known and (found := pattern.search(text)):
            slips[f"the column {quote(found[0])} is called {name} here"] = None
            text = pattern.sub(identifier(name), text)
    return text
