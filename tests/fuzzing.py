"""Damage sound inputs at random, and see that each is either read or refused with a message.

A few cases of each kind run with the tests. For a long run: python tests/fuzzing.py KIND SECONDS [SEED]
"""

import ast
import io
import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import zipfile
from contextlib import chdir, suppress
from datetime import date
from functools import cache
from pathlib import Path

from cardlists import ods_row, raw_ods, workbook, zipped

import cardwright
from cardwright import api
from cardwright.core.files import STARTER
from cardwright.core.problems import CardwrightError, Problems
from cardwright.expressions.functions import ExpressionError
from cardwright.game.decklists.deck_file import read_player_deck
from cardwright.game.scopes import Scopes
from cardwright.game.selection import select

SOURCE = Path(cardwright.__file__).parent
LOGS = Path(__file__).parent / "released/e2854f2/logs"
ODD = [
    *"{}[]()<>\"'\\/*_#&;:,.|=-+%@!?`~^$ \t\n\r\0",
    *(
        "\xa0",
        "\u200f",
        "\u2028",
        "\ufeff",
        "\ufdd0",
        "\ufdd1",
        "\ufdd4",
        "\u0301",
        "é",
        "İ",
        "ß",
        "²",
        "٣",
        "①",
    ),
    *("א", "猫", "😀", "\\ud800", "&#0;", "&#xD800;", "&#99999999;", "\n\n", "- ", ": ", "{{", "}}", "**"),
]
NUMBERS = [
    "0",
    "-1",
    "1.5",
    "1e9",
    "1e999",
    "1e-320",
    "nan",
    "inf",
    "",
    "2147483648",
    "9" * 25,
    "9" * 5000,
    "²",
]
PIECE = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|.", re.DOTALL)

ROWS = [
    ["Name", "Qty", "Type", "Cost", "Text"],
    ["Axe", 2, "Tool", 0.5, "Chop, then rest."],
    ["Bow", 1, "Tool", date(2020, 1, 2), "=1+1"],
    ["Cat", 3, "Pet", True, "Purr\nloudly"],
]
NUMBER_FORMATS = ['#,##0.0,"k";[Red]-0;"none";@', "0.00E+00", "# ??/??", "[h]:mm:ss.0 AM/PM", "dddd d mmm yy"]
LISTS = {
    "a.csv": 'My cards,,\nName,Qty,Text\nTools,,\nAxe,2,"Chop, ""then""\nrest"\nBow,1x,Aim\nTotal,3,\n',
    "b.csv": "sep=;\nname;Axe;Bow\ncount;2;1\ncost;1,5;3\neffects;draw 2;atk 1\n",
    "a.txt": "2 Axe\nBow x3\n\nCat\n",
    "a.tsv": "id\tfront\tback\n1\tHello\tThere\n2\tOne\tTwo\n",
    "a.json": '{"sets": {"a": [{"name": "Axe", "count": 2, "stats": {"atk": 1e1}, "tags": ["x", null]},\n'
    '{"name": "B\\u00e9", "count": 1, "front": {"text": "x"}, "effects": [{"draw": 2}]}]}}',
    "a.yaml": "- &a {name: Axe, count: 2, tags: [x, y]}\n- <<: *a\n  name: Bow\n  text: |\n    Aim\n"
    "  effects:\n    - draw: 2\n    - bust\n- Cat\n",
    "b.yaml": "Tools:\n  Axe: {count: 2, front: {text: a}, back: {text: b}}\n  Bow: {cost: 1}\n",
}
DRAWINGS = [
    '<g transform="rotate(10 5 5) scale(2)" fill="red" opacity="0.5"><rect x="1" y="1" width="8" height="6" '
    'rx="1"/><path d="M1 1h5v5l-2 2c1 1 2 2 3 1s1 1 2 2q1 1 2 0t1 1a3 2 10 0 1 4 4z" '
    'fill-rule="evenodd"/></g>',
    '<circle cx="9" cy="9" r="4" style="fill:none;stroke:#123;stroke-width:2;stroke-dasharray:1 2"/>'
    '<polygon points="1,1 5,2 3,9" fill="rgb(1,2,3)"/>'
    '<line x2="9" y2="3" stroke="currentColor"/><ellipse rx="2" ry="3"/>',
    '<defs><linearGradient id="g"><stop offset="0" stop-color="blue"/></linearGradient><symbol id="s" '
    'viewBox="0 0 2 2"><rect width="2" height="2" fill="url(#g)"/></symbol></defs><use href="#s" width="9"/>',
    '<style>.a{font:bold 5px serif}</style><text id="s" class="a" x="1" y="9">Hi <tspan>you</tspan></text>',
]
CELLS = [
    "Deal **2** damage, *then* draw {cost} {heart}.\\nNext: {{x}} [sword] :star: (T)",
    '<b>Bold <i>both</i></b><br><font color="#f00" size="3">red</font> &amp; <img src="x.png"> x<sup>2</sup>',
    "[b]Bold[/b] [color=red]red[/color]\n- one\n- two\n{2}{W/U} ~~no~~ `code` שלום fi\xadne",
]
EXPRESSIONS = [
    'cost >= 2 and type == "tool" or not name in ["Axe", "Bow"]',
    'join(unique(pluck(cards(count > 0), "name")), ", ", " and ")[1:-1]',
    "str(total(cost, true) ** 2 // 3 % 7) + part(name, 1, 2)",
    '{"a": round(cost / 3, 2), "b": pad(signed(-cost), 4)}.a if given(`cost`) else text * 2',
    'replace(upper(text), "A", "b") in split("a, b") or max(cost, 1) < len(name) <= 4',
]
DECKS = [
    "Deck: Mine\n// note\nTools (3)\n2 Axe (ABC) 12\nBow x1\n\nSideboard:\nSB: 1x Cat #x\n",
    '<?xml version="1.0"?><deck><zone name="main"><card number="2" name="Axe"/>'
    '<card qty="1">Bow</card></zone></deck>',
    "Count,Name,Board\n2,Axe,main\n1,Cat,side\n",
]
LAYOUT = """format: 1
values: {half: "{cost / 2}"}
parts: {dot: {icon: heart, width: 4mm}}
items:
- {fill: "rgba(0,0,0,0.5)", x: 3mm, y: 3mm, width: 50%, height: 9mm, radius: 2mm, rotate: 5}
- stack:
  - {text: "{name} {half}", size: 12pt, align: center, lines: 2}
  - row: [{part: dot, repeat: 3, if: index < 2}]
    gap: 1mm
"""
RULEBOOK = """# Rules

Deal **{copies()}** cards.[^1] See [setup](#setup).

## Setup

1. Shuffle
   - *well*

| A | B |
|---|--:|
| 1 | `2` |

> Note

[^1]: All.
"""
CARDS = "name,count,type,cost,text\nAxe,2,tool,3,Chop\nBow,1,tool,X,\nCat,3,pet,,Purr\n"


