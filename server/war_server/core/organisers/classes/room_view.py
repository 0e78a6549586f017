"""The lesson as the teacher sees it."""

from war_protocol.teaching import Named, PupilStatus, PupilView, Request, Room
from war_protocol.text import alphabetical
from war_protocol.view import MOVE_ON_SECONDS
from war_server.core.organisers.classes.assignment import is_set_aside, rules_for_everyone
from war_server.core.organisers.classes.classroom import Classroom
from war_server.core.state import Pupil, Task
from war_server.core.world import World
from war_server.learning.syllabus import topic_and_skill
from war_server.rules import explain

_STUCK_AT_HINT = 2


def room_view(world: World, room: Classroom) -> Room:
    taught, rules = room.taught, rules_for_everyone(world.settings, room.taught)
    requests = [Request(each.number, each.child, each.client.device) for each in room.requests.waiting()]
    wanted = {request.pupil for request in requests}
    pupils = [_pupil_view(world, room, pupil, pupil.child in wanted) for pupil in room.pupils]
    topic, skill = topic_and_skill(taught.topic)
    return Room(
        state=taught.state,
        left=taught.seconds_left and float(round(taught.seconds_left)),
        title=explain.title(rules),
        pupils=sorted(pupils, key=lambda pupil: alphabetical(pupil.name)),
        class_id=taught.id,
        name=taught.name,
        removed=[Named(pupil.child, room.name(pupil)) for pupil in taught.pupils if pupil.out],
        game=rules.game,
        ask=taught.ask,
        topic=topic,
        skill=skill,
        focus=taught.focus,
        requests=requests,
        signs=taught.signs,
    )


def _pupil_view(world: World, room: Classroom, pupil: Pupil, wanted: bool) -> PupilView:
    table = room.table(pupil)
    seats = table.state.seats if table else []
    own = [seat for seat in seats if seat.owner == pupil.owner]
    rules, ask, _, _ = room.assignment(pupil, table.state.rules if table else None)
    status: PupilStatus = "playing" if table else "waiting"
    if not room.client(pupil):
        status = "away" if pupil.owner else "absent"
    topic, skill = topic_and_skill(pupil.topic)
    return PupilView(
        id=pupil.child,
        name=room.name(pupil),
        status=status,
        table=table.state.name if table else None,
        partner=next((seat.name for seat in seats if seat.owner != pupil.owner), None),
        title=explain.title(rules),
        ask=ask,
        stuck=any(_is_stuck(task, world.now) for seat in own for task in seat.tasks),
        recent=pupil.recent,
        animal=room.animal(pupil),
        group=pupil.group,
        topic=topic,
        skill=skill,
        speed_off=room.child(pupil).speed_off,
        language=room.child(pupil).language,
        focus=pupil.focus,
        idle=status == "playing" and any(seat.idle for seat in own),
        game=rules.game,
        wanted=wanted,
        set_aside=is_set_aside(pupil),
    )


def _is_stuck(task: Task, now: float) -> bool:
    is_slow = task.asked_at is not None and now - task.asked_at >= MOVE_ON_SECONDS
    return is_slow or task.rung >= _STUCK_AT_HINT
