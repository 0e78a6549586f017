"""`forget`: what a running server's core does when it erases a child, done on the file of a stopped one."""

import sqlite3

from war_server.adapters.storage import database, erasing, journal
from war_server.adapters.storage.rows import to_json
from war_server.adapters.storage.store import Store
from war_server.core.adults.corrections import concerning, settlement
from war_server.core.changes import Erased, Saved
from war_server.core.traces import BLANK_NAME, Traces


def forget(store: Store, name: str, ids: set[int]) -> int | None:
    """Return how many answers were erased, or None if there was no trace of anyone so called."""
    db = store.db
    # A reader would keep the old pages alive. This fails, with nothing changed, while there is one.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    db.execute("BEGIN EXCLUSIVE")
    db.execute("COMMIT")
    saved = store.load()
    traces = Traces([child for child in saved.children if child.id in ids], also_called=name)
    (answers,) = db.execute(
        f"SELECT count(*) FROM answers WHERE child IN ({', '.join(map(str, ids))})"
    ).fetchone()
    with database.transaction(db):
        seats = _blank_what_is_open(db, saved, traces)
        for correction in concerning(saved.corrections, ids):
            journal.write(db, settlement(correction))
        journal.write(db, Erased(sorted(ids)))
    seats += sum(erasing.blank_names(db, traces))
    # Also when nobody was found, since an earlier try may have failed from here on.
    for _ in erasing.steps(db):
        pass
    db.execute("VACUUM")
    database.empty_log(db)
    return answers if ids or seats else None


def _blank_what_is_open(db: sqlite3.Connection, saved: Saved, traces: Traces) -> int:
    """Return at how many tables and cups they had a seat."""
    places = 0
    for table in saved.tables:
        # A running server works these out again.
        table.awaited, table.gone = [], []
        sat_there = traces.blank(table.seats)
        places += sat_there
        if traces.is_in(table.name, sat_there):
            table.name = f"{BLANK_NAME} {table.id}"
            blank = "UPDATE names SET text = ? WHERE id = (SELECT name FROM matches WHERE id = ?)"
            db.execute(blank, (BLANK_NAME, table.id))
        db.execute("UPDATE live SET state = ? WHERE match = ?", (to_json(table), table.id))
    for cup in saved.cups:
        entered = traces.blank(cup.entrants)
        places += entered
        if traces.is_in(cup.name, entered):
            cup.name = f"{BLANK_NAME} {cup.id}"
        db.execute("UPDATE cups SET state = ? WHERE id = ?", (to_json(cup), cup.id))
    for each in saved.classes:
        each.drop(traces.ids)
        db.execute("UPDATE classes SET state = ? WHERE id = ?", (to_json(each), each.id))
    return places
