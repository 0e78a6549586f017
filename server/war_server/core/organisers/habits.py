"""A seat's own choices, and remembering them for "play on"."""

from msgspec import convert, to_builtins
from msgspec.structs import replace

from war_protocol.commands import Join
from war_protocol.options import Options, Topic
from war_server.core.children import Children
from war_server.core.refusals import RefusedError
from war_server.core.state import Habits, Seat, TableState
from war_server.learning.ladder import TITLES, facts_of
from war_server.rules.ruleset import Rules


def checked_topic(topic: Topic | None, focus: tuple[int, ...]) -> Topic | None:
    """A focus with no topic is a times table."""
    topic = topic or ("product" if focus else None)
    if topic and focus and (topic == "compare" or not facts_of(topic, focus)):
        text = f"{TITLES[topic].capitalize()} has no facts to focus on with those numbers. Leave them out."
        raise RefusedError("bad_rules", text, field="focus")
    return topic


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
    options = replace(convert(to_builtins(table.rules), Options), game=table.rules.game)
    for seat in table.seats:
        if child := children.get(seat.child):
            ask = None if seat.ask == table.rules.default_ask else seat.ask
            habits = Habits(options, ask, seat.topic, seat.focus, seat.times or child.habits.times)
            if habits != child.habits:
                child.habits = habits
                children.save(child)
