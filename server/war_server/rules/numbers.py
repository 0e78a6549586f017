"""Reading a number the way a child typed it."""

import re
import unicodedata
from fractions import Fraction
from typing import TypeAlias

Score: TypeAlias = int | Fraction

_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "⁄": "/", ",": ".", "٫": "."})
_NUMBER = re.compile(r"[-+]?(\d+/\d+|\d+\.?\d*|\.\d+)")
_MAX_LENGTH = 20
# Nearly every answer, and it needs none of the care below.
_PLAIN = re.compile("[0-9]{1,9}")


def as_written(text: str) -> str:
    """The child's own form, 6/4 and not 3/2, in digits that any teacher reads."""
    if _PLAIN.fullmatch(text):
        return text
    text = re.sub(r"\s*([-+/−–])\s*", r"\1", unicodedata.normalize("NFKC", text).strip())
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text).replace("⁄", "/")


def read_number(text: str) -> Score | None:
    if _PLAIN.fullmatch(text):
        return int(text)
    # Alone, ½ is a number. Beside a digit, it or a power would be run together with it: 1½ as 11/2.
    if len(text.strip()) > 1 and any(unicodedata.category(char) == "No" for char in text):
        return None
    text = as_written(text).translate(_LOOKALIKES)
    if len(text) > _MAX_LENGTH or not _NUMBER.fullmatch(text):
        return None
    try:
        return Fraction(text)
    except ZeroDivisionError:
        return None


def is_rounded(text: str, exact: Score) -> bool:
    """Whether the text is `exact` rounded or cut off, after two decimal places or more."""
    places = len(as_written(text).translate(_LOOKALIKES).partition(".")[2])
    number = read_number(text)
    return number is not None and places >= 2 and 0 < abs(Fraction(number - exact)) < Fraction(1, 10**places)
