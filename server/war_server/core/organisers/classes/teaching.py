"""A class as an organiser: the pupils' and the teacher's commands, and the room on the console."""

from typing import Literal

from war_protocol import commands
from war_protocol.messages import PupilView, Room
from war_protocol.options import Options
from war_protocol.text import alphabetical
from war_protocol.view import MOVE_ON_SECONDS
from war_server.core.children import Children
from war_server.core.organisers.classes.classroom import Classroom
from war_server.core.organisers.classes.pairing import Pairing
from war_server.core.organisers.organiser import Organiser
from war_server.core.refusals import RefusedError, checked_name
from war_server.core.state import Changes, Child, Pupil, Saved, Task
from war_server.core.table.tables import Tables, check_can_play
from war_server.core.world import Client, World
from war_server.rules import explain

TICK_SECONDS = 0.5
_STUCK_RUNG = 2


class Teaching(Organiser):
    has_console = True

    def __init__(self, world: World, tables: Tables, children: Children, saved: Saved) -> None:
        super().__init__(world, tables, children, saved)
        self.classroom = Classroom(world, tables, children, saved.lesson)
        self._pairing = Pairing(world, tables, self.classroom)
        self._next_tick = world.now
        self._shown: Room | None = None

    def join(self, client: Client, join: commands.Join) -> None:
        self.classroom.pick(client, join)

    def rematch(self, client: Client) -> None:
        raise RefusedError("not_now", "In a class, your next match starts by itself.")

    def child_of(self, client: Client, name: str) -> Child | None:
        pupil = self.classroom.pupil_at(client.owner)
        return self._children.get(pupil.child) if pupil else None

    def watch(self, client: Client, watch: commands.Watch) -> None:
        if self.classroom.pupil_at(client.owner):
            raise RefusedError("not_now", "You are in the lesson. Your next match starts in a moment.")
        super().watch(client, watch)

    def leave(self, client: Client) -> None:
        super().leave(client)
        if pupil := self.classroom.pupil_at(client.owner):
            self.classroom.leave(pupil)
            self.classroom.send_roll(client)

    def noticed(self, changes: Changes) -> None:
        if changes.answers:
            self.classroom.note_answers(changes.answers)

    def next_deadline(self) -> float:
        return self._next_tick

    def wake(self) -> None:
        if self._next_tick <= self._world.now:
            self._next_tick = self._world.now + TICK_SECONDS
            self.classroom.keep_time()
            self._pairing.look_around()
            self.classroom.offer_free_names()
            self._update_consoles()

    def greet(self, client: Client) -> None:
        if client.is_host:
            self._world.send(client, self._room())
        else:
            self.classroom.send_roll(client)

    def steer(self, command: commands.TeacherCommand) -> None:
        room = self.classroom
        match command:
            case commands.StartLesson(minutes):
                room.begin_lesson(minutes)
            case commands.Pause(paused):
                if room.lesson.state == "ended":
                    raise RefusedError("not_now", "The lesson has ended. Start another first.")
                room.pause(paused)
            case commands.EndLesson():
                room.end_lesson()
            case commands.Assign():
                self._assign(command)
            case commands.Pair(pupil, partner):
                self._pair(self._pupil(pupil), self._pupil(partner))
            case commands.Rename(pupil, name, merge):
                room.rename(self._pupil(pupil), checked_name(name), merge)
            case commands.Remove(pupil):
                room.remove(self._pupil(pupil))
            case commands.Free(pupil):
                room.free(self._pupil(pupil))
        room.save()
        self._update_consoles()

    def _pupil(self, child: int) -> Pupil:
        for pupil in self.classroom.lesson.pupils:
            if pupil.child == child:
                return pupil
        raise RefusedError("no_such_pupil", "That pupil is not in the class.")

    def _assign(self, command: commands.Assign) -> None:
        room, lesson = self.classroom, self.classroom.lesson
        one = None if command.pupil is None else self._pupil(command.pupil)
        pupils = [one] if one else lesson.pupils
        if command.options is not None:
            self._world.settings.rules(*([lesson.options] if one else []), command.options)
            for pupil in pupils:
                pupil.options = Options()
            (one or lesson).options = command.options
        if command.ask is not None:
            for pupil in pupils:
                pupil.ask = None
            (one or lesson).ask = command.ask
        for pupil in pupils:
            if (table := room.table(pupil)) is None:
                continue
            if command.options is not None and table.state.rules != room.rules(pupil):
                self._tables.stop(table)
            elif command.ask is not None:
                for at in table.state.seats_of(pupil.owner):
                    self._tables.run(table, table.set_ask, at, room.ask(pupil, table.state.rules))

    def _pair(self, pupil: Pupil, partner: Pupil) -> None:
        """Their old partners are left without a match, and so are paired in turn."""
        room = self.classroom
        if pupil is partner or not (room.client(pupil) and room.client(partner)):
            raise RefusedError("not_now", "Choose two different pupils who are both here.")
        if room.lesson.state != "open":
            raise RefusedError("not_now", "Start or resume the lesson first.")
        for each in pupil, partner:
            check_can_play(self._world.clients[each.owner], room.rules(pupil))
        self._pairing.seat([pupil, partner], room.rules(pupil))

    def _update_consoles(self) -> None:
        consoles = [client for client in self._world.clients.values() if client.is_host]
        if not consoles:
            self._shown = None
        elif (room := self._room()) != self._shown:
            self._shown = room
            self._world.send_all(consoles, room)

    def _room(self) -> Room:
        room = self.classroom
        left = room.lesson.seconds_left
        pupils = sorted(map(self._pupil_view, room.lesson.pupils), key=lambda pupil: alphabetical(pupil.name))
        return Room(room.lesson.state, left and float(round(left)), explain.title(room.rules()), pupils)

    def _pupil_view(self, pupil: Pupil) -> PupilView:
        room, table = self.classroom, self.classroom.table(pupil)
        seats, rules = (table.state.seats, table.state.rules) if table else ([], room.rules(pupil))
        status: Literal["absent", "away", "waiting", "playing"] = "playing" if table else "waiting"
        if not room.client(pupil):
            status = "away" if pupil.owner else "absent"
        return PupilView(
            id=pupil.child,
            name=room.name(pupil),
            status=status,
            table=table.state.name if table else None,
            partner=next((seat.name for seat in seats if seat.owner != pupil.owner), None),
            title=explain.title(rules),
            ask=room.ask(pupil, rules),
            stuck=any(
                self._stuck(task) for seat in seats if seat.owner == pupil.owner for task in seat.tasks
            ),
            recent=pupil.recent,
        )

    def _stuck(self, task: Task) -> bool:
        slow = task.asked_at is not None and self._world.now - task.asked_at >= MOVE_ON_SECONDS
        return slow or task.rung >= _STUCK_RUNG
