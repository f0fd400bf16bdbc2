"""A workbook's numbers as their author typed them: `007`, `1.10`, `+2`, `50%`, `1/2`."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??"},
    **{5: "$0", 6: "$0", 7: "$0.00", 8: "$0.00", 39: "0.00", 40: "0.00"},
    **dict.fromkeys((14, *range(27, 37), *range(50, 59)), "yyyy-mm-dd"),
    **{15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm"},
    **{21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss"},
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|[_*].'
    r"|(?P<date>AM/PM|\[h+\]|y+|m+|d+|h+|s+)|\[[^\]]*\]"
    r"|(?P<number>General|@|[0#?.][0#?.,]*(?:E[+-]0+| *\?*/[?\d]+)?)"
    r"|(?P<sign>.)",
    re.IGNORECASE,
)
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
    sections = _sections(code)
    index = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    tokens = sections[index]
    pictures = [text for kind, text in tokens if kind == "number"]
    if len(pictures) != 1 or re.search(r"\[[<>=]", code) or not re.search("[0#?]", pictures[0]):
        return general(number)
    words = "".join(text for kind, text in tokens if kind != "number")
    size = abs(number) * (100 if ("sign", "%") in tokens else 1)
    digits = _digits(size, pictures[0], computed, plain=not words.strip(" +-()"))
    shown = "".join(digits if kind == "number" else text for kind, text in tokens).strip()
    return f"-{shown.strip('()')}" if number < 0 and "-" not in words else shown


def _digits(size: float, picture: str, computed: bool, plain: bool) -> str:
    if "/" in picture:
        whole, part = divmod(Fraction(size).limit_denominator(999), 1)
        return " ".join(str(piece) for piece in (whole, part) if piece) or "0"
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
    parts = [text.lower() for kind, text in tokens if kind == "date"]
    hour = (moment.hour % 12 or 12) if "am/pm" in parts else moment.hour
    shown = []
    for before, part, after in zip(["-", *parts], parts, [*parts[1:], "-"], strict=False):
        minutes = part[0] == "m" and ("h" in before or after[0] == "s")
        numbers = {"d": moment.day, "m": moment.minute if minutes else moment.month, "h": hour}
        numbers |= {"s": moment.second, "y": moment.year % 100, "[": int(serial * 24)}
        names = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yyyy": "%Y", "am/pm": "%p"}
        width = min(len(part.strip("[]")), 2)
        shown.append(moment.strftime(names[part]) if part in names else f"{numbers[part[0]]:0{width}}")
    values = iter(shown)
    return "".join(next(values) if kind == "date" else text for kind, text in tokens if kind != "number")
