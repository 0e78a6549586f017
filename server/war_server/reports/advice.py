"""What to play next: one step down, more of the same, or one step up."""

from collections import Counter
from dataclasses import dataclass
from statistics import mean
from typing import NamedTuple

from war_protocol.phrases import listed, phrase
from war_server.learning.facts import facts_of
from war_server.learning.learner import Learner, Try
from war_server.learning.progress import up_next
from war_server.learning.topics import FIRST_NUMBERS, LEVELS, TOPICS
from war_server.reports.facts import FactRecord
from war_server.reports.subjects import SUBJECTS, subject
from war_server.rules.games import GAMES

# Advice goes by this many of the latest tries.
RECENT = 40
_TRIES_TO_STEP_DOWN, _TRIES_TO_STEP_UP, _TRIES_TO_LEAVE_FIRST_NUMBERS = 10, 20, 5
# Shares right at the first try.
_STRUGGLING, _SECURE = 0.6, 0.85
_FACTS_NAMED = 3


class Way(NamedTuple):
    """How to play something: with flags, or for a child on the adults' page."""

    flags: str
    on_the_page: str


_OWN_LEVEL = Way("--game practice", phrase("set Game to Practice, and Topic to Own level"))
_FIRST_NUMBERS = Way("--game classic --ranks 1-5 --decks 3", phrase("set Game to First numbers"))
_UP_TO_TEN = Way("--game classic --no-faces", phrase("set Game to Numbers to 10"))


def _way_to(name: str) -> Way:
    if name in TOPICS:
        return Way(
            f"--game practice --topic {name}", phrase("set Topic to {topic}", topic=TOPICS[name].label)
        )
    return Way(
        f"--game {name} --decks 2",
        phrase("set Game to Something else, and then {game}", game=GAMES[name].title),
    )


@dataclass(frozen=True)
class Advice:
    # The subject that the child has been working on, and their latest tries at it.
    topic: str | None
    recent: list[Try]
    reason: str
    way: Way


def advise(facts: list[FactRecord], tries: list[Try], learner: Learner, now: float) -> Advice:
    tries = [each for each in tries if subject(each.topic).title]
    if not tries:
        return Advice(None, [], phrase("to find where to start"), _OWN_LEVEL)
    name = _worked_on(tries[-RECENT:], learner)
    recent = [each for each in tries if each.topic == name][-RECENT:]
    return Advice(name, recent, *_next_step(name, recent, facts, learner, now))


def _worked_on(latest: list[Try], learner: Learner) -> str:
    """Return the subject of most of these tries, unless the child has just moved up from it."""
    ((commonest, _),) = Counter(each.topic for each in reversed(latest)).most_common(1)
    is_left_behind = commonest in LEVELS and LEVELS[commonest] < learner.level
    return (
        learner.topic if is_left_behind and any(each.topic == learner.topic for each in latest) else commonest
    )


def _next_step(
    name: str, recent: list[Try], facts: list[FactRecord], learner: Learner, now: float
) -> tuple[str, Way]:
    here, right = SUBJECTS[name], mean(each.right for each in recent)
    # Holding a child to the topic that Practice would choose anyway only keeps them from moving up.
    same = _OWN_LEVEL if name == learner.topic else _way_to(name)
    is_on_first_numbers = here.below is None and max(each.large or 0 for each in recent) <= FIRST_NUMBERS

    if len(recent) >= _TRIES_TO_STEP_DOWN and right < _STRUGGLING:
        if here.below:
            return phrase("to step down to {topic}", topic=SUBJECTS[here.below].title), _way_to(here.below)
        if is_on_first_numbers:
            return phrase("to count together on the cards 1 to 5"), _FIRST_NUMBERS
        return phrase("to step down to the cards 1 to 5"), _FIRST_NUMBERS
    if weak := _weakest(name, facts, learner, now):
        return phrase("to practise {facts}", facts=listed([fact.text for fact in weak])), same
    if is_on_first_numbers and len(recent) >= _TRIES_TO_LEAVE_FIRST_NUMBERS and right >= _SECURE:
        return phrase("to move on to the cards up to 10"), _UP_TO_TEN
    if name in TOPICS:
        # The recent questions may all have been easy ones.
        right = min(right, mean(learner.chance(fact, now) for fact in facts_of(name)))
    if here.above and len(recent) >= _TRIES_TO_STEP_UP and right >= _SECURE:
        return phrase("to move on to {topic}", topic=SUBJECTS[here.above].title), _way_to(here.above)
    return phrase("to go on with {topic}", topic=here.title), same


def _weakest(name: str, facts: list[FactRecord], learner: Learner, now: float) -> list[FactRecord]:
    """Return a few facts that need practice: those on the child's own page, or else the most missed."""
    weak = [
        fact for fact in facts if fact.topic == name and not fact.race and fact.verdict == "needs practice"
    ]
    weak.sort(key=lambda fact: fact.right - fact.tries)
    if name == learner.topic:
        by_numbers = {(fact.small, fact.large): fact for fact in weak}
        on_their_page = [(fact.small, fact.large) for fact in up_next(learner, name, now)]
        weak = [by_numbers[numbers] for numbers in on_their_page if numbers in by_numbers] or weak
    return weak[:_FACTS_NAMED]
