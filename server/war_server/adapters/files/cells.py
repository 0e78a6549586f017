"""What every kind of class list is read into, and how large that may be."""

import zipfile
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple, TypeAlias
from xml.parsers import expat

from war_protocol.phrases import phrase
from war_protocol.text import tidy

Rows: TypeAlias = list[list[str]]

# A few kilobytes of a spreadsheet can unfold into gigabytes, so each of these is checked on the way.
MAX_ROWS, MAX_CELLS = 5000, 150_000
_MAX_UNPACKED_BYTES, _MAX_XML_ELEMENTS = 16 * 2**20, 400_000
# No name is so long, and only names are kept.
MAX_CELL_LETTERS = 200


class TooLargeError(ValueError):
    def __init__(self) -> None:
        super().__init__(
            phrase(
                "it is too large for a class list (over {max_rows:,} rows, or very wide). Export one class.",
                max_rows=MAX_ROWS,
            )
        )


class Sheet(NamedTuple):
    # A hidden row is there, but empty, so that the others keep their numbers.
    rows: Rows
    hidden_rows: list[int]

    def add(self, row: list[str], hidden: bool) -> None:
        self.rows.append([] if hidden else row)
        if hidden and any(row):
            self.hidden_rows.append(len(self.rows))


@lru_cache(maxsize=256, typed=True)
def cell_text(value: object) -> str:
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = tidy(str(value).strip()[:MAX_CELL_LETTERS])
    # Exports write ="007" to keep a spreadsheet from reinterpreting a cell.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


class XmlWalker:
    """Goes through a workbook's XML without building it in memory. Names come without their prefixes."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._elements = archive, 0
        if sum(self._archive.getinfo(part).file_size for part in self.parts()) > _MAX_UNPACKED_BYTES:
            raise TooLargeError

    def parts(self) -> Iterator[str]:
        return (name for name in self._archive.namelist() if name.endswith((".xml", ".rels")))

    def walk(self, part: str) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._started
        parser.EndElementHandler = lambda tag: self.end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = self.text
        parser.EntityDeclHandler = _refuse_entity
        with self._archive.open(part) as xml:
            parser.ParseFile(xml)

    def start(self, tag: str, attributes: dict[str, str]) -> None: ...

    def end(self, tag: str) -> None: ...

    def text(self, text: str) -> None: ...

    def _started(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > _MAX_XML_ELEMENTS:
            raise TooLargeError
        self.start(tag.rpartition(":")[2], {name.rpartition(":")[2]: v for name, v in attributes.items()})


def _refuse_entity(*_: object) -> None:
    raise ValueError("no spreadsheet declares entities")
