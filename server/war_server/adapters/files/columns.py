"""Finding a class list's headings, and the columns that hold the pupils' names."""

import re
from collections import defaultdict
from collections.abc import Sequence

from war_protocol.phrases import listed, phrase
from war_protocol.teaching import ListRead
from war_protocol.text import fold
from war_server.adapters.files.cells import Rows
from war_server.adapters.files.headings import letters, meaning_of

_NAMES = {"whole", "first", "last", "name", "pupil", "preferred first"}
_NO_HEADING = phrase("no heading says which column has the pupils' names (a line must hold one pupil only).")
_ROWS_TO_JUDGE_BY = 400
_NOT_GIVEN = ("", "-", "–", "na", "n/a", "null", "#n/a")


class ColumnsUnclearError(ValueError):
    pass


_MOST_TITLE_LINES = 2


def heading_row(rows: Rows, wanted: Sequence[str] = ()) -> int | None:
    """The first row with most headings. A word that comes again below, like "student", is no heading."""
    named = {fold(heading) for heading in wanted if not heading.isdecimal()}

    def headings_in(at: int) -> float:
        below = [row for row in rows[at + 1 : at + 40] if row != rows[at]]
        cells = [
            cell
            for n, cell in enumerate(rows[at])
            if cell and not any(row[n : n + 1] == [cell] for row in below)
        ]
        if named and not named <= set(map(fold, cells)):
            return 0
        meanings = [meaning for cell in cells if (meaning := meaning_of(cell))]
        # Below other rows, one word beside other things is more likely a cell than a heading.
        stray = meanings in (["pupil"], ["other"]) and any(
            sum(map(bool, row)) >= len(cells) for row in rows[:at]
        )
        # Or a pupil called Nom would cost a plain list all the names above.
        is_within_a_list = sum(map(bool, rows[at])) == 1 and sum(map(any, rows[:at])) > _MOST_TITLE_LINES
        if stray or is_within_a_list or not meanings:
            return len(named)
        return len(named) + 2 * len(meanings) + bool(_NAMES & set(meanings)) + len(cells) / 1000

    counts = [headings_in(at) for at in range(min(len(rows), 30))]
    return counts.index(max(counts)) if any(counts) else None


class ListTable:
    """Tells `read` the headings, and which columns hold the name."""

    def __init__(self, rows: Rows, wanted: Sequence[str], read: ListRead) -> None:
        self._read = read
        at = heading_row(rows, wanted)
        self.heading = [] if at is None else rows[at]
        self._start = 0 if at is None else at + 1
        self.rows = [(n, row) for n, row in enumerate(rows, 1) if n > self._start and any(row)]
        self.columns: defaultdict[str | None, list[int]] = defaultdict(list)
        for column, heading in enumerate(self.heading):
            self.columns[meaning_of(heading)].append(column)
        if not self.rows:
            raise ValueError(
                phrase("it lists no pupils. Write one name a line, or give a column the heading Name.")
            )
        width = max(len(row) for row in (self.heading, *(row for _, row in self.rows)))
        read.headings = [cell_at(self.heading, n) or next(iter(self._values(n)), "") for n in range(width)]
        self.chosen = [self._column_called(each) for each in wanted]
        read.columns = self.chosen or (self._by_headings() if self.heading else self._only_column())

    def of(self, row: list[str], meaning: str) -> str:
        cell = cell_at(row, self.columns[meaning][0]) if self.columns[meaning] else ""
        return "" if fold(cell) in _NOT_GIVEN else cell

    def _values(self, column: int) -> list[str]:
        return [
            cell
            for _, row in self.rows[:_ROWS_TO_JUDGE_BY]
            if (cell := cell_at(row, column)) and not is_comment(row)
        ]

    # Which columns hold the name

    def _column_called(self, wanted: str) -> int:
        known = list(map(fold, self.heading))
        if fold(wanted) in known:
            return known.index(fold(wanted))
        if wanted.isdecimal() and len(wanted) < 4 and 1 <= int(wanted) <= len(self._read.headings):
            return int(wanted) - 1
        raise ColumnsUnclearError(phrase("it has no column {wanted!r}.", wanted=wanted))

    def _by_headings(self) -> list[int]:
        # A column of numbers is no name, whatever its heading. One of logins is, if there is nothing better.
        usable = self._columns_of_names(may_be_logins={"first", "last", "preferred first"})
        if not any(usable.values()):
            usable = self._columns_of_names(may_be_logins=_NAMES - {"pupil"})
        first, last, whole = usable["first"], usable["last"], usable["whole"] + usable["name"]
        if first and last and usable["whole"] and not self._same_people(first[0], usable["whole"][0]):
            parts = [first[:1] + usable["whole"]]
        elif first and last:
            parts = [first, last]
        elif first and usable["name"]:
            parts = [first, usable["name"]]
        elif last and (whole or usable["preferred first"]):
            parts = [whole or usable["preferred first"], last]
        else:
            parts = [whole or first or usable["preferred first"] or usable["pupil"]]
        for part in parts:
            if len(part) > 1:
                raise ColumnsUnclearError(
                    phrase(
                        "the columns {names} could each be the pupil.",
                        names=listed([repr(self.heading[at]) for at in part]),
                    )
                )
            if not part:
                raise ColumnsUnclearError(_NO_HEADING)
        return [column for (column,) in parts]

    def _columns_of_names(self, may_be_logins: set[str]) -> dict[str, list[int]]:
        return {
            meaning: [at for at in self.columns[meaning] if self._holds_names(at, meaning in may_be_logins)]
            for meaning in _NAMES
        }

    def _same_people(self, part: int, whole: int) -> bool:
        """A list of parents has their first names beside their children's whole ones."""
        return any(letters(cell_at(row, part)) in letters(cell_at(row, whole)) for _, row in self.rows)

    def _only_column(self) -> list[int]:
        columns = range(len(self._read.headings))
        filled = [
            at
            for at in columns
            if 2 * sum(bool(letters(cell)) for cell in self._values(at)) >= len(self.rows[:_ROWS_TO_JUDGE_BY])
        ]
        ragged = [at for at in columns if any(map(letters, self._values(at)[1:]))]
        if (
            len(filled) != 1
            or not set(ragged) <= set(filled)
            or not self._holds_names(filled[0], logins_too=True)
        ):
            raise ColumnsUnclearError(_NO_HEADING)
        return filled

    def _holds_names(self, column: int, logins_too: bool) -> bool:
        values = self._values(column)
        odd = r"[\W\d_]*|\S*@\S*" if logins_too else r"[\W\d_]*|\S*[\d@_]\S*|[a-z.]+"
        return 2 * sum(not re.fullmatch(odd, value) for value in values) > len(values)


def cell_at(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def is_comment(row: list[str]) -> bool:
    """#1001 is a pupil's number, and #N/A a spreadsheet's error."""
    first = next(filter(None, row), "")
    return bool(re.match(r"#(?!\w*\d|N/A|[A-Z/0]+[!?])", first))
