"""A server and its load, pinned to a core each. Needs Linux and two cores."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import IO, TypeAlias

import psutil

Figures: TypeAlias = dict[str, float]
CLASS_SIZE = 30
Process: TypeAlias = "subprocess.Popen[str]"


@contextmanager
def pinned(core: int, *arguments: object, errors: IO[str] | None = None) -> Iterator[Process]:
    cpu = sorted(os.sched_getaffinity(0))[core]
    command = ["taskset", "-c", str(cpu), sys.executable, "-m", *map(str, arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process: Process, start: str) -> str:
    for line in process.stdout or ():
        if line.startswith(start):
            return line
    raise SystemExit(f"{process.args!r} ended before it printed {start!r}")


@contextmanager
def serving(
    baseline: bool = False, data_dir: Path | None = None, flags: Sequence[str] = ()
) -> Iterator[tuple[psutil.Process, int]]:
    """Yields the server and its port."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        ours = ["war_server", "--host", "127.0.0.1", "--port", 0, "--no-announce", "--log-level", "warning"]
        command = (
            ["bench.baseline", *flags] if baseline else [*ours, "--data-dir", data_dir or folder, *flags]
        )
        with pinned(0, *command, errors=log) as server:
            yield psutil.Process(server.pid), int(wait_for(server, "war-client").rpartition(":")[2])
        log.seek(0)
        if not baseline and (complaint := log.read()):
            raise SystemExit(f"The server complained, so the figures would mean nothing:\n{complaint}")


class Trial:
    def __init__(self, server: psutil.Process, load: Process, idle_mib: float) -> None:
        self._server, self._load, self._idle_mib = server, load, idle_mib
        self._cpu = self._at = self._written = 0.0

    def read(self) -> Figures:
        """What happened since the last reading. The first waits until everyone is seated."""
        print(file=self._load.stdin, flush=True)
        figures: Figures = json.loads(wait_for(self._load, "{"))
        if figures["refusals"]:
            raise SystemExit("The server refused some of the load, so the figures would mean nothing.")
        cpu, at = sum(self._server.cpu_times()[:2]), time.perf_counter()
        written, answers = self._server.io_counters().write_chars, max(figures["answers"], 1)
        figures |= {
            "answer_us": (cpu - self._cpu) / answers * 1e6,
            "answer_bytes": (written - self._written) / answers,
            "cpu_us": (cpu - self._cpu) / max(figures["rounds"], 1) * 1e6,
            "busy": (cpu - self._cpu) / (at - self._at),
            "idle_mib": self._idle_mib,
            "mib": mebibytes(self._server),
        }
        self._cpu, self._at, self._written = cpu, at, written
        return figures

    def measure(self, seconds: float) -> Figures:
        self.read()
        time.sleep(seconds)
        return self.read()

    def hold(self) -> None:
        self._load.send_signal(signal.SIGSTOP)

    def release(self) -> None:
        self._load.send_signal(signal.SIGCONT)


def mebibytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 2**20


@contextmanager
def class_flags(classes: int) -> Iterator[list[str]]:
    """Yields the server's flags for so many classes in Practice, with the names that the load picks."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--game", "practice"] if classes else []
        for number in range(classes):
            roster = Path(folder, f"C{number}.txt")
            roster.write_text("\n".join(f"P{number * CLASS_SIZE + at}" for at in range(CLASS_SIZE)))
            flags += ["--class", str(roster)]
        yield flags


@contextmanager
def trial(
    *load_flags: object, warm_up: float, data_dir: Path | None = None, classes: int = 0
) -> Iterator[Trial]:
    is_baseline = "--baseline" in load_flags
    with (
        class_flags(classes) as flags,
        serving(is_baseline, data_dir, ["--asking"] if is_baseline and "--ask" in load_flags else flags) as (
            server,
            port,
        ),
    ):
        time.sleep(0.3)
        idle_mib = mebibytes(server)
        with pinned(
            1, "bench.load", "--port", port, *load_flags, *(["--classes"] if classes else [])
        ) as load:
            # A class gathers its pupils for a few seconds before it seats them.
            (started := Trial(server, load, idle_mib)).measure(warm_up + (5 if classes else 0))
            yield started


def show(name: str, runs: list[Figures], *keys: str) -> Figures:
    """Prints the median and the range, and returns the medians."""
    spread = {key: sorted(run[key] for run in runs) for key in keys}
    ranges = {key: f" ({v[0]:.2f}-{v[-1]:.2f})" * (len(v) > 1) for key, v in spread.items()}
    print(f"{name:<26}", *(f"{key} {median(spread[key]):.2f}{ranges[key]} " for key in keys), flush=True)
    return {key: median(values) for key, values in spread.items()}
