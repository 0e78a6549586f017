"""Every lesson on the server: opening one, closing it, and keeping each one ticking."""

from war_protocol.abilities import ASKS_THE_CLASS
from war_protocol.messages import Notice
from war_protocol.phrases import phrase
from war_server.core.changes import AnswerRecord, Saved
from war_server.core.organisers.classes.class_register import ClassRegister
from war_server.core.organisers.classes.classroom import Classroom
from war_server.core.organisers.classes.pairing import Pairing
from war_server.core.organisers.classes.school import TYPED_NAMES, School
from war_server.core.organisers.organiser import Floor
from war_server.core.state import SchoolClass

ANOTHER_CLASS = phrase("The teacher has opened another class.")


class Lesson:
    """One class, with all that it takes to run it. No lesson knows of another."""

    def __init__(self, floor: Floor, school: School, taught: SchoolClass) -> None:
        self.taught = taught
        self.room = Classroom(floor, school, taught)
        self.pairing = Pairing(floor.world, floor.tables, self.room)
        self.register = ClassRegister(floor, school, self.room)


class Timetable:
    def __init__(self, floor: Floor, saved: Saved) -> None:
        self._floor, self._world = floor, floor.world
        self.school = School(floor.world, floor.children, saved)
        # By class. A class that a device only looks at has one too, which has ended.
        self.by_class: dict[int, Lesson] = {}
        # What the host should be told at the start.
        self.news: list[str] = []
        for taught in self.school.classes.values():
            if taught.opened and not taught.by_flag:
                self.by_class[taught.id] = Lesson(floor, self.school, taught)
            else:
                taught.opened = 0
        self._open_by_flags()
        for answer in saved.answers_since_class:
            self.note(answer)
        self._clear_other_tables()
        self.keep_time()

    def _open_by_flags(self) -> None:
        taken: list[SchoolClass] = []
        for flag in self._world.settings.classes:
            taught, news = self.school.asked_for(flag, taken)
            taken.append(taught)
            self.news += news
            if taught.id not in self.by_class:
                self.by_class[taught.id] = Lesson(self._floor, self.school, taught)
            room = self.by_class[taught.id].room
            room.roster = flag.roster or ()
            room.let_go_of_leavers()
            # A restart leaves an ended lesson ended. A start on another day is for the next one.
            if taught.state == "ended" and room.has_been_a_while:
                taught.state = "open"
            self._mark_as_the_last(taught, by_flag=True)

    def _clear_other_tables(self) -> None:
        """Those of a lesson that has not resumed and, under --class, those of open play."""
        tables = self._floor.tables
        for table in list(tables.by_id.values()):
            state = table.state
            if state.class_id not in self.by_class and (state.in_class or self._world.settings.classroom):
                tables.stop(table)
                for owner in table.owners:
                    tables.leave(owner)

    # Finding one

    def of(self, class_id: int) -> Lesson:
        """Raises RefusedError if there is no such class."""
        if class_id not in self.by_class:
            lesson = self.by_class[class_id] = Lesson(self._floor, self.school, self.school.get(class_id))
            # It was cut short by a start that did not resume it.
            if lesson.taught.state != "ended":
                lesson.room.end_lesson()
        return self.by_class[class_id]

    def of_pupil(self, owner: str) -> Lesson | None:
        return next((lesson for lesson in self.by_class.values() if lesson.room.pupil_at(owner)), None)

    @property
    def running(self) -> list[SchoolClass]:
        """In the order in which they were opened."""
        return [taught for taught in self._opened() if taught.is_running]

    @property
    def last_opened(self) -> SchoolClass | None:
        return next(reversed(self._opened()), None)

    def _opened(self) -> list[SchoolClass]:
        opened = (lesson.taught for lesson in self.by_class.values() if lesson.taught.opened)
        return sorted(opened, key=lambda taught: taught.opened)

    def is_kept_open(self, taught: SchoolClass) -> bool:
        """Under --class there is no open play, so these wait for their pupils however long it takes."""
        return self._world.settings.classroom and (
            (taught.by_flag and taught.opened > 0) or taught is self.last_opened
        )

    # Opening and closing

    def open(self, taught: SchoolClass) -> None:
        """One that is running already is left as it is."""
        lesson = self.of(taught.id)
        self.school.state.chosen, taught.archived = taught.id, False
        if not taught.is_running:
            self._mark_as_the_last(taught, by_flag=taught.by_flag and taught.opened > 0)
            lesson.room.begin_lesson(None)

    def _mark_as_the_last(self, taught: SchoolClass, by_flag: bool) -> None:
        last = self.last_opened
        taught.opened, taught.by_flag = (last.opened if last else 0) + 1, by_flag
        self.school.save(taught)

    def close(self, taught: SchoolClass, why: str = ANOTHER_CLASS) -> None:
        """End its lesson, and let go of the devices that were in it."""
        room, is_one_of_several = self.of(taught.id).room, any(each is not taught for each in self.running)
        for client in self._world.clients.values():
            if client.class_id == taught.id:
                # They hear of their next class instead. Beside a colleague's lesson, a screen asks which.
                must_ask = is_one_of_several and ASKS_THE_CLASS in client.can and not client.is_teacher
                client.class_id, client.chosen_class = None, taught.id if must_ask else None
        room.end_lesson()
        room.clear_the_tables(Notice(why))
        taught.opened = 0

    def withdraw(self, taught: SchoolClass, why: str) -> None:
        """The class is being archived or erased."""
        self.close(taught, why)
        del self.by_class[taught.id]
        if self._world.settings.classroom and not self.last_opened:
            others = [
                each for each in self.school.classes.values() if each is not taught and not each.archived
            ]
            self.open(others[0] if others else self.school.create(TYPED_NAMES))

    # As play goes on

    def note(self, answer: AnswerRecord) -> None:
        child = self._floor.children.get(answer.child)
        lesson = self.by_class.get(child.class_id or 0) if child else None
        if lesson and (pupil := lesson.room.pupil_or_none(answer.child)):
            lesson.room.ledger.note(pupil, answer)
            lesson.taught.used_at = max(lesson.taught.used_at, min(answer.at, self._world.wall))

    def keep_time(self) -> None:
        for lesson in self.by_class.values():
            if lesson.room.has_been_a_while:
                self._end_if_forgotten(lesson)
            lesson.room.keep_time()

    def _end_if_forgotten(self, lesson: Lesson) -> None:
        """The devices are in other hands by now."""
        room, is_kept_open = lesson.room, self.is_kept_open(lesson.taught)
        if room.is_under_way or (lesson.taught.is_running and not is_kept_open):
            room.end_lesson()
            room.clear_the_tables(Notice(phrase("It has been a while, so everyone picks their name again.")))
            if is_kept_open:
                room.begin_lesson(None)
