"""How long a table waits while a class with ten years of answers is erased."""

import asyncio
import json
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
from bench.speed import show
from bench.trial import Figures, serving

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


def trial(answers: int) -> Figures:
    with tempfile.TemporaryDirectory() as data_dir:
        folder = Path(data_dir)
        fill(folder, answers)
        with closing(sqlite3.connect(folder / "war.db")) as db, db:
            db.execute("UPDATE children SET class_id = 1")
            db.execute("INSERT INTO classes VALUES (1, ?)", (json.dumps(_CLASS),))
            db.execute("INSERT INTO school VALUES (1, ?)", (json.dumps({"last_id": 1}),))
        # So many decks that the one match outlasts the erasing.
        flags = "--class", "--class-name", "Stayers", "--decks", "8"
        with serving(data_dir=folder, flags=flags) as (_, port):
            figures = asyncio.run(erase_during_play(port, (folder / "host.key").read_text().strip()))
            holding = [path.name for path in folder.iterdir() if b"Pupil 1" in path.read_bytes()]
    return figures | {"files with a name": len(holding)}


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 2_000_000
    show(f"erasing {size:,} answers", [trial(size)], "seconds", "rounds", "longest ms", "files with a name")
