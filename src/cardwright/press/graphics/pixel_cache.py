"""Pictures that were converted for print, kept in a temporary file for the next PDF."""

from __future__ import annotations

import os
import pickle
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress

from cardwright.press.graphics.pixels import Pixels, pixels_of
from cardwright.press.marks import Picture

_IN_MEMORY = 16 * 2**20
_MOST_BYTES = 2**31
_MOST_PICTURES = 20_000


class _Cache:
    def __init__(self) -> None:
        self.file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        self.places: dict[object, int] = {}
        self.lock = threading.Lock()

    def get(self, key: object) -> Pixels | None:
        with self.lock:
            if key not in self.places:
                return None
            self.file.seek(self.places[key])
            pixels: Pixels = pickle.load(self.file)
            return pixels

    def put(self, key: object, pixels: Pixels) -> None:
        # A full disk only costs time.
        with self.lock, suppress(OSError):
            if self.file.seek(0, os.SEEK_END) > _MOST_BYTES or len(self.places) > _MOST_PICTURES:
                self.places.clear()
                self.file.truncate(self.file.seek(0))
            start = self.file.tell()
            pickle.dump(pixels, self.file)
            self.file.flush()
            self.places[key] = start


_cache = _Cache()


def print_pixels(picture: Picture, size: tuple[int, int]) -> Pixels:
    """As `pixels_of`, made once in a process."""
    return made_once((picture.look, size), lambda: pixels_of(picture, size))


def made_once(key: object, make: Callable[[], Pixels]) -> Pixels:
    if (pixels := _cache.get(key)) is None:
        pixels = make()
        if pixels.converted:
            _cache.put(key, pixels)
    return pixels


def _start_afresh() -> None:
    """A forked process would share its parent's place in the file."""
    global _cache
    _cache = _Cache()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_afresh)
