"""How long a table waits while a class with ten years of answers is erased."""

import asyncio
import json
import os
import secrets
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from bench.records import fill
from bench.trial import Figures, serving, show
from war_server.core.changes import AnswerRecord

_SAMPLE = 10_000
_CLASS = {"id": 1, "name": "Leavers", "has_list": True, "pupils": [{"child": n} for n in range(1, 31)]}


async def greeted(port: int, **hello: str) -> ClientConnection:
    socket = await connect(f"ws://127.0.0.1:{port}/", subprotocols=[Subprotocol("war.v1.json")], proxy=None)
    await send(socket, "hello", key=secrets.token_hex(16), **hello)
    return socket


async def send(socket: ClientConnection, kind: str, **fields: Any) -> None:
    await socket.send(json.dumps({"type": kind, **fields}))


async def play(socket: ClientConnection, waits: list[float]) -> None:
    """Flip against the computer for ever, noting how long each reveal takes."""
    await send(socket, "join", names=["Ada"], auto=True)
    flipped_at = 0.0
    async for frame in socket:
        for message in json.loads(frame):
            if message["type"] == "reveal":
                waits.append(time.perf_counter() - flipped_at)
            elif message["type"] == "turn" and message["phase"] == "flip" and message["waiting"]:
                await asyncio.sleep(0.005)
                flipped_at = time.perf_counter()
                await send(socket, "flip", seat=0, step=message["step"])


async def erase_during_play(port: int, host_key: str) -> Figures:
    teacher, waits = await greeted(port, host_key=host_key), list[float]()
    playing = asyncio.create_task(play(await greeted(port), waits))
    async with asyncio.timeout(600):
        while not waits:
            await asyncio.sleep(0.1)
        waits.clear()
        began = time.perf_counter()
        await send(teacher, "erase_class", class_id=1, name="Leavers")
        while "Erasing is done" not in str(await teacher.recv()):
            pass
    playing.cancel()
    return {"seconds": time.perf_counter() - began, "rounds": len(waits), "longest ms": 1000 * max(waits)}


def fill_with_a_class(folder: Path, answers: int) -> None:
    """Copying a sample is quicker than making every answer up. There is a match for each 60 answers."""
    fill(folder, _SAMPLE)
    columns = ", ".join(AnswerRecord.__struct_fields__)
    with closing(sqlite3.connect(folder / "war.db")) as db, db:
        for _ in range(answers // _SAMPLE - 1):
            db.execute(f"INSERT INTO answers ({columns}) SELECT {columns} FROM answers WHERE id <= {_SAMPLE}")
        db.executescript(
            """
            INSERT INTO names SELECT id, 'otter ' || id, 0 FROM answers WHERE id % 180 = 0;
            INSERT INTO matches (id, name, rules, prepared, dealt, began_at, first_step)
            SELECT id / 60, id / 180 * 180, '{}', 0, '[]', at, 0 FROM answers WHERE id % 60 = 0;
            INSERT INTO seats (match, seat, child)
            SELECT id / 60, id % 2, child FROM answers WHERE id % 60 < 2;
            INSERT INTO sittings (child, began, ended) SELECT child, at, at FROM answers WHERE id % 30 = 0;
            UPDATE children SET class_id = 1;
            """
        )
        db.execute("INSERT INTO classes (id, state) VALUES (1, ?)", (json.dumps(_CLASS),))
        db.execute("INSERT INTO school VALUES (1, ?)", (json.dumps({"last_id": 1}),))


def trial(answers: int) -> Figures:
    with tempfile.TemporaryDirectory() as data_dir:
        folder = Path(data_dir)
        fill_with_a_class(folder, answers)
        # Or the first step would wait for all of that to reach the disk.
        os.sync()
        # So many decks that the one match outlasts the erasing.
        flags = "--class", "--class-name", "Stayers", "--decks", "8"
        with serving(data_dir=folder, flags=flags) as (_, port):
            figures = asyncio.run(erase_during_play(port, (folder / "host.key").read_text().strip()))
            holding = [path.name for path in folder.iterdir() if b"Pupil 1" in path.read_bytes()]
    return figures | {"files with a name": len(holding)}


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 2_000_000
    show(f"erasing {size:,} answers", [trial(size)], "seconds", "rounds", "longest ms", "files with a name")
