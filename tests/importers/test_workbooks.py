"""Old Excel files, and numbers as a sheet shows them."""

import datetime
import random

import pytest
import xlwt
from cardlists import raw_xlsx, read, spots, workbook

FORMATTED = [
    (0.5, "0/6", "3/6"),
    (1.5, "# ?/?", "1 1/2"),
    (12000, '0,"k"', "12k"),
    (3, 'General" gold"', "3 gold"),
    (0, '0;-0;"Free"', "Free"),
    (-2, '+0;"−"0', "−2"),
    (3, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$3.00"),
    (1, '[=1]0" card";0" cards"', "1 card"),
    (2, '[=1]0" card";0" cards"', "2 cards"),
    (90 / 86400, "[mm]:ss", "01:30"),
    (7, "000", "007"),
]
ROWS = [["name", "power"], *([f"N{n}", value] for n, (value, _, _) in enumerate(FORMATTED))]


def old_workbook(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cards")
    for line, (row, code) in enumerate(zip(ROWS, ["General", *(f[1] for f in FORMATTED)], strict=True)):
        sheet.write(line, 0, row[0])
        sheet.write(line, 1, row[1], xlwt.easyxf(num_format_str=code))
    book.save(path)
    return path


def test_numbers_show_as_in_the_sheet(here):
    book = workbook(Cards=ROWS)
    for line, (_, code, _) in enumerate(FORMATTED, 2):
        book.active.cell(line, 2).number_format = code
    book.save("a.xlsx")
    for path in ("a.xlsx", old_workbook("a.xls")):
        assert [card["power"] for card in read(path)[0]] == [shown for _, _, shown in FORMATTED]


def test_an_inline_string_is_read_once(write):
    cells = ("<is><t>Name</t></is>", "<v>Axe</v><is><t>Axe</t></is>")
    rows = "".join(f'<row><c t="inlineStr">{cell}</c></row>' for cell in cells)
    assert read(write("a.xlsx", raw_xlsx(rows))) == ([{"name": "Axe"}], [])


def test_an_old_workbook(here):
    book = xlwt.Workbook()
    book.add_sheet("Old").visibility = 1
    book.get_sheet(0).write(0, 0, "Name")
    book.get_sheet(0).write(1, 0, "Stale")
    sheet = book.add_sheet("Cards")
    for line, row in enumerate([["Name", "Qty", "Power"], ["Épée", 2.0, True], ["Żółw", 3], ["Bow", 1]]):
        for column, value in enumerate(row):
            sheet.write(line, column, value)
    sheet.write(0, 3, "Type")
    sheet.write_merge(1, 2, 3, 3, "item")
    sheet.row(2).set_cell_error(2, 0x17)
    sheet.write(3, 2, datetime.date(2024, 1, 2), xlwt.easyxf(num_format_str="m/d"))
    book.save("a.xls")
    cards, problems = read("a.xls")
    assert cards == [
        {"name": "Épée", "count": 2, "Power": "TRUE", "type": "item"},
        {"name": "Żółw", "count": 3, "type": "item"},
        {"name": "Bow", "count": 1, "Power": "1/2"},
    ]
    assert spots(problems) == [("error", "cell-error", 3, 3), ("warning", "date", 4, 3)]


@pytest.mark.parametrize("seed", range(3))
def test_no_damage_to_an_old_workbook_crashes_its_reader(here, seed):
    rng, path = random.Random(seed), here / old_workbook("a.xls")
    whole, refused = path.read_bytes(), 0
    for _ in range(30):
        at = rng.randrange(2500)
        path.write_bytes(whole[:at] + rng.randbytes(4) + whole[at + 4 :])
        refused += read(path)[0] is None
    assert refused
