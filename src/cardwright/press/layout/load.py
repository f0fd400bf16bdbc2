"""A layout's file, with what it extends, checked against the schema."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from operator import getitem
from pathlib import Path

from cardwright.core import limits
from cardwright.core.files import SHIPPED_LAYOUTS, Folder, is_file
from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, fault
from cardwright.game.schema.checker import shipped_schema
from cardwright.importers.formats.yaml import read_yaml

_ITEM_LISTS = ("items", "add", "row", "stack", "group")
_SECTIONS = ("values", "styles", "parts")


@dataclass(frozen=True, eq=False)
class Layout:
    file: Path
    spec: Map

    def section(self, name: str) -> Map:
        found: Map = self.spec.get(name) or Map(self.spec.at)
        return found


def built_in_layouts() -> list[str]:
    return sorted(path.stem for path in SHIPPED_LAYOUTS.glob("*.yaml"))


def load_layout(
    named: str, folder: Folder, at: Place, problems: Problems, children: tuple[Path, ...] = ()
) -> Layout:
    """`named` is a built-in layout or a file, and `at` is where it was named."""
    file = _find(named, folder, at, children[-1].parent if children else folder.root)
    if file.resolve() in [child.resolve() for child in children]:
        raise fault(at, "layout", f"{quote(named)} ends up extending itself. Remove one `extends`.")
    if len(children) > limits.NESTING:
        raise limits.exceeded(at, f"{limits.NESTING} layouts that extend each other")
    spec = read_yaml(file, problems)
    # The tests check the built-in layouts, which saves every run the time.
    if file.parent != SHIPPED_LAYOUTS:
        spec = check_layout(spec, Place(file, 1), problems)
    if "extends" in spec:
        base = load_layout(spec["extends"], folder, spec.place("extends"), problems, (*children, file))
        spec = _extend(base.spec, spec)
    return Layout(file, spec)


def check_layout(spec: object, at: Place, problems: Problems) -> Map:
    """The layout without its wrong keys and items, so that the same run can check the rest."""
    if _mappings_in(spec) > limits.LAYOUT_ITEMS:
        raise limits.exceeded(at, f"{limits.LAYOUT_ITEMS:,} items, once expanded")
    checked, routes = shipped_schema("layout").faults(spec, at, problems)
    for *way, last in filter(None, routes):
        holder = reduce(getitem, way, checked)
        if isinstance(holder, Map):
            holder.pop(str(last), None)
        else:
            holder[last] = Map(holder.place(last)) if way[-1] in _ITEM_LISTS else ""
    return checked if isinstance(checked, Map) else Map(at)


def _mappings_in(value: object) -> int:
    if isinstance(value, dict):
        return 1 + sum(map(_mappings_in, value.values()))
    return sum(map(_mappings_in, value)) if isinstance(value, list) else 0


def _find(named: str, folder: Folder, at: Place, base: Path) -> Path:
    if named.lower().endswith((".yaml", ".yml")):
        beside = folder.locate(named, at, base)
        return beside if is_file(beside) else folder.find(named, at)
    if named not in built_in_layouts():
        hint = suggest(named, built_in_layouts())
        raise fault(at, "layout", f"there is no built-in layout {quote(named)}. {hint} Or name a .yaml file.")
    return SHIPPED_LAYOUTS / f"{named}.yaml"


def _extend(base: Map, child: Map) -> Map:
    both = base.merged(child)
    for name in _SECTIONS:
        if name in base and name in child:
            both[name] = base[name].merged(child[name])
    for name, style in child.get("styles", {}).items():
        if name in base.get("styles", {}):
            both["styles"][name] = base["styles"][name].merged(style)
    if "add" in child:
        both["items"] = items = Seq(child.at)
        for source in (child.get("items") or base.get("items") or Seq(), child["add"]):
            for item, at in source.located():
                items.put(item, at)
    both.pop("add", None)
    return both
