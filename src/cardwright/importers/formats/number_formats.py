"""A workbook's numbers as their author typed them: `007`, `1.10`, `+2`, `50%`, `1/2`."""

from __future__ import annotations

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??"},
    **{5: "$0", 6: "$0", 7: "$0.00", 8: "$0.00", 39: "0.00", 40: "0.00", 42: "$0", 44: "$0.00"},
    **dict.fromkeys((14, *range(27, 37), *range(50, 59)), "yyyy-mm-dd"),
    **{15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm"},
    **{21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss"},
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|[_*].'
    r"|(?P<date>AM/PM|\[(?:h+|m+|s+)\]|y+|m+|d+|h+|s+)|(?P<condition>\[[<>=][^\]]*\])|\[[^\]]*\]"
    r"|(?P<number>General|@|[0#?.][0#?.,]*(?:E[+-]0+| *[?#0]*/[?#\d]+)?)"
    r"|(?P<sign>.)",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\[(<>|<=|>=|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_SECONDS = {"h": 3600, "m": 60}
_Section = tuple[tuple[str, str], ...]


def general(number: float) -> str:
    """To the 15 digits that a spreadsheet keeps, with no exponent and no `.0`."""
    return f"{Decimal(f'{number + 0:.15g}'):f}" if number else "0"


@lru_cache(maxsize=256)
def _sections(code: str) -> tuple[_Section, ...]:
    """The tokens of the formats for positive numbers, negative ones and zero."""
    sections: list[list[tuple[str, str]]] = [[]]
    for token in _TOKEN.finditer(code[:255]):
        if token["sign"] == ";":
            sections.append([])
        elif token.lastgroup:
            sections[-1].append((token.lastgroup, token[token.lastgroup]))
    return tuple(map(tuple, sections))


@lru_cache(maxsize=256)
def is_date(code: str) -> bool:
    return any(kind == "date" for kind, _ in _sections(code)[0])


def show_number(number: float, code: str, *, computed: bool) -> str:
    """A format may add to what was typed. Only the result of a formula is also rounded by it."""
    tokens, for_negatives = _section_for(number, _sections(code))
    pictures = [text for kind, text in tokens if kind == "number"]
    words = "".join(text for kind, text in tokens if kind != "number")
    if not "".join(pictures).strip("?") and re.search(r"[^\s$€£¥-]", words):
        return words.strip()
    if len(pictures) != 1 or not pictures[0].strip("?"):
        return general(number)
    size = abs(number) * (100 if ("sign", "%") in tokens else 1)
    digits = _digits(size, pictures[0], computed, plain=not words.strip(" +-()"))
    shown = "".join(digits if kind == "number" else text for kind, text in tokens).strip()
    # Red ink or brackets would not tell a card's reader that a number is below zero.
    has_sign = for_negatives and re.search(r"[-−–▼↓]|[^\W\d]", words)
    return "-" + re.sub("[()]", "", shown) if number < 0 and not has_sign else shown


def _section_for(number: float, sections: tuple[_Section, ...]) -> tuple[_Section, bool]:
    """The part of a format that shows this number, and whether it is for negative numbers alone."""
    written = [next((text for kind, text in part if kind == "condition"), "") for part in sections]
    usual = {1: ("",), 2: ("" if any(written) else "[>=0]", "" if any(written) else "[<0]")}
    for section, own, default in zip(
        sections, written, usual.get(len(sections), ("[>0]", "[<0]", "")), strict=False
    ):
        found = _CONDITION.fullmatch(own or default)
        if not found or _COMPARISONS[found[1]](number, float(found[2])):
            return tuple(token for token in section if token[0] != "condition"), (own or default) == "[<0]"
    return (), False


def _fraction(size: float, picture: str) -> str:
    above, _, below = picture.partition("/")
    exact = Fraction(size).limit_denominator(999)
    whole, part = divmod(exact, 1) if " " in above else (0, exact)
    is_fixed = below.isdecimal() and int(below) and (part * int(below)).denominator == 1
    shown = f"{part * int(below)}/{below}" if is_fixed else str(part)
    return f"{whole or ''} {shown if part or not whole else ''}".strip()


def _digits(size: float, picture: str, computed: bool, plain: bool) -> str:
    if picture.casefold() in ("general", "@"):
        return general(size)
    if "/" in picture:
        return _fraction(size, picture)
    # Each comma at the end stands for a thousand.
    size /= 1000 ** (len(picture) - len(picture.rstrip(",")))
    picture = picture.rstrip(",")
    before, _, after = picture.upper().partition("E")[0].partition(".")
    exact = Decimal(general(size))
    if computed and "E" not in picture.upper() and size < 1e12:
        exact = exact.quantize(Decimal(10) ** -min(len(after), 12), ROUND_HALF_UP)
    units, _, decimals = f"{exact:f}".partition(".")
    decimals = decimals.rstrip("0")
    if decimals or not plain:
        decimals = decimals.ljust(after.count("0"), "0")
    return units.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def show_date(serial: float, code: str, epoch: datetime) -> str:
    try:
        moment = epoch + timedelta(seconds=round(serial * 86400))
    except OverflowError:
        return general(serial)
    tokens = _sections(code)[0]
    elapsed = round(serial * 86400)
    parts = [text.lower() for kind, text in tokens if kind == "date"]
    hour = (moment.hour % 12 or 12) if "am/pm" in parts else moment.hour
    shown = []
    for before, part, after in zip(["-", *parts], parts, [*parts[1:], "-"], strict=False):
        minutes = part[0] == "m" and ("h" in before or "s" in after)
        numbers = {"d": moment.day, "m": moment.minute if minutes else moment.month, "h": hour}
        numbers |= {"s": moment.second, "y": moment.year % 100, "[": elapsed // _SECONDS.get(part[1:2], 1)}
        names = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yyyy": "%Y", "am/pm": "%p"}
        width = min(len(part.strip("[]")), 2)
        shown.append(moment.strftime(names[part]) if part in names else f"{numbers[part[0]]:0{width}}")
    values = iter(shown)
    kept = (token for token in tokens if token[0] not in ("number", "condition"))
    return "".join(next(values) if kind == "date" else text for kind, text in kept)
