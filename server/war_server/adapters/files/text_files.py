"""Reading the small files that people write, in whatever encoding their editor chose."""

import math
from pathlib import Path

import charset_normalizer

from war_protocol.command_line import UsageError
from war_protocol.phrases import phrase

_MAX_BYTES = 2 * 1024 * 1024
# A list of names is too short to guess from among more than these. The first that fits is taken.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_small_file(path: Path, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(
            phrase(
                "Cannot read the {what} {path} ({strerror}). Check the path.",
                what=what,
                path=path,
                strerror=error.strerror,
            )
        ) from None
    if len(data) > _MAX_BYTES:
        raise UsageError(
            phrase("{path} is far too large to be a {what}. Check the path.", path=path, what=what)
        )
    return data


class EncodingError(ValueError):
    pass


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text and, if it was not Unicode, the encoding that was assumed."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), ""
        except (LookupError, ValueError):
            raise EncodingError(
                phrase("it cannot be read in the encoding {encoding}. Save it as UTF-8.", encoding=encoding)
            ) from None
    # The library would rank these by how much they look like prose, which a list of names does not.
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if text is None:
        raise EncodingError(phrase("it is not text in an encoding that War can tell. Save it as UTF-8."))
    was_assumed = text.encoding == "cp1252" and not data.isascii()
    return str(text), "Windows-1252" if was_assumed else ""


def decode_text(data: bytes) -> str:
    return decode(data)[0]
