"""A seat's own choices, and remembering them for "play on"."""

from msgspec.structs import replace

from war_protocol.commands import Join
from war_protocol.options import Ask, Options, TopicName
from war_server.core.children import Children
from war_server.core.refusals import checked_hold
from war_server.core.settings import Settings
from war_server.core.state import Child, Habits, Seat, TableState
from war_server.core.world import World
from war_server.learning.skills import SKILLS
from war_server.rules.presets import PRACTICE


def usual_game(child: Child | None, settings: Settings) -> Options:
    """Return the game that play on brings back for this child."""
    last = child.habits.options if child else None
    if child and child.topic and not (last and last.game == PRACTICE.game):
        last = PRACTICE
    if last and last.game == PRACTICE.game and last.earn is None and not settings.defaults.game:
        last = replace(last, earn=PRACTICE.earn)
    if last and settings.allows(last):
        return last
    # What the host chose comes before a first game of Practice.
    return Options() if settings.defaults != Options() or settings.deal else PRACTICE


def held_topic(child: Child, world: World) -> tuple[TopicName | None, tuple[int, ...]]:
    """Return the topic and focus that play on keeps this child to."""
    if child.topic:
        return child.topic, child.focus
    topic, focus = child.habits.topic, child.habits.focus
    # One that was only chosen for a match lets go once it is safe, or the child would never move up.
    if topic and not focus:
        learner = world.learner(child.id)
        if learner.has_finished(SKILLS[topic]) if topic in SKILLS else learner.is_ready_after(topic):
            return None, ()
    return topic, focus


def seat_for(name: str, child: Child | None, join: Join, table: TableState, world: World) -> Seat:
    rules, habits = table.rules, child.habits if child and join.play_on else Habits()
    is_the_same_game = habits.options is not None and habits.options.game == rules.game
    as_last_time = habits.ask if is_the_same_game and habits.ask != "none" else None
    seat = Seat(
        name, auto=join.auto, topic=checked_hold(join.topic, join.focus, join.skill), focus=join.focus
    )
    seat.ask = "none" if join.auto else join.ask or table.ask or as_last_time or rules.default_ask
    seat.times = habits.times
    # Choosing a game afresh lets go of a topic, unless a grown-up has set it.
    plays_on = join.play_on and join.options == Options()
    if child and not seat.topic and "topic" in rules.row.choices and (plays_on or child.topic):
        seat.topic, seat.focus = held_topic(child, world)
    return seat


def remember_game(children: Children, table: TableState) -> None:
    """Call at the deal, so that what a grown-up sets during the match is not overwritten."""
    for seat in table.seats:
        if child := children.get(seat.child):
            habits = Habits(table.rules.as_options(), _own_ask(seat, table), times=child.habits.times)
            if not child.topic:
                habits.topic, habits.focus = seat.topic, seat.focus
            _keep(children, child, habits)


def remember_play(children: Children, table: TableState) -> None:
    """Call at the end of a match, for the question that a child chose in it and their speed in a race."""
    for seat in table.seats:
        if (child := children.get(seat.child)) and child.habits.options == table.rules.as_options():
            times = seat.times or child.habits.times
            _keep(children, child, replace(child.habits, ask=_own_ask(seat, table), times=times))


def _own_ask(seat: Seat, table: TableState) -> Ask | None:
    # "No questions" lasts for its match alone, or a child would go on unasked and nobody would notice.
    return None if seat.ask in ("none", table.ask or table.rules.default_ask) else seat.ask


def _keep(children: Children, child: Child, habits: Habits) -> None:
    if habits != child.habits:
        child.habits = habits
        children.save(child)
