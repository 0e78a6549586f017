"""Text from other people, made safe to print, and small helpers for wording."""

import unicodedata
from collections.abc import Iterable, Sequence

MAX_NAME_LENGTH = 40

# Controls and format marks move the cursor or reverse a line; surrogates cannot be encoded.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Terminals disagree on how wide a character is with one of these after it.
_VARIATION_SELECTORS = "\ufe0e\ufe0f"


def printable(text: str) -> str:
    """The text without anything that could steer a terminal."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace() or not (unicodedata.category(char) in _UNPRINTABLE or char in _VARIATION_SELECTORS)
    )


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def clean_name(text: str) -> str:
    """A player's or table's name as it will be shown. Raises ValueError with the way out."""
    name = tidy(text)
    if not name:
        raise ValueError("That name is empty. Type at least one letter.")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"That name is too long. Use at most {MAX_NAME_LENGTH} letters.")
    return name


def fold(name: str) -> str:
    """The form in which two names count as the same."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or "Sam 2" if there is a Sam already."""
    folded = {fold(other) for other in taken}
    candidate, number = name, 1
    while fold(candidate) in folded:
        number += 1
        suffix = f" {number}"
        candidate = name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate


def listed(words: Sequence[str], joiner: str = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: float, noun: str) -> str:
    return f"{number:,.10g} {noun}" + ("" if number == 1 else "s")
