"""A child's learner, from the last one that was stored and the answers since."""

import sqlite3
from contextlib import suppress

import msgspec

from war_server.learning.learner import VERSION, Learner, Try, is_try

STORE_AFTER_ANSWERS = 50
_decode = msgspec.msgpack.Decoder(Learner).decode


def recall(db: sqlite3.Connection, child: int, store: bool = False) -> Learner:
    learner, answers, replayed = rebuild(db, child)
    if store and replayed >= STORE_AFTER_ANSWERS:
        keep(db, child, answers, learner)
    return learner


def keep(db: sqlite3.Connection, child: int, answers: int, learner: Learner) -> None:
    # If this cannot be stored, it is only worked out again.
    with suppress(sqlite3.Error):
        db.execute(
            "REPLACE INTO learners (child, version, answers, state) VALUES (?, ?, ?, ?)",
            (child, VERSION, answers, msgspec.msgpack.encode(learner)),
        )


def behind(db: sqlite3.Connection) -> list[int]:
    """The pupils with so many answers since their stored learner that replaying them would be felt."""
    query = """
        SELECT id FROM children LEFT JOIN learners ON child = id AND version = ? WHERE class_id IS NOT NULL
        AND (SELECT count(*) FROM answers a WHERE a.child = id) > 500 + coalesce(learners.answers, 0)
    """
    return [child for (child,) in db.execute(query, (VERSION,))]


def rebuild(db: sqlite3.Connection, child: int) -> tuple[Learner, int, int]:
    """Also how many answers it stands for, and how many of those had to be replayed."""
    query = "SELECT answers, state FROM learners WHERE child = ? AND version = ?"
    answers, state = db.execute(query, (child, VERSION)).fetchone() or (0, None)
    learner = _decode(state) if state else Learner()
    since = db.execute(
        """
        SELECT kind, helped, length(given) > 2, hints, at, topic, small, large, first_right, seconds
        FROM answers WHERE child = ? ORDER BY rowid LIMIT -1 OFFSET ?
        """,
        (child, answers),
    ).fetchall()
    for row in since:
        if is_try(*row[:4]):
            learner.review(Try(*row[4:]))
    return learner, answers + len(since), len(since)
