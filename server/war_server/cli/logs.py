"""One readable line an event, on standard error."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path

from war_protocol.text import printable

_root = logging.getLogger()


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


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    _root.addHandler(handler)
    logging.getLogger("war_server").setLevel(level.upper())


@contextmanager
def logs_held_back() -> Iterator[None]:
    """While a client has the terminal, keep warnings for afterwards."""
    held = BufferingHandler(capacity=1000)
    held.setLevel(logging.WARNING)
    handlers, _root.handlers = _root.handlers, [held]
    try:
        yield
    finally:
        _root.handlers = handlers
        for record in held.buffer:
            _root.handle(record)
