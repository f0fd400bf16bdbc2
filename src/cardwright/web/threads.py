"""Running slow work beside the server, so that it goes on answering."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def as_job(work: Callable[[], T]) -> tuple[Callable[[], None], Awaitable[T]]:
    """A function that another thread can run, and its result to wait for on this one."""
    result: Future[T] = Future()

    def job() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    return job, asyncio.wrap_future(result)


async def in_background(work: Callable[[], T]) -> T:
    """Do `work` on a thread that, unlike those of a pool, cannot keep the program from ending."""
    job, result = as_job(work)
    Thread(target=job, daemon=True).start()
    return await result
