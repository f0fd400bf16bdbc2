"""How well a column suits each role, from its header and its values together."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from cardwright.importers import vocabulary
from cardwright.importers.headers import (
    EXACT,
    FAINT,
    PART,
    USUAL,
    WEAK,
    WHOLE,
    familiarity,
    has_word,
    header_evidence,
    header_key,
    is_only,
    is_remark,
    words_of,
)
from cardwright.importers.profiles import Pictures, Profile

ENOUGH = 3.0
"""The least evidence on which a column gets a role."""
DOUBTFUL = 1.0
"""The least evidence for copies that is worth a warning."""

_PROGRESS = re.compile(r"done|to ?do|wip|draft|final|ok|ready|idea|new|test(ed|ing)?|approved|printed", re.I)
_SERIAL_CODE = re.compile(r"\w{0,8}[A-Za-z]\d*[-_]?\d{3,6}|[A-Za-z]{1,8}[-_]\d\d")
# Together they make a header such as `text_color`. "Card color" may matter in play.
_PARTS = "text title name icon border background bg frame art image"
_LOOKS = "color colour size pos position x y width height"
_SWITCHES = "export print printed enabled active include included implemented done tested ok ready published"
_SWITCHES_OFF = "disabled ignore ignored skip exclude excluded omit deprecated"


class Column(NamedTuple):
    header: str
    """Empty if it has none."""
    profile: Profile
    position: int
    leads_pair: bool = False
    """It is the first of just two columns, as the 4 is in "4, Goblin"."""


def weigh(column: Column, pictures: Pictures) -> dict[str, float]:
    """The evidence for each role. What the values contradict is dropped, however plain the header."""
    said, profile = dict(header_evidence(column.header)), column.profile
    said = {role: EXACT if header_key(column.header) == role else score for role, score in said.items()}
    if said and is_bookkeeping(column):
        said = {role: score for role, score in said.items() if score > PART or role in ("art", "icon")}
    if not profile.texts:
        return {role: score for role, score in said.items() if score > WHOLE and role != "icon"}
    scores = {role: said.get(role, 0) for role in ("id", "effects", "aliases")}
    scores["cost"] = said.get("cost", 0) * (said.get("cost", 0) > PART)
    scores["flavor"] = said.get("flavor", 0) * (said.get("flavor", 0) > WHOLE or profile.share("prose") > 0.3)
    scores |= _sides(said, profile, pictures)
    if "front" in said and said["front"] > PART and not scores["front"]:
        said["text" if profile.share("prose") > 0.3 else "name"] = PART + 1
    scores |= {
        "name": _name(said, column),
        "text": _text(said, column),
        "type": _type(said.get("type", 0), profile),
        "count": _count(said.get("count", 0), column),
    }
    if profile.nested:
        scores["id"] = 0
        scores["aliases"] *= not any(isinstance(value, Mapping) for value in profile.values)
    return {role: score for role, score in scores.items() if score > 0}


def _name(said: dict[str, float], column: Column) -> float:
    header, profile = said.get("name", 0), column.profile
    if header == EXACT or (header > WHOLE and profile.share("number") < 0.9):
        return header
    if profile.share("word", "prose") < 0.6:
        return ENOUGH * (header > PART and profile.share("number") > 0.5)
    if header > PART + 1:
        return header + profile.filled - 1
    if not header and (said or is_bookkeeping(column)):
        return 0
    values = 2 * profile.distinct + profile.filled + 1 - 3 * profile.share("prose")
    if profile.distinct < 0.5 and not header:
        return 0
    is_other = not header and familiarity(column.header) == 1
    said_for = header * max(profile.distinct, 0.5 * (len(set(profile.texts)) > 3)) / 2
    return values + said_for - is_other * (1.5 if column.position else 0.9) - 0.1 * min(column.position, 6)


def _text(said: dict[str, float], column: Column) -> float:
    header, profile = said.get("text", 0), column.profile
    if header > WHOLE:
        return header
    if profile.share("word", "prose") < 0.6:
        return 0
    if header:
        return header + profile.filled - 1 if header > PART else header - 0.5 * (profile.share("prose") < 0.2)
    if is_bookkeeping(column) or said.get("flavor") or max(said.values(), default=0) > PART:
        return 0
    return (2 + profile.share("prose") + profile.filled) * (profile.share("prose") > 0.4)


def _type(header: float, profile: Profile) -> float:
    """A "Cost type" or "Damage type" is not the card's."""
    return header * (header > WHOLE or (header > PART and profile.share("word") > 0.8))


