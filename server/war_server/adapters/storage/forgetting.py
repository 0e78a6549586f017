"""Erasing a child from the file itself, and leaving their partners' matches whole."""

import re
import sqlite3

from war_protocol.text import distinct_name, fold, unaccented
from war_server.adapters.storage.archive import BLANK_NAME
from war_server.adapters.storage.store import Store, erase_children, to_json
from war_server.core.changes import Saved
from war_server.core.state import Seat


class _Name:
    """Every spelling of one child's name."""

    def __init__(self, spellings: set[str]) -> None:
        self._spellings = spellings
        words = {word for name in spellings for word in re.findall(r"[^\W\d]{2,}", unaccented(name))}
        self._parts = "|".join(map(re.escape, words | set(map(unaccented, spellings))))

    def is_written(self, text: str) -> bool:
        return fold(text) in self._spellings

    def is_in(self, table_name: str, sat_there: bool) -> bool:
        """Zoë Park is in "Zoe's table". At a table of her own, she is in "superzoe" too."""
        pattern = self._parts if sat_there else rf"(?<![^\W\d])({self._parts})s?(?![^\W\d])"
        return bool(re.search(pattern, unaccented(table_name)))


def forget(store: Store, name: str, ids: set[int]) -> int | None:
    """Returns how many answers were erased, or None if there was no trace of anyone so called."""
    db = store.db
    # A reader would keep the old pages alive. This fails, with nothing changed, while there is one.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("BEGIN EXCLUSIVE")
    erased = _erase(db, store.load(), fold(name), ids)
    db.execute("ROLLBACK" if erased is None else "COMMIT")
    # Also when nobody was found, since an earlier try may have failed here.
    store.scrub()
    return erased


def _erase(db: sqlite3.Connection, saved: Saved, wanted: str, ids: set[int]) -> int | None:
    children = [child for child in saved.children if child.id in ids]
    name = _Name({wanted, *(fold(text) for c in children for text in (c.name, c.roster_name) if text)})
    db.create_function(
        "is_theirs",
        2,
        lambda child, text: child in ids or (child is None and bool(text) and name.is_written(text)),
    )
    db.create_function("has_their_name", 2, name.is_in)

    db.execute(
        "UPDATE matches SET name = ? WHERE has_their_name(name, id IN "
        "(SELECT match FROM seats WHERE is_theirs(child, seats.name)))",
        (BLANK_NAME,),
    )
    (erased,) = db.execute("SELECT count(*) FROM answers WHERE is_theirs(child, NULL)").fetchone()
    erase_children(db, ids)
    # A seat that left no record, as with --auto, has only the name.
    seats = db.execute("UPDATE seats SET name = NULL WHERE is_theirs(child, name)").rowcount
    for table in saved.tables:
        # A running server works these out again.
        table.awaited, table.gone = [], []
        sat_there = _blank_seats(table.seats, ids, name)
        seats += sat_there
        if name.is_in(table.name, sat_there):
            table.name = f"{BLANK_NAME} {table.id}"
            db.execute("UPDATE matches SET name = ? WHERE id = ?", (BLANK_NAME, table.id))
        db.execute("UPDATE live SET state = ? WHERE match = ?", (to_json(table), table.id))
    for cup in saved.cups:
        entered = _blank_seats(cup.entrants, ids, name)
        seats += entered
        if name.is_in(cup.name, entered):
            cup.name = f"{BLANK_NAME} {cup.id}"
        db.execute("UPDATE cups SET state = ? WHERE id = ?", (to_json(cup), cup.id))
    for each in saved.classes:
        each.drop(ids)
        db.execute("UPDATE classes SET state = ? WHERE id = ?", (to_json(each), each.id))
    return erased if ids or seats else None


def _blank_seats(seats: list[Seat], ids: set[int], name: _Name) -> bool:
    theirs = [
        seat for seat in seats if seat.child in ids or (seat.child is None and name.is_written(seat.name))
    ]
    for seat in theirs:
        seat.name = distinct_name(BLANK_NAME, [other.name for other in seats])
        seat.child, seat.right_first, seat.solved, seat.shown, seat.pace = None, 0, 0, 0, None
        seat.times, seat.animal = [], None
        for task in seat.tasks:
            task.given = []
    return bool(theirs)
