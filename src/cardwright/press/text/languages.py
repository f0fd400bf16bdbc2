"""What depends on a text's language: its hyphens, its quotation marks and the forms of its letters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from typing import Any

from cardwright.core.installing import install_command
from cardwright.core.messages import quote
from cardwright.expressions.markup import Span

_CODE = re.compile(r"[a-z]{2,3}(?:[-_][a-z0-9]{2,8})*", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{6,60}")
_USUAL_COUNTRY = {"en": "en_US", "pt": "pt_PT", "no": "nb_NO"}
_QUOTES = {
    language: marks
    for marks, languages in {
        "„“‚‘": "de cs sk sl bg et is lt",
        "„”«»": "pl ro",
        "„”»«": "hu",
        "«»“”": "fr es it pt ca el",
        "«»„“": "ru uk be",
        "«»‘’": "no nb nn",
        "«»‹›": "de-ch",
        "»«›‹": "da",
        "””’’": "sv fi",
        "「」『』": "ja zh-tw zh-hant",
        "“”‘’": "pt-br es-mx",
    }.items()
    for language in languages.split()
}
"""The opening and closing marks, and then those for a quotation inside another."""
_BEFORE_OPENING = " \n\xa0([{—–-/"
_SHORTENED = re.compile(r"(?:\d\ds?|tis|twas|em|til|n)\b", re.IGNORECASE)


def language_code(typed: str) -> str:
    """The code as `de` or `pt-br`. Raises ValueError with a message for the user."""
    if not _CODE.fullmatch(typed):
        raise ValueError(f"{quote(typed)} is not a language's code. Write it like en, de or pt-BR.")
    return typed.lower().replace("_", "-")


@cache
def _patterns(language: str) -> Any:
    try:
        import pyphen
    except ImportError:
        return None
    found = pyphen.language_fallback(_USUAL_COUNTRY.get(language, language))
    return pyphen.Pyphen(lang=found, left=2 if language.startswith("de") else 3, right=3) if found else None


def why_no_hyphens(language: str) -> str:
    """What to tell a designer who asks for hyphens in `language`. It is empty if there are rules for them."""
    if _patterns(language or "en"):
        return ""
    if find_spec("pyphen") is None:
        return (
            f"hyphens need rules for each language, so there are none yet. Run: {install_command('pyphen')}"
        )
    return f"there are no rules for hyphens in the language {quote(language)}, so it gets none."


def hyphen_places(text: str, language: str) -> list[int]:
    """Where `text` may take a hyphen. Places that would change a word's spelling are left out."""
    patterns = _patterns(language or "en")
    words = _LETTERS.finditer(text) if patterns else ()
    return [word.start() + place for word in words for place in patterns.positions(word[0]) if not place.data]


def is_address(text: str) -> bool:
    """A hyphen that was added to a web or mail address would be typed in with it."""
    return "://" in text or "www." in text or "@" in text


def han_language(text: str) -> str:
    """A guess at which language's forms of the Chinese letters `text` needs."""
    if re.search("[\u3041-\u30fa]", text):
        return "ja"
    if re.search("[\uac00-\ud7a3]", text):
        return "ko"
    han = "".join(set(re.findall("[\u4e00-\u9fff]", text)))
    encodings = {"zh-hans": "gb2312", "zh-hant": "big5", "ja": "shift_jis"}
    return max(encodings, key=lambda language: len(han.encode(encodings[language], "ignore")))


def with_quotes(spans: list[Span], language: str) -> list[Span]:
    """One paragraph, with its straight quotation marks and apostrophes made the language's own."""
    whole = "".join("\ufffc" if span.icon else span.text for span in spans)
    if '"' not in whole and "'" not in whole:
        return spans
    letters = _curled(whole, language)
    changed = []
    for span in spans:
        text = "".join(next(letters) for _ in range(1 if span.icon else len(span.text)))
        changed.append(span if span.icon else replace(span, text=text))
    return changed


def _curled(text: str, language: str) -> Iterator[str]:
    """What to print for each letter."""
    marks = _QUOTES.get(language) or _QUOTES.get(language.partition("-")[0], "“”‘’")
    space = "\u202f" if language.partition("-")[0] == "fr" else ""
    pairs = {'"': (marks[0] + space, space + marks[1]), "'": (marks[2], marks[3])}
    opened = dict.fromkeys(pairs, False)
    just_opened = False
    for index, letter in enumerate(text):
        before, after = text[index - 1 : index] or " ", text[index + 1 : index + 2] or " "
        starts = (just_opened or before in _BEFORE_OPENING) and not after.isspace()
        just_opened = False
        if letter not in pairs:
            yield letter
        elif letter == "'" and (_SHORTENED.match(text, index + 1) if starts else after.isalpha()):
            yield "’"
        elif starts or (letter == '"' and not opened[letter] and after.isalpha() and not before.isdigit()):
            opened[letter] = just_opened = True
            yield pairs[letter][0]
        elif opened[letter]:
            opened[letter] = False
            yield pairs[letter][1]
        elif before.isdigit():
            yield letter  # Feet or inches.
        else:
            yield "’" if letter == "'" else pairs[letter][1]
