"""The room and the school as the teacher sees them. Each is sent only when it has changed."""

from typing import Literal

from war_protocol.options import Options
from war_protocol.teaching import ClassView, DeviceView, Named, PupilView, Room, SittingView
from war_protocol.teaching import School as SchoolView
from war_protocol.text import alphabetical
from war_protocol.view import MOVE_ON_SECONDS
from war_server.core.organisers.classes.classroom import Classroom
from war_server.core.organisers.classes.ledger import outcomes
from war_server.core.organisers.classes.school import School
from war_server.core.state import Pupil, Task
from war_server.core.world import Client, World
from war_server.rules import explain

_STUCK_RUNG = 2


class Consoles:
    def __init__(self, world: World, school: School) -> None:
        self._world, self._school = world, school
        self._shown: dict[Client, tuple[Room, SchoolView]] = {}

    def update(self, room: Classroom) -> None:
        consoles = [client for client in self._world.clients.values() if client.is_teacher]
        shown, self._shown = self._shown, {}
        view = self._room(room) if consoles else None
        for client in consoles:
            assert view is not None
            self._shown[client] = views = view, self._school_view(room, client)
            if changed := [each for each in views if each not in shown.get(client, ())]:
                self._world.send(client, *changed)

    def _room(self, room: Classroom) -> Room:
        taught = room.taught
        pupils = sorted(
            (self._pupil(room, pupil) for pupil in room.pupils), key=lambda p: alphabetical(p.name)
        )
        removed = [Named(pupil.child, room.name(pupil)) for pupil in taught.pupils if pupil.out]
        left = taught.seconds_left and float(round(taught.seconds_left))
        rules = room.rules()
        return Room(
            taught.state,
            left,
            explain.title(rules),
            pupils,
            taught.id,
            taught.name,
            removed,
            rules.game,
            taught.ask,
            taught.topic,
            taught.focus,
        )

    def _pupil(self, room: Classroom, pupil: Pupil) -> PupilView:
        table = room.table(pupil)
        seats, rules = (table.state.seats, table.state.rules) if table else ([], room.rules(pupil))
        status: Literal["absent", "away", "waiting", "playing"] = "playing" if table else "waiting"
        if not room.client(pupil):
            status = "away" if pupil.owner else "absent"
        has_game = pupil.options != Options() or bool(pupil.topic or pupil.focus)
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
            animal=room.children[pupil.child].animal,
            group=pupil.group,
            topic=pupil.topic,
            focus=pupil.focus,
            idle=status == "playing" and any(seat.idle for seat in seats if seat.owner == pupil.owner),
            game=rules.game,
            wanted=any(wanted is pupil for wanted, _ in room.requests.values()),
            set_aside=(pupil.game_aside and has_game) or (pupil.ask_aside and pupil.ask is not None),
        )

    def _stuck(self, task: Task) -> bool:
        slow = task.asked_at is not None and self._world.now - task.asked_at >= MOVE_ON_SECONDS
        return slow or task.rung >= _STUCK_RUNG

    def _school_view(self, room: Classroom, client: Client) -> SchoolView:
        taught, children = room.taught, room.children
        classes = [
            ClassView(
                each.id,
                each.name,
                sum(not p.out for p in each.pupils) if each.has_list else None,
                each.archived,
            )
            for each in sorted(self._school.classes.values(), key=lambda each: alphabetical(each.name))
        ]
        return SchoolView(
            classes,
            [
                # The count of one that goes on is left out, or every answer would send all of this again.
                SittingView(each.id, each.child, each.began, each.answers if each.ended else None)
                for each in reversed(taught.sittings)
                if each.answers
            ],
            outcomes(taught.summary, children),
            [DeviceView(d.id, d.name, d.since, d.owner == client.owner) for d in self._school.state.devices],
        )
