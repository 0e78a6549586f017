"""A CSV, text or xlsx file as rows of text."""

import csv
import io
import re
import warnings
from collections.abc import Callable
from datetime import date
from itertools import islice
from typing import TypeAlias

from war_protocol.text import tidy
from war_server.adapters.files.text_files import decode_text

Rows: TypeAlias = list[list[str]]

# What a cell holds when the spreadsheet has turned what was typed, such as 1-5, into a date.
DATE_CELL = "(a date)"
_MAX_ROWS, _MAX_COLUMNS = 5000, 200


def read_sheets(data: bytes, has_header: Callable[[Rows], bool]) -> dict[str, Rows]:
    """Every sheet by its title. Raises ValueError with the way out."""
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise ValueError("it is an old .xls file, a protected workbook or a PDF. Save it as .xlsx or CSV.")
    text = decode_text(data)
    if "\0" in text.rstrip("\0"):
        raise ValueError("it is not a text file. Save it as .xlsx or CSV.")
    text = re.sub(r"\A\"?sep=.\"?", "", text.rstrip("\0"))
    # csv.Sniffer is misled by title rows. The right delimiter is the one that brings out the header.
    readings = [_read_csv(text, delimiter) for delimiter in ",;\t|"]
    return {"": max(readings, key=lambda rows: (has_header(rows), sum(map(len, rows))))}


def _read_csv(text: str, delimiter: str) -> Rows:
    try:
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        return [[_cell(value) for value in row] for row in islice(rows, _MAX_ROWS)]
    except csv.Error as error:
        raise ValueError(f"it is not readable as CSV ({error}). Look for a stray quotation mark.") from None


def _read_workbook(data: bytes) -> dict[str, Rows]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {
                sheet.title: [
                    [_cell(value) for value in row]
                    for row in sheet.iter_rows(max_row=_MAX_ROWS, max_col=_MAX_COLUMNS, values_only=True)
                ]
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }
    # A broken workbook can raise almost anything from the zip and XML readers underneath.
    except Exception:
        raise ValueError("it is not a readable .xlsx workbook. Save it again as .xlsx or CSV.") from None


def _cell(value: object) -> str:
    if isinstance(value, date):
        return DATE_CELL
    text = "" if value is None else tidy(str(value))
    # Exports write ="007" to keep a spreadsheet from reinterpreting a cell.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text
