"""What to play next: one step down, more of the same, or one step up."""

from collections import Counter
from dataclasses import dataclass
from statistics import mean

from war_protocol.options import TOPICS
from war_protocol.text import listed
from war_server.learning.ladder import TITLES, facts_of
from war_server.learning.learner import Learner, Try
from war_server.learning.progress import up_next
from war_server.reports.facts import FactRecord

RECENT = 40
_ENOUGH, _STRUGGLING, _SECURE = 10, 0.6, 0.85
_FIRST_NUMBERS = "--game classic --ranks 1-5 --decks 3"
# For each topic: the step below, the step above, and how to play it.
_STEPS: dict[str, tuple[str | None, str | None, str]] = {
    "compare": (None, "sum", "--game practice --topic compare"),
    "sum": ("compare", "difference", "--game practice --topic sum"),
    "difference": ("sum", "product", "--game practice --topic difference"),
    "product": ("difference", "quotient", "--game practice --topic product"),
    "quotient": ("product", "fraction", "--game practice --topic quotient"),
    "fraction": ("quotient", "integer", "--game fraction --decks 2"),
    "integer": ("difference", None, "--game integer --decks 2"),
    "place-value": ("sum", "sum", "--game place-value --decks 2"),
}
NAMES = TITLES | {"fraction": "fractions", "integer": "numbers below zero", "place-value": "tens and ones"}


@dataclass(frozen=True)
class Advice:
    # Where the child has been working, and their latest tries there.
    topic: str | None
    recent: list[Try]
    reason: str
    flags: str


def advise(facts: list[FactRecord], tries: list[Try], learner: Learner, now: float) -> Advice:
    tries = [each for each in tries if each.topic in _STEPS]
    if not tries:
        return Advice(None, [], "to find where to start", "--game practice")
    ((topic, _),) = Counter(each.topic for each in reversed(tries[-RECENT:])).most_common(1)
    if topic in TOPICS[: learner.rung] and any(each.topic == learner.topic for each in tries[-RECENT:]):
        topic = learner.topic  # The child has only just moved up.
    recent = [each for each in tries if each.topic == topic][-RECENT:]
    (below, above, flags), right = _STEPS[topic], mean(each.right for each in recent)
    if len(recent) >= _ENOUGH and right < _STRUGGLING:
        if below is None:
            return Advice(topic, recent, "to step down to the cards 1 to 5", _FIRST_NUMBERS)
        return Advice(topic, recent, f"to step down to {NAMES[below]}", _STEPS[below][2])
    weak = [
        fact for fact in facts if fact.topic == topic and not fact.race and fact.verdict == "needs practice"
    ]
    if weak:
        worst = [fact.fact for fact in sorted(weak, key=lambda fact: fact.right - fact.tries)]
        if topic == learner.topic:
            worst = [name for name in map(str, up_next(learner, now)) if name in worst] or worst
        return Advice(topic, recent, f"to practise {listed(worst[:3])}", flags)
    if (
        topic == "compare"
        and max(each.large or 0 for each in recent) <= 5 <= len(recent)
        and right >= _SECURE
    ):
        return Advice(topic, recent, "to move on to the cards up to 10", "--game classic --no-faces")
    if topic in TOPICS:
        right = min(right, mean(learner.chance(fact, now) for fact in facts_of(topic)))
    if above and len(recent) >= 2 * _ENOUGH and right >= _SECURE:
        return Advice(topic, recent, f"to move on to {NAMES[above]}", _STEPS[above][2])
    return Advice(topic, recent, f"to go on with {NAMES[topic]}", flags)
