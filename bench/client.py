"""The terminal client in a pseudo-terminal: its first screen, a key's redraw, and its CPU while it waits."""

import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import pexpect

from bench.trial import serving, show

_IDLE_SECONDS = 10


def spawn(*arguments: object) -> Any:
    child = pexpect.spawn(sys.executable, list(map(str, arguments)), dimensions=(24, 80), encoding="utf-8")
    child.delaybeforesend = child.delayafterread = None
    return child


def milliseconds_until(text: str, *arguments: object) -> float:
    began = time.perf_counter()
    with closing(spawn(*arguments)) as child:
        child.expect_exact(text)
        return (time.perf_counter() - began) * 1000


def first_screen(client: list[object]) -> None:
    runs = []
    for _ in range(15):
        yardstick = milliseconds_until("imported", "-c", "import prompt_toolkit; print('imported')")
        lobby = milliseconds_until("Play the computer", *client)
        runs.append({"import_ms": yardstick, "lobby_ms": lobby, "ratio": lobby / yardstick})
    show("first screen", runs, "import_ms", "lobby_ms", "ratio")


def at_a_table(client: list[object]) -> None:
    with closing(spawn(*client, "--bots", 1)) as child:
        child.expect_exact("space")
        time.sleep(1)
        child.send(" ")
        child.expect_exact("greater")
        runs = []
        for arrow in "CD" * 100:
            time.sleep(0.05)
            began = time.perf_counter()
            child.send(f"\x1b[{arrow}")
            child.expect_exact("this one")
            runs.append({"ms": (time.perf_counter() - began) * 1000})
        show("a key's redraw", runs, "ms")
        before = cpu_seconds(child.pid)
        time.sleep(_IDLE_SECONDS)
        show(
            "waiting",
            [{"cpu_percent": (cpu_seconds(child.pid) - before) / _IDLE_SECONDS * 100}],
            "cpu_percent",
        )


def cpu_seconds(pid: int) -> float:
    """The usual counters tick only every 10 ms."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serving() as (_, port):
        os.environ.update(XDG_STATE_HOME=home, XDG_CONFIG_HOME=home, TERM="xterm-256color", LANG="C.UTF-8")
        command: list[object] = ["-m", "war_client", f"127.0.0.1:{port}", "--name", "Ada"]
        first_screen(command)
        at_a_table(command)
