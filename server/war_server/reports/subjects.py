"""What an answer can be about: a topic of Practice, or something that only one of the games asks."""

from typing import NamedTuple

from war_protocol.phrases import phrase
from war_server.learning.topics import ADDING, LADDER, MULTIPLYING, TAKING_AWAY, Topic
from war_server.rules.games import FRACTION, PLACE_VALUE, SIGNED_SUM, Operation


class Subject(NamedTuple):
    name: str
    heading: str
    # Within a sentence. Advice is given only about a subject that has one.
    title: str = ""
    operation: Operation | None = None
    # The names of the steps that advice may suggest.
    below: str | None = None
    above: str | None = None


_TENS_AND_ONES = Subject(
    PLACE_VALUE.name, phrase("Tens and ones"), phrase("tens and ones"), PLACE_VALUE, ADDING.name, ADDING.name
)
_AFTER_THE_LADDER = (
    Subject(
        FRACTION.name, phrase("Fractions"), phrase("fractions"), FRACTION, LADDER[-1].name, SIGNED_SUM.name
    ),
    Subject(
        SIGNED_SUM.name, phrase("Below zero"), phrase("numbers below zero"), SIGNED_SUM, TAKING_AWAY.name
    ),
    Subject("compare-hands", phrase("Comparing hands")),
)


def _of(level: int, topic: Topic) -> Subject:
    below = LADDER[level - 1].name if level else None
    above = LADDER[level + 1].name if level + 1 < len(LADDER) else FRACTION.name
    heading = phrase("Comparing cards") if topic.is_about_the_cards else topic.label
    return Subject(topic.name, heading, topic.title, topic.operation, below, above)


def _in_teaching_order() -> list[Subject]:
    climbed = [_of(level, topic) for level, topic in enumerate(LADDER)]
    climbed.insert(LADDER.index(MULTIPLYING), _TENS_AND_ONES)
    return [Subject("count", phrase("Reading a card")), *climbed, *_AFTER_THE_LADDER]


SUBJECTS = {subject.name: subject for subject in _in_teaching_order()}


def subject(name: str) -> Subject:
    """A later version of War may have stored a name that this one does not know."""
    return SUBJECTS.get(name) or Subject(name, name)