@cache
def words_in(*folders):
    """The words that some code looks for, which lead further into it than random letters do."""
    files = [path for folder in folders for path in sorted((SOURCE / folder).rglob("*.py"))]
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_bytes())))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return sorted(text for text in texts if 0 < len(text) < 24)


def damaged(text, chance, *folders):
    pieces = PIECE.findall(text)
    for _ in range(chance.choice([1, 1, 2, 3, 6])):
        kind = chance.choice([str.isdigit, str.isalpha, bool, bool])
        start = chance.choice([n for n, piece in enumerate(pieces) if kind(piece[:1])] or [0])
        end = start + chance.choice([1, 1, 3, 12])
        if kind is str.isdigit:
            pieces[start : start + 1] = [chance.choice(NUMBERS)]
        elif kind is str.isalpha:
            pieces[start : start + 1] = [chance.choice(chance.choice([words_in(*folders), pieces or ODD]))]
        else:
            old, other = pieces[start:end], chance.randrange(len(pieces) + 1)
            changes = [[], old * 2, old * 70, [chance.choice(ODD), *old], [*pieces[other : other + 6], *old]]
            pieces[start:end] = chance.choice(changes)
    return "".join(pieces)


def put(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def damaged_bytes(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        content[chance.randrange(len(content))] = chance.choice([0, 255, chance.randrange(256)])
    return bytes(content[: chance.choice([None, None, None, chance.randrange(len(content))])])


@cache
def workbook_parts(suffix):
    if suffix == "ods":
        number = (
            '<table:table-cell office:value-type="float" office:value="2" table:number-columns-repeated="2">'
        )
        spaced = '<table:table-cell><text:p>A<text:s text:c="2"/><text:span>b</text:span></text:p>'
        ends = "</table:table-cell>"
        row = ods_row(
            spaced + ends, f"{number}<text:p>2</text:p>{ends}", extra='table:number-rows-repeated="1"'
        )
        content = io.BytesIO(raw_ods(ods_row("name", "count", "cost") + row))
    else:
        book = workbook(Cards=ROWS)
        book.active.merge_cells("C2:C3")
        book.active["D2"].number_format = "0.0%"
        book.save(content := io.BytesIO())
    with zipfile.ZipFile(content) as archive:
        wanted = (name for name in archive.namelist() if "theme" not in name and "docProps" not in name)
        return {name: archive.read(name).decode() for name in wanted}


def workbooks(chance):
    parts = dict(workbook_parts(suffix := chance.choice(["xlsx", "xlsx", "ods"])))
    if suffix == "xlsx" and chance.random() < 0.4:
        code = damaged(chance.choice(NUMBER_FORMATS), chance, "importers")
        code = code.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")
        parts["xl/styles.xml"] = parts["xl/styles.xml"].replace("0.0%", code)
        value = chance.choice([*NUMBERS, "-0.004", "45000.75", "1e300"])
        parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(">0.5<", f">{value}<")
    else:
        name = chance.choice([*parts, *[name for name in parts if "sheet1" in name] * 4])
        parts[name] = damaged(parts[name], chance, "importers")
    content = damaged_bytes(zipped(parts), chance) if chance.random() < 0.15 else zipped(parts)
    api.list_cards(put(f"a.{suffix}", content)).to_json()


def lists(chance):
    name = chance.choice(list(LISTS))
    text = damaged(LISTS[name], chance, "importers")
    content = text.encode(chance.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), "replace")
    put(name, damaged_bytes(content, chance) if content and chance.random() < 0.1 else content)
    if chance.random() < 0.15:
        api.build(name, sheets=api.Sheets(["a4"]), look=api.Look(draft=True))
    else:
        json.dumps(api.list_cards(name).to_json())


def prints_if_valid(game):
    if api.validate(game).valid:
        try:
            api.build(game, sheets=api.Sheets(["a4"]))
        except CardwrightError as error:
            raise AssertionError(f"it is valid, and does not print: {error}") from None


def drawings(chance):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="20" viewBox="0 0 20 20">{}</svg>'
    # Pictures are remembered by their names and times.
    name = f"{chance.getrandbits(48)}.svg"
    put(name, damaged(svg.format(chance.choice(DRAWINGS)), chance, "press/graphics"))
    prints_if_valid(put("a.csv", f"name,art\nA,{name}{chance.choice(['', '', '', '#s'])}\n"))


@cache
def small_game():
    return api.list_cards(put("a.csv", CARDS)).game


def markup(chance):
    text = damaged(chance.choice(CELLS), chance, "expressions")
    if chance.random() < 0.1:
        prints_if_valid(put("a.json", json.dumps([{"name": "A", "cost": "2", "text": text}])))
    with suppress(ExpressionError):
        Scopes(small_game()).cell(text, small_game().cards[0])


def expressions(chance):
    select(small_game(), api.Selection(where=damaged(chance.choice(EXPRESSIONS), chance, "expressions")))


def logs(chance):
    text = chance.choice(sorted(LOGS.glob("*.log"))).read_bytes().decode(errors="replace")
    # Recovering from a fault takes a while, so a few lines must do.
    text = damaged("\n".join(text.split("\n")[: chance.randint(5, 20)]), chance, "referee")
    text = "\n".join(text.split("\n")[:20])
    for verdict in api.referee([put("a.log", text)]):
        json.dumps(verdict.to_json())


def decks(chance):
    deck = put("deck.txt", damaged(chance.choice(DECKS), chance, "game/decklists"))
    read_player_deck(small_game(), Path(deck), Problems())


def games(chance):
    for name in ("game.yaml", "cards.yaml"):
        text = (STARTER / name).read_text(encoding="utf-8")
        put(name, damaged(text, chance, "game") if chance.random() < 0.7 else text)
    json.dumps(api.list_cards(".").to_json())


def layouts(chance):
    put("front.yaml", damaged(LAYOUT, chance, "press/layout"))
    put("cards.csv", "name,cost\nAxe,3\n")
    prints_if_valid(put("game.yaml", "format: 1\ndecks: {cards: {front: front.yaml}}\n"))


def rulebooks(chance):
    put("rulebook.md", damaged(RULEBOOK, chance, "press/documents"))
    put("cards.csv", "name\nAxe\n")
    prints_if_valid(put("game.yaml", "format: 1\n"))


KINDS = {
    kind.__name__: kind
    for kind in (workbooks, lists, drawings, markup, expressions, logs, decks, games, layouts, rulebooks)
}


def try_case(kind, seed):
    """Run one case in the current folder. Any exception is a fault."""
    with suppress(CardwrightError):
        KINDS[kind](random.Random(f"{kind} {seed}"))


def main(kind, seconds, first="0"):
    """Try cases for so many seconds of CPU, and keep the files of each new fault in the current folder."""
    import resource
    import signal

    def too_slow(*_):
        raise TimeoutError("the case took 5 s")

    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    signal.signal(signal.SIGVTALRM, too_slow)
    seed, seen = int(first), set()
    while time.process_time() < float(seconds):
        kept = Path(f"{kind}-{seed}").absolute()
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, 5)
                try_case(kind, seed)
            except Exception as error:
                ours = [
                    f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(str(SOURCE))
                ]
                spot = f"{ours[-1].filename}:{ours[-1].lineno}" if ours else str(error)[:70]
                if spot not in seen:
                    seen.add(spot)
                    shutil.copytree(folder, kept, dirs_exist_ok=True)
                    sys.stderr.write(f"{kept.name} {spot} {error!r:.200}\n")
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        seed += 1
    sys.stderr.write(f"{kind}: {seed - int(first):,} cases, {len(seen)} faults\n")
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
