"""A child's learner, from the last one that was stored and the answers since."""

import sqlite3
from contextlib import suppress

import msgspec

from war_server.learning.learner import VERSION, Learner, Try, is_try

_STORE_AFTER_ANSWERS = 50
_decode = msgspec.msgpack.Decoder(Learner).decode


def recall(db: sqlite3.Connection, child: int, store: bool = False) -> Learner:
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
    if store and len(since) >= _STORE_AFTER_ANSWERS:
        # If this cannot be stored, it is only worked out again.
        with suppress(sqlite3.Error):
            db.execute(
                "REPLACE INTO learners (child, version, answers, state) VALUES (?, ?, ?, ?)",
                (child, VERSION, answers + len(since), msgspec.msgpack.encode(learner)),
            )
    return learner
