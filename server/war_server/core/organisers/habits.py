"""A seat's own choices, and remembering them for "play on"."""

from msgspec.structs import replace

from war_protocol.commands import Join
from war_protocol.options import TOPICS, Options
from war_server.core.children import Children
from war_server.core.refusals import checked_topic
from war_server.core.state import Child, Habits, Seat, TableState
from war_server.core.world import World
from war_server.rules.ruleset import Rules


def habits_of(child: Child, world: World) -> Habits:
    """A topic that a child was held to lets go once it is safe, or they would never move up."""
    habits = child.habits
    if (
        habits.topic
        and not habits.focus
        and world.learner(child.id).is_ready_after(TOPICS.index(habits.topic))
    ):
        return replace(habits, topic=None)
    return habits


def seat_for(name: str, join: Join, rules: Rules, habits: Habits) -> Seat:
    seat = Seat(name, auto=join.auto, topic=checked_topic(join.topic, join.focus), focus=join.focus)
    if not join.play_on:
        habits = Habits()
    seat.ask, seat.times = "none" if join.auto else join.ask or habits.ask or rules.default_ask, habits.times
    # Choosing a game afresh lets go of a topic.
    if not seat.topic and join.options == Options():
        seat.topic, seat.focus = habits.topic, habits.focus
    return seat


def remember(children: Children, table: TableState) -> None:
    options = table.rules.as_options()
    for seat in table.seats:
        if child := children.get(seat.child):
            ask = None if seat.ask == table.rules.default_ask else seat.ask
            habits = Habits(options, ask, seat.topic, seat.focus, seat.times or child.habits.times)
            if habits != child.habits:
                child.habits = habits
                children.save(child)
