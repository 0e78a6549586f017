"""Erasing a child from the file itself, and leaving their partners' matches whole."""

import re

from war_protocol.text import distinct_name, fold
from war_server.adapters.archive import BLANK_NAME
from war_server.adapters.store import Store, to_json
from war_server.core.state import Child, TableState


def forget(store: Store, name: str) -> int | None:
    """Returns how many answers were erased, or None if nobody has that name."""
    db, saved, wanted = store.db, store.load(), fold(name)
    child = next((child for child in saved.children if fold(child.name) == wanted), None)
    child = child or next(
        (child for child in saved.children if fold(child.roster_name or "") == wanted), None
    )
    spellings = {wanted, *((fold(child.name), fold(child.roster_name or name)) if child else ())}
    mention = re.compile("|".join(rf"(?<!\w){re.escape(spelling)}s?(?!\w)" for spelling in spellings))
    db.create_function("is_name", 1, lambda text: fold(text or "") in spellings)
    db.create_function("mentions_name", 1, lambda text: bool(mention.search(fold(text))))
    child_id = child.id if child else None

    db.execute("PRAGMA secure_delete = ON")
    db.execute("BEGIN")
    erased = db.execute("DELETE FROM answers WHERE child = ?", (child_id,)).rowcount
    seats = db.execute(
        "UPDATE seats SET child = NULL, name = NULL WHERE child = ? OR is_name(name)", (child_id,)
    )
    open_seats = sum(_blank_seats(table, child, spellings) for table in saved.tables)
    if not (child or seats.rowcount or open_seats):
        db.execute("ROLLBACK")
        return None
    db.execute("DELETE FROM children WHERE id = ?", (child_id,))
    db.execute("UPDATE matches SET name = ? WHERE mentions_name(name)", (BLANK_NAME,))
    for table in saved.tables:
        if mention.search(fold(table.name)):
            table.name = f"{BLANK_NAME} {table.id}"
        db.execute("UPDATE live SET state = ? WHERE match = ?", (to_json(table), table.id))
    if lesson := saved.lesson:
        lesson.pupils = [pupil for pupil in lesson.pupils if pupil.child != child_id]
        db.execute("UPDATE lesson SET state = ?", (to_json(lesson),))
    db.execute("COMMIT")
    # Old copies of the rows would otherwise linger in free pages and in the write-ahead log.
    db.execute("VACUUM")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return erased


def _blank_seats(table: TableState, child: Child | None, spellings: set[str]) -> int:
    theirs = [
        seat for seat in table.seats if (child and seat.child == child.id) or fold(seat.name) in spellings
    ]
    for seat in theirs:
        seat.name = distinct_name(BLANK_NAME, [other.name for other in table.seats])
        seat.child, seat.right_first, seat.solved, seat.pace = None, 0, 0, None
        for task in seat.tasks:
            task.given = []
    return len(theirs)
