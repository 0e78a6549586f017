"""Standard input as a queue of lines, read without blocking the event loop."""

import asyncio
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from war_client.typed_words import in_english

# Enough to hold any script, while `yes` cannot fill the memory.
_READ_AHEAD = 1000
_MAX_LINE_BYTES = 4096


class Typed(NamedTuple):
    """With no text, the end of input."""

    text: str | None
    at: float

    @property
    def word(self) -> str:
        return "quit" if self.text is None else in_english(self.text)


class Reader:
    def __init__(self, on_line: Callable[[], None]) -> None:
        self._lines: deque[Typed] = deque()
        self._room = threading.Semaphore(_READ_AHEAD)
        self._on_line, self._loop = on_line, asyncio.get_running_loop()

    def start(self) -> None:
        # A thread works on Windows and with regular files, where the event loop cannot wait for input.
        threading.Thread(target=self._read, daemon=True).start()

    def peek(self) -> Typed | None:
        return self._lines[0] if self._lines else None

    def take(self) -> None:
        self._lines.popleft()
        self._room.release()

    def _read(self) -> None:
        encoding = sys.stdin.encoding
        # An unbuffered file holds no lock, so the program can exit while this thread waits.
        with suppress(OSError, RuntimeError), os.fdopen(sys.stdin.fileno(), "rb", 0, closefd=False) as stdin:
            while line := stdin.readline(_MAX_LINE_BYTES):
                self._deliver(line.decode(encoding, errors="replace").strip().lstrip("\ufeff"))
        with suppress(RuntimeError):  # The loop has closed.
            self._deliver(None)

    def _deliver(self, text: str | None) -> None:
        self._room.acquire()
        self._loop.call_soon_threadsafe(self._arrived, Typed(text, time.perf_counter()))

    def _arrived(self, typed: Typed) -> None:
        self._lines.append(typed)
        self._on_line()
