"""Putting a backup in the records' place, and keeping what was there."""

import os
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

from war_protocol.command_line import FailureError, UsageError
from war_server.adapters.storage import database

# A log that was left behind would be applied to whatever took the file's place.
_ENDINGS = ("-wal", "-shm", "-journal", "")


def restore(backup: Path, data_dir: Path) -> Path | None:
    """Returns where the records that it replaced are now. The caller holds the directory's lock."""
    path, incoming = data_dir / database.FILE_NAME, data_dir / "incoming.db"
    if path.exists() and path.samefile(backup):
        raise UsageError(f"{backup} holds the records themselves. Name a file that war-server backup wrote.")
    try:
        _copy_checked(backup, incoming)
        if sys.platform != "win32" and os.geteuid() == 0:
            # A service runs as a user of its own, who could not open what sudo made.
            owner = data_dir.stat()
            for file in incoming, *data_dir.glob("*.lock"):
                os.chown(file, owner.st_uid, owner.st_gid)
        kept = _move_aside(path)
        incoming.replace(path)
    finally:
        incoming.unlink(missing_ok=True)
    return kept


def _copy_checked(backup: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    target.touch(mode=0o600)
    try:
        with database.read_only(backup) as source, closing(sqlite3.connect(target)) as copy:
            if not (version := database.format_of(source, backup)):
                raise database.DamagedError(backup, "it is empty")
            database.check_whole(source, backup)
            try:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                if version > 1:
                    # Some of these may have been signed out since.
                    with copy:
                        copy.execute(
                            "UPDATE school SET state = json_remove(CAST(state AS TEXT), '$.devices')"
                        )
            except sqlite3.Error as error:
                cause = database.why_not_written(error)
                raise FailureError(f"Nothing was restored: {cause}. Mend that and try again.") from None
    except database.DamagedError as error:
        raise UsageError(f"{error.finding} Nothing was restored. Choose another backup.") from None


def _move_aside(path: Path) -> Path | None:
    places = (path.with_name(f"replaced-{number}.db") for number in count(1))
    kept = next(place for place in places if not any(path.parent.glob(f"{place.name}*")))
    for ending in _ENDINGS:
        if (file := database.companion(path, ending)).exists():
            file.rename(database.companion(kept, ending))
    return kept if kept.exists() else None
