"""--class ROSTER: reading the file, and saying exactly what was read."""

import textwrap
from pathlib import Path

from war_protocol.command_line import UsageError
from war_protocol.options import ListEntry, Options
from war_protocol.phrases import listed, plural
from war_protocol.teaching import ListRead
from war_protocol.text import quoted
from war_server.adapters.files.columns import ColumnsUnclearError
from war_server.adapters.files.pupil_rows import Choices
from war_server.adapters.files.roster import read_list
from war_server.adapters.files.text_files import EncodingError, read_small_file


def read_roster(
    path: Path, defaults: Options, name_columns: list[str] | None = None, encoding: str = ""
) -> tuple[tuple[ListEntry, ...], list[str]]:
    """The pupils, and the lines to print."""
    read = ListRead()
    try:
        read_list(read_small_file(path, "roster"), Choices(name_columns or [], encoding, "", defaults), read)
    except ColumnsUnclearError as error:
        columns = listed(
            [f"{at} ({quoted(heading)})" for at, heading in enumerate(read.headings, 1) if heading]
        )
        way_out = (
            f"The columns are {columns}. Give its number or heading with --name-column; "
            "for first and last names, give it twice."
        )
        raise UsageError(f"Cannot use the roster {path}: {error} {way_out}") from None
    except EncodingError as error:
        way_out = "Or name it with --encoding, such as cp1250, cp1251 or mac-roman."
        raise UsageError(f"Cannot use the roster {path}: {error} {way_out}") from None
    except ValueError as error:
        raise UsageError(f"Cannot use the roster {path}: {error}") from None
    entries = tuple(row.entry for row in read.rows if not row.reason)
    columns = listed([f"{at + 1} ({read.headings[at]})" for at in read.columns])
    pupils = plural("{count} pupil", "{count} pupils", len(entries))
    lines = [f"Read {pupils} from {path.name}, column {columns}:"]
    lines += [f"  {entry.name}" for entry in entries]
    lines += [
        f"Left out row {row.number}, {row.entry.name}: {row.reason}." for row in read.rows if row.reason
    ]
    if read.assumed:
        text = (
            f"The file is not Unicode, so the encoding {read.assumed} was assumed. "
            "If letters look wrong, name another with --encoding."
        )
        lines += textwrap.wrap(text, 79, break_on_hyphens=False)
    return entries, [*lines, *read.notes]
