"""`calibrate`: the test sheet for a printer."""

from __future__ import annotations

from pathlib import Path

from cardwright.core.problems import Problems, wrong_call
from cardwright.core.saving import output_folder
from cardwright.press.imposition.options import Printout, Sheets, printer_settings, setups_for


def calibrate(sheets: Sheets | None = None, out: str | Path | None = None) -> tuple[Printout, ...]:
    """Write the test sheet from which a printer's shift is read, for each paper."""
    from cardwright.press.imposition.calibration import calibration_sheet

    setups = setups_for(sheets or Sheets(), Problems())
    if any(setup.backs in ("fold", "none") for setup in setups.values()):
        raise wrong_call("only a second side can be shifted. Use --backs long-edge, short-edge or manual.")
    folder = Path("build", "calibrate") if out is None else Path(out)
    written = []
    with output_folder(folder, "calibrate", covers=lambda name: False) as output:
        for paper, setup in setups.items():
            file = output.write(f"calibrate-{paper}.pdf", calibration_sheet(setup))
            written.append(Printout(file, "the test sheet", 1, printer_settings(setup, 1)))
    return tuple(written)
