"""Styled text with inline icons, carried in ordinary strings.

Styles and icons are marked with Unicode noncharacters, which exist for a program's own use. So templates and
expressions can join styled text freely, and nothing that a user types is mistaken for a mark.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

_OPEN, _ICON, _END, CLOSE = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
HOLE = "\ufdd4"
"""Stands for a template's value while the text around it is styled."""
_MARK = re.compile(f"([{_OPEN}{_ICON}][^{_END}]*{_END}|{CLOSE})")
_BREAK_OR_MARK = re.compile(f"[{_OPEN}{_ICON}][^{_END}]*{_END}?|([ \n\u200b]+|[。、])")

# Stricter than Markdown: stars count only at the edges of words, so `2*3 or 6*` stays as typed.
_STARS = re.compile(r"(?<![\w*\\])(\*{1,3})(?=[^\s*])([^\n]{0,500}?[^\s*\\])\1(?![\w*])")
_STAR_STYLES = {"*": "i", "**": "b", "***": "bi"}


# It is never changed. `frozen` would make it several times as slow to create.
@dataclass(slots=True, unsafe_hash=True)
class Span:
    """A run of text in one style, or one icon whose name is `text`."""

    text: str = ""
    bold: bool = False
    italic: bool = False
    color: str = ""
    icon: bool = False
    link: str = ""
    small_caps: bool = False


class Printed(str):
    """A cell's text as it is printed. Conditions look at what was `typed`."""

    typed: str


def printed(text: str, typed: str) -> str:
    """Return `text`, which remembers how it was typed if that differs."""
    if text == typed:
        return text
    both = Printed(text)
    both.typed = typed
    return both


def as_typed(text: str) -> str:
    return text.typed if isinstance(text, Printed) else text


def icon(name: str) -> str:
    return f"{_ICON}{name}{_END}" if name else ""


def styled(style: str, text: str) -> str:
    """`style` is `b`, `i`, `bi`, `s` for small capitals, `c` and a colour, or `l` and a link's target."""
    return f"{opening(style)}{text}{CLOSE}" if text else ""


def linked(target: str, text: str) -> str:
    return styled(f"l{target}", text)


def opening(style: str) -> str:
    """Return the mark that starts a style, which `CLOSE` ends."""
    return f"{_OPEN}{style}{_END}"


def emphasise(text: str) -> str:
    """Turn typed `**bold**` and `*italic*` into styles."""
    if "*" not in text:
        return text
    return _STARS.sub(lambda m: styled(_STAR_STYLES[m[1]], emphasise(m[2])), text).replace("\\*", "*")


def spans(text: str) -> Iterator[Span]:
    if not _MARK.search(text):
        yield from [Span(text)] if text else []
        return
    styles = [Span()]
    for index, piece in enumerate(_MARK.split(text)):
        style, code = styles[-1], piece[1:-1]
        if index % 2 == 0:
            if piece:
                yield Span(
                    piece, style.bold, style.italic, style.color, link=style.link, small_caps=style.small_caps
                )
        elif piece == CLOSE:
            styles = styles[:-1] or styles
        elif piece[0] == _ICON:
            yield replace(style, text=code, icon=True)
        elif code.startswith("c"):
            styles.append(replace(style, color=code[1:]))
        elif code.startswith("l"):
            styles.append(replace(style, link=code[1:]))
        elif code == "s":
            styles.append(replace(style, small_caps=True))
        else:
            styles.append(replace(style, bold=style.bold or "b" in code, italic=style.italic or "i" in code))


def split_heading(text: str) -> tuple[str, str]:
    """Return the words of a first line that is all bold, if there is one, and the rest of the text."""
    found = re.match(f"{opening('b')}([^\n{_OPEN}{CLOSE}]*){CLOSE} *(?:\n|$)", text)
    return (found[1], text[found.end() :]) if found else ("", text)


def colors(text: str) -> list[str]:
    """The colours that the text asks for."""
    return re.findall(f"{_OPEN}c([^{_END}]*){_END}", text) if _OPEN in text else []


def icons(text: str) -> list[str]:
    """The names of the icons that the text asks for."""
    return re.findall(f"{_ICON}([^{_END}]*){_END}", text) if _ICON in text else []


def without_colors(text: str) -> str:
    return re.sub(f"{_OPEN}c[^{_END}]*{_END}", opening(""), text)


def plain(text: str, icons: bool = True) -> str:
    """The words without their styles, as for a terminal. An icon is its name in braces, or left out."""
    words = _MARK.sub(lambda mark: f"{{{mark[0][1:-1]}}}" * (icons and mark[0][0] == _ICON), text)
    return "\n".join([" ".join(line.split()) for line in words.split("\n")])


def recase(text: str, change: Callable[[str], str]) -> str:
    """Change the letter case of the words, and leave the marks alone."""
    changed = "".join(piece if index % 2 else change(piece) for index, piece in enumerate(_MARK.split(text)))
    return printed(changed, change(text.typed)) if isinstance(text, Printed) else changed


def break_points(text: str, within: int) -> list[int]:
    """The places among its first `within` characters at which the text can be parted between words."""
    found = _BREAK_OR_MARK.finditer(text, 0, within + 2000)
    return [match.end() for match in found if match[1] and match.end() < min(len(text), within + 1)]


def parted(text: str, place: int) -> tuple[str, str]:
    """The text before and after a break point, each with the styles that it had."""
    styles: list[str] = []
    for mark in _MARK.findall(text, 0, place):
        styles = styles[:-1] if mark == CLOSE else [*styles, mark] if mark[0] == _OPEN else styles
    return text[:place].rstrip(" \n") + CLOSE * len(styles), "".join(styles) + text[place:]
