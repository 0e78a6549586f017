"""From the names that people type to the children whose records they are."""

from war_protocol.text import distinct_name, fold
from war_server.core.state import Child, Saved
from war_server.core.world import World


class Children:
    def __init__(self, world: World, saved: Saved) -> None:
        self._world, known = world, saved.children
        self._by_id = {child.id: child for child in known}
        self._by_name = {fold(child.name): child for child in known}
        # Format 1 told O’Neil from O'Neil. Where it made two records, each keeps its own spelling.
        self._namesakes = {
            child.name: child for child in known if self._by_name[fold(child.name)] is not child
        }
        self._last_id = saved.last_child

    def name(self, child: int) -> str:
        return self._by_id[child].name

    def find(self, name: str) -> Child | None:
        return self._namesakes.get(name) or self._by_name.get(fold(name))

    def has_room_for(self, name: str) -> bool:
        return len(self._by_id) < self._world.settings.limits.names or fold(name) in self._by_name

    def named(self, name: str) -> Child:
        if (child := self.find(name)) is None:
            self._last_id += 1
            child = self._by_id[self._last_id] = Child(self._last_id, name)
            self.save(child)
        return child

    def on_roster(self, names: list[str]) -> list[Child]:
        """A child for each name, even one whom the teacher has renamed since the roster was written."""
        listed = {fold(child.roster_name): child for child in self._by_id.values() if child.roster_name}
        taken = {listed[fold(name)].id for name in names if fold(name) in listed}
        children = []
        for name in names:
            if (child := listed.get(fold(name))) is None:
                child = self.named(name)
                if child.id in taken:
                    child = self.named(distinct_name(name, self._by_name))
                child.roster_name = name
                taken.add(child.id)
                self.save(child)
            children.append(child)
        return children

    def rename(self, child_id: int, name: str) -> Child:
        """If the new name has a record already, the teacher is saying that the two are one child."""
        child = self._by_id[child_id]
        if self._namesakes.pop(child.name, None) is None:
            del self._by_name[fold(child.name)]
        if same := self.find(name):
            same.roster_name = child.roster_name or same.roster_name
            self._world.effects.changes.merged_children.append((child.id, same.id))
            self._world.learners.drop(same.id)
            del self._by_id[child.id]
            child = same
        child.name = name
        self.save(child)
        return child

    def get(self, child: int) -> Child | None:
        return self._by_id.get(child)

    def save(self, child: Child) -> None:
        if child.name not in self._namesakes:
            self._by_name[fold(child.name)] = child
        self._world.effects.changes.children.append(child)
