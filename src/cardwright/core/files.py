"""Finding and opening a game's files, without straying outside its folder."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from cardwright.core import limits
from cardwright.core.messages import nearest, quote
from cardwright.core.problems import Place, fault, refusal
from cardwright.core.run_record import current_record

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries `cards` and `layouts` inside the package; a checkout has them at its top.
_SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent.parent
SHIPPED_GAMES = _SHIPPED / "cards"
SHIPPED_LAYOUTS = _SHIPPED / "layouts"
SCHEMAS = _PACKAGE / "schemas"
STARTER = _PACKAGE / "starter"
GAME_FILES = ("game.yaml", "game.yml")


def shipped_games() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED_GAMES.glob("*/game.yaml"))


def real_path(path: Path) -> Path:
    """As `Path.resolve`, which in some Pythons raises on a link that leads to itself."""
    return Path(os.path.realpath(path))


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    current_record().inputs.add(path.absolute())
    try:
        if path.exists() and not path.is_dir() and not path.is_file():
            raise refusal(Place(path), "unreadable", "this is a device or a pipe. Name an ordinary file.")
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                message = f"the file is larger than the limit of {limit // 2**20} MB. Make it smaller."
                raise refusal(Place(path), "limit", message)
            return file.read()
    except FileNotFoundError:
        raise refusal(Place(path), "missing-file", f"there is no such file. {file_hint(path)}") from None
    except OSError as error:
        raise refusal(Place(path), "unreadable", f"the file cannot be opened: {error.strerror}.") from None


def file_hint(path: Path) -> str:
    """A sentence that offers the neighbour of a missing file whose name is nearest."""
    if os.path.lexists(path) and not os.path.exists(path):  # noqa: PTH110 (it never raises)
        return "It is a link that leads to no file. Put the file itself there."
    try:
        close = nearest(path.name, (neighbour.name for neighbour in path.parent.iterdir()))
    except (OSError, ValueError):
        close = None
    if close and close != path.name and close.casefold() == path.name.casefold():
        return f'"{close}" differs only in letter case: write it that way.'
    return f'Did you mean "{close}"?' if close else "Check its name and folder."


@dataclass(frozen=True)
class Folder:
    """A game's folder, and the others that the user allowed it to reach."""

    root: Path
    allowed: tuple[Path, ...] = ()

    def holds(self, path: Path) -> bool:
        real = real_path(path)
        return any(real.is_relative_to(real_path(top)) for top in (self.root, *self.allowed, SHIPPED_LAYOUTS))

    def _tops(self, base: Path | None) -> list[Path]:
        return [top.absolute() for top in (self.root, *self.allowed, base or self.root)]

    def locate(self, written: str, at: Place, base: Path | None = None) -> Path:
        """The path that `written` names from `base` (the root by default), whether or not it exists."""
        if "://" in written:
            raise fault(at, "outside-game", f"{quote(written)} is an address. Save the file in the game.")
        if "\0" in written or len(written) > 1000:
            raise fault(at, "missing-file", f"{quote(written)} cannot be a file's name.")
        # Windows users type backslashes, and their games must open everywhere.
        path = (base or self.root) / written.replace("\\", "/")
        # Windows would call on the computer that //name/share names, merely to see where the path leads.
        if path.drive.startswith("\\\\") and all(path.drive != top.drive for top in self._tops(base)):
            raise fault(
                at, "outside-game", f"{quote(written)} is on another computer. Copy it into the game."
            )
        if not self.holds(path):
            raise fault(
                at,
                "outside-game",
                f"{quote(written)} is outside the game's folder. Move it inside, "
                f"or pass --allow {real_path(path).parent}",
            )
        return path

    def find(self, written: str, at: Place, base: Path | None = None) -> Path:
        """As `locate`, for a file that must exist."""
        path = self.locate(written, at, base)
        if not is_file(path):
            raise fault(at, "missing-file", f"there is no file {quote(written)}. {file_hint(path)}")
        return path


def is_file(path: Path) -> bool:
    """As `Path.is_file`, but a name too long for the system is simply not a file."""
    try:
        return path.is_file()
    except OSError:
        return False
