"""The one application: the preview and the table, behind the rules of trust."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from cardwright.core.problems import Problem
from cardwright.web.preview.proofs import Proofs
from cardwright.web.preview.routes import PreviewRoutes, Printer
from cardwright.web.preview.watcher import watching
from cardwright.web.preview.worker import Worker
from cardwright.web.server import FIRST_PORT, LOOPBACK, free_ports, listen, port_of, serving
from cardwright.web.table.host import Host, Wishes
from cardwright.web.table.routes import TableRoutes
from cardwright.web.table.sharing import addresses_of, check_address
from cardwright.web.trust import Gate


class OpenTable:
    """A table that is being served."""

    def __init__(self, port: int, host: Host, guest_base: str | None) -> None:
        self._host, self._guest_base = host, guest_base
        self.preview = f"http://{LOOPBACK}:{port}/"
        """The address of the same game's preview."""
        self.address = f"{self.preview}table/"
        """The address of the host's page."""

    @property
    def links(self) -> dict[str, str]:
        """Each person's link, by name, if the table is shared. Before a game is set up, the usual seats'."""
        path, base = self._host.room.links.path, self._guest_base
        return {name: f"{base}{path(seat)}" for seat, name in self._host.people().items()} if base else {}

    @property
    def log(self) -> Path | None:
        """The log of the game that is on the table."""
        saved, first = self._host.room.saved, self._host.first
        return saved.log if saved else first and first[1]

    @property
    def notes(self) -> list[str]:
        """What the user should know of how the table was opened."""
        return [*filter(None, [self._host.notice]), *self._host.notes]


@contextmanager
def running(
    proofs: Proofs,
    printer: Printer,
    port: int | None,
    report: Callable[[Sequence[Problem]], None],
    wishes: Wishes | None = None,
) -> Iterator[OpenTable]:
    """Serve a game until the block ends. With `wishes`, they are checked, and the table opens at once."""
    worker = Worker(proofs, report)
    host, share_on = Host(worker, wishes or Wishes()), wishes.share_on if wishes else None
    if share_on:
        check_address(share_on)
    if wishes:
        proofs.typesets = False
        host.prepare()
    with ExitStack() as stack:
        listeners = [
            stack.enter_context(listen(LOOPBACK, free_ports(FIRST_PORT) if port is None else [port]))
        ]
        own_port = port_of(listeners[0])
        if share_on:
            # Guests have a port of their own, at which there is nothing but their seats.
            listeners.append(stack.enter_context(listen(share_on, free_ports(own_port + 1))))

        def guest_bases() -> list[str]:
            return (
                [f"http://{address}:{port_of(listeners[1])}" for address in addresses_of(share_on)]
                if share_on
                else []
            )

        preview, table = PreviewRoutes(worker, printer), TableRoutes(host, guest_bases)
        owner = Starlette(
            routes=[*table.for_host(), *preview.routes()],
            exception_handlers={**preview.failures(), **table.failures()},
        )
        guests = Starlette(
            routes=table.for_guests(), exception_handlers={Exception: _tell_nothing, **table.failures()}
        )
        stack.enter_context(serving(Gate(owner, own_port, guests), listeners, host.open if wishes else None))
        stack.callback(host.room.close)
        stack.enter_context(worker.working())
        folders = (proofs.folder.root, proofs.file.resolve().parent, *proofs.folder.allowed)
        stack.enter_context(watching(folders, worker.refresh, host.is_log))
        yield OpenTable(own_port, host, next(iter(guest_bases()), None))


def _tell_nothing(request: Request, error: Exception) -> Response:
    """A failure's own words could name a file, or a hidden card."""
    return PlainTextResponse("That could not be done.", HTTPStatus.INTERNAL_SERVER_ERROR)
