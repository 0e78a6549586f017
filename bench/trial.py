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
from typing import IO, TypeAlias

import psutil

Figures: TypeAlias = dict[str, float]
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
        command = ["bench.baseline"] if baseline else [*ours, "--data-dir", data_dir or folder, *flags]
        with pinned(0, *command, errors=log) as server:
            yield psutil.Process(server.pid), int(wait_for(server, "war-client").rpartition(":")[2])
        log.seek(0)
        if not baseline and (complaint := log.read()):
            raise SystemExit(f"The server complained, so the figures would mean nothing:\n{complaint}")


class Trial:
    def __init__(self, server: psutil.Process, load: Process, idle_mib: float) -> None:
        self._server, self._load, self._idle_mib = server, load, idle_mib
        self._cpu = self._at = 0.0

    def read(self) -> Figures:
        """What happened since the last reading. The first waits until everyone is seated."""
        print(file=self._load.stdin, flush=True)
        figures: Figures = json.loads(wait_for(self._load, "{"))
        if figures["refusals"]:
            raise SystemExit("The server refused some of the load, so the figures would mean nothing.")
        cpu, at = sum(self._server.cpu_times()[:2]), time.perf_counter()
        figures |= {
            "cpu_us": (cpu - self._cpu) / max(figures["rounds"], 1) * 1e6,
            "busy": (cpu - self._cpu) / (at - self._at),
            "idle_mib": self._idle_mib,
            "mib": mebibytes(self._server),
        }
        self._cpu, self._at = cpu, at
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
def trial(*load_flags: object, warm_up: float, data_dir: Path | None = None) -> Iterator[Trial]:
    with serving("--baseline" in load_flags, data_dir) as (server, port):
        time.sleep(0.3)
        idle_mib = mebibytes(server)
        with pinned(1, "bench.load", "--port", port, *load_flags) as load:
            (started := Trial(server, load, idle_mib)).measure(warm_up)
            yield started
