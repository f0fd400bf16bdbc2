"""One function for each command; the only place where the stages meet. See docs/scripting.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardwright.analysis.diff import Diff
    from cardwright.analysis.listing import Listing
    from cardwright.analysis.odds import Odds
    from cardwright.analysis.playtests.findings import Playtests
    from cardwright.analysis.statistics import Statistics
    from cardwright.api.balancing import balance, write_balance
    from cardwright.api.building import Build, DraftWritten, build
    from cardwright.api.calibrating import calibrate
    from cardwright.api.comparing import diff
    from cardwright.api.counting import list_cards, odds, stats
    from cardwright.api.creating import new, write_schemas
    from cardwright.api.exporting import Export, export
    from cardwright.api.imaging import Images, images
    from cardwright.api.playing import play
    from cardwright.api.playtesting import playtests
    from cardwright.api.pulling import Pull, pull
    from cardwright.api.refereeing import referee, write_report
    from cardwright.api.serving import table
    from cardwright.api.simulating import simulate, write_simulation
    from cardwright.api.solving import Solved, solve
    from cardwright.api.validating import Validation, validate
    from cardwright.core.problems import CardwrightError, Place, Problem
    from cardwright.game.model import Card, Deck, Effect, Game
    from cardwright.game.selection import Selection
    from cardwright.game.source import Source
    from cardwright.importers.columns import Reading
    from cardwright.lab.balance.findings import Balance
    from cardwright.lab.findings import Simulation
    from cardwright.press.imposition.options import Printout, Sheets
    from cardwright.press.layout.drawing import Look
    from cardwright.press.print_files import Extras
    from cardwright.referee.live_game import Sitting
    from cardwright.referee.log_files import Log
    from cardwright.referee.seating import Table
    from cardwright.referee.verdict import Fault, Verdict
    from cardwright.scaffolding.new_game import NewGame
    from cardwright.web.application import OpenTable

# Each name loads on first use, so that listing cards does not wait for the PDF libraries.
_HOMES = {
    "analysis.diff": ("Diff",),
    "analysis.listing": ("Listing",),
    "analysis.odds": ("Odds",),
    "analysis.playtests.findings": ("Playtests",),
    "analysis.statistics": ("Statistics",),
    "api.balancing": ("balance", "write_balance"),
    "api.building": ("Build", "DraftWritten", "build"),
    "api.calibrating": ("calibrate",),
    "api.comparing": ("diff",),
    "api.counting": ("list_cards", "odds", "stats"),
    "api.creating": ("new", "write_schemas"),
    "api.exporting": ("Export", "export"),
    "api.imaging": ("Images", "images"),
    "api.playing": ("play",),
    "api.pulling": ("Pull", "pull"),
    "api.playtesting": ("playtests",),
    "api.refereeing": ("referee", "write_report"),
    "api.serving": ("table",),
    "api.simulating": ("simulate", "write_simulation"),
    "api.solving": ("Solved", "solve"),
    "api.validating": ("Validation", "validate"),
    "core.problems": ("CardwrightError", "Place", "Problem"),
    "game.model": ("Card", "Deck", "Effect", "Game"),
    "game.selection": ("Selection",),
    "game.source": ("Source",),
    "importers.columns": ("Reading",),
    "lab.balance.findings": ("Balance",),
    "lab.findings": ("Simulation",),
    "press.imposition.options": ("Printout", "Sheets"),
    "press.layout.drawing": ("Look",),
    "press.print_files": ("Extras",),
    "referee.live_game": ("Sitting",),
    "referee.log_files": ("Log",),
    "referee.seating": ("Table",),
    "referee.verdict": ("Fault", "Verdict"),
    "scaffolding.new_game": ("NewGame",),
    "web.application": ("OpenTable",),
}
__all__ = [
    "Balance",
    "Build",
    "Card",
    "CardwrightError",
    "Deck",
    "Diff",
    "DraftWritten",
    "Effect",
    "Export",
    "Extras",
    "Fault",
    "Game",
    "Images",
    "Listing",
    "Log",
    "Look",
    "NewGame",
    "Odds",
    "OpenTable",
    "Place",
    "Playtests",
    "Printout",
    "Problem",
    "Pull",
    "Reading",
    "Selection",
    "Sheets",
    "Simulation",
    "Sitting",
    "Solved",
    "Source",
    "Statistics",
    "Table",
    "Validation",
    "Verdict",
    "balance",
    "build",
    "calibrate",
    "diff",
    "export",
    "images",
    "list_cards",
    "new",
    "odds",
    "play",
    "playtests",
    "pull",
    "referee",
    "simulate",
    "solve",
    "stats",
    "table",
    "validate",
    "write_balance",
    "write_report",
    "write_schemas",
    "write_simulation",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"cardwright.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
