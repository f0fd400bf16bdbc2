"""What other card tools write in cells: HTML tags, `%n` and `:icon:`. All that is unknown stays as typed."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from cardwright.expressions import markup

_MAY_HOLD_ANY = re.compile(r"[<\[&%¶\\]|:\S+:")
_ATTRIBUTE = r"""([\w-]+)\s*=\s*("[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
_TOKEN = re.compile(
    rf"<(?P<closes>/?)(?P<tag>[a-z][a-z0-9]*)(?:=(?P<value>[^<>\n]+)|(?P<attributes>(?:\s+{_ATTRIBUTE})*)\s*/?)>"
    r"|\[(?P<square>/?[bi]|br|/color|color=[#\w]+)\]"
    r"|(?P<entity>&#?\w{1,30};)"
    r"|(?P<newline>(?-i:(?<!\d)%n|%n(?![a-z]))|¶)"
    r"|\\(?P<code>\d{2,3})\\"
    r"|(?<![^\W\d]):(?P<icon>[^\W\d][\w-]{0,40}):(?![^\W\d])",
    re.IGNORECASE,
)
_STYLES = {
    **dict.fromkeys(("b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6"), "b"),
    # Cards have no underlining, and italics are what it has always stood for.
    **dict.fromkeys(("i", "em", "cite", "u"), "i"),
}
_BLOCKS = {"p", "div", "center", "ul", "ol", "li", "table", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
# Their words are kept, and the layout chooses the size, font and place.
_WRAPPERS = {"span", "font", "small", "big", "nobr", "td", "tbody", "thead", "sup", "sub"}
# As above, in CardMaker and Unity, which give a value after the tag's name.
_WITH_VALUE = {"f", "fs", "fscl", "fc", "bgc", "xo", "yo", "ls", "color", "size", "align"}
_RAISED = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_CSS_COLOR = re.compile(r"(?<![\w-])color\s*:\s*([^;]+)", re.IGNORECASE)
_DEEPEST = 50


@dataclass(frozen=True)
class Known:
    """What the names in tags and tokens can stand for."""

    icon: Callable[[str], str | None]
    """A name or a file, to the icon that draws it."""
    is_color: Callable[[str], bool]


def read_tags(text: str, known: Known) -> str:
    """Return the text with its known tags and tokens turned into styles, icons and line breaks."""
    return _Reader(text, known).read() if _MAY_HOLD_ANY.search(text) else text


class _Reader:
    def __init__(self, text: str, known: Known) -> None:
        self.text, self.known = text, known
        self.closed_in_squares = set(re.findall(r"\[/(\w+)\]", text.lower()))
        self.out: list[str] = []
        self.open: list[tuple[str, str]] = []
        """Each tag that is not closed yet, and its style."""
        self.line_is_empty, self.wants_break, self.item = True, False, 0

    def read(self) -> str:
        position = 0
        for token in _TOKEN.finditer(self.text):
            self._write(self.text[position : token.start()])
            if not self._token(token):
                self._write(token[0])
            position = token.end()
        self._write(self.text[position:])
        return "".join(self.out) + markup.CLOSE * sum(bool(style) for _, style in self.open)

    def _write(self, words: str) -> None:
        if self.wants_break:
            # The blanks between two blocks only lay out the source.
            if not (words := words.lstrip()):
                return
            words, self.wants_break = "\n" * (not self.line_is_empty) + words, False
        if self.open and self.open[-1][0] in _RAISED:
            words = words.translate(_RAISED[self.open[-1][0]])
        if words.strip(" "):
            self.line_is_empty = words.rstrip(" ").endswith("\n")
        self.out.append(words)

    def _new_line(self) -> bool:
        self.wants_break = False
        self._write("\n")
        return True

    def _token(self, token: re.Match[str]) -> bool:
        """Act on a token, and return whether it was known."""
        if markup.HOLE in token[0]:
            return False
        if token["tag"]:
            found = re.findall(_ATTRIBUTE, token["attributes"] or "")
            attributes = {name.lower(): value.strip("\"'") for name, value in found}
            if token["value"]:
                attributes[""] = token["value"].strip("\"'")
            name = token["tag"].lower()
            return self._close(name) if token["closes"] else self._start(name, attributes)
        if token["square"]:
            return self._square(token["square"].lower())
        if token["newline"] or token["code"] in ("13", "10"):
            return self._new_line()
        if token["icon"]:
            return self._icon(token["icon"])
        if token["entity"]:
            self._write(_entity(token[0]))
            return True
        return False

    def _square(self, inside: str) -> bool:
        name, _, value = inside.lstrip("/").partition("=")
        if inside.startswith("/"):
            return any(tag == name for tag, _ in self.open) and self._close(name)
        # Alone, [B] is more likely a cost in blue.
        is_tag = name == "br" or name in self.closed_in_squares
        return is_tag and self._start(name, {"": value} if value else {})

    def _icon(self, name: str) -> bool:
        if icon := self.known.icon(name):
            self._write(markup.icon(icon))
        return bool(icon)

    def _start(self, name: str, attributes: dict[str, str]) -> bool:
        if name == "br":
            return self._new_line()
        if name in ("img", "sprite"):
            file = attributes.get("src") or attributes.get("name") or attributes.get("", "").split(";")[0]
            return bool(file) and self._icon(file)
        with_value = name in _WITH_VALUE and "" in attributes
        is_link = name == "a" and "href" in attributes
        if not (name in _STYLES or name in _BLOCKS or name in _WRAPPERS or with_value or is_link):
            return False
        self.wants_break |= name in _BLOCKS
        if name in ("ul", "ol"):
            self.item = int(name == "ol")
        elif name == "li":
            self._write(f"{self.item}. " if self.item else "• ")
            self.item += bool(self.item)
        elif name in ("td", "th") and not self.wants_break:
            self._write("  ")
        if name != "hr" and len(self.open) < _DEEPEST:
            self._push(name, _STYLES.get(name) or self._style(name, attributes))
        return True

    def _style(self, name: str, attributes: dict[str, str]) -> str:
        css = attributes.get("style", "").lower()
        color = (
            attributes.get("color") or attributes.get("foreground") or "".join(_CSS_COLOR.findall(css)[:1])
        )
        if name in ("color", "fc"):
            color = attributes[""]
            color = f"#{color[-6:]}" if re.fullmatch(r"(0x)?[\da-f]{6}", color, re.IGNORECASE) else color
        if color and self.known.is_color(color.strip()):
            return f"c{color.strip()}"
        return "b" * ("bold" in css) + "i" * ("italic" in css)

    def _push(self, name: str, style: str) -> None:
        self.open.append((name, style))
        self.out.append(markup.opening(style) if style else "")

    def _close(self, name: str) -> bool:
        if name == "br":
            return self._new_line()
        self.wants_break |= name in _BLOCKS
        names = [tag for tag, _ in self.open]
        if name not in names:
            return name in _STYLES or name in _BLOCKS or name in _WRAPPERS
        # Tags may overlap, so those that were opened later are closed with it and opened again.
        index = len(names) - 1 - names[::-1].index(name)
        closed, self.open = self.open[index:], self.open[:index]
        self.out.append(markup.CLOSE * sum(bool(style) for _, style in closed))
        for later in closed[1:]:
            self._push(*later)
        return True


def _entity(typed: str) -> str:
    # Few lists have one, and the table of them is slow to load.
    from html import entities, unescape

    return unescape(typed) if typed[1] == "#" or typed[1:] in entities.html5 else typed
