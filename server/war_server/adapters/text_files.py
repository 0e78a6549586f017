"""Reading the small files that people write, in whatever encoding their editor chose."""

import codecs
from pathlib import Path

from war_protocol.command_line import UsageError

_MAX_BYTES = 2 * 1024 * 1024


def read_small_file(path: Path, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read the {what} {path} ({error.strerror}). Check the path.") from None
    if len(data) > _MAX_BYTES:
        raise UsageError(f"{path} is far too large to be a {what}. Check the path.")
    return data


def decode_text(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", errors="replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if data.count(0) > len(data) / 4:
        little_endian = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
