"""The call to resvg, which runs in a child process and so imports little."""

from __future__ import annotations

import time


def to_png(source: str, font_files: list[str], family: str) -> tuple[bytes, float]:
    """The picture, and the seconds of processor time that it took. Raises ValueError."""
    import resvg_py

    start = time.process_time()
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=source,
            dpi=96,
            skip_system_fonts=True,
            font_files=font_files,
            font_family=family,
            serif_family=family,
        )
    except (Exception, KeyboardInterrupt):
        raise
    except BaseException as panic:
        # A panic in Rust arrives as an exception that cannot be pickled, and that few callers catch.
        raise ValueError(str(panic)) from None
    return bytes(png), time.process_time() - start
