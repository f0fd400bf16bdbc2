"""Telling the server's open connections, from any thread, that there is something new."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress


class Changes:
    def __init__(self) -> None:
        self._followers: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._closed = False

    def announce(self) -> None:
        for event, loop in self._followers.copy().items():
            # The server may have stopped already.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(event.set)

    def close(self) -> None:
        self._closed = True
        self.announce()

    async def follow(self) -> AsyncGenerator[None]:
        """Yield at once, and again after each change until closed. A slow follower skips to the latest."""
        event = asyncio.Event()
        self._followers[event] = asyncio.get_running_loop()
        try:
            while not self._closed:
                yield
                await event.wait()
                event.clear()
        finally:
            del self._followers[event]
