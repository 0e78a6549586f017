"""The languages that War has, and what differs between them besides their words."""

import os
import sys
from pathlib import Path
from typing import Literal

import msgspec

ENGLISH = "en"
LOCALES = Path(os.environ.get("WAR_LOCALES") or Path(__file__).with_name("locales"))


class Language(msgspec.Struct, frozen=True):
    """`make words` copies these out of each catalogue, so that listing the languages loads none of them."""

    # As its own readers call it.
    name: str
    direction: Literal["ltr", "rtl"]
    # For multiplying and for dividing, as they are taught at school.
    signs: str
    # In the order in which names are sorted.
    alphabet: str


LANGUAGES = msgspec.json.decode((LOCALES / "languages.json").read_bytes(), type=dict[str, Language])
# Few terminals can write from right to left.
TERMINAL_LANGUAGES = [code for code, language in LANGUAGES.items() if language.direction == "ltr"]
SIGNS = list(dict.fromkeys(language.signs for language in LANGUAGES.values()))


def known_language(wanted: str) -> str:
    """Return `wanted` if there is a catalogue for it, and otherwise English."""
    return wanted if wanted in LANGUAGES else ENGLISH


# That of this process's own reader: a terminal's, or whoever asked for a report.
OWN_LANGUAGE = known_language(os.environ.get("WAR_LANG", ENGLISH))


def system_language() -> str:
    """Return the first of the user's languages that a terminal can show."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, settings), "")
    if sys.platform == "win32" and not wanted:
        import ctypes
        import locale

        wanted = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (each.partition(".")[0].partition("_")[0] for each in wanted.split(":"))
    return next((code for code in codes if code in TERMINAL_LANGUAGES), ENGLISH)
