"""Writing a file whole or not at all."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from cardwright.deck.problems import Place, refusal


def write_whole(path: Path, content: bytes | str) -> None:
    """Replace `path`, so that a failure or Ctrl-C leaves what was there before."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        raise refusal(Place(path), "write-failed", f"the file cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
