"""The page that says which cards to change."""

from __future__ import annotations

from collections.abc import Mapping

from cardwright.game.model import Card
from cardwright.lab.balance.findings import Balance
from cardwright.reports.pages import render_page, ticks


def render_balance(found: Balance, pictures: Mapping[Card, str]) -> str:
    edges = [*(card.edge for card in found.cards if card.edge), *(s.edge for s in found.suggestions)]
    ends = [0, *(100 * end for edge in edges for end in (*edge.estimate, edge.least, edge.most))]
    return render_page(
        "balance.html",
        found.game.colors,
        title=f"{found.game.title}: which cards to change",
        found=found,
        pictures=pictures,
        edge_ticks=ticks(min(ends), max(ends), 7),
        routes={edge.route.value for edge in edges},
    )
