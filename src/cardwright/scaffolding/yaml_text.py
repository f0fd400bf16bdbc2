"""Values written as YAML that our reader gives back as they were typed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import yaml

from cardwright.core.values import as_number


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None
    ),
)


def _writable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _writable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_writable(item) for item in value]
    number = as_number(value)
    return number if isinstance(value, str) and number is not None and str(number) == value else value


def to_yaml(value: Any, *, inline: bool = False) -> str:
    """With `inline`, innermost collections take one line."""
    return yaml.dump(
        _writable(value),
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        width=100_000,
        default_flow_style=None if inline else False,
    )
