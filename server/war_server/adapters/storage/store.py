"""What a running server writes, and reads back when it starts."""

import sqlite3
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import msgspec
from msgspec.structs import astuple, replace

from war_server.adapters.storage import database
from war_server.adapters.storage.learners import recall
from war_server.adapters.storage.schema import BELONGS_TO_CHILD, DERIVED
from war_server.core.changes import AnswerRecord, Changes, Saved
from war_server.core.state import Child, CupState, Habits, SchoolClass, SchoolState, TableState

to_json = msgspec.json.Encoder().encode


@cache
def _insert(table: str, columns: str, key: str) -> str:
    names = columns.split()
    insert = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
    updates = ", ".join(f"{name} = excluded.{name}" for name in names if name not in key.split(", "))
    return f"{insert} ON CONFLICT ({key}) DO UPDATE SET {updates}" if key else insert


class Store:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / database.FILE_NAME
        self.db = database.open_for_writing(self.path)
        self._syncer: threading.Thread | None = None
        self._changes_synced = self._changes_copied = 0
        self._needs_scrubbing = False
        self.reassignments = 0

    def close(self) -> None:
        if self._syncer:
            self._syncer.join()
        if self._needs_scrubbing:
            self._tidy()
        self.db.close()

    def scrub(self) -> None:
        """Old copies of erased rows linger in free pages and in the log."""
        self.db.execute("VACUUM")
        (self._needs_scrubbing, _, _) = self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()

    def _tidy(self) -> None:
        # A failure loses nothing: the log still holds it all.
        with suppress(sqlite3.Error):
            if self._needs_scrubbing:
                self.scrub()
            self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def tend(self) -> None:
        """Call once a second: a thread syncs new commits, and a quiet second copies them out of the log.

        Only this connection ever checkpoints. Up to SQLite 3.51.2, a checkpoint on one connection during a
        write on another can lose commits.
        """
        if self._syncer and self._syncer.is_alive():
            return
        if self.db.total_changes != self._changes_synced:
            self._changes_synced = self.db.total_changes
            self._syncer = threading.Thread(target=database.sync_log, args=[self.path])
            self._syncer.start()
        elif self._changes_copied != self._changes_synced:
            self._changes_copied = self._changes_synced
            self._tidy()

    def load(self) -> Saved:
        """Open tables only: finished matches stay on the disk."""
        db = self.db
        try:
            live = db.execute("SELECT state FROM live ORDER BY match")
            tables = [msgspec.json.decode(state, type=TableState) for (state,) in live]
            (last_match,) = db.execute("SELECT coalesce(max(id), 0) FROM matches").fetchone()
            (last_child,) = db.execute(
                "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'children'"
            ).fetchone()
            school = db.execute("SELECT state FROM school").fetchone()
            return Saved(
                tables=tables,
                last_match=max([last_match, *(table.rematch or table.id for table in tables)]),
                children=[
                    Child(
                        child, name, roster_name, animal, class_id, msgspec.json.decode(habits, type=Habits)
                    )
                    for child, name, roster_name, animal, class_id, habits in db.execute(
                        f"SELECT {', '.join(Child.__struct_fields__)} FROM children"
                    )
                ],
                last_child=last_child,
                recall=partial(recall, db),
                classes=load_classes(db),
                school=msgspec.json.decode(school[0], type=SchoolState) if school else SchoolState(),
                cups=[
                    msgspec.json.decode(state, type=CupState)
                    for (state,) in db.execute("SELECT state FROM cups")
                ],
            )
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeError, TypeError) as error:
            raise database.DamagedError(self.path, error) from None

    def save(self, changes: Changes) -> None:
        """All or nothing."""
        db = self.db
        # IMMEDIATE waits for another program to finish, where a read that becomes a write would fail.
        db.execute("BEGIN IMMEDIATE")
        try:
            if changes.dealt:
                self._save_deals(changes)
            self._save_play(changes)
            if changes.finished:
                self._save_results(changes)
            if changes.answers:
                self._save_answers(changes)
            if changes.children or changes.classes or changes.school:
                self._save_people(changes)
            if changes.cups:
                self._save_states("cups", changes.cups)
            db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.execute("ROLLBACK")

    def is_locked(self) -> bool:
        """Whether another program is writing. Unlike `save`, this does not wait for it."""
        return database.is_locked(self.path)

    def _put(self, table: str, columns: str, rows: Iterable[Sequence[object]], key: str = "") -> None:
        """Insert, or update the row with the same `key`. Columns that a later format adds are left alone."""
        self.db.executemany(_insert(table, columns, key), rows)

    def _save_states(self, table: str, states: Mapping[int, msgspec.Struct | None]) -> None:
        for key, state in states.items():
            if state:
                self._put(table, "id state", [(key, to_json(state))], key="id")
            else:
                self.db.execute(f"DELETE FROM {table} WHERE id = ?", (key,))

    def _last_step(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM steps").fetchone()[0])

    def _save_deals(self, changes: Changes) -> None:
        first_step = self._last_step() + 1
        self._put(
            "matches",
            "id name rules prepared dealt began_at first_step",
            [
                (table.id, table.name, to_json(table.rules), table.prepared, to_json(piles), at, first_step)
                for table, piles, at in changes.dealt
            ],
        )

    def _save_play(self, changes: Changes) -> None:
        db, tables = self.db, changes.tables.items()
        if changes.story:
            steps = [(match, to_json(events)) for match, events in changes.story]
            self._put("steps", "match events", steps)
        states = [(match, to_json(state)) for match, state in tables if state]
        self._put("live", "match state", states, key="match")
        if len(states) < len(tables):
            db.executemany(
                "DELETE FROM live WHERE match = ?", [(match,) for match, state in tables if not state]
            )
        if changes.gaps:
            db.executemany(
                "UPDATE matches SET has_gaps = 1 WHERE id = ?", [(match,) for match in changes.gaps]
            )

    def _save_results(self, changes: Changes) -> None:
        last_step = self._last_step()
        for table, result, at in changes.finished:
            part_of = "class" if table.in_class else "cup" if table.in_cup else None
            self.db.execute(
                "UPDATE matches SET ended_at = ?, last_step = ?, result = ?, part_of = ? WHERE id = ?",
                (at, last_step, to_json(result), part_of, table.id),
            )
            # A child's name is kept in `children` alone, so that a rename or `forget` reaches every match.
            self._put(
                "seats",
                "match seat child name",
                [
                    (table.id, number, seat.child, seat.name if seat.child is None else None)
                    for number, seat in enumerate(table.seats)
                ],
                key="match, seat",
            )

    def _save_answers(self, changes: Changes) -> None:
        rows = [
            astuple(replace(answer, cards=to_json(answer.cards), given=to_json(answer.given)))
            for answer in changes.answers
        ]
        self._put("answers", " ".join(AnswerRecord.__struct_fields__), rows)

    def _save_people(self, changes: Changes) -> None:
        children = [(*astuple(child)[:-1], to_json(child.habits)) for child in changes.children]
        self._put("children", " ".join(Child.__struct_fields__), children, key="id")
        self.reassignments += (
            len(changes.merged_children) + len(changes.moved_answers) + len(changes.erased_children)
        )
        for merged, kept in changes.merged_children:
            for table in DERIVED:
                self.db.execute(f"DELETE FROM {table} WHERE child IN (?, ?)", (kept, merged))
            for table in BELONGS_TO_CHILD:
                self.db.execute(f"UPDATE {table} SET child = ? WHERE child = ?", (kept, merged))
            self.db.execute("DELETE FROM children WHERE id = ?", (merged,))
        for to, child, began, ended in changes.moved_answers:
            for table in DERIVED:
                self.db.execute(f"DELETE FROM {table} WHERE child IN (?, ?)", (child, to))
            action = "DELETE FROM answers" if to is None else f"UPDATE answers SET child = {to:d}"
            self.db.execute(f"{action} WHERE child = ? AND at > ? AND at <= ?", (child, began, ended))
        if changes.erased_children:
            erase_children(self.db, changes.erased_children)
            self._needs_scrubbing = True
        self._save_states("classes", changes.classes)
        if changes.school:
            self._put("school", "id state", [(1, to_json(changes.school))], key="id")


def load_classes(db: sqlite3.Connection) -> list[SchoolClass]:
    return [
        msgspec.json.decode(state, type=SchoolClass) for (state,) in db.execute("SELECT state FROM classes")
    ]


def erase_children(db: sqlite3.Connection, children: Iterable[int]) -> None:
    ids = [(child,) for child in children]
    for statement in BELONGS_TO_CHILD.values():
        db.executemany(f"{statement} WHERE child = ?", ids)
    db.executemany("DELETE FROM children WHERE id = ?", ids)
