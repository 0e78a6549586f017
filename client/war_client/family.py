"""The children who have played on this device, each with their animal."""

from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from war_client import identity
from war_protocol.command_line import user_folder
from war_protocol.options import ANIMALS
from war_protocol.text import fold

FACES = dict(zip(ANIMALS, "🦊🐱🐻🐼🐰🐸🐷🦉🐭🦁🐵🐧", strict=True))
# Each has a number key.
MAX_CHILDREN = 9


def with_animal(name: str, animal: str | None) -> str:
    return f"{FACES[animal]} {name}" if animal in FACES else name


def _file() -> Path:
    return user_folder(platformdirs.user_config_path) / "family.json"


class Family:
    def __init__(self) -> None:
        self.animals: dict[str, str] = {}
        # The first release kept one name.
        if not self.refresh() and (name := identity.saved_name()):
            self.add(name)

    def only_player(self) -> list[str]:
        """Whoever must be at this keyboard, if nobody else ever plays here."""
        return list(self.animals) if len(self.animals) == 1 else []

    def add(self, name: str, animal: str | None = None) -> None:
        """With no animal given, a child keeps theirs or gets one that is free."""
        self.refresh()
        name = next((known for known in self.animals if fold(known) == fold(name)), name)
        free = next(each for each in ANIMALS if each not in self.animals.values())
        self.animals[name] = animal or self.animals.get(name, free)
        self._save(list(self.animals)[-MAX_CHILDREN:])

    def remove(self, name: str) -> None:
        self.refresh()
        self._save([known for known in self.animals if known != name])

    def refresh(self) -> bool:
        """Another window may have changed the list. False if there is none to read."""
        with suppress(OSError, msgspec.DecodeError):
            self.animals = msgspec.json.decode(_file().read_bytes(), type=dict[str, str])
            return True
        return False

    def _save(self, names: list[str]) -> None:
        self.animals = {name: self.animals[name] for name in names}
        # A read-only home must not keep a child from playing.
        with suppress(OSError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            _file().write_bytes(msgspec.json.encode(self.animals))
