"""The SQLite file: its format, and opening it without harming one that is not ours to change."""

import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from war_protocol.command_line import UsageError, default_data_dir
from war_protocol.text import quoted
from war_server.adapters.storage.schema import MIGRATIONS

FILE_NAME = "war.db"
APPLICATION_ID = int.from_bytes(b"War!")
# A larger file is only checked as it is read, so that start-up does not slow down as history grows.
_FULL_CHECK_BYTES = 2 * 1024 * 1024
_FIRST_FORMAT_THAT_OVERWRITES = 3
_LONG_LOG_PAGES = 10_000
# Every table stands still for this long, and clients give a silent server two seconds.
_LOCK_WAIT_SECONDS = 1.0


def restore_command(backup: Path | str, data_dir: Path) -> str:
    elsewhere = "" if data_dir == default_data_dir() else f" --data-dir {quoted(str(data_dir))}"
    return f"war-server restore {quoted(str(backup))}{elsewhere}"


class DamagedError(UsageError):
    def __init__(self, path: Path, reason: object) -> None:
        self.finding = f"{path} is damaged or is not War's file ({reason})."
        super().__init__(
            f"{self.finding} It was left untouched. "
            "To start afresh, rename its folder or use another --data-dir. Or bring a backup back: "
            f"{restore_command('FILE', path.parent)}"
        )


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Open the file, creating or migrating it. The caller holds the directory's lock."""
    version = 0
    if path.exists():
        with read_only(path) as db:
            version = format_of(db, path)
            if path.stat().st_size <= _FULL_CHECK_BYTES:
                check_whole(db, path)
    else:
        # Children's records are for their host's eyes. SQLite gives its log the same permissions.
        path.touch(mode=0o600)
    db = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        # A commit survives the death of the process; only a power cut can lose the latest ones.
        db.execute("PRAGMA synchronous = NORMAL")
        # On macOS an ordinary sync stops at the drive's cache. Elsewhere this changes nothing.
        db.execute("PRAGMA fullfsync = ON")
        # A quiet second is used for a checkpoint. This bounds the log of a server that has none.
        db.execute(f"PRAGMA wal_autocheckpoint = {_LONG_LOG_PAGES}")
        db.execute(f"PRAGMA journal_size_limit = {64 * 2**20}")
        # Whatever is deleted is overwritten at once, so that erasing a child never needs a VACUUM.
        db.execute("PRAGMA secure_delete = ON")
        if 0 < version < _FIRST_FORMAT_THAT_OVERWRITES:
            db.execute("VACUUM")
        migrate(db, version)
        db.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error as error:
        db.close()
        raise UsageError(
            f"Cannot write to {path}: {why_not_written(error)}. Mend that, or choose another --data-dir."
        ) from None
    return db


def companion(path: Path, ending: str) -> Path:
    """SQLite keeps its log in `-wal`, and that log's index in `-shm`."""
    return path.with_name(path.name + ending)


def copy_log(db: sqlite3.Connection) -> bool:
    """Copy the log into the file. Returns False if a reader kept some of it from being copied."""
    _, pages, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return bool(pages == copied)


def empty_log(db: sqlite3.Connection) -> bool:
    """Copy the log into the file and cut it to nothing. Returns False, at once, if a reader needs it."""
    db.execute("PRAGMA busy_timeout = 0")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_SECONDS * 1000:.0f}")
    return not busy


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    # IMMEDIATE waits for another program to finish, where a read that becomes a write would fail.
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def sync_log(path: Path) -> None:
    """Put what is committed beyond a power cut's reach. Any thread may do this: it opens no connection.

    SQLite's locks are on the other two files, so closing this one drops none.
    """
    with suppress(OSError), companion(path, "-wal").open("r+b") as log:
        if sys.platform == "darwin":
            import fcntl

            fcntl.fcntl(log, fcntl.F_FULLFSYNC)
        else:
            os.fsync(log.fileno())


def why_not_written(error: sqlite3.Error) -> str:
    causes = {
        "SQLITE_FULL": "the disk is full",
        "SQLITE_BUSY": "another program is using the records",
        "SQLITE_READONLY": "the records are read-only",
        "SQLITE_IOERR": "the disk is full or failing",
        "SQLITE_CORRUPT": "the records are damaged",
    }
    name = getattr(error, "sqlite_errorname", "")
    return next((cause for code, cause in causes.items() if name.startswith(code)), f"SQLite says: {error}")


def is_locked(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{_uri(path)}?mode=rw", timeout=0, uri=True)) as db:
            db.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        return getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
    return False


@contextmanager
def open_for_reading(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """The records as of one moment, whether or not a server is running. No file reads as no records."""
    path = data_dir / FILE_NAME
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as scratch:
        if not path.exists():
            migrate(scratch, 0)
            yield scratch
            return
        with read_only(path) as db:
            db.execute("BEGIN")
            version = format_of(db, path)
            if version < len(MIGRATIONS):
                # Reading must not change the file, so an older format is migrated in a copy.
                db.backup(scratch)
                migrate(scratch, version)
            yield db if version == len(MIGRATIONS) else scratch


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with ExitStack() as stack:
            source = path
            if not (os.access(path.parent, os.W_OK) or companion(path, "-shm").exists()):
                # Even a reader needs the log's index, and cannot make it here.
                scratch = stack.enter_context(TemporaryDirectory())
                for file in filter(Path.exists, (path, companion(path, "-wal"))):
                    shutil.copyfile(file, Path(scratch, file.name))
                source = Path(scratch, path.name)
            uri = f"{_uri(source)}?mode=ro"
            yield stack.enter_context(closing(sqlite3.connect(uri, uri=True, isolation_level=None)))
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(
            ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR")
        ):
            raise UsageError(
                f"Cannot open {path} ({error}). Check its permissions and the free space."
            ) from None
        raise DamagedError(path, error) from None


def check_whole(db: sqlite3.Connection, path: Path) -> None:
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedError(path, verdict.splitlines()[-1])


def _uri(path: Path) -> str:
    # SQLite wants a Windows share as file:////server/, not as a host.
    return re.sub(r"^file://(?!/)", "file:////", path.resolve().as_uri())


def format_of(db: sqlite3.Connection, path: Path) -> int:
    (application,), (version,) = (
        db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
    )
    is_new = not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if application != APPLICATION_ID and not is_new:
        raise DamagedError(path, "another program made it")
    if version > len(MIGRATIONS):
        raise UsageError(
            f"{path} was written by a newer War (format {version}; this one reads up to {len(MIGRATIONS)}). "
            "It was left untouched. Upgrade War, or choose another --data-dir."
        )
    return int(version)


def migrate(db: sqlite3.Connection, version: int) -> None:
    for reached, script in enumerate(MIGRATIONS[version:], start=version + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {reached};"
        db.executescript(f"BEGIN; {script} {stamp} COMMIT;")
