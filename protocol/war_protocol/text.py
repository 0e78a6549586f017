"""Text from other people, made safe to print and to compare."""

import re
import shlex
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from war_protocol.languages import LANGUAGES, OWN_LANGUAGE
from war_protocol.phrases import phrase

MAX_NAME_LENGTH = 40

# Controls and format marks move the cursor or reverse a line; surrogates cannot be encoded.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Terminals disagree on how wide a character is with a variation selector. The rest draw nothing.
_BLANK = frozenset("\ufe0e\ufe0f\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0")
# Persian and the scripts of India spell with these.
_JOINERS = "\u200c\u200d"
# Tablets curl an apostrophe and lengthen a dash as it is typed.
_SAME_MARKS = str.maketrans("’‘ʼ`´‐‑–", "'" * 5 + "-" * 3, _JOINERS)
# Letters whose stroke or ligature Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def printable(text: str) -> str:
    """The text without anything that could steer a terminal."""
    if text.isprintable() and (text.isascii() or _BLANK.isdisjoint(text)):
        return text
    return "".join(" " if char.isspace() else char for at, char in enumerate(text) if _is_kept(text, at))


def _is_kept(text: str, at: int) -> bool:
    char = text[at]
    if char in _JOINERS:
        beside = text[at - 1 : at] + text[at + 1 : at + 2]
        return len(beside) == 2 and all(
            not c.isascii() and unicodedata.category(c)[0] in "LM" for c in beside
        )
    return char.isspace() or not (unicodedata.category(char) in _UNPRINTABLE or char in _BLANK)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def clean_name(text: str) -> str:
    """A player's or table's name as it will be shown. Raises ValueError with the way out."""
    name = tidy(text)
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise ValueError(phrase("That name is empty. Type at least one letter."))
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(
            phrase(
                "That name is too long. Use at most {max_name_length} letters.",
                max_name_length=MAX_NAME_LENGTH,
            )
        )
    return name


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """The form in which two names count as the same."""
    return unicodedata.normalize("NFKC", tidy(name).translate(_SAME_MARKS)).casefold()


def unaccented(name: str) -> str:
    return _without_accents(fold(name))


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text).translate(_PLAIN_LETTERS))


@lru_cache(maxsize=1024)
def alphabetical(name: str, language: str = OWN_LANGUAGE) -> tuple[str, str]:
    """A sort key that puts Émile among the Es. In Spanish, Ñ is a letter of its own, and follows N."""
    alphabet = LANGUAGES[language].alphabet
    letters = "".join(char if char in alphabet else _without_accents(char) for char in fold(name))
    return letters.translate(str.maketrans(alphabet, "".join(sorted(alphabet)))), name


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or "Sam 2" if there is a Sam already."""
    folded = {fold(other) for other in taken}
    candidate, number = name, 1
    while fold(candidate) in folded:
        number += 1
        suffix = f" {number}"
        candidate = name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate


def quoted(word: str) -> str:
    """For a command to type.

    Double quotes work in every shell, but do not stop all that a name could hide.
    """
    if re.search(r'["$`!]', word):
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w./-]+", word) else f'"{word}"'
