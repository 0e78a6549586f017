"""An ods file's visible sheets.

calamine unfolds every repeated row before it can be stopped, does not say which rows are hidden, and finds
nothing in a file whose cells have no declared type. So this reads the few elements that a list needs.
"""

import zipfile

from war_protocol.phrases import phrase
from war_server.adapters.files.cells import (
    MAX_CELL_LETTERS,
    MAX_CELLS,
    MAX_ROWS,
    Sheet,
    TooLargeError,
    XmlWalker,
    cell_text,
)

_CELLS = "table-cell", "covered-table-cell"
_SPACES = "s", "tab", "line-break", "p"


def read_ods(archive: zipfile.ZipFile) -> dict[str, Sheet]:
    reader = _Reader(archive)
    reader.walk("content.xml")
    return reader.sheets


class _Reader(XmlWalker):
    """Empty rows and cells are only counted until something follows them: a sheet ends with a million."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        super().__init__(archive)
        self.sheets: dict[str, Sheet] = {}
        self._style, self._hidden_styles = "", set[str]()
        self._sheet, self._empty_rows, self._cells = Sheet([], []), 0, 0
        self._row, self._about_row, self._empty_cells = list[str](), dict[str, str](), 0
        self._text, self._about_cell = "", dict[str, str]()
        self._in_a_comment = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "style":
            self._style = attributes.get("name", "")
        elif tag == "table-properties" and attributes.get("display") == "false":
            self._hidden_styles.add(self._style)
        elif tag == "table":
            self._sheet, self._empty_rows = Sheet([], []), 0
            if attributes.get("style-name") not in self._hidden_styles:
                self.sheets[attributes.get("name", phrase("Sheet {number}", number=len(self.sheets) + 1))] = (
                    self._sheet
                )
        elif tag == "table-row":
            self._row, self._about_row, self._empty_cells = [], attributes, 0
        elif tag in _CELLS:
            self._text, self._about_cell = "", attributes
        elif tag == "annotation":
            self._in_a_comment = True
        elif tag in _SPACES:
            self.text(" ")

    def text(self, text: str) -> None:
        if not self._in_a_comment and len(self._text) < MAX_CELL_LETTERS:
            self._text += text[:MAX_CELL_LETTERS]

    def end(self, tag: str) -> None:
        if tag in _CELLS:
            self._end_cell()
        elif tag == "table-row":
            self._end_row()
        elif tag == "annotation":
            self._in_a_comment = False

    def _end_cell(self) -> None:
        copies = int(self._about_cell.get("number-columns-repeated", 1))
        text = self._about_cell.get("date-value", "")[:10] or cell_text(self._text)
        if not text:
            self._empty_cells += copies
            return
        if len(self._row) + self._empty_cells + copies > MAX_CELLS:
            raise TooLargeError
        self._row += [""] * self._empty_cells + [text] * copies
        self._empty_cells = 0

    def _end_row(self) -> None:
        copies = int(self._about_row.get("number-rows-repeated", 1))
        if not self._row:
            self._empty_rows += copies
            return
        self._cells += self._empty_rows + copies * len(self._row)
        if len(self._sheet.rows) + self._empty_rows + copies > MAX_ROWS or self._cells > MAX_CELLS:
            raise TooLargeError
        self._sheet.rows.extend([] for _ in range(self._empty_rows))
        self._empty_rows = 0
        for _ in range(copies):
            self._sheet.add(self._row.copy(), self._about_row.get("visibility") in ("collapse", "filter"))
