"""One function for each command; the only place where the stages meet. See docs/scripting.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardwright.api.comparison import Diff, diff
    from cardwright.api.creation import NewGame, new, write_schemas
    from cardwright.api.exports import Export, export
    from cardwright.api.games import Selection, Source
    from cardwright.api.listing import Listing, list_cards
    from cardwright.api.pictures import Images, images
    from cardwright.api.playing import Table, play
    from cardwright.api.printing import Build, build
    from cardwright.api.printouts import Extras
    from cardwright.api.refereeing import Log, referee, write_report
    from cardwright.api.sheets import Printout, Sheets, calibrate
    from cardwright.api.simulation import simulate, write_simulation
    from cardwright.api.solving import Solved, solve
    from cardwright.api.statistics import Odds, Statistics, odds, stats
    from cardwright.api.validation import Validation, validate
    from cardwright.deck.columns import Reading
    from cardwright.deck.model import Card, Deck, Effect, Game
    from cardwright.deck.problems import CardwrightError, Place, Problem
    from cardwright.lab.findings import Simulation
    from cardwright.press.studio import Look
    from cardwright.referee.sitting import Sitting
    from cardwright.referee.verdict import Fault, Verdict

# Each name loads on first use, so that listing cards does not wait for the PDF libraries.
_HOMES = {
    "api.comparison": ("Diff", "diff"),
    "api.creation": ("NewGame", "new", "write_schemas"),
    "api.exports": ("Export", "export"),
    "api.games": ("Selection", "Source"),
    "api.listing": ("Listing", "list_cards"),
    "api.pictures": ("Images", "images"),
    "api.playing": ("Table", "play"),
    "api.printing": ("Build", "build"),
    "api.printouts": ("Extras",),
    "api.refereeing": ("Log", "referee", "write_report"),
    "api.sheets": ("Printout", "Sheets", "calibrate"),
    "api.simulation": ("simulate", "write_simulation"),
    "api.solving": ("Solved", "solve"),
    "api.statistics": ("Odds", "Statistics", "odds", "stats"),
    "api.validation": ("Validation", "validate"),
    "deck.columns": ("Reading",),
    "deck.model": ("Card", "Deck", "Effect", "Game"),
    "deck.problems": ("CardwrightError", "Place", "Problem"),
    "lab.findings": ("Simulation",),
    "press.studio": ("Look",),
    "referee.sitting": ("Sitting",),
    "referee.verdict": ("Fault", "Verdict"),
}
__all__ = [
    "Build",
    "Card",
    "CardwrightError",
    "Deck",
    "Diff",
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
    "Place",
    "Printout",
    "Problem",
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
    "build",
    "calibrate",
    "diff",
    "export",
    "images",
    "list_cards",
    "new",
    "odds",
    "play",
    "referee",
    "simulate",
    "solve",
    "stats",
    "validate",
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
