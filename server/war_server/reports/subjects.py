"""What an answer can be about: a topic of Practice, or something that only one of the games asks."""

from typing import NamedTuple

from war_protocol.phrases import phrase
from war_server.learning.topics import ADDING, LADDER, MULTIPLYING, QUANTITY, TAKING_AWAY, Topic
from war_server.rules.games import FRACTION, PLACE_VALUE, SIGNED_SUM, Operation


class Subject(NamedTuple):
    name: str
    heading: str
    # Within a sentence. Advice is given only about a subject that has one.
    title: str = ""
    operation: Operation | None = None
    # The names of the steps that advice may suggest. In Practice it goes by the skills instead.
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


def _of(topic: Topic) -> Subject:
    return Subject(topic.name, topic.label, topic.title, topic.operation)


def _in_teaching_order() -> list[Subject]:
    climbed = list(map(_of, LADDER))
    climbed.insert(LADDER.index(MULTIPLYING), _TENS_AND_ONES)
    return [_of(QUANTITY), Subject("count", phrase("Reading a card")), *climbed, *_AFTER_THE_LADDER]


SUBJECTS = {subject.name: subject for subject in _in_teaching_order()}


def subject(name: str) -> Subject:
    """A later version of War may have stored a name that this one does not know."""
    return SUBJECTS.get(name) or Subject(name, name)
