"""People's games as one HTML page."""

from __future__ import annotations

from cardwright.analysis.playtests.findings import Playtests
from cardwright.reports.pages import histogram, render_page


def render_report(found: Playtests) -> str:
    titles = found.summary.titles
    name = found.game.title if found.game else titles[0].name if len(titles) == 1 else ""
    return render_page(
        "playtests.html",
        found.game.colors if found.game else {},
        title=f"{name}: playtests" if name else "Playtests",
        found=found,
        summary=found.summary,
        histogram=histogram,
    )
