"""How other devices reach their seats: this computer's addresses, the seats' secret links, and QR codes."""

from __future__ import annotations

import io
import secrets
from dataclasses import dataclass, field
from ipaddress import IPv4Address

import ifaddr
import segno

from cardwright.core.messages import quote
from cardwright.core.problems import wrong_call
from cardwright.web.server import LOOPBACK

EVERY_NETWORK = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "hyper-v", "bridge")


def check_address(address: str) -> None:
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    if address not in (EVERY_NETWORK, LOOPBACK, *own):
        raise wrong_call(
            f"--share-on: this computer has no address {quote(address)}. Use one of: {', '.join(own)}."
        )


def addresses_of(listening_on: str) -> list[str]:
    """Where others may reach a server that listens on this address. The likeliest for a phone is first."""
    if listening_on != EVERY_NETWORK:
        return [listening_on]
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not at_home, not address.is_private, str(address)))
    return [address for *_, address in sorted(ranked)] or [LOOPBACK]


@dataclass
class Links:
    """Each seat's secret. It lasts from game to game, so that friends scan their codes once."""

    secrets: dict[int, str] = field(default_factory=dict)
    taken: set[int] = field(default_factory=set)
    """The seats whose links have been opened. The host's screen no longer shows their cards."""

    def path(self, seat: int) -> str:
        return f"/seat/{self.secrets.setdefault(seat, secrets.token_urlsafe(16))}/"

    def seat_of(self, secret: str) -> int | None:
        given = secret.encode(errors="replace")
        known = self.secrets.copy().items()
        return next((seat for seat, own in known if secrets.compare_digest(own.encode(), given)), None)

    def renew(self, seat: int) -> None:
        self.secrets.pop(seat, None)
        self.taken.discard(seat)


def qr_picture(text: str) -> bytes:
    file = io.BytesIO()
    segno.make_qr(text).save(file, kind="svg", light="white", border=3, omitsize=True)
    return file.getvalue()


def qr_text(text: str) -> str:
    """A QR code in block letters, for a terminal with a dark background."""
    file = io.StringIO()
    segno.make_qr(text, error="L").terminal(file, compact=True, border=2)
    return file.getvalue()
