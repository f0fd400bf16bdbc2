"""Icons by name: the game's own, those of its Iconify packs, and Font Awesome's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cardwright.core.files import SHIPPED_LAYOUTS
from cardwright.core.messages import nearest, quote
from cardwright.core.problems import NOWHERE, CardwrightError, Place, fault
from cardwright.core.values import identifier
from cardwright.game.model import Game
from cardwright.press.graphics.art import SUFFIXES, Art
from cardwright.press.graphics.art_files import ArtFiles
from cardwright.press.graphics.colors import parse_color
from cardwright.press.graphics.icon_packs import read_pack
from cardwright.press.graphics.photos import stamp_of

_SUITS = ("spades", "hearts", "diamonds", "clubs")
_MOST_HINTS = 50
_SYNONYMS = {"coin": "fa:coins", "spade": "spades", "club": "clubs"}

SYMBOLS = {
    **dict(zip("♠♥♦♣♤♢♧", (*_SUITS, "spades", "diamonds", "clubs"), strict=True)),
    **{
        letter: f"fa:{name}"
        for letters, name in {
            **{"❤": "heart", "♡": "heart-outline", "★⭐": "star", "☆": "star-outline", "✓✔": "check"},
            **{"✗✘✕✖❌": "xmark", "●⬤⚫": "circle", "○◯⚪": "circle-outline", "■◼⬛": "square"},
            **{"□◻☐": "square-outline", "☑": "square-check-outline", "◆": "diamond", "▶►": "play"},
            **{"▲": "caret-up", "▼": "caret-down", "◀◄": "caret-left", "➜➔➡⇒": "arrow-right"},
            **{"↔": "left-right", "↻⟳": "rotate-right", "↺⟲": "rotate-left", "⚡": "bolt", "☠💀": "skull"},
            **{"⚙": "gear", "☀": "sun", "☾🌙": "moon", "❄": "snowflake", "⚠": "triangle-exclamation"},
            **{"♪♫": "music", "⚑": "flag", "🔥": "fire", "💧": "droplet", "🛡": "shield", "🎲": "dice"},
            **{"💰": "sack-dollar", "🪙": "coins", "💎": "gem", "👑": "crown", "⌛⏳": "hourglass"},
            **{"⚀": "dice-one", "⚁": "dice-two", "⚂": "dice-three", "⚃": "dice-four", "⚄": "dice-five"},
            **{"⚅": "dice-six"},
        }.items()
        for letter in letters
    },
}
"""Letters that are drawn as icons when no font has them."""


class Icons:
    def __init__(self, game: Game, art_files: ArtFiles) -> None:
        self.game, self.art_files = game, art_files
        self.named: Mapping[str, str] = game.spec.get("icons", {})
        self.bases = (game.folder.root / "icons", game.folder.root)
        self._found: dict[str, Art] = {}
        self._has: dict[str, bool] = {}
        self._nearest: dict[str, str | None] = {}

    def find(self, name: str, at: Place) -> Art:
        if name not in self._found:
            self._found[name] = self._own(name) if name in self.named else self._find(name, at)
        return self._found[name]

    def has(self, name: str) -> bool:
        """Return whether `find` would give an icon."""
        if name not in self._has:
            try:
                self._has[name] = name in self.named or self._look_up(name, NOWHERE) is not None
            except CardwrightError:
                self._has[name] = False
        return self._has[name]

    @property
    def files(self) -> set[Path]:
        """Where the icons found so far came from."""
        return {art.file for art in self._found.values()}

    def _own(self, name: str) -> Art:
        """An entry of `icons` in game.yaml: what to draw, then perhaps a colour."""
        at = self.game.spec["icons"].place(name)
        # The colour is the last word, or a function such as rgb(1, 2, 3).
        words = self.named[name]
        first = words[: words.rfind("(") if words.endswith(")") else None].rpartition(" ")[0]
        last = words[len(first) + 1 :]
        try:
            color = parse_color(last, self.game.colors) if first else None
        except ValueError:
            color = None
        return replace(self._find(first if color else self.named[name], at), color=color)

    def _look_up(self, name: str, at: Place) -> Art | None:
        if name.lower().partition("#")[0].endswith(SUFFIXES):
            return self.art_files.find(name, self.bases[::-1], at)
        if ":" not in name and (file := self.art_files.locate(name, self.bases[:1], at)):
            return self.art_files.open(file, "", at)
        plain = _SYNONYMS.get(name, name)
        if plain in _SUITS:
            return self.art_files.open(SHIPPED_LAYOUTS / "suits.svg", plain, at)
        prefix, _, short = plain.replace("_", "-").rpartition(":")
        for file, pack in self._packs:
            if prefix in ("", pack["prefix"]) and (
                short in pack["icons"] or short in pack.get("aliases", ())
            ):
                return self.art_files.open(file, short, at)
        return None

    def _find(self, name: str, at: Place) -> Art:
        if art := self._look_up(name, at):
            return art
        if name not in self._nearest and len(self._nearest) < _MOST_HINTS:
            self._nearest[name] = nearest(name, self._known(with_prefix=":" in name))
        close = self._nearest.get(name)
        own_one = f"Draw it as icons/{name}.svg, or say what it is under `icons` in game.yaml."
        hint = f'Did you mean "{close}"?' if close and len(name) > 1 else own_one
        for field, header in (pair for deck in self.game.decks.values() for pair in deck.headers.items()):
            if identifier(header) == identifier(name) and field != name:
                hint = f"For the column {quote(header)}, write {{{identifier(field)}}}."
        message = f"there is no field or icon {quote(name)}. {hint} To print braces, write {{{{ and }}}}."
        raise fault(at, "unknown-icon", message)

    def _known(self, with_prefix: bool) -> list[str]:
        own = [file.stem for file in self.bases[0].glob("*") if file.suffix in SUFFIXES]
        packed = [
            f"{pack['prefix']}:" * with_prefix + icon for _, pack in self._packs for icon in _names(pack)
        ]
        return [*self.named, *own, *_SUITS, *_SYNONYMS, *packed]

    @cached_property
    def _packs(self) -> list[tuple[Path, Mapping[str, Any]]]:
        spec = find_spec("faicons")
        assert spec and spec.origin
        own = [
            file
            for base in self.bases
            for file in sorted(base.glob("*.json"))
            if self.game.folder.holds(file)
        ]
        packs = []
        for file in [*own, Path(spec.origin).with_name("icons.json")]:
            try:
                packs.append((file, read_pack(file, stamp_of(file))))
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                # Beside game.yaml, a JSON file may well be something else.
                if file.parent == self.bases[0]:
                    raise fault(Place(file), "bad-art", f"this icon pack cannot be read: {error}.") from None
        return packs


def _names(pack: Mapping[str, Any]) -> Iterable[str]:
    return [*pack["icons"], *pack.get("aliases", ())]


def credit(file: Path) -> str:
    """The line that an icon pack's licence asks for."""
    pack = read_pack(file, stamp_of(file))
    info = pack.get("info", {})
    author, licence = info.get("author", {}), info.get("license", {})
    by = f" by {author['name']}" if "name" in author else ""
    terms = ", ".join(str(part) for part in (licence.get("title"), author.get("url")) if part)
    return f"Icons: {info.get('name', pack['prefix'])}{by}" + (f" ({terms})." if terms else ".")
