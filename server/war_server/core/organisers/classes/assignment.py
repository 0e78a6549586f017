"""What a pupil is to play. Their own task comes before the class's, and the class's before the host's."""

from typing import NamedTuple

from war_protocol.options import Ask, Options, TopicName
from war_server.core.settings import Settings
from war_server.core.state import Pupil, SchoolClass
from war_server.learning.topics import TIMES_TABLES
from war_server.rules.presets import PRACTICE
from war_server.rules.ruleset import Rules


class Assignment(NamedTuple):
    rules: Rules
    ask: Ask
    topic: TopicName | None
    focus: tuple[int, ...]


def assignment(
    settings: Settings, taught: SchoolClass, pupil: Pupil, rules: Rules | None = None
) -> Assignment:
    """Give `rules` where the game is settled already, as at a partner's table."""
    # A game for everyone sets a pupil's own game and topic aside until the lesson ends.
    is_held_to_a_topic = bool(pupil.topic or pupil.focus) and not pupil.game_aside

    if rules is None:
        layers = [taught.options]
        if is_held_to_a_topic:
            layers.append(Options(game=PRACTICE.game))
        if not pupil.game_aside:
            layers.append(pupil.options)
        rules = _fitting(settings, layers)

    set_for_them = None if pupil.ask_aside else pupil.ask
    ask = "none" if pupil.auto else set_for_them or taught.ask or pupil.own_ask or rules.default_ask

    if is_held_to_a_topic:
        return Assignment(rules, ask, pupil.topic or TIMES_TABLES.name, pupil.focus)
    return Assignment(rules, ask, pupil.own_topic, pupil.own_focus)


def rules_for_everyone(settings: Settings, taught: SchoolClass) -> Rules:
    return _fitting(settings, [taught.options])


def is_set_aside(pupil: Pupil) -> bool:
    """Return whether the pupil has a task of their own that waits until the lesson ends."""
    has_own_game = pupil.options != Options() or bool(pupil.topic or pupil.focus)
    return (pupil.game_aside and has_own_game) or (pupil.ask_aside and pupil.ask is not None)


def _fitting(settings: Settings, layers: list[Options]) -> Rules:
    # A stored choice may not fit the flags that the server was restarted with.
    while not settings.allows(*layers):
        layers.pop()
    return settings.rules(*layers)
