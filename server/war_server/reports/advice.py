"""What to play next: one step down, more of the same, or one step up."""

from collections import Counter
from dataclasses import dataclass
from statistics import mean
from typing import NamedTuple

from war_protocol.options import TOPICS
from war_protocol.text import listed
from war_server.learning.ladder import FIRST_NUMBERS, TITLES, facts_of
from war_server.learning.learner import Learner, Try
from war_server.learning.progress import up_next
from war_server.reports.facts import FactRecord
from war_server.rules.games import GAMES

RECENT = 40
_ENOUGH, _STRUGGLING, _SECURE = 10, 0.6, 0.85
# For each topic, the step below and the step above.
_STEPS: dict[str, tuple[str | None, str | None]] = {
    "compare": (None, "sum"),
    "sum": ("compare", "difference"),
    "difference": ("sum", "product"),
    "product": ("difference", "quotient"),
    "quotient": ("product", "fraction"),
    "fraction": ("quotient", "integer"),
    "integer": ("difference", None),
    "place-value": ("sum", "sum"),
}
NAMES = TITLES | {"fraction": "fractions", "integer": "numbers below zero", "place-value": "tens and ones"}


class Way(NamedTuple):
    """How to play something: with flags, or for a pupil on the teacher's page."""

    flags: str
    on_the_page: str


_OWN_LEVEL = Way("--game practice", "set Game to Practice, and Topic to Own level")
_FIRST_NUMBERS = Way("--game classic --ranks 1-5 --decks 3", "set Game to First numbers")
_UP_TO_TEN = Way("--game classic --no-faces", "set Game to Numbers to 10")


def _way_to(topic: str) -> Way:
    if topic in TOPICS:
        return Way(f"--game practice --topic {topic}", f"set Topic to {TITLES[topic].capitalize()}")
    return Way(f"--game {topic} --decks 2", f"set Game to Something else, and then {GAMES[topic].title}")


@dataclass(frozen=True)
class Advice:
    # Where the child has been working, and their latest tries there.
    topic: str | None
    recent: list[Try]
    reason: str
    way: Way


def advise(facts: list[FactRecord], tries: list[Try], learner: Learner, now: float) -> Advice:
    tries = [each for each in tries if each.topic in _STEPS]
    if not tries:
        return Advice(None, [], "to find where to start", _OWN_LEVEL)
    ((topic, _),) = Counter(each.topic for each in reversed(tries[-RECENT:])).most_common(1)
    if topic in TOPICS[: learner.rung] and any(each.topic == learner.topic for each in tries[-RECENT:]):
        topic = learner.topic  # The child has only just moved up.
    recent = [each for each in tries if each.topic == topic][-RECENT:]
    (below, above), right = _STEPS[topic], mean(each.right for each in recent)
    # Holding a child to the topic that Practice would choose anyway only keeps them from moving up.
    same = _OWN_LEVEL if topic == learner.topic else _way_to(topic)
    only_to_five = topic == "compare" and max(each.large or 0 for each in recent) <= FIRST_NUMBERS
    if len(recent) >= _ENOUGH and right < _STRUGGLING:
        if below is None:
            step = "to count together on" if only_to_five else "to step down to"
            return Advice(topic, recent, f"{step} the cards 1 to 5", _FIRST_NUMBERS)
        return Advice(topic, recent, f"to step down to {NAMES[below]}", _way_to(below))
    weak = [
        fact for fact in facts if fact.topic == topic and not fact.race and fact.verdict == "needs practice"
    ]
    if weak:
        worst = [fact.fact for fact in sorted(weak, key=lambda fact: fact.right - fact.tries)]
        if topic == learner.topic:
            worst = [
                name for name in map(str, up_next(learner, learner.topic, now)) if name in worst
            ] or worst
        return Advice(topic, recent, f"to practise {listed(worst[:3])}", same)
    if only_to_five and len(recent) >= _ENOUGH / 2 and right >= _SECURE:
        return Advice(topic, recent, "to move on to the cards up to 10", _UP_TO_TEN)
    if topic in TOPICS:
        right = min(right, mean(learner.chance(fact, now) for fact in facts_of(topic)))
    if above and len(recent) >= 2 * _ENOUGH and right >= _SECURE:
        return Advice(topic, recent, f"to move on to {NAMES[above]}", _way_to(above))
    return Advice(topic, recent, f"to go on with {NAMES[topic]}", same)
