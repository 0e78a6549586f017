"""A school as an organiser: it takes pupils' commands, keeps the lesson ticking and changes class."""

from msgspec.structs import replace

from war_protocol import commands
from war_protocol.events import Reveal
from war_protocol.messages import Notice
from war_protocol.options import ListEntry
from war_protocol.phrases import phrase
from war_protocol.teaching import Enrolment
from war_protocol.text import distinct_name, tidy
from war_server.core.changes import AnswerRecord, Changes, Saved
from war_server.core.organisers.classes.class_register import ClassRegister
from war_server.core.organisers.classes.classroom import Classroom
from war_server.core.organisers.classes.pairing import Pairing
from war_server.core.organisers.classes.school import TYPED_NAMES, School
from war_server.core.organisers.organiser import Floor, Organiser
from war_server.core.refusals import RefusedError, checked_hold, checked_name
from war_server.core.state import SchoolClass
from war_server.core.world import Client
from war_server.learning.progress import progress
from war_server.rules.presets import PRACTICE

TICK_SECONDS = 0.5
_ANOTHER_CLASS = phrase("The teacher has opened another class.")


class Teaching(Organiser):
    def __init__(self, floor: Floor, saved: Saved) -> None:
        super().__init__(floor)
        self.school = School(self._world, self._children, saved)
        self._next_tick, self.advice = self._world.now, ""
        taught, self.news = self.school.open_at_start()
        self._enter(taught)
        settings = self._world.settings
        if not (taught.options.game or settings.defaults.game or settings.deal):
            self.advice = phrase("This class plays Classic War. For Practice, add --game practice.")
        self._world.answer_listeners.append(self._answered)

    def _enter(self, taught: SchoolClass) -> None:
        for other in self.school.classes.values():
            # A lesson that was cut short by a start with another class leaves no name picked.
            if other is not taught and any(pupil.owner for pupil in other.pupils):
                other.used_at = 0
                self.school.save(other)
        self.room = Classroom(self._floor, self.school, taught)
        self.pairing = Pairing(self._world, self._tables, self.room)
        self.register = ClassRegister(self._floor, self.school, self.room)
        self.room.tell_everyone()

    # Pupils

    def greet(self, client: Client) -> None:
        if not client.is_teacher:
            self.room.send_roll(client)

    def handle(self, client: Client, command: commands.Command) -> bool:
        match command:
            case commands.Join():
                self.room.pick(client, command)
            case commands.ShowProgress(name):
                self._show_progress(client, checked_name(name))
            case commands.FollowFamily():
                pass  # A page asks before it knows that there is a class.
            case commands.Rematch():
                raise RefusedError("not_now", phrase("In a class, your next match starts by itself."))
            case commands.JoinCup():
                raise RefusedError("not_now", phrase("This server has a class, and a class has no cups."))
            case commands.Watch() if self.room.pupil_at(client.owner):
                raise RefusedError(
                    "not_now", phrase("You are in the lesson. Your next match starts in a moment.")
                )
            case _:
                return False
        return True

    def let_go(self, owner: str) -> None:
        pupil, client = self.room.pupil_at(owner), self._world.clients.get(owner)
        if pupil:
            self.room.unpick(pupil)
        if client and (self.room.requests.withdraw(client) or pupil):
            self.room.send_roll(client)

    def _show_progress(self, client: Client, name: str) -> None:
        """A pupil is shown their own, whatever name they give."""
        world, pupil = self._world, self.room.pupil_at(client.owner)
        if pupil:
            child, (_, _, topic, focus) = pupil.child, self.room.assignment(pupil)
            shown = progress(name, world.learner(child), world.date, topic, focus)
        elif seats := self._tables.seats_of(client.owner):  # The lesson has just ended.
            shown = progress(name, world.learner(seats[0].child), world.date, seats[0].topic, seats[0].focus)
        else:
            shown = progress(name, world.learner(None), world.date)
        world.send(client, shown)

    # Time

    def _answered(self, answer: AnswerRecord) -> None:
        if pupil := self.room.pupil_or_none(answer.child):
            self.room.ledger.note(pupil, answer)
            self.room.note_use()
            self.room.save()

    def noticed(self, changes: Changes) -> None:
        if any(isinstance(event, Reveal) for _, story in changes.story for event in story):
            self.room.note_use()

    def host_woke(self) -> None:
        self.room.keep_time()

    def next_deadline(self) -> float:
        return self._next_tick

    def wake(self) -> None:
        if self._next_tick <= self._world.now:
            self._next_tick = self._world.now + TICK_SECONDS
            self.room.keep_time()
            self.pairing.look_around()
            self.room.offer_names()

    # Changing class

    def open_class(self, taught: SchoolClass, why: str = _ANOTHER_CLASS) -> None:
        self.school.state.chosen, taught.archived = taught.id, False
        if taught is not self.room.taught:
            self.room.end_lesson(Notice(why))
            # Whoever opens a class after the end of its lesson wants the next one.
            taught.state = "open" if taught.state == "ended" else taught.state
            self._enter(taught)

    def step_out_of(self, taught: SchoolClass, why: str = _ANOTHER_CLASS) -> None:
        """If this class is the open one, open some other."""
        if taught is self.room.taught:
            others = [
                each for each in self.school.classes.values() if each is not taught and not each.archived
            ]
            self.open_class(others[0] if others else self.school.create(TYPED_NAMES), why)

    def edit_class(self, taught: SchoolClass, name: str | None, archived: bool | None) -> None:
        if name is not None:
            taught.name = self.school.check_name(name, taught)
        if archived:
            self.step_out_of(taught)
        if archived is not None:
            taught.archived = archived
        self.school.save(taught)

    def enrol(self, command: commands.Enrol) -> Enrolment:
        school, into = self.school, None if command.class_id is None else self.school.get(command.class_id)
        school.check_room(len(command.pupils))
        entries: list[ListEntry] = []
        for entry in command.pupils:
            checked_hold(entry.topic, entry.focus)
            name = distinct_name(checked_name(entry.name), [other.name for other in entries])
            entries.append(replace(entry, name=name, group=tidy(entry.group)))
        if command.preview:
            return school.preview(into, entries)
        if not entries:
            raise RefusedError("bad_name", phrase("The list has no pupils. Tick at least one."))
        if into:
            enrolment = school.enrol(into, entries)
            self.room.let_go_of_leavers()
            return enrolment
        made = school.create(school.check_name(command.name))
        made.options = PRACTICE
        enrolment = school.enrol(made, entries)
        # Next week's class can be made without ending this lesson.
        if not any(pupil.owner for pupil in self.room.pupils):
            self.open_class(made)
        return enrolment
