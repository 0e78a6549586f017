"""A class list, as a school system exports it. Columns that we do not need are never kept."""

import re
from pathlib import Path

from war_protocol.command_line import UsageError
from war_protocol.options import ASKS, Options, parse_ranks
from war_protocol.text import MAX_NAME_LENGTH, distinct_name, fold, listed
from war_server.adapters.files.sheets import DATE_CELL, Rows, read_sheets
from war_server.adapters.files.text_files import read_small_file
from war_server.core.settings import Limits, RosterEntry
from war_server.rules.ruleset import resolve

_WHO = r"(?:(?:pupil|student|child|learner)s?)"
_HEADINGS = {
    "name": rf"{_WHO}?(?:full|display)?names?|{_WHO}|nameof{_WHO}",
    "first": rf"{_WHO}?(?:legal|preferred)?(?:first(?:name)?|forename|givenname)s?",
    "last": rf"{_WHO}?(?:legal|preferred)?(?:last(?:name)?|surname|familyname)",
    "ask": "ask",
    "game": "game",
    "ranks": "ranks",
}
_FOOTER = re.compile(
    r"(grand |sub)?total\b.*|(count|exported|generated|printed|source|note)\b.*[:\d].*"
    rf"|\d+ ({_WHO}|children|rows|records)\b.*",
    re.I,
)
_TITLE = re.compile(r"(class|year|grade|room|roster|register)\b", re.I)
_NOT_GIVEN = ("", "-", "–", "na", "n/a", "null", "#n/a")


def read_roster(path: Path, defaults: Options) -> tuple[RosterEntry, ...]:
    try:
        return _entries(_class_sheet(read_small_file(path, "roster")), defaults)
    except ValueError as error:
        raise UsageError(f"Cannot use the roster {path}: {error}") from None


def _class_sheet(data: bytes) -> Rows:
    sheets = read_sheets(data, lambda rows: _header_row(rows) is not None)
    filled = {title: rows for title, rows in sheets.items() if any(map(any, rows))}
    candidates = {title: rows for title, rows in filled.items() if _header_row(rows) is not None} or filled
    if len(candidates) > 1:
        raise ValueError(f"the sheets {listed(list(candidates))} could each be the class. Keep only one.")
    return next(iter(candidates.values()), [])


def _meaning(heading: str) -> str | None:
    letters = re.sub(r"\W|_", "", fold(heading))
    return next((meaning for meaning, pattern in _HEADINGS.items() if re.fullmatch(pattern, letters)), None)


def _header_row(rows: Rows) -> int | None:
    """The row with most headings that we know: a title such as "Pupils" may stand above it."""
    known = [[meaning for cell in row if cell and (meaning := _meaning(cell))] for row in rows[:30]]
    candidates = [at for at, meanings in enumerate(known) if {"name", "first"} & set(meanings)]
    return max(candidates, key=lambda at: (len(known[at]), sum(map(bool, rows[at]))), default=None)


def _columns(header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, heading in enumerate(header):
        if meaning := _meaning(heading):
            if meaning in columns:
                both = f"{header[columns[meaning]]!r} and {heading!r}"
                raise ValueError(f"the columns {both} mean the same. Delete or rename one.")
            columns[meaning] = at
    # "Name" beside "Surname" is a first name, and "Student" beside both may be a number.
    if "last" in columns and "name" in columns:
        columns.setdefault("first", columns.pop("name"))
    return columns


def _only_column(rows: Rows) -> dict[str, int]:
    used = {at for row in rows if not _is_comment(row) for at, cell in enumerate(row) if cell}
    if len(used) > 1:
        raise ValueError(
            "it has several columns, or commas in its names, and no heading says which is the name. "
            "Add a first row with Name, or with First name and Last name."
        )
    return {"name": min(used, default=0)}


def _is_comment(row: list[str]) -> bool:
    """#1001 is a pupil's number."""
    return bool(re.match(r"#(?!\w*\d)", next((cell for cell in row if cell), "#")))


def _entries(rows: Rows, defaults: Options) -> tuple[RosterEntry, ...]:
    header = _header_row(rows)
    columns = _only_column(rows) if header is None else _columns(rows[header])
    start = 0 if header is None else header + 1
    if header is None and rows and _TITLE.match(" ".join(rows[0]).strip()):
        start = 1
    entries: list[RosterEntry] = []
    for number, row in enumerate(rows[start:], start=start + 1):
        first_cell = next((cell for cell in row if cell), "")
        if _is_comment(row) or _FOOTER.fullmatch(first_cell) or (header is not None and row == rows[header]):
            continue
        cells = {meaning: row[at] if at < len(row) else "" for meaning, at in columns.items()}
        try:
            if header is not None and any(row[len(rows[header]) :]):
                raise ValueError(
                    "it has more cells than the heading row. Put any cell with a comma in quotes."
                )
            if entry := _entry(cells, [entry.name for entry in entries], defaults):
                entries.append(entry)
        except ValueError as error:
            raise ValueError(f"row {number}: {error}") from None
        if len(entries) > Limits.pupils:
            raise ValueError(f"it lists more than {Limits.pupils} pupils. Export one class.")
    if not entries:
        raise ValueError("it lists no pupils. Write one name a line, or give a column the heading Name.")
    return tuple(entries)


def _entry(cells: dict[str, str], taken: list[str], defaults: Options) -> RosterEntry | None:
    first, last = cells.get("name") or cells.get("first", ""), cells.get("last", "")
    is_whole = first.endswith(f" {last}") or first.startswith(f"{last}, ")
    name = first if is_whole else f"{first} {last}".strip()
    if not any(char.isalnum() for char in name):
        return None
    if "\ufffd" in name:
        raise ValueError(f"the letters of {name!r} cannot be read. Save the file as CSV UTF-8 or .xlsx.")
    ask, game, ranks = (
        None if (value := fold(cells.get(column, ""))) in _NOT_GIVEN else value
        for column in ("ask", "game", "ranks")
    )
    if ask is not None and ask not in ASKS:
        raise ValueError(f"{ask!r} is not a question. Use {listed(ASKS, 'or')}.")
    if ranks is not None and (ranks == DATE_CELL or re.search(r"[a-z]{3}|/|\d{4}", ranks)):
        raise ValueError(
            "the ranks seem to have become a date. Format that column as text and type 1-5 again."
        )
    options = Options(
        game=game and game.replace(" ", "-"), ranks=parse_ranks(ranks.lstrip("'")) if ranks else None
    )
    resolve(defaults, options)
    return RosterEntry(distinct_name(name[:MAX_NAME_LENGTH].strip(), taken), ask, options)
