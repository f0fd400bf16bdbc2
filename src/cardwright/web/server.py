"""Listening on a port, and running an application there on a thread of its own."""

from __future__ import annotations

import asyncio
import errno
import socket
import sys
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import Thread
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from cardwright.core.problems import NOWHERE, refusal

LOOPBACK = "127.0.0.1"
FIRST_PORT = 8765


def free_ports(first: int) -> list[int]:
    """The ports to try when any will do. The last one, 0, leaves the choice to the system."""
    return [*range(first, min(first + 20, 2**16)), 0]


def listen(address: str, ports: Iterable[int]) -> socket.socket:
    """A socket that listens on the first of these ports that is free."""
    for port in ports:
        # asyncio sends small replies without delay only on a socket that names its protocol.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            # On Windows this option would let two servers share a port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            listener.bind((address, port))
            listener.listen()
            return listener
        except OSError as error:
            listener.close()
            why = "is already in use" if error.errno == errno.EADDRINUSE else f"is shut ({error.strerror})"
    message = f"port {port} {why}. Choose another with --port, or leave that out to get a free one."
    raise refusal(NOWHERE, "port", message)


def port_of(listener: socket.socket) -> int:
    port: int = listener.getsockname()[1]
    return port


@contextmanager
def serving(
    application: ASGIApp,
    listeners: Sequence[socket.socket],
    on_start: Callable[[], Coroutine[Any, Any, None]] | None,
) -> Iterator[None]:
    """Answer on these sockets until the block ends. `on_start` runs on the server's loop."""
    config = uvicorn.Config(
        application,
        http="h11",
        ws="wsproto",
        ws_max_size=1024,
        lifespan="off",
        log_config=None,
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        workers=1,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)

    async def serve() -> None:
        starting = on_start and asyncio.create_task(on_start())
        await server.serve(list(listeners))
        if starting:
            starting.cancel()

    def run() -> None:
        # The usual loop of Windows prints an error whenever a browser hangs up.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())

    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
