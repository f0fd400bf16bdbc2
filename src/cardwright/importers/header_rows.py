"""The evidence that a row is a header: its words, and how it differs from the rows below it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from statistics import median

from cardwright.importers import vocabulary
from cardwright.importers.grid import Row, turn
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import (
    PART,
    familiarity,
    has_word,
    header_evidence,
    header_key,
    is_remark,
    meaning,
    says_cards,
)
from cardwright.importers.profiles import Profile, kind_of, sample

_SEARCHED = 100
_COMPARED = 30
_LIKELY, _SURE = 0.25, 0.5
_NUMBERED = re.compile(r"([^\W\d]\D{0,30})(\d{1,3})")
_DATA_TYPES = re.compile(r"(string|str|text|u?int(eger|32|64)?|float|number|bool(ean)?|enum)(\[\])?", re.I)


def naming_header(rows: Sequence[Row], guidance: Guidance) -> Row | None:
    """The row that names the most known columns, one of them for the cards' names."""
    best, most, widest = None, (0, 0, False), 0
    for row in rows[:_SEARCHED]:
        cells = row.cells.values()
        if guidance.is_header(cells):
            known = len(
                {meaning(cell) or cell for cell in cells if meaning(cell) or guidance.names_cards(cell)}
            )
            # Below full rows, a lone "Card" or "Title" is more likely some card's type.
            merit = (known, len(cells), "name" in map(header_key, cells))
            if (known > 1 or len(cells) > widest or merit[2]) and merit > most and len(cells) >= most[1]:
                best, most = row, merit
                if known > 1 and len(cells) > 2:
                    break
        widest = max(widest, len(cells))
    return best


def first_full_row(rows: Sequence[Row]) -> Row:
    """The first row that is no title."""
    usual = median(len(row.cells) for row in rows[:_SEARCHED])
    return next(row for row in rows if len(row.cells) >= usual or len(row.cells) > max(usual / 2, 1))


def likeliest_header(rows: Sequence[Row], guidance: Guidance) -> tuple[Row | None, bool]:
    """The first table's header if it has one, and whether that is beyond doubt."""
    named = naming_header(rows, guidance)
    asked = {header_key(header) for header in guidance.reading.columns.values() if len(header) > 2}
    usual = median(len(row.cells) for row in rows[:_SEARCHED])
    best, most, cards = None, _LIKELY, 0
    for index, row in enumerate(rows[:_SEARCHED]):
        if row is named:
            # Only a whole table above it can come first.
            if best is None or most < _SURE or cards < 2 or len(best.cells) < max(len(row.cells) / 2, 3):
                return row, True
            break
        if len(row.cells) < min(usual, 2) or len(row.cells) < usual / 2:
            continue
        if cards > 1:
            if named is None:
                break
            continue
        score = header_score(row, rows[index + 1 : index + 1 + _COMPARED])
        if len(row.cells) == 1 and not header_evidence(word := next(iter(row.cells.values()))):
            # In a list of words, the first may well be Gold or Attack.
            score -= familiarity(word)
        score += not asked.isdisjoint(map(header_key, row.cells.values()))
        is_fuller = best is not None and len(row.cells) > len(best.cells) and score >= min(most, _SURE)
        if (best is None and not cards and score >= most) or is_fuller or (best is None and score >= 1):
            best, most, cards = row, score, 0
        elif len(row.cells) >= usual or best:
            cards += 1
    if best is None or best is rows[-1]:
        return None, False
    said = max((max(header_evidence(text).values(), default=0) for text in best.cells.values()), default=0)
    return best, most >= _SURE and (len(best.cells) > 1 or said > PART)


def header_score(row: Row, below: Sequence[Row]) -> float:
    """About 1 or more for a plain header, about 0 or less for a card."""
    others = [other for other in below if other.cells != row.cells]
    scores = [
        _cell_score(text, [other.cells[column] for other in others if column in other.cells])
        for column, text in list(row.cells.items())[:40]
    ]
    return sum(scores) / len(scores) + _series(row) - max(map(_series, others[:3]), default=0)


def _series(row: Row) -> float:
    """The share of cells that continue a series such as Clue 1, Clue 2."""
    found = [_NUMBERED.fullmatch(text) for text in list(row.cells.values())[:40]]
    steps = [a and b and a[1] == b[1] and int(b[2]) == int(a[2]) + 1 for a, b in pairwise(found)]
    return sum(map(bool, steps)) / len(found)


def _cell_score(text: str, under: Sequence[str]) -> float:
    kind, kinds = kind_of(text), Counter(map(kind_of, under))
    if kind != "word" and familiarity(text) < 1:
        return -1 if kinds[kind] > len(under) / 4 else -0.2
    score = familiarity(text)
    # The header of a table further down may have the same word.
    if under.count(text) > (max(len(under) / 8, 1) if score else 0):
        return -1
    if not under:
        return score
    if kinds["word"] + kinds["prose"] <= 0.3 * len(under):
        return score + 1
    is_label = len(text) < median(map(len, under)) / 2 and text[-1] not in ".!?"
    if kinds["prose"] >= 0.5 * len(under) and is_label:
        return score + 0.6
    is_category = len(under) > 5 and len(set(under)) <= len(under) / 3
    is_styled_apart = sum(_style(other) == _style(text) for other in under) < 0.1 * len(under) > 0.3
    return score + 0.5 * (is_category or is_styled_apart)


def _style(text: str) -> tuple[bool, bool, bool]:
    return text.isupper(), text[0].islower(), "_" in text


