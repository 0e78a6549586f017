"""Which language this terminal shows: the flag's, the one chosen here, the system's or its child's."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import platformdirs

from war_protocol.command_line import user_folder
from war_protocol.commands import FindLanguage
from war_protocol.languages import ENGLISH, OWN_LANGUAGE, TERMINAL_LANGUAGES, system_language

# Set for a client that has been started again, to say why.
WHY_RESTARTED = "WAR_RESTARTED_BY"


class RestartError(Exception):
    """The client must start again in another language. Its seat is kept."""

    def __init__(self, language: str, by: Literal["device", "list", "server"]) -> None:
        self.language, self.by = language, by


@dataclass
class Reader:
    # To go back to when no child has a language of their own.
    of_the_device: str = OWN_LANGUAGE
    # One that has just been chosen, for whoever plays next.
    chosen: str | None = None
    # With flags that say what to play, starting again without a seat would take a new one.
    may_go_back: bool = False

    def question(self) -> FindLanguage:
        return FindLanguage(self.chosen or self.of_the_device, chosen=self.chosen is not None)


def find_reader(flag: str | None, is_a_script: bool, may_go_back: bool) -> Reader:
    """Raises RestartError unless this process has the right language."""
    restarted_by = os.environ.get(WHY_RESTARTED)
    usual = ENGLISH if is_a_script else _saved() or system_language()
    of_the_device = flag or (OWN_LANGUAGE if "WAR_LANG" in os.environ and not restarted_by else usual)
    if not restarted_by and of_the_device != OWN_LANGUAGE:
        raise RestartError(of_the_device, "device")
    chosen = {"list": OWN_LANGUAGE, "server": None}.get(restarted_by or "", flag)
    return Reader(of_the_device, chosen, may_go_back)


def _file() -> Path:
    return user_folder(platformdirs.user_config_path) / "language.txt"


def _saved() -> str | None:
    with suppress(OSError):
        language = _file().read_text(encoding="utf-8-sig", errors="replace").strip()
        return language if language in TERMINAL_LANGUAGES else None
    return None


def save(language: str) -> None:
    with suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().write_text(language + "\n", encoding="utf-8")
