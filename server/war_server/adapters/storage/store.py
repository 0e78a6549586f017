"""What a running server writes, and reads back when it starts."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from war_server.adapters.storage import database, erasing, journal, rows
from war_server.adapters.storage.learners import recall
from war_server.adapters.storage.released_tables import read_table
from war_server.adapters.storage.rows import to_json
from war_server.core.changes import AnswersMoved, Changes, Erased, Joined, Parted, Saved
from war_server.core.sittings import SITTINGS_AT_HAND
from war_server.core.state import Correction, CupState, SchoolState, Seat

T = TypeVar("T")


class Store:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / database.FILE_NAME
        self.db = self._open()
        self._syncer: threading.Thread | None = None
        self._changes_synced = self._changes_copied = 0
        # Goes up whenever answers change hands.
        self.edition = 0
        self._erasing: Iterator[bool] | None = None
        self.resume_erasing()

    def resume_erasing(self) -> None:
        """A kill may have cut an erasure short: in the middle, or with the name left only in the log."""
        with suppress(sqlite3.Error):
            if self._number("SELECT max(erased) FROM children"):
                self._erasing = erasing.steps(self.db)
            database.empty_log(self.db)

    def _open(self) -> sqlite3.Connection:
        return database.open_for_writing(self.path)

    def close(self) -> None:
        if self._syncer:
            self._syncer.join()
        while self.is_erasing and self.erase_a_little() == "going on":
            pass
        self.db.close()

    @property
    def is_erasing(self) -> bool:
        return self._erasing is not None

    def erase_a_little(self) -> Literal["going on", "held up", "done"]:
        """Call while `is_erasing`. It is held up by a full disk, or by another program that reads the log."""
        assert self._erasing is not None
        try:
            return "going on" if next(self._erasing) else "held up"
        except sqlite3.Error:
            self._erasing = erasing.steps(self.db)
            return "held up"
        except StopIteration:
            self._erasing = None
            return "done"

    def replaced_files(self) -> list[Path]:
        """Return the older records that `restore` has set aside."""
        return sorted(self.path.parent.glob("replaced-*.db"))

    def redate(self, now: float) -> None:
        """The clock is right, so whatever is dated later than this is wrong."""
        dated = {"answers": ["at"], "sittings": ["began", "ended"], "children": ["played_at"]}
        with database.transaction(self.db):
            for table, columns in (dated | {"matches": ["began_at", "ended_at"]}).items():
                for column in columns:
                    self.db.execute(f"UPDATE {table} SET {column} = :now WHERE {column} > :now", {"now": now})
            self.db.execute("DELETE FROM learners")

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
            # A failure loses nothing: the log still holds it all.
            with suppress(sqlite3.Error):
                database.copy_log(self.db)

    def load(self) -> Saved:
        """Open tables only: finished matches stay on the disk."""
        db = self.db
        try:
            tables = [read_table(state) for (state,) in db.execute("SELECT state FROM live ORDER BY rowid")]
            school = next(iter(self._states("school", SchoolState)), SchoolState())
            last_match = self._number("SELECT max(id) FROM matches")
            newest_answer = db.execute("SELECT at FROM answers ORDER BY id DESC LIMIT 1").fetchone()
            return Saved(
                tables=tables,
                last_match=max([last_match, *(table.rematch or table.id for table in tables)]),
                children=rows.load_children(db),
                last_child=self._number("SELECT max(seq) FROM sqlite_sequence WHERE name = 'children'"),
                recall=partial(recall, db),
                edition=lambda: self.edition,
                sittings=rows.load_sittings(db, SITTINGS_AT_HAND),
                # Format 2 numbered its sittings from the school's count, and a class may still name one.
                last_sitting=max(self._number("SELECT max(id) FROM sittings"), school.last_id),
                corrections=self._states("corrections", Correction),
                newest_answer_at=newest_answer[0] if newest_answer else 0,
                classes=rows.load_classes(db),
                answers_since_class=rows.load_answers_since_class(db),
                school=school,
                cups=self._states("cups", CupState),
            )
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeError, TypeError) as error:
            raise database.DamagedError(self.path, error) from None

    def _states(self, table: str, kind: type[T]) -> list[T]:
        found = self.db.execute(f"SELECT state FROM {table} ORDER BY rowid")
        return [msgspec.json.decode(state, type=kind) for (state,) in found]

    def _number(self, query: str) -> int:
        return int(self.db.execute(query).fetchone()[0] or 0)

    def save(self, changes: Changes) -> None:
        """All or nothing."""
        with database.transaction(self.db):
            if changes.dealt:
                self._save_deals(changes)
            self._save_play(changes)
            # Before the journal, so that a join or an erasure in it reaches these seats too.
            if changes.finished:
                self._save_results(changes)
            for cup, at in changes.finished_cups:
                self._save_finished_cup(cup, at)
            for entry in changes.journal:
                journal.write(self.db, entry)
            self._save_classes(changes)
            self._save_states("cups", changes.cups)
            if changes.school:
                self._save_states("school", {1: changes.school})
        for entry in changes.journal:
            if isinstance(entry, (AnswersMoved, Joined, Parted, Erased)):
                self.edition += 1
                if isinstance(entry, Erased):
                    self._erasing = erasing.steps(self.db)

    def is_locked(self) -> bool:
        """Whether another program is writing. Unlike `save`, this does not wait for it."""
        return database.is_locked(self.path)

    def _put(self, table: str, columns: str, values: Iterable[Sequence[object]], key: str = "") -> None:
        self.db.executemany(rows.insert(table, tuple(columns.split()), key), values)

    def _save_states(self, table: str, states: Mapping[int, msgspec.Struct | None]) -> None:
        for key, state in states.items():
            if state:
                self._put(table, "id state", [(key, to_json(state))], key="id")
            else:
                self.db.execute(f"DELETE FROM {table} WHERE id = ?", (key,))

    def _save_classes(self, changes: Changes) -> None:
        self._save_states("classes", changes.classes)
        mark = "UPDATE classes SET last_answer = (SELECT coalesce(max(id), 0) FROM answers) WHERE id = ?"
        for class_id in changes.classes:
            self.db.execute(mark, (class_id,))

    def _last_step(self) -> int:
        return self._number("SELECT max(id) FROM steps")

    def _save_deals(self, changes: Changes) -> None:
        first_step = self._last_step() + 1
        values = []
        for table, piles, at in changes.dealt:
            name = rows.name_id(self.db, table.name, of_a_seat=False)
            values.append(
                (table.id, name, to_json(table.rules), table.prepared, to_json(piles), at, first_step)
            )
        self._put("matches", "id name rules prepared dealt began_at first_step", values)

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
            seats = [(table.id, number, *self._who(seat)) for number, seat in enumerate(table.seats)]
            self._put("seats", "match seat child name", seats, key="match, seat")

    def _save_finished_cup(self, cup: CupState, at: float) -> None:
        number = self._number("SELECT max(id) FROM finished_cups") + 1
        name = rows.name_id(self.db, cup.name, of_a_seat=False)
        finished = number, name, to_json(cup.rules), at, to_json(cup.stages)
        self._put("finished_cups", "id name rules ended_at stages", [finished])
        entrants = [(number, place, *self._who(seat)) for place, seat in enumerate(cup.entrants)]
        self._put("entrants", "cup place child name", entrants)

    def _who(self, seat: Seat) -> tuple[int | None, int | None]:
        """A child's name is kept in `children` alone, so that a rename or an erasure reaches every match."""
        if seat.child:
            return seat.child, None
        return None, rows.name_id(self.db, seat.name, of_a_seat=True)
