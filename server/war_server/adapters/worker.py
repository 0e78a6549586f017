"""Work that would hold the tables up, done in a process of its own: reports, recordings and class lists.

A process a job needs no cleaning up after, and a file that explodes takes only that process with it.
"""

import asyncio
import sqlite3
import sys
from itertools import islice
from pathlib import Path

import msgspec

from war_protocol.commands import ReadList, Replay
from war_protocol.messages import Notice, Recording, Refusal
from war_protocol.teaching import Document, Glance, ListRead
from war_server.adapters.storage import database, learners
from war_server.adapters.storage.archive import Archive
from war_server.core.state import Seat, TableState
from war_server.core.table.public import table_view
from war_server.core.world import ReportJob
from war_server.learning.learner import Learner

_PATIENCE_SECONDS = 120
# So many fit in the frame of 1 MiB that clients accept.
_MAX_EVENTS = 4000


class CatchUp(msgspec.Struct, tag="catch_up"):
    children: list[int]


class Done(msgspec.Struct):
    reply: ListRead | Glance | Document | Recording | Notice | Refusal | None = None
    # Worth storing, which only the server may do: the child, how many answers, and their learner.
    rebuilt: list[tuple[int, int, Learner]] = []


Job = ReportJob | ReadList | Replay | CatchUp


async def run(job: Job, data_dir: Path) -> Done:
    pipe = asyncio.subprocess.PIPE
    # -P keeps the working directory out of the import path.
    command = sys.executable, "-P", "-m", __name__, data_dir
    process = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            output, _ = await process.communicate(msgspec.msgpack.encode(job))
        return msgspec.msgpack.decode(output, type=Done)
    except (TimeoutError, msgspec.DecodeError):
        what = (
            "That file could not be read. Paste the names."
            if isinstance(job, ReadList)
            else "The records could not be read. Try again."
        )
        return Done(Notice(what))
    finally:
        if process.returncode is None:
            process.kill()


def do(job: Job, data_dir: Path) -> Done:
    if isinstance(job, ReadList):
        from war_server.adapters.files.roster import preview

        return Done(preview(job))
    with database.open_for_reading(data_dir) as db:
        if isinstance(job, Replay):
            return Done(_recording(Archive(db), job.match))
        if isinstance(job, ReportJob) and job.form != "glance":
            return Done(_document(job, db))
        built = {
            child: learners.rebuild(db, child)
            for child in (job.children if isinstance(job, CatchUp) else job.names)
        }
    done = Done(
        None,
        [
            (child, answers, learner)
            for child, (learner, answers, replayed) in built.items()
            if replayed >= learners.STORE_AFTER_ANSWERS
        ],
    )
    if isinstance(job, ReportJob):
        from war_server.reports.glance import glance

        done.reply = glance(
            job.class_id, job.names, {child: each[0] for child, each in built.items()}, job.now
        )
    return done


def _recording(archive: Archive, number: int) -> Recording | Refusal:
    if (match := archive.match(number)) is None or archive.was_in_a_class(match):
        return Refusal(
            "no_such_table",
            f"There is no finished match {number} of open play. war-server history lists them.",
        )
    if len(story := list(islice(archive.story(match), _MAX_EVENTS + 1))) > _MAX_EVENTS:
        return Refusal("too_big", f"That match is too long to play back. Use war-server replay {number}.")
    seats = [Seat(name, owner="unknown") for name in match.names]
    state = TableState(match.id, match.table, match.rules, len(seats), seats, match.prepared)
    view = table_view(state, None, 0)
    view.turn.phase, view.piles, view.clock.left = "flip", archive.dealt_sizes(match), None
    return Recording(view, story)


def _document(job: ReportJob, db: sqlite3.Connection) -> Document:
    from war_server.reports.model import build_report
    from war_server.reports.page import render_html
    from war_server.reports.rows import render_csv

    rows = Archive(db).answers(job.since, float("inf"), job.names)
    report = build_report(
        rows,
        job.names,
        job.title,
        job.now,
        dict.fromkeys(job.names, job.title),
        None if job.since else Archive(db).learner,
    )
    if job.form == "csv":
        return Document("csv", job.title, render_csv(report))
    return Document("html", job.title, render_html(report))


if __name__ == "__main__":
    asked: Job = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Job)
    sys.stdout.buffer.write(msgspec.msgpack.encode(do(asked, Path(sys.argv[1]))))
