"""Every class in the records, and who is in which."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from msgspec import json
from msgspec.structs import replace

from war_protocol.options import ANIMALS, ListEntry
from war_protocol.phrases import listed, phrase, plural
from war_protocol.teaching import Enrolment
from war_protocol.text import distinct_name, fold
from war_server.core.changes import Saved
from war_server.core.children import Children
from war_server.core.gate import hash_key
from war_server.core.organisers.classes.enrolment import matched
from war_server.core.organisers.classes.format_1 import adopt_lesson, matched_in_format_1
from war_server.core.refusals import RefusedError, checked_name
from war_server.core.settings import ClassFlag
from war_server.core.state import Child, Pupil, SchoolClass
from war_server.core.world import World

TYPED_NAMES = "Typed names"
# What --class-name calls the children who are in no class.
OPEN_PLAY = "open play"
# A topic and its focus make sense only together.
_TASK = ("ask",), ("options",), ("topic", "focus"), ("group",)


class School:
    def __init__(self, world: World, children: Children, saved: Saved) -> None:
        self._world, self._children, self.state = world, children, saved.school
        self.classes = {each.id: each for each in saved.classes}
        self._format_1_lesson = self.classes.pop(0, None)

    def save(self, changed: SchoolClass | None = None) -> None:
        changes = self._world.effects.changes
        changes.school = self.state
        if changed:
            changed.saved_at, changes.classes[changed.id] = self._world.wall, changed

    def get(self, class_id: int) -> SchoolClass:
        if class_id not in self.classes:
            raise RefusedError("no_such_class", phrase("There is no such class any more."))
        return self.classes[class_id]

    def named(self, name: str) -> SchoolClass | None:
        return next((each for each in self.classes.values() if fold(each.name) == fold(name)), None)

    def _free_name(self, name: str) -> str:
        return distinct_name(name, [OPEN_PLAY, *(each.name for each in self.classes.values())])

    def check_name(self, text: str, own: SchoolClass | None = None) -> str:
        name = checked_name(text)
        if self._free_name(name) != name and (own is None or self.named(name) is not own):
            raise RefusedError(
                "name_taken",
                phrase("There is a class called {name} already. Choose another name.", name=name),
            )
        return name

    def create(self, name: str) -> SchoolClass:
        made = SchoolClass(self.state.next_id(), self._free_name(name))
        self.classes[made.id] = made
        self.save(made)
        return made

    def typed_names(self) -> SchoolClass:
        """The class that is kept for pupils who type their names."""
        kept = self.named(TYPED_NAMES)
        return kept if kept and not kept.has_list else self.create(TYPED_NAMES)

    # The class that the flags ask for

    def asked_for(self, flag: ClassFlag, taken: Sequence[SchoolClass]) -> tuple[SchoolClass, list[str]]:
        """Return the class that a flag asks for, and what to tell the host. Earlier flags have `taken`."""
        known = set(self.classes)
        if flag.name:
            chosen = self.named(flag.name) or self.create(flag.name)
        elif flag.roster:
            chosen = self._listing(flag.roster, taken) or self.create(flag.roster_title)
        else:
            last = self.classes.get(self.state.chosen or 0)
            chosen = last if last and last not in taken else self.typed_names()
            self.state.chosen = chosen.id
        news = [
            phrase("This is the class {name}.", name=chosen.name)
            if chosen.id in known
            else phrase("This starts a new class, {name}.", name=chosen.name)
        ]
        chosen.archived = False
        if flag.roster and chosen.roster_digest != _digest(flag.roster):
            changed = self.enrol(chosen, flag.roster)
            chosen.roster_digest = _digest(flag.roster)
            if changed.new and chosen.id in known:
                news.append(phrase("New: {new}.", new=listed(changed.new)))
            if changed.gone:
                news.append(phrase("Gone, with their records kept: {gone}.", gone=listed(changed.gone)))
        elif not chosen.has_list:
            news.append(phrase("It has no list, so pupils type their names."))
        if self._format_1_lesson and adopt_lesson(self._format_1_lesson, chosen, self._children):
            self._world.effects.changes.classes[0] = None
        self.save(chosen)
        return chosen, news

    def _listing(self, roster: Sequence[ListEntry], taken: Sequence[SchoolClass]) -> SchoolClass | None:
        """The class that shares more than half of the names on each side, and most of them."""

        def shared(each: SchoolClass) -> int:
            members = [self._children[pupil.child] for pupil in each.pupils if pupil.out != "list"]
            count = sum(map(bool, matched(roster, members)))
            if each.roster_digest == _digest(roster):
                return len(roster) + 1
            return count if 2 * count > max(len(roster), len(members)) else 0

        candidates = [each for each in self.classes.values() if each.has_list and not each.archived]
        candidates = [each for each in candidates if each not in taken]
        return max(filter(shared, candidates), key=shared, default=None)

    # Who is in a class

    def preview(self, into: SchoolClass | None, entries: Sequence[ListEntry]) -> Enrolment:
        pupils = [pupil for pupil in into.pupils if pupil.out != "list"] if into else []
        found = matched(entries, [self._children[pupil.child] for pupil in pupils])
        kept = {child.id for child in found if child}
        return Enrolment(
            into.id if into else None,
            new=[entry.name for entry, child in zip(entries, found, strict=True) if child is None],
            gone=[
                self._children[p.child].name
                for p in pupils
                if p.listed and p.child not in kept and p.out != "teacher"
            ],
            done=False,
            unlisted=[
                self._children[p.child].name for p in pupils if not (p.listed or p.out or p.child in kept)
            ],
        )

    def enrol(self, into: SchoolClass, entries: Sequence[ListEntry]) -> Enrolment:
        """No record is lost: those who are no longer listed are only marked."""
        changed, children = self.preview(into, entries), self._children
        found = matched(entries, children.of(into.id))
        unplaced = matched_in_format_1(entries, [child for child in children.of(None) if child.roster_name])
        for pupil in into.pupils:
            if pupil.listed and pupil.out != "teacher" and not any(c and c.id == pupil.child for c in found):
                pupil.out = "list"
        for entry, child, older in zip(entries, found, unplaced, strict=True):
            # A name that the teacher chose stays. One that was only the list's follows the list.
            if child is None and older:
                name = entry.name if older.name == older.roster_name else older.name
                children.place(child := older, self._children.unused_name(name, into.id), into.id)
            elif (
                child
                and child.name == child.roster_name
                and children.find(entry.name, into.id) in (None, child)
            ):
                children.place(child, entry.name, into.id)
            child = child or children.named(self._children.unused_name(entry.name, into.id), into.id)
            child.roster_name = entry.name
            pupil = self.admit(into, child)
            pupil.out = None if pupil.out == "list" else pupil.out
            # What the teacher has set since stays, unless the list now says something new.
            for part in _TASK:
                if attrgetter(*part)(entry) != attrgetter(*part)(pupil.listed or ListEntry("")):
                    for field in part:
                        setattr(pupil, field, getattr(entry, field))
            pupil.listed = replace(entry, name="", also=(), as_listed="")
        into.has_list = True
        self.save(into)
        return replace(changed, done=True)

    def admit(self, into: SchoolClass, child: Child) -> Pupil:
        if child.animal is None:
            worn = Counter(self._children[pupil.child].animal for pupil in into.pupils)
            child.animal = min(ANIMALS, key=worn.__getitem__)
        self._children.save(child)
        if (pupil := next((each for each in into.pupils if each.child == child.id), None)) is None:
            into.pupils.append(pupil := Pupil(child.id, topic=into.topic, focus=into.focus))
        return pupil

    def check_room(self, pupils: int) -> None:
        if pupils > (limit := self._world.settings.limits.pupils):
            raise RefusedError(
                "server_full",
                plural(
                    "A class holds {count} pupil at most.", "A class holds {count} pupils at most.", limit
                ),
            )

    def move(self, pupil: Pupil, source: SchoolClass, target: SchoolClass) -> None:
        child = self._children[pupil.child]
        source.drop([child.id])
        self._children.place(child, self._children.unused_name(child.name, target.id), target.id)
        target.pupils.append(Pupil(child.id, ask=pupil.ask, topic=pupil.topic, focus=pupil.focus))
        self.save(target)

    def erase(self, doomed: SchoolClass) -> None:
        """Its children are the caller's to erase."""
        del self.classes[doomed.id]
        self._world.effects.changes.classes[doomed.id] = None


def _digest(roster: Sequence[ListEntry]) -> str:
    return hash_key(json.encode(roster).decode())
