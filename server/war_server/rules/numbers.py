"""Reading a number the way a child typed it."""

import re
import unicodedata
from fractions import Fraction
from typing import TypeAlias

Score: TypeAlias = int | Fraction

_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "⁄": "/", ",": ".", "٫": "."})
# \d matches the digits of every script, and Fraction reads them all.
_NUMBER = re.compile(r"[-+]?(\d+/\d+|\d+\.?\d*|\.\d+)")
_MAX_LENGTH = 20


def read_number(text: str) -> Fraction | None:
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    text = re.sub(r"\s*([-+/])\s*", r"\1", text.strip())
    if len(text) > _MAX_LENGTH or not _NUMBER.fullmatch(text):
        return None
    try:
        return Fraction(text)
    except ZeroDivisionError:
        return None
