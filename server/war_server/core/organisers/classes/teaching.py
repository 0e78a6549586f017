"""A class as an organiser: it hands each command to the part that it is for, and keeps the lesson ticking."""

from msgspec.structs import replace

from war_protocol import commands
from war_protocol.events import Reveal
from war_protocol.messages import Notice, Refusal
from war_protocol.options import ListEntry
from war_protocol.teaching import Invitation
from war_protocol.text import distinct_name, fold, tidy
from war_server.core.changes import Changes, Saved
from war_server.core.children import Children
from war_server.core.organisers.classes.classroom import Classroom
from war_server.core.organisers.classes.console import Consoles
from war_server.core.organisers.classes.lesson_commands import LessonCommands
from war_server.core.organisers.classes.pairing import Pairing
from war_server.core.organisers.classes.school import TYPED_NAMES, School
from war_server.core.organisers.organiser import Organiser
from war_server.core.refusals import RefusedError, checked_name, checked_topic
from war_server.core.sign_ins import CODE_SECONDS
from war_server.core.state import Child, SchoolClass
from war_server.core.table.tables import Tables
from war_server.core.world import Client, ReportJob, World
from war_server.rules.presets import PRACTICE

TICK_SECONDS = 0.5


class Teaching(Organiser):
    has_console = True

    def __init__(self, world: World, tables: Tables, children: Children, saved: Saved) -> None:
        super().__init__(world, tables, children, saved)
        self._school = School(world, children, saved)
        self._consoles, self._next_tick = Consoles(world, self._school), world.now
        taught, self.news = self._school.open_at_start()
        self._enter(taught)

    def _enter(self, taught: SchoolClass) -> None:
        world, tables, school = self._world, self._tables, self._school
        for other in school.classes.values():
            # A lesson that was cut short by a start with another class leaves no name picked.
            if other is not taught and any(pupil.owner for pupil in other.pupils):
                other.used_at = 0
                school.save(other)
        self._room = Classroom(world, tables, self._children, school, taught)
        self._pairing = Pairing(world, tables, self._room)
        self._lesson = LessonCommands(world, tables, school, self._room, self._pairing)
        self._room.tell_everyone()

    # Pupils

    def greet(self, client: Client) -> None:
        if client.is_teacher:
            self._consoles.update(self._room)
        else:
            self._room.send_roll(client)

    def join(self, client: Client, join: commands.Join) -> None:
        self._room.pick(client, join)

    def rematch(self, client: Client) -> None:
        raise RefusedError("not_now", "In a class, your next match starts by itself.")

    def child_of(self, client: Client, name: str) -> Child | None:
        if (pupil := self._room.pupil_at(client.owner)) is not None:
            return self._children[pupil.child]
        # The lesson has just ended, and they are still at their table.
        table = self._tables.by_owner.get(client.owner)
        seats = [table.state.seats[at] for at in table.state.seats_of(client.owner)] if table else []
        return self._children.get(seats[0].child) if seats else None

    def watch(self, client: Client, watch: commands.Watch) -> None:
        if self._room.pupil_at(client.owner):
            raise RefusedError("not_now", "You are in the lesson. Your next match starts in a moment.")
        super().watch(client, watch)

    def leave(self, client: Client) -> None:
        super().leave(client)
        asked = self._room.requests.pop(client, None)
        if pupil := self._room.pupil_at(client.owner):
            self._room.unpick(pupil)
        if pupil or asked:
            self._room.send_roll(client)

    # Time

    def noticed(self, changes: Changes) -> None:
        if changes.answers or any(isinstance(event, Reveal) for _, story in changes.story for event in story):
            self._room.note_use()
        for answer in changes.answers:
            self._room.ledger.note(answer)
            self._room.save()

    def host_woke(self) -> None:
        self._room.keep_time()

    def next_deadline(self) -> float:
        return self._next_tick

    def wake(self) -> None:
        if self._next_tick <= self._world.now:
            self._next_tick = self._world.now + TICK_SECONDS
            self._room.keep_time()
            self._pairing.look_around()
            self._room.offer_names()
            self._consoles.update(self._room)

    # The teacher

    def steer(self, client: Client, command: commands.TeacherCommand) -> None:
        world, school = self._world, self._school
        match command:
            case commands.OpenClass(class_id):
                self._switch_to(school.get(class_id))
            case commands.EditClass():
                self._edit(school.get(command.class_id), command)
            case commands.EraseClass(class_id, name):
                doomed = school.get(class_id)
                if fold(name) != fold(doomed.name):
                    raise RefusedError(
                        "bad_name", f"Nothing was erased. Type the class's name, {doomed.name}."
                    )
                self._step_out_of(doomed)
                school.erase(doomed)
            case commands.Enrol():
                self._enrol(client, command)
            case commands.ReadList():
                world.effects.jobs.append((client, command))
            case commands.GetReport():
                world.effects.jobs.append((client, self._report(command)))
            case commands.Invite():
                world.send(client, Invitation(world.sign_ins.invite(world.rng, world.wall), CODE_SECONDS))
            case commands.SignOut(device):
                self._sign_out(client, device)
            case _:
                self._lesson.handle(command)
                self._room.note_use()
        self._room.save()
        self._consoles.update(self._room)

    def _switch_to(self, taught: SchoolClass) -> None:
        self._school.state.chosen, taught.archived = taught.id, False
        if taught is not self._room.taught:
            self._room.end_lesson(Notice("The teacher has opened another class."))
            self._enter(taught)

    def _step_out_of(self, taught: SchoolClass) -> None:
        if taught is self._room.taught:
            others = [
                each for each in self._school.classes.values() if each is not taught and not each.archived
            ]
            self._switch_to(others[0] if others else self._school.create(TYPED_NAMES))

    def _edit(self, taught: SchoolClass, edit: commands.EditClass) -> None:
        if edit.name is not None:
            taught.name = self._school.check_name(edit.name, taught)
        if edit.archived:
            self._step_out_of(taught)
        taught.archived = taught.archived if edit.archived is None else edit.archived
        self._school.save(taught)

    def _enrol(self, client: Client, command: commands.Enrol) -> None:
        school, into = self._school, None if command.class_id is None else self._school.get(command.class_id)
        school.check_room(len(command.pupils))
        entries: list[ListEntry] = []
        for entry in command.pupils:
            checked_topic(entry.topic, entry.focus)
            name = distinct_name(checked_name(entry.name), [other.name for other in entries])
            entries.append(replace(entry, name=name, group=tidy(entry.group)))
        if command.preview:
            self._world.send(client, school.preview(into, entries))
            return
        if not entries:
            raise RefusedError("bad_name", "The list has no pupils. Tick at least one.")
        made = into or school.create(school.check_name(command.name))
        made.options = made.options if into else PRACTICE
        self._world.send(client, school.enrol(made, entries))
        self._room.let_go_of_leavers()
        # Next week's class can be made without ending this lesson.
        if not (into or any(pupil.owner for pupil in self._room.pupils)):
            self._switch_to(made)

    def _report(self, command: commands.GetReport) -> ReportJob:
        taught = self._school.get(command.class_id)
        gone = {pupil.child for pupil in taught.pupils if pupil.out in ("teacher", "list")}
        members = [child for child in self._children.of(taught.id) if command.pupil in (None, child.id)]
        names = {child.id: child.name for child in members if child.id not in gone or command.pupil}
        return ReportJob(command.form, taught.id, taught.name, names, command.since, self._world.wall)

    def _sign_out(self, client: Client, device: int | None) -> None:
        state = self._school.state
        for each in [
            d for d in state.devices if d.id == device or (device is None and d.owner == client.owner)
        ]:
            state.devices.remove(each)
            if signed_out := self._world.clients.get(each.owner):
                signed_out.is_teacher = False
                self._world.send_away(
                    signed_out, Refusal("sign_in", "This device has been signed out.", True)
                )
