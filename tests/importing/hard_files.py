"""Build files of under 10 MB that would cost a careless reader minutes or gigabytes. The benchmark uses them too."""

import io
import json
import random
import string
import sys
import zipfile
from pathlib import Path

import openpyxl

TEAMS = [["name", "wins"], ["Otters", "45"], ["Voles", "40"]]
GAMES_HEADER = "date,visitor,home,visitor_points,home_points\n"


def zipped(parts):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return buffer.getvalue()


def ods_row(*cells, gap=0, times=1):
    """Return a row's XML, with `gap` empty cells before the others."""
    empty = f'<table:table-cell table:number-columns-repeated="{gap}"/>' if gap else ""
    filled = map('<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format, cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{empty}{"".join(filled)}</table:table-row>'


def ods(rows, more=""):
    body = "".join(ods_row(*row) for row in rows) + more
    sheet = f'<office:spreadsheet><table:table table:name="Sheet">{body}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{sheet}</office:body></office:document-content>",
        }
    )


def xlsx(strays=(), more_tabs=0):
    """Return a workbook of two teams, with an x in each of the `strays` on every tab."""
    book = openpyxl.Workbook()
    for row in TEAMS:
        book.active.append(row)
    for _ in range(more_tabs):
        book.create_sheet()["A1"] = "x"
    for tab in book:
        for place in strays:
            tab[place] = "x"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def xlsx_with_sheet(rows):
    with zipfile.ZipFile(io.BytesIO(xlsx())) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    return zipped(parts | {"xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>"})


def words(count, length=12):
    rng = random.Random(1)
    return ["".join(rng.choices(string.ascii_lowercase, k=length)) for _ in range(count)]


def lines(header, pattern, values):
    return header + "".join(map(pattern.format, values))


# Each of these holds the teams Otters and Voles, and something extra.
READABLE = {
    "xlsx, 1,000 tabs": lambda: xlsx(more_tabs=999),
    "text, 9 MB of spaces after it": lambda: lines("", "{0[0]},{0[1]}\n", TEAMS) + (" " * 999 + "\n") * 9_000,
}

# Each of these is refused, as any kind of table.
UNREADABLE = {
    "xlsx, a stray cell in the far corner": lambda: xlsx(["XFD1048576"]),
    "xlsx, stray cells below and to the right": lambda: xlsx(["A900000", "XFD2"]),
    "xlsx, 15 tabs with a stray cell each": lambda: xlsx(["G1048576"], more_tabs=14),
    "ods, a stray cell far away": lambda: ods(TEAMS, ods_row(gap=1, times=90_000) + ods_row("x", gap=1023)),
    "ods, a stray cell in the last row": lambda: ods(TEAMS, ods_row(gap=1, times=1_048_570) + ods_row("x", gap=51)),
    "ods, a stray cell in the last column": lambda: ods(TEAMS, ods_row("x", gap=16_383)),
    "xlsx, many far cells": lambda: xlsx(f"XFD{row}" for row in range(1_000_000, 1_000_050)),
    "xlsx, a zip bomb": lambda: xlsx_with_sheet(" " * 200 * 2**20),
    "xlsx, 12 million cells": lambda: xlsx_with_sheet(f"<row>{'<c><v>1</v></c>' * 1_000}</row>" * 12_000),
    "xlsx, a text of 160 MB": lambda: xlsx_with_sheet(
        f'<row><c t="inlineStr"><is><t>{"a " * 80_000_000}</t></is></c></row>'
    ),
    "xlsx, tags that never end": lambda: xlsx_with_sheet("<f" + '<c r="A1" ' * 5_000_000),
    "ods, one cell repeated everywhere": lambda: ods([], ods_row(*"x" * 90, times=1_000_000)),
    "page, 5 MB of wide cells": lambda: "<table>" + "<tr><td colspan=256>x" * 240_000,
    "page, 5 MB of wide and tall cells": lambda: "<table>" + ("<tr>" + "<td colspan=256 rowspan=256>x" * 9) * 19_000,
    "page, 1 MB of nested divs": lambda: "<div>" * 200_000,
    "page, nested tables": lambda: "<table><tr><td>" * 600_000,
    "page, formatting that is never closed": lambda: lines("<div>", "<p><b id={}>x", range(300_000)),
    "text, one line": lambda: "a," * 4_900_000,
    "text, empty lines": lambda: "\n" * 9_900_000,
    "text, wide rows": lambda: ("name,team,home,visitor," * 4_000 + "\n") * 100,
    "text, 2 million rows": lambda: "name,team,home,visitor\n" + "a,b\n" * 2_400_000,
    "text, unknown teams": lambda: lines("name,team,home,visitor\n", "a,{0},{0},a\n", words(240_000)),
    "text, bad dates": lambda: lines(GAMES_HEADER, "{},Otters,Voles,1,2\n", words(240_000)),
    "text, combining accents": lambda: "name,team,home,visitor\n" + ("a" + "\u0301\u0316" * 60_000 + ",b\n") * 40,
    "text, in no encoding": lambda: bytes(random.Random(1).choices(range(128, 256), k=9_900_000)),
}

UNREADABLE_EXPORTS = {
    "JSON, deep": lambda: "[" * 9_900_000,
    "JSON, many lists": lambda: "[" + "[[]]," * 1_900_000 + "1]",
    "JSON, a long number": lambda: '{"format": ' + "9" * 9_900_000 + "}",
    "JSON, many keys": lambda: json.dumps({"format": 2} | dict.fromkeys(words(500_000), 0)),
}


def content_of(make):
    content = make()
    return content.encode() if isinstance(content, str) else content


if __name__ == "__main__":
    name, path = sys.argv[1:]
    Path(path).write_bytes(content_of((READABLE | UNREADABLE | UNREADABLE_EXPORTS)[name]))
