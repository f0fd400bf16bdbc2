"""The one application: the preview and the table, behind the rules of trust."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from starlette.applications import Starlette

from cardwright.core.problems import Problem
from cardwright.web.preview.proofs import Proofs
from cardwright.web.preview.routes import PreviewRoutes
from cardwright.web.preview.watcher import watching
from cardwright.web.preview.worker import Worker
from cardwright.web.server import FIRST_PORT, LOOPBACK, free_ports, listen, port_of, serving
from cardwright.web.trust import Gate


@contextmanager
def running(proofs: Proofs, port: int | None, report: Callable[[Sequence[Problem]], None]) -> Iterator[str]:
    """Serve a game until the block ends, and give the server's address."""
    worker = Worker(proofs, report)
    preview = PreviewRoutes(worker)
    folders = (proofs.folder.root, proofs.file.resolve().parent, *proofs.folder.allowed)
    owner = Starlette(routes=preview.routes(), exception_handlers=preview.failures())
    with (
        listen(LOOPBACK, free_ports(FIRST_PORT) if port is None else [port]) as listener,
        serving(Gate(owner, port_of(listener), Starlette()), [listener]),
        worker.working(),
        watching(folders, worker.refresh),
    ):
        yield f"http://{LOOPBACK}:{port_of(listener)}/"
