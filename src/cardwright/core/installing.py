"""The command that adds a package to this copy of cardwright, however that was installed."""

from __future__ import annotations

import sys
from pathlib import Path


def install_command(package: str) -> str:
    """A bare `pip install` would miss the environment that pipx or uv keeps for a program."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"pipx inject cardwright {package}"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"uv pip install --python {python} {package}"
    return f"{python} -m pip install {package}"
