"""Write card lists as other programs do, and read them as the commands do."""

import csv
import io
import json
import zipfile

import openpyxl
import yaml
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.teletype import addTextToElement
from odf.text import P

from cardwright.core.problems import CardwrightError, Problems
from cardwright.game.source import Source, open_game
from cardwright.importers.columns import Reading

FORMATS = ("csv", "tsv", "xlsx", "ods", "json", "yaml")


def read(path, **reading):
    """The fields of each card, and the problems."""
    problems = Problems()
    try:
        game = open_game(Source(path, Reading(**reading)), problems)
    except CardwrightError as error:
        return None, list(error.problems)
    return [dict(card.fields) for card in game.cards], list(problems)


def spots(problems):
    return [(p.severity, p.code, p.at.line, p.at.column) for p in problems]


def save(path, rows):
    """Write a header and rows of text, in the format that the suffix names."""
    records = [{key: cell for key, cell in zip(rows[0], row, strict=True) if cell} for row in rows[1:]]
    if path.suffix in (".csv", ".tsv"):
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(rows)
    elif path.suffix == ".json":
        path.write_text(json.dumps(records, indent=1), encoding="utf-8")
    elif path.suffix == ".yaml":
        path.write_text(yaml.safe_dump(records, allow_unicode=True, sort_keys=False), encoding="utf-8")
    elif path.suffix == ".xlsx":
        book = workbook(Cards=rows)
        for cell in (cell for row in book.active for cell in row if cell.value):
            cell.data_type = "s"
        book.save(path)
    else:
        book, table = OpenDocumentSpreadsheet(), Table(name="Cards")
        for row in rows:
            table.addElement(line := TableRow())
            for text in row:
                line.addElement(cell := TableCell(valuetype="string"))
                cell.addElement(paragraph := P())
                addTextToElement(paragraph, text)
        book.spreadsheet.addElement(table)
        book.save(str(path))
    return path


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def raw_ods(rows):
    """A workbook of one tab, from the XML of its rows."""
    return zipped({"content.xml": f'<d><table:table table:name="Cards">{rows}</table:table></d>'})


def ods_row(*cells, extra=""):
    xml = (
        c if c.startswith("<") else f"<table:table-cell><text:p>{c}</text:p></table:table-cell>"
        for c in cells
    )
    return f"<table:table-row {extra}>{''.join(xml)}</table:table-row>"


def raw_xlsx(rows, strings=""):
    def links(*targets):
        each = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{to}"/>' for kind, to in targets)
        return f"<Relationships>{''.join(each)}</Relationships>"

    return zipped(
        {
            "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
            "xl/_rels/workbook.xml.rels": links(("worksheet", "/xl/one.xml"), ("sharedStrings", "words.xml")),
            "xl/workbook.xml": '<x:workbook><x:sheet name="Cards" r:id="worksheet"/></x:workbook>',
            "xl/one.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
            "xl/words.xml": f"<sst>{strings}</sst>",
        }
    )
