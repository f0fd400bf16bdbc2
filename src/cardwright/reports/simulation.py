"""The lab's HTML pages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardwright.bots.stop_tables import StopTable
from cardwright.engine.rules import Terms
from cardwright.game.model import Card
from cardwright.lab.effects import NOTABLE
from cardwright.lab.findings import Simulation
from cardwright.reports.pages import histogram, render_page, ticks


def render_report(simulation: Simulation, pictures: Mapping[Card, str]) -> str:
    result = simulation.result
    ends = [0, *(100 * end for card in result.cards if card.main for end in card.main.effect)]
    return render_page(
        "simulation.html",
        result.game.colors,
        title=f"{result.game.title}: simulation",
        found=simulation,
        result=result,
        pictures=pictures,
        lengths=histogram(result.lengths),
        effect_ticks=ticks(min(ends), max(ends), 7),
        notable=NOTABLE,
    )


def render_chart(terms: Terms, tables: Sequence[StopTable], first_player_wins: float, label: str) -> str:
    """`label` is the game's title, with what was changed in it."""
    game = terms.game
    return render_page(
        "stops.html",
        game.colors,
        title=f"{label}: when to stop",
        terms=terms,
        tables=tables,
        highest=max((cell or 0 for table in tables for cell in table.cells.values()), default=0) or 1,
        first_player_wins=first_player_wins,
    )
