"""One readable line an event, written by a thread: a terminal that stops taking text stops no table."""

import logging
import os
import queue
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from war_protocol.phrases import plural
from war_protocol.text import printable

_MAX_WAITING = 1000
_EXIT_SECONDS = 1.0


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)[-4:]
            places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
            text += f": {type(error).__name__}: {error} ({places})"
        return (
            f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname.lower():<7} {printable(text)}"
        )


class Output(logging.Handler):
    """All that a running server writes. Ctrl-S, or a click in a Windows console, blocks every write."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(_OneLine())
        self._waiting: queue.Queue[tuple[TextIO, str] | None] = queue.Queue(_MAX_WAITING)
        self._skipped = 0
        self._terminal_is_ours = threading.Event()
        self._terminal_is_ours.set()
        # Files of our own: Python cannot exit while a blocked thread holds the lock of sys.stderr.
        self._stdout, self._stderr = (
            os.fdopen(stream.fileno(), "w", encoding=stream.encoding, errors="replace", closefd=False)
            for stream in (sys.stdout, sys.stderr)
        )
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def say(self, text: str) -> None:
        self._queue(self._stdout, text)

    def emit(self, record: logging.LogRecord) -> None:
        self._queue(self._stderr, self.format(record))

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """While a client has the terminal, keep warnings for afterwards."""
        self.setLevel(logging.WARNING)
        self._terminal_is_ours.clear()
        try:
            yield
        finally:
            self.setLevel(logging.NOTSET)
            self._terminal_is_ours.set()

    def finish(self) -> None:
        with suppress(queue.Full):
            self._waiting.put(None, timeout=_EXIT_SECONDS)
            self._writer.join(_EXIT_SECONDS)

    def _queue(self, stream: TextIO, text: str) -> None:
        lines = plural("{count} line", "{count} lines", self._skipped)
        gap = f"({lines} left out: the terminal was not taking text)\n"
        try:
            self._waiting.put_nowait((stream, gap + text if self._skipped else text))
            self._skipped = 0
        except queue.Full:
            self._skipped += 1

    def _write(self) -> None:
        while line := self._waiting.get():
            self._terminal_is_ours.wait()
            with suppress(OSError):
                print(line[1], file=line[0], flush=True)


@contextmanager
def logging_to_terminal(level: str) -> Iterator[Output]:
    output = Output()
    logging.getLogger().addHandler(output)
    logging.getLogger("war_server").setLevel(level.upper())
    try:
        yield output
    finally:
        logging.getLogger().removeHandler(output)
        output.finish()
