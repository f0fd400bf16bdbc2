"""One function for each command; the only place where the stages meet. See docs/scripting.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardwright.analysis.diff import Diff as Diff
    from cardwright.analysis.listing import Listing as Listing
    from cardwright.analysis.odds import Odds as Odds
    from cardwright.analysis.playtests.findings import Playtests as Playtests
    from cardwright.analysis.statistics import Statistics as Statistics
    from cardwright.api.balancing import balance as balance
    from cardwright.api.balancing import write_balance as write_balance
    from cardwright.api.building import Build as Build
    from cardwright.api.building import DraftWritten as DraftWritten
    from cardwright.api.building import build as build
    from cardwright.api.calibrating import calibrate as calibrate
    from cardwright.api.comparing import diff as diff
    from cardwright.api.counting import list_cards as list_cards
    from cardwright.api.counting import odds as odds
    from cardwright.api.counting import stats as stats
    from cardwright.api.creating import new as new
    from cardwright.api.creating import write_schemas as write_schemas
    from cardwright.api.exporting import Export as Export
    from cardwright.api.exporting import export as export
    from cardwright.api.imaging import Images as Images
    from cardwright.api.imaging import images as images
    from cardwright.api.playing import play as play
    from cardwright.api.playtesting import playtests as playtests
    from cardwright.api.pulling import Pull as Pull
    from cardwright.api.pulling import pull as pull
    from cardwright.api.refereeing import referee as referee
    from cardwright.api.refereeing import write_report as write_report
    from cardwright.api.serving import table as table
    from cardwright.api.simulating import simulate as simulate
    from cardwright.api.simulating import write_simulation as write_simulation
    from cardwright.api.solving import Solved as Solved
    from cardwright.api.solving import solve as solve
    from cardwright.api.validating import Validation as Validation
    from cardwright.api.validating import validate as validate
    from cardwright.core.problems import CardwrightError as CardwrightError
    from cardwright.core.problems import Place as Place
    from cardwright.core.problems import Problem as Problem
    from cardwright.game.model import Card as Card
    from cardwright.game.model import Deck as Deck
    from cardwright.game.model import Effect as Effect
    from cardwright.game.model import Game as Game
    from cardwright.game.selection import Selection as Selection
    from cardwright.game.source import Source as Source
    from cardwright.importers.columns import Reading as Reading
    from cardwright.lab.balance.findings import Balance as Balance
    from cardwright.lab.findings import Simulation as Simulation
    from cardwright.press.imposition.options import Printout as Printout
    from cardwright.press.imposition.options import Sheets as Sheets
    from cardwright.press.layout.resources import Look as Look
    from cardwright.press.print_files import Extras as Extras
    from cardwright.referee.live_game import Sitting as Sitting
    from cardwright.referee.log_files import Log as Log
    from cardwright.referee.seating import Table as Table
    from cardwright.referee.verdict import Fault as Fault
    from cardwright.referee.verdict import Verdict as Verdict
    from cardwright.scaffolding.new_game import NewGame as NewGame
    from cardwright.web.application import OpenTable as OpenTable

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
    "press.layout.resources": ("Look",),
    "press.print_files": ("Extras",),
    "referee.live_game": ("Sitting",),
    "referee.log_files": ("Log",),
    "referee.seating": ("Table",),
    "referee.verdict": ("Fault", "Verdict"),
    "scaffolding.new_game": ("NewGame",),
    "web.application": ("OpenTable",),
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"cardwright.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
