"""A CSV, text, xlsx or ods file as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice
from typing import TypeAlias
from xml.etree import ElementTree

from war_protocol.text import tidy

Rows: TypeAlias = list[list[str]]

# What a cell holds when the spreadsheet has turned what was typed, such as 1-5, into a date.
DATE_CELL = "(a date)"
_MAX_ROWS, _MAX_COLUMNS = 5000, 200
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_NOT_A_LIST = {
    rb"\xd0\xcf\x11\xe0|%PDF": "it is an old .xls, a locked workbook or a PDF. Save it as .xlsx or CSV.",
    rb"(\xef\xbb\xbf)?\s*<": "it is a web page. Open it in a spreadsheet and save it as .xlsx.",
    rb"\{\\rtf": "it is rich text. Save it as plain text: in TextEdit, Format, Make Plain Text.",
}


def is_workbook(data: bytes) -> bool:
    """Raises ValueError, with the way out, for a file that is neither that nor text."""
    for start, problem in _NOT_A_LIST.items():
        if re.match(start, data):
            raise ValueError(problem)
    return data.startswith(b"PK\x03\x04")


def read_text(text: str, has_heading: Callable[[Rows], bool]) -> Rows:
    if "\0" in text.rstrip("\0"):
        raise ValueError("it is not plain text. Save it as .xlsx or CSV UTF-8.")
    text = re.sub(r"\A\"?sep=.\"?", "", text.rstrip("\0"))

    def merit(delimiter: str) -> tuple[bool, int]:
        rows = _read_csv(text, delimiter, strict=False)
        # A comma may be part of a name. The others never are.
        return has_heading(rows), sum(len(row) - 1 for row in rows if row) * (1 if delimiter == "," else 2)

    # csv.Sniffer is misled by title rows. The right delimiter is the one that brings out the heading.
    return _read_csv(text, max(",;\t|", key=merit), strict=True)


def _read_csv(text: str, delimiter: str, strict: bool) -> Rows:
    source, rows = io.StringIO(re.sub(r'" +(?=[,;\t|\r\n]|\Z)', '"', text), newline=None), []
    try:
        for row in islice(
            csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict), _MAX_ROWS
        ):
            rows.append([_cell(value) for value in row])
    except csv.Error:
        raise ValueError(
            f"row {len(rows) + 1} has a quotation mark that is not closed properly. Take it out."
        ) from None
    return rows


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Every visible sheet by its title."""
    try:
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(io.BytesIO(data)) as book:
            return dict(_ods_sheets(book) if "content.xml" in book.namelist() else _xlsx_sheets(data))
    # A broken workbook can raise almost anything from the zip and XML readers underneath.
    except Exception:
        raise ValueError(
            "it is not a readable .xlsx or .ods workbook. Save it again as .xlsx or CSV."
        ) from None


def _xlsx_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            # Or every row would be padded to the size that the sheet claims.
            sheet.reset_dimensions()
            rows = islice(sheet.iter_rows(values_only=True), _MAX_ROWS)
            yield sheet.title, [[_cell(value) for value in row[:_MAX_COLUMNS]] for row in rows]


def _ods_sheets(book: zipfile.ZipFile) -> Iterator[tuple[str, Rows]]:
    def repeated(element: ElementTree.Element, what: str) -> int:
        return min(int(element.get(f"{_ODS}number-{what}-repeated", 1)), _MAX_COLUMNS)

    def text(cell: ElementTree.Element) -> str:
        return _cell(" ".join("".join(paragraph.itertext()) for paragraph in cell.findall("{*}p")))

    for number, sheet in enumerate(ElementTree.fromstring(book.read("content.xml")).iter(f"{_ODS}table"), 1):
        rows: Rows = []
        for row in islice(sheet.iter(f"{_ODS}table-row"), _MAX_ROWS):
            cells = [each for cell in row for each in [text(cell)] * repeated(cell, "columns")]
            rows += [cells[:_MAX_COLUMNS]] * repeated(row, "rows")
        yield sheet.get(f"{_ODS}name", f"Sheet {number}"), rows


def _cell(value: object) -> str:
    if isinstance(value, date):
        return DATE_CELL
    text = "" if value is None else tidy(str(value))
    # Exports write ="007" to keep a spreadsheet from reinterpreting a cell.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text
