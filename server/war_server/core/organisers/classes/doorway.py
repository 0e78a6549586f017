"""Which class each connection belongs to, and telling it so."""

from war_protocol import messages
from war_protocol.abilities import ASKS_THE_CLASS
from war_protocol.commands import Hello
from war_protocol.phrases import either, joined, phrase
from war_protocol.teaching import Named
from war_protocol.text import alphabetical, fold, tidy
from war_server.core.organisers.classes.school import OPEN_PLAY
from war_server.core.organisers.classes.timetable import Timetable
from war_server.core.organisers.organiser import Floor
from war_server.core.refusals import RefusedError
from war_server.core.state import SchoolClass
from war_server.core.world import Client


class Doorway:
    def __init__(self, floor: Floor, timetable: Timetable) -> None:
        self._floor, self._world, self._timetable = floor, floor.world, timetable
        self._running: list[SchoolClass] = []
        self._told: dict[Client, messages.Lessons] = {}

    def class_asked_for(self, hello: Hello, owner: str) -> int | None:
        """Raises RefusedError for a name that no class has."""
        if hello.class_name:
            return self._class_named(hello.class_name, is_teacher=bool(hello.teach or hello.host_key))
        if hello.class_id is None and hello.teach:
            return next(
                (each.class_id for each in self._world.sign_ins.school.devices if each.owner == owner), None
            )
        return hello.class_id

    def _class_named(self, name: str, is_teacher: bool) -> int:
        if fold(name) == OPEN_PLAY and (is_teacher or not self._world.settings.classroom):
            return 0
        if taught := self._timetable.school.named(name):
            return taught.id
        running = [each.name for each in self._timetable.running]
        way_out = (
            phrase("Choose {choices}.", choices=either(running))
            if running
            else phrase("No lesson is running.")
        )
        text = joined([phrase("There is no class called {name}.", name=tidy(name)), way_out])
        raise RefusedError("no_such_class", text, final=True, field="class_name")

    def place(self, client: Client) -> bool:
        """Put a client where it belongs. Returns whether that is somewhere new."""
        before, client.class_id = client.class_id, self._class_for(client)
        # Only a screen that can ask is moved along as lessons come and go.
        if client.class_id is not None and (client.is_teacher or ASKS_THE_CLASS not in client.can):
            client.chosen_class = client.class_id
        if client.is_teacher:
            self._remember(client)
        return client.class_id != before

    def _class_for(self, client: Client) -> int | None:
        timetable, is_classroom, can_ask = (
            self._timetable,
            self._world.settings.classroom,
            ASKS_THE_CLASS in client.can,
        )
        if own := timetable.of_pupil(client.owner):
            return own.taught.id
        if client.chosen_class in timetable.school.classes:
            return client.chosen_class
        if (client.chosen_class == 0 and (client.is_teacher or not is_classroom)) or self._is_in_open_play(
            client
        ):
            return None
        running = timetable.running
        if running and can_ask and not client.is_teacher:
            # A device whose own class has been erased must not slip into another.
            return running[0].id if len(running) == 1 and not client.chosen_class else None
        if is_classroom and (last := timetable.last_opened):
            return last.id
        return running[-1].id if running and client.is_teacher and not can_ask else None

    def _is_in_open_play(self, client: Client) -> bool:
        """A lesson that begins takes nobody out of a match or a cup."""
        tables = self._floor.tables
        table = tables.at.get(client) or tables.by_owner.get(client.owner)
        if table:
            return not table.state.in_class
        return bool(self._floor.places_of(client.owner))

    def _remember(self, teacher: Client) -> None:
        school = self._world.sign_ins.school
        for device in school.devices:
            if device.owner == teacher.owner and device.class_id != teacher.chosen_class:
                device.class_id, self._world.effects.changes.school = teacher.chosen_class, school

    def tell(self, client: Client, is_new: bool) -> None:
        """Say which lessons there are, if that has changed; and to one who is new to a class, its names."""
        if client.is_teacher:
            return
        if ASKS_THE_CLASS in client.can:
            running = sorted(self._timetable.running, key=lambda taught: alphabetical(taught.name))
            is_classroom = self._world.settings.classroom
            is_settled = (client.chosen_class == 0 and not is_classroom) or self._is_in_open_play(client)
            lessons = messages.Lessons(
                [Named(taught.id, taught.name) for taught in running],
                client.class_id,
                must_choose=client.class_id is None and bool(running) and not is_settled,
                open_play=not is_classroom,
            )
            if lessons != self._told.get(client, _NO_LESSONS):
                self._told[client] = lessons
                self._world.send(client, lessons)
        if is_new and client.class_id is not None:
            self._timetable.of(client.class_id).room.send_roll(client)

    def update(self) -> dict[int, list[Client]]:
        """Place everyone who has no name yet. Returns them, by class."""
        running = self._timetable.running
        has_one_begun = any(taught not in self._running for taught in running)
        self._running, self._world.has_a_lesson = running, bool(running)
        self._told = {client: told for client, told in self._told.items() if not client.gone}
        named = {
            pupil.owner for lesson in self._timetable.by_class.values() for pupil in lesson.taught.pupils
        }
        nameless: dict[int, list[Client]] = {}
        for client in self._world.clients.values():
            is_staying = client.chosen_class is not None and client.chosen_class == client.class_id
            if client.owner in named or (client.class_id is None and self._is_in_open_play(client)):
                continue
            # A tablet that was left in open play at break is a pupil's now.
            if (
                has_one_begun
                and client.chosen_class == 0
                and ASKS_THE_CLASS in client.can
                and not client.is_teacher
            ):
                client.chosen_class = None
            self.tell(client, is_new=not is_staying and self.place(client))
            if client.class_id is not None and not client.is_teacher:
                nameless.setdefault(client.class_id, []).append(client)
        return nameless


_NO_LESSONS = messages.Lessons([], None, must_choose=False, open_play=True)
