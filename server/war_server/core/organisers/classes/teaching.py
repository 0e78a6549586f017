"""The school as an organiser: it takes each pupil's commands to their own lesson."""

from msgspec.structs import replace

from war_protocol import commands
from war_protocol.abilities import ASKS_THE_CLASS
from war_protocol.events import Reveal
from war_protocol.messages import Left
from war_protocol.options import ListEntry
from war_protocol.phrases import phrase
from war_protocol.teaching import Enrolment
from war_protocol.text import distinct_name, tidy
from war_server.core.changes import Changes, Saved
from war_server.core.organisers.classes.doorway import Doorway
from war_server.core.organisers.classes.timetable import Lesson, Timetable
from war_server.core.organisers.organiser import Floor, Organiser
from war_server.core.refusals import RefusedError, checked_hold, checked_name
from war_server.core.state import SchoolClass
from war_server.core.world import Client
from war_server.learning.progress import progress
from war_server.rules.presets import PRACTICE

TICK_SECONDS = 0.5


class Teaching(Organiser):
    def __init__(self, floor: Floor, saved: Saved) -> None:
        super().__init__(floor)
        self.timetable = Timetable(floor, saved)
        self.school, self.doorway = self.timetable.school, Doorway(floor, self.timetable)
        self._next_tick = self._world.now
        self._world.answer_listeners.append(self.timetable.note)
        self.doorway.update()

    @property
    def advice(self) -> str:
        """A line for the banner, or nothing."""
        settings, last = self._world.settings, self.timetable.last_opened
        if not (settings.classroom and last) or last.options.game or settings.defaults.game or settings.deal:
            return ""
        subject = "This class" if len(settings.classes) == 1 else last.name
        return f"{subject} plays Classic War. For Practice, add --game practice."

    def lesson_of(self, client: Client) -> Lesson | None:
        return None if client.class_id is None else self.timetable.of(client.class_id)

    # Pupils

    def greet(self, client: Client) -> None:
        self.doorway.tell(client, is_new=True)

    def handle(self, client: Client, command: commands.Command) -> bool:
        if isinstance(command, commands.ChooseClass):
            self._choose_class(client, command.class_id)
            return True
        if (lesson := self.lesson_of(client)) is None:
            return self._world.settings.classroom and isinstance(command, commands.FollowFamily)
        match command:
            case commands.Join() if not (
                lesson.taught.is_running or self.timetable.is_kept_open(lesson.taught)
            ):
                text = phrase(
                    "{name} has no lesson now. Ask the teacher to start one.", name=lesson.taught.name
                )
                raise RefusedError("not_now", text)
            case commands.Join():
                lesson.room.pick(client, command)
            case commands.ShowProgress(name):
                self._show_progress(lesson, client, checked_name(name))
            case commands.FollowFamily():
                # A page asks before it knows that there is a class.
                return self._world.settings.classroom
            case commands.Rematch():
                raise RefusedError("not_now", phrase("In a class, your next match starts by itself."))
            case commands.JoinCup():
                raise RefusedError("not_now", phrase("A class has no cups."))
            case commands.Watch() if lesson.room.pupil_at(client.owner):
                raise RefusedError(
                    "not_now", phrase("You are in the lesson. Your next match starts in a moment.")
                )
            case _:
                return False
        return True

    def _choose_class(self, client: Client, class_id: int | None) -> None:
        if self.timetable.of_pupil(client.owner):
            raise RefusedError("not_now", phrase("You have picked a name already."))
        self._tables.check_free_to_move(client)
        if class_id:
            self.school.get(class_id)
        if client in self._tables.at:
            self._tables.step_away(client)
            self._world.send(client, Left())
        self._floor.let_go(client.owner)
        client.chosen_class = class_id
        self.doorway.tell(client, is_new=self.doorway.place(client))

    def let_go(self, owner: str) -> None:
        client = self._world.clients.get(owner)
        lesson = self.timetable.of_pupil(owner) or (self.lesson_of(client) if client else None)
        if lesson is None:
            return
        if pupil := lesson.room.pupil_at(owner):
            lesson.room.unpick(pupil)
        if client and (lesson.room.requests.withdraw(client) or pupil):
            lesson.room.send_roll(client)

    def _show_progress(self, lesson: Lesson, client: Client, name: str) -> None:
        """A pupil is shown their own, whatever name they give."""
        world, pupil = self._world, lesson.room.pupil_at(client.owner)
        if pupil:
            child, (_, _, topic, focus) = pupil.child, lesson.room.assignment(pupil)
            shown = progress(name, world.learner(child), world.date, topic, focus)
        elif seats := self._tables.seats_of(client.owner):  # The lesson has just ended.
            shown = progress(name, world.learner(seats[0].child), world.date, seats[0].topic, seats[0].focus)
        else:
            shown = progress(name, world.learner(None), world.date)
        world.send(client, shown)

    # Time

    def noticed(self, changes: Changes) -> None:
        # A class that is asked nothing is in use too.
        for match, story in changes.story if self.timetable.by_class else ():
            state = changes.tables.get(match)
            lesson = self.timetable.by_class.get(state.class_id or 0) if state else None
            if lesson and isinstance(story[0], Reveal):
                lesson.room.note_use()

    def host_woke(self) -> None:
        self.timetable.keep_time()

    def next_deadline(self) -> float | None:
        return self._next_tick if self.timetable.by_class else None

    def wake(self) -> None:
        if self.timetable.by_class and self._next_tick <= self._world.now:
            self._next_tick = self._world.now + TICK_SECONDS
            self.timetable.keep_time()
            for lesson in self.timetable.by_class.values():
                if lesson.room.is_in_use:
                    lesson.pairing.look_around()
            self.offer_names()

    def offer_names(self) -> None:
        for class_id, nameless in self.doorway.update().items():
            self.timetable.of(class_id).room.offer_names(nameless)

    # Teachers

    def open_class(self, teacher: Client, taught: SchoolClass) -> None:
        """It takes the place of the device's own lesson, and leaves anyone else's running."""
        before = self.lesson_of(teacher)
        if before and before.taught is not taught and before.taught.opened and self._is_own(teacher, before):
            self.timetable.close(before.taught)
        self.timetable.open(taught)
        teacher.chosen_class = taught.id
        self.doorway.place(teacher)

    def _is_own(self, teacher: Client, lesson: Lesson) -> bool:
        # A client that knows of no other lessons has only ever had the one.
        if ASKS_THE_CLASS not in teacher.can or teacher.owner in lesson.taught.run_by:
            return True
        is_the_only_flag = lesson.taught.by_flag and len(self._world.settings.classes) == 1
        is_unclaimed = is_the_only_flag and not (lesson.taught.run_by or lesson.room.is_in_use)
        return is_unclaimed or not lesson.taught.is_running

    def edit_class(self, taught: SchoolClass, name: str | None, archived: bool | None) -> None:
        if name is not None:
            taught.name = self.school.check_name(name, taught)
        if archived:
            self.timetable.withdraw(taught, phrase("The lesson has ended."))
        if archived is not None:
            taught.archived = archived
        self.school.save(taught)

    def enrol(self, teacher: Client, command: commands.Enrol) -> Enrolment:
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
            self.timetable.of(into.id).room.let_go_of_leavers()
            return enrolment
        made = school.create(school.check_name(command.name))
        made.options = PRACTICE
        enrolment = school.enrol(made, entries)
        # Next week's class can be made without ending this lesson.
        lesson = self.lesson_of(teacher)
        if not (lesson and lesson.room.is_in_use and self._is_own(teacher, lesson)):
            self.open_class(teacher, made)
        return enrolment