def _sides(said: dict[str, float], profile: Profile, pictures: Pictures) -> dict[str, float]:
    """Art, front and back. A guess at art needs files that exist, or it would only bring errors."""
    art, front, back = (said.get(role, 0) * (not profile.nested) for role in ("art", "front", "back"))
    files = profile.share("picture", "link") > 0
    if art > WHOLE:
        art *= files or profile.share("prose", "flag") < 0.5
    elif (files or art or "icon" in said) and not (front or back) and pictures.named_by(profile):
        art = ENOUGH + 1 + art / 2
    else:
        art = 0
    if front and not (files and front > WHOLE) and not pictures.named_by(profile):
        front = 0
    if back <= PART or (back <= WHOLE and files and not pictures.named_by(profile)):
        back = 0
    return {"art": art, "front": front, "back": back}


def _count(header: float, column: Column) -> float:
    """Small whole numbers are never enough: costs and stats look the same."""
    profile = column.profile
    numbers = sorted(profile.whole_numbers)
    # A count is seldom 0, and the number of cards that a card draws often is.
    zeros = numbers.count(0) / max(len(numbers), 1)
    if header > WHOLE and header_key(column.header) != "amount":
        if header < EXACT and len(profile.texts) > 2 and profile.share("number") < 0.3:
            return DOUBTFUL
        return PART if header < EXACT and zeros > 0.5 and len(numbers) > 5 else header
    if not profile.is_whole and (header < WHOLE or len(numbers) <= len(profile.texts) / 2):
        is_small = len(numbers) > max(len(profile.texts) / 2, 2) and numbers[len(numbers) // 2] <= 4
        return DOUBTFUL * (
            (header >= WHOLE and profile.share("number") > 0.3) or (header >= WEAK and is_small)
        )
    middle, commonest = numbers[len(numbers) // 2], Counter(numbers).most_common(1)[0][1]
    if header > WHOLE:
        # An "amount" is as often one of gold or damage.
        return DOUBTFUL if middle >= 50 or (middle > 3 and profile.filled < 0.8) else PART
    if header == WHOLE:
        if middle > 200 or zeros > 0.4 or (profile.is_running and len(numbers) > 5):
            return DOUBTFUL
        is_plain = has_word(column.header, vocabulary.COPIES, vocabulary.QUANTITY, vocabulary.DECK)
        return header if is_plain or (zeros < 0.1 and profile.filled > 0.6) else PART
    if profile.is_running or middle > 20 or not middle:
        return 0
    if header == PART:
        is_run = is_only(column.header, vocabulary.QUANTITY, vocabulary.PRINT_RUN, "print") and zeros < 0.1
        is_run = is_run and profile.filled > 0.9
        return header if is_run or has_word(column.header, vocabulary.COPIES) else DOUBTFUL + 1
    if header == FAINT:
        return DOUBTFUL * (len(numbers) > 2 and profile.filled > 0.5)
    if header == WEAK:
        if len(numbers) > 7 and profile.distinct > 0.8:
            return 0
        return WEAK if commonest >= max(0.25 * len(numbers), 2) and profile.filled > 0.5 else DOUBTFUL
    return _count_by_values(column)


def _count_by_values(column: Column) -> float:
    """For a column whose header is missing, or in no language that is known."""
    header, profile = column.header, column.profile
    numbers, is_multiple = profile.whole_numbers, all(re.search("[x×]", text) for text in profile.texts)
    if header.isdecimal():
        # A sum at the top of the column stands in for its header.
        is_total = len(numbers) > 5 and 0.8 <= int(header[:9]) / sum(numbers) <= 1.25
        return WEAK * (is_total and profile.is_like_copies)
    if header:
        is_unknown = not familiarity(header) and len(words_of(header)) < 3 and not re.search(r"\d", header)
        return DOUBTFUL * (is_multiple or (is_unknown and len(numbers) > 9 and profile.is_like_copies))
    is_mostly_one = len(numbers) > 7 and numbers.count(1) >= len(numbers) / 2
    if is_multiple or (profile.is_like_copies and (is_mostly_one or column.leads_pair)):
        return WEAK
    return DOUBTFUL * (min(numbers) > 0 and profile.filled > 0.9)


def is_sure_count(score: float) -> bool:
    return score > PART


def is_bookkeeping(column: Column) -> bool:
    """Whether a column is there for its author or another tool, and not for the players."""
    header, profile = column.header, column.profile
    if is_remark(header) or profile.share("link", "picture", "colour", "code") > 0.6:
        return True
    if header == "---":
        # Unreal Engine heads its rows' keys so.
        return True
    if has_word(header, vocabulary.STYLING, vocabulary.CREDITS) and profile.share("prose") < 0.5:
        # A game may have a stat such as Link or Scale, or a fighting Style.
        is_sure = len(words_of(header)) > 1 or header_key(header) not in ("link", "scale", "style", "path")
        return is_sure and not has_word(header, vocabulary.STATS) and "credits" not in words_of(header)
    words = words_of(header)
    if len(words) > 1 and has_word(words[-1], _LOOKS):
        are_keys = all(re.fullmatch(r"[a-z]+(_[a-z]+)+", text) for text in profile.texts)
        if are_keys or has_word(header, _PARTS):
            return True
    said = header_evidence(header)
    if said.get("back") and has_word(header, vocabulary.ROLE_WORDS["type"]):
        return True
    if is_only(header, vocabulary.CREDITS) or said.get("art", 0) > PART:
        return profile.share("number") < 0.5
    if "icon" in said or "art" in said:
        names = [text for text in profile.texts if re.fullmatch(r"[a-zA-Z][\w/\\-]+", text, re.ASCII)]
        return len(names) >= 0.8 * len(profile.texts)
    if is_only(header, _SWITCHES, _SWITCHES_OFF):
        return (profile.share("flag") > 0.9 or {*profile.texts} <= {"0", "1"}) and header_key(
            header
        ) != "active"
    if header_key(header) in ("status", "state"):
        return all(_PROGRESS.fullmatch(text) for text in profile.texts)
    if {"id", "ids"} & {*words_of(header)[-1:]} or said.get("id", 0) >= USUAL - 1:
        return True
    if profile.is_whole and has_word(header, vocabulary.SERIALS) and not has_word(header, vocabulary.STATS):
        return profile.distinct > 0.9 or len(words_of(header)) > 1
    is_code = is_only(header, vocabulary.INDEX, "codigo codice kod код") and len(profile.texts) > 2
    if is_code and profile.distinct == 1 and all(map(_SERIAL_CODE.fullmatch, profile.texts)):
        return True
    is_index = has_word(header, vocabulary.INDEX) or not header
    return is_index and profile.is_running and profile.distinct == 1 and not _is_rank(header)


def _is_rank(header: str) -> bool:
    """A plain "Number" that runs from 1 may be all that a card shows."""
    return header_key(header) in ("number", "numero", "nummer") and "#" not in header


def switch_test(column: Column) -> str | None:
    """If a column seems to leave some cards out, the test that the others pass, such as `== "yes"`."""
    if not is_only(column.header, _SWITCHES, _SWITCHES_OFF) or not is_bookkeeping(column):
        return None
    texts = column.profile.texts
    yes = next((text for text in texts if text.casefold()[0] in "tyx"), None)
    if has_word(column.header, _SWITCHES_OFF):
        return f'!= "{yes}"' if yes else None
    return f'== "{yes or "yes"}"' if any(text.casefold() in ("false", "no", "n") for text in texts) else None


def among_others(counts: Mapping[str, float], columns: Mapping[str, Column]) -> dict[str, float]:
    """Each column's evidence for copies. Values alone speak only if no other column is like it."""
    scores = dict(counts)
    unknown = [h for h in counts if columns[h].header and "count" not in header_evidence(h)]
    unheaded = [h for h in counts if not columns[h].header and counts[h] == WEAK]
    if len(unknown) > 1:
        scores |= {header: 0 for header in unknown if counts[header] == DOUBTFUL}
    if len(unheaded) > 1 or any(column.header for column in columns.values()):
        scores |= dict.fromkeys(unheaded, DOUBTFUL)
    return scores
