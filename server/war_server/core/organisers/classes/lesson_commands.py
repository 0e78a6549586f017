"""The teacher's commands about the lesson and its pupils."""

from war_protocol import commands
from war_protocol.messages import Notice, Refusal
from war_protocol.options import Options
from war_protocol.text import MAX_NAME_LENGTH, fold, tidy
from war_server.core.organisers.classes.classroom import Classroom, placeholder
from war_server.core.organisers.classes.pairing import Pairing
from war_server.core.organisers.classes.school import School
from war_server.core.refusals import RefusedError, checked_name, checked_topic
from war_server.core.state import Child, Pupil, SchoolClass, Sitting, Tally
from war_server.core.table.tables import Tables, check_can_play
from war_server.core.world import World
from war_server.rules.presets import PRACTICE


class LessonCommands:
    def __init__(
        self, world: World, tables: Tables, school: School, room: Classroom, pairing: Pairing
    ) -> None:
        self._world, self._tables, self._school = world, tables, school
        self._room, self._pairing = room, pairing

    def handle(self, command: commands.LessonCommand | commands.PupilCommand) -> None:
        room, taught = self._room, self._room.taught
        match command:
            case commands.StartLesson(minutes):
                room.begin_lesson(minutes)
            case commands.Pause(paused):
                if taught.state == "ended":
                    raise RefusedError("not_now", "The lesson has ended. Start another first.")
                room.pause(paused)
            case commands.EndLesson():
                room.end_lesson()
            case commands.Assign():
                self._assign(command)
            case commands.SetTopic():
                self._set_topic(command)
            case commands.OwnTasks():
                for each in room.pupils:
                    each.game_aside = each.ask_aside = False
                self._bring_tables_in_line(room.pupils)
            case commands.Pair(pupil, partner):
                self._pair(self._pupil(pupil), self._pupil(partner))
            case commands.MoveSitting():
                self._move_sitting(command)
            case commands.Rename(pupil, name):
                self._rename(self._pupil(pupil), checked_name(name))
            case commands.JoinRecords(pupil, name):
                self._join_records(self._pupil(pupil), checked_name(name))
            case commands.Remove(pupil, for_good):
                self._pupil(pupil).out = "teacher" if for_good or not taught.has_list else "lesson"
                room.let_go_of_leavers()
            case commands.Readmit(pupil):
                self._pupil(pupil, out_too=True).out = None
            case commands.Free(pupil):
                self._free(self._pupil(pupil))
            case commands.AddPupil(name):
                self._add(checked_name(name))
            case commands.SetGroup(pupil, group):
                self._pupil(pupil).group = tidy(group)[:MAX_NAME_LENGTH]
            case commands.MovePupil(pupil, to_class):
                self._move(self._pupil(pupil, out_too=True), self._school.get(to_class))

    def _pupil(self, child: int, out_too: bool = False) -> Pupil:
        for pupil in self._room.taught.pupils if out_too else self._room.pupils:
            if pupil.child == child:
                return pupil
        raise RefusedError("no_such_pupil", "That pupil is not in the class.")

    # Tasks

    def _assign(self, command: commands.Assign) -> None:
        """What is set for everyone puts pupils' own tasks aside, and never erases them."""
        taught = self._room.taught
        one = None if command.pupil is None else self._pupil(command.pupil)
        pupils = [one] if one else self._room.pupils
        if command.options is not None:
            self._world.settings.rules(*([taught.options] if one else []), command.options)
            (one or taught).options = command.options
            for pupil in pupils:
                pupil.game_aside = one is None
            if command.options.game != PRACTICE.game:
                (one or taught).topic, (one or taught).focus = None, ()
        if command.ask is not None:
            (one or taught).ask = command.ask
            for pupil in pupils:
                pupil.ask_aside = one is None
        self._bring_tables_in_line(pupils, games_too=command.options is not None)

    def _set_topic(self, command: commands.SetTopic) -> None:
        topic = checked_topic(command.topic, command.focus)
        pupils = [pupil for pupil in self._room.taught.pupils if pupil.out in (None, "lesson")]
        if command.pupil is not None:
            pupils = [self._pupil(command.pupil)]
        elif command.group is not None:
            pupils = [pupil for pupil in pupils if fold(pupil.group) == fold(command.group)]
        else:
            self._room.taught.topic, self._room.taught.focus = topic, command.focus
        for pupil in pupils:
            pupil.topic, pupil.focus = topic, command.focus
            if topic:
                pupil.options, pupil.game_aside = Options(), False
        self._bring_tables_in_line(pupils)

    def _bring_tables_in_line(self, pupils: list[Pupil], games_too: bool = True) -> None:
        room = self._room
        for pupil in pupils:
            if (table := room.table(pupil)) is None:
                continue
            if games_too and table.state.rules != room.rules(pupil):
                self._tables.stop(table)
                continue
            for at in table.state.seats_of(pupil.owner):
                seat = table.state.seats[at]
                seat.topic, seat.focus = room.topic(pupil)
                self._tables.run(table, table.set_ask, at, room.ask(pupil, table.state.rules))

    # Pupils

    def _pair(self, pupil: Pupil, partner: Pupil) -> None:
        """Their old partners are left without a match, and so are paired in turn."""
        room = self._room
        if pupil is partner or not (room.client(pupil) and room.client(partner)):
            raise RefusedError("not_now", "Choose two different pupils who are both here.")
        if room.taught.state != "open":
            raise RefusedError("not_now", "Start or resume the lesson first.")
        for each in pupil, partner:
            check_can_play(self._world.clients[each.owner], room.rules(pupil))
        self._pairing.seat([pupil, partner], room.rules(pupil))

    def _free(self, pupil: Pupil) -> None:
        room = self._room
        asking = [
            (client, join)
            for client, (wanted, join) in room.requests.items()
            if wanted is pupil and not client.gone
        ]
        if not asking:
            room.free(pupil)
            return
        room.free(pupil, "The teacher has moved this name to another device.")
        room.pick(*asking[0])

    def _add(self, name: str) -> None:
        room, taught = self._room, self._room.taught
        if not taught.has_list:
            raise RefusedError(
                "not_now", "In this class pupils type their own names. Make a class with a list."
            )
        if (pupil := room.pupil_named(name)) and not pupil.out:
            raise RefusedError("name_taken", f"{name} is in the class already. Add an initial.")
        self._school.check_room(len(room.pupils) + 1)
        self._school.admit(taught, room.children.named(name, taught.id)).out = None

    def _rename(self, pupil: Pupil, name: str) -> None:
        child = self._room.children[pupil.child]
        if self._room.children.find(name, child.class_id) not in (None, child):
            text = (
                f"{name} has a record already. Add an initial, or if it is the same child, join the records."
            )
            raise RefusedError("name_taken", text)
        self._call(pupil, child, name)

    def _join_records(self, pupil: Pupil, name: str) -> None:
        room, children, taught = self._room, self._room.children, self._room.taught
        # Format 1 kept a class's records among those of open play, so one of those may be joined too.
        child, kept = children[pupil.child], children.find(name, taught.id) or children.find(name)
        if kept is None or kept is child:
            text = f"No other record is called {name}, so nothing was joined. Type the whole name."
            raise RefusedError("no_such_pupil", text)
        # A spelling that the class list has dropped does not come back.
        outdated = (twin := room.pupil_named(name)) and twin.out == "list"
        name = child.name if outdated else kept.name
        kept.roster_name = child.roster_name if outdated else kept.roster_name
        if twin:
            leaving = twin if pupil.owner or not twin.owner else pupil
            room.dismiss(leaving, Refusal("removed", "The teacher has moved this name to another device."))
            pupil.listed, pupil.group = twin.listed or pupil.listed, pupil.group or twin.group
            if not (pupil.topic or pupil.focus):
                pupil.topic, pupil.focus = twin.topic, twin.focus
            taught.pupils.remove(leaving)
        children.merge(child, kept)
        rows: list[Sitting | Tally] = [*taught.sittings, *taught.tallies, *taught.summary]
        for row in rows:
            row.child = kept.id if row.child == child.id else row.child
        self._call(pupil, kept, name)
        self._tell_teachers(f"The two records are one now, called {name}.")

    def _call(self, pupil: Pupil, kept: Child, name: str) -> None:
        """From now on the pupil has this record and this name, at their table too."""
        room, before = self._room, pupil.child
        room.children.place(kept, name, room.taught.id)
        holder, pupil.child = pupil.owner or placeholder(pupil), kept.id
        if (table := self._tables.by_owner.get(holder)) and not pupil.owner:
            self._tables.hand_over(holder, placeholder(pupil))
        for table in list(self._tables.by_id.values()):
            if any(seat.child in (before, kept.id) for seat in table.state.seats):
                self._tables.run(table, table.rename, before, kept.id, name)
        room.tell_everyone()

    def _move(self, pupil: Pupil, target: SchoolClass) -> None:
        room, name = self._room, self._room.name(pupil)
        if target is room.taught:
            return
        room.dismiss(pupil, Refusal("removed", "The teacher has moved this name to another class."))
        self._school.move(pupil, room.taught, target)
        if (now_called := room.name(pupil)) != name:
            text = (
                f"{target.name} has someone called {name} already, so this one is {now_called} there. "
                "In that class you can rename them or, if they are one child, join the records."
            )
            self._tell_teachers(text)

    def _tell_teachers(self, text: str) -> None:
        self._world.send_all([each for each in self._world.clients.values() if each.is_teacher], Notice(text))

    def _move_sitting(self, command: commands.MoveSitting) -> None:
        room = self._room
        sitting = next((each for each in room.taught.sittings if each.id == command.sitting), None)
        if sitting is None:
            raise RefusedError("not_now", "Those answers have been moved already.")
        to = None if command.to is None else self._pupil(command.to).child
        if sitting.ended is None:
            # Or the next answer would go astray too.
            wrong = self._pupil(sitting.child, out_too=True)
            room.dismiss(wrong, Refusal("removed", "The teacher has freed this name. Pick your own."))
        room.ledger.move(sitting, to)