def starts_table(row: Row, header: Row, body: Sequence[Row], index: int, after_gap: bool) -> bool:
    """Whether `row`, which is `body[index]`, heads another table than the one under `header`."""
    cells = row.cells
    if len(cells) < 2 or index + 1 == len(body):
        return False
    # Most rows must be dismissed at a glance.
    shared = (
        0 if cells.items().isdisjoint(header.cells.items()) else len(cells.items() & header.cells.items())
    )
    if not (shared or after_gap or meaning(next(iter(cells.values()))[:30].partition(" ")[0])):
        return False
    if cells == header.cells or any(kind_of(text) in ("number", "prose") for text in cells.values()):
        return False
    familiar = sum(max(familiarity(text), header.cells.get(c) == text) for c, text in cells.items())
    names = any("name" in header_evidence(text) or header.cells.get(c) == text for c, text in cells.items())
    plain = {text for c, text in cells.items() if familiarity(text) == 1 or header.cells.get(c) == text}
    if familiar < len(cells) / 2 or len(plain) < 2 or not (names or after_gap):
        return False
    if len(cells) < len(body[index + 1].cells) - 1 or len(set(cells.values())) < 0.75 * len(cells):
        return False
    if _familiar(body[index + 1]) >= _familiar(row):
        return False
    below = [body[index + 1], *takewhile(lambda later: not later.apart, body[index + 2 : index + 6])]
    return header_score(row, below) >= (_LIKELY if shared > 1 else 0.75)


def continues_header(row: Row, header: Row, below: Sequence[Row]) -> bool:
    """Whether the row below a header holds sub-headers, or each column's type or translation."""
    cells, below = row.cells, below[:_COMPARED]
    if len(cells) < 2 or cells == header.cells or any(kind_of(text) == "number" for text in cells.values()):
        return False
    if sum(bool(_DATA_TYPES.fullmatch(text)) for text in cells.values()) > 0.6 * len(cells):
        return True
    over_numbers = 0
    for column, text in cells.items():
        kinds = [kind_of(other.cells[column]) for other in below if column in other.cells]
        is_numeric = bool(kinds) and kinds.count("number") + kinds.count("flag") >= 0.9 * len(kinds)
        over_numbers += is_numeric and kind_of(text) in ("word", "prose")
    first = min(header.cells)
    has_no_name = cells.get(first, header.cells[first]) == header.cells[first]
    if has_no_name and cells.keys() - header.cells.keys():
        return over_numbers > 0 or header_score(row, below) >= _SURE
    if (familiar := _familiar(row)) <= 2 * _mean(map(_familiar, below[3:] or below[-1:])):
        return False
    same_roles = sum(
        bool(header_evidence(text).keys() & header_evidence(header.cells.get(column, "")).keys())
        for column, text in cells.items()
        if familiarity(text)
    )
    return same_roles > 1 and (same_roles >= len(cells) / 2 or (over_numbers > 0 and familiar >= 0.4))


def heads_separate_lists(header: Row, body: Sequence[Row]) -> bool:
    """Whether each column lists cards of its own, as under Truth and Dare. They end at different rows."""
    if not 1 < len(header.cells) <= 30 or len(body) < 5 or len(body[0].cells) != len(header.cells):
        return False
    if len(body[-1].cells) == len(header.cells) and not all(map(says_cards, header.cells.values())):
        return False
    lengths = []
    for column, text in header.cells.items():
        cells = list(takewhile(bool, (row.cells.get(column, "") for row in body)))
        profile = Profile(sample(cells), len(cells))
        is_whole = len(cells) > 3 and not any(column in row.cells for row in body[len(cells) :])
        is_field = max(header_evidence(text).values(), default=0) > PART and not text.casefold().endswith("s")
        is_field = is_field or is_remark(text) or has_word(text, vocabulary.OTHERS, vocabulary.STYLING)
        if not is_whole or is_field or profile.share("word", "prose") < 0.9 or profile.distinct < 0.85:
            return False
        lengths.append(len(cells))
    return max(lengths) - min(lengths) > 1 or all(map(says_cards, header.cells.values()))


def runs_sideways(rows: Sequence[Row]) -> bool:
    """Whether the headers run down the first column, with a card in each of the others."""
    if not 2 <= len(rows) <= 60:
        return False
    rows = rows[rows.index(first_full_row(rows)) :]
    top, left = rows[0].line, min(min(row.cells) for row in rows)
    down = [row.cells[left] for row in rows[1:] if left in row.cells]
    across = [text for column, text in rows[0].cells.items() if column != left][:_COMPARED]
    if not down or not across or len(set(down)) < len(down) or len(down) + len(across) < 4:
        return False
    has_role = any(max(header_evidence(text).values(), default=0) > PART for text in down)
    margin = min(
        _mean(map(familiarity, down)) - _mean(map(familiarity, across)), _mean(map(familiarity, down)) - 0.1
    )
    by_rows = _sameness([[t for c, t in row.cells.items() if c != left] for row in rows[1:]])
    by_columns = _sameness([[t for c, t in row.cells.items() if c != top] for row in turn(rows)[1:_COMPARED]])
    if has_role:
        return margin >= 0.4 and by_rows >= by_columns
    return margin >= 0.4 and by_rows > by_columns and "name" in header_evidence(rows[0].cells.get(left, ""))


def _familiar(row: Row) -> float:
    return _mean(map(familiarity, row.cells.values()))


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / max(len(listed), 1)


def _sameness(lines: Iterable[Sequence[str]]) -> float:
    """How far the cells of each line are of one kind."""
    kinds = [Counter(map(kind_of, line[:_COMPARED])) for line in lines if line]
    return _mean(max(found.values()) / found.total() for found in kinds)
