"""From names to the children whose records they are. Each class, and open play, has its own names."""

from war_protocol.text import fold
from war_server.core.changes import Saved
from war_server.core.state import Child, Seat
from war_server.core.world import World


class Children:
    def __init__(self, world: World, saved: Saved) -> None:
        self._world, self._last_id = world, saved.last_child
        self._by_id: dict[int, Child] = {}
        # A list, because format 1 told O’Neil from O'Neil. Where it made two records, each keeps its
        # spelling.
        self._by_name: dict[tuple[int | None, str], list[Child]] = {}
        for child in saved.children:
            self._file(child)

    def __getitem__(self, child: int) -> Child:
        return self._by_id[child]

    def get(self, child: int | None) -> Child | None:
        return self._by_id.get(child or 0)

    def of(self, class_id: int | None) -> list[Child]:
        return [child for child in self._by_id.values() if child.class_id == class_id]

    def find(self, name: str, class_id: int | None = None) -> Child | None:
        alike = self._by_name.get((class_id, fold(name)), [])
        return min(alike, key=lambda child: child.name != name, default=None)

    def has_room_for(self, name: str, class_id: int | None = None) -> bool:
        return len(self._by_id) < self._world.settings.limits.names or self.find(name, class_id) is not None

    def named(self, name: str, class_id: int | None = None) -> Child:
        if (child := self.find(name, class_id)) is None:
            self._last_id += 1
            self._file(child := Child(self._last_id, name, class_id=class_id))
            self.save(child)
        return child

    def link(self, seat: Seat) -> None:
        """In open play a seat's answers go to the record of its name, which also keeps its animal."""
        if seat.child is None and not seat.auto and self.has_room_for(seat.name):
            seat.child = self.named(seat.name).id
        if child := self.get(seat.child):
            child.animal = seat.animal = seat.animal or child.animal
            self.save(child)

    def place(self, child: Child, name: str, class_id: int | None) -> None:
        """Give a child another name, or another class."""
        self._unfile(child)
        child.name, child.class_id = name, class_id
        self._file(child)
        self.save(child)

    def merge(self, merged: Child, kept: Child) -> None:
        self._unfile(merged)
        kept.roster_name = kept.roster_name or merged.roster_name
        self._world.effects.changes.merged_children.append((merged.id, kept.id))
        self._world.learners.drop(kept.id)
        self.save(kept)

    def erase(self, child: Child) -> None:
        self._unfile(child)
        self._world.effects.changes.erased_children.append(child.id)

    def save(self, child: Child) -> None:
        self._world.effects.changes.children.append(child)

    def _file(self, child: Child) -> None:
        self._by_id[child.id] = child
        self._by_name.setdefault((child.class_id, fold(child.name)), []).append(child)

    def _unfile(self, child: Child) -> None:
        del self._by_id[child.id]
        self._by_name[child.class_id, fold(child.name)].remove(child)
