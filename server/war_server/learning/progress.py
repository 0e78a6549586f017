"""What a child knows, told to them or to their parent. It counts up, and compares them with nobody."""

from war_protocol.messages import Progress
from war_protocol.options import TOPICS, Topic
from war_protocol.text import counted, listed
from war_server.learning.ladder import BY_KEY, FIRST_NUMBERS, SIDES, TITLES, Fact, fact_at, facts_of
from war_server.learning.learner import Learner


def _is_beginner(learner: Learner, topic: Topic, now: float) -> bool:
    return topic == "compare" and learner.is_on_first_numbers(now)


def _within_sight(learner: Learner, topic: Topic, now: float) -> list[Fact]:
    top = FIRST_NUMBERS if _is_beginner(learner, topic, now) else float("inf")
    return [fact for fact in facts_of(topic) if fact.large <= top]


def up_next(learner: Learner, topic: Topic, now: float, focus: tuple[int, ...] = ()) -> list[Fact]:
    """Up to three: the weak ones that were missed most, then the easiest that are not known yet."""
    asked = facts_of(topic, focus) if focus else _within_sight(learner, topic, now)
    unknown = [fact for fact in asked if not learner.knows(fact, now)]
    misses = {key: own.misses for key, own in learner.facts.items() if own.is_weak}
    return sorted(unknown, key=lambda fact: -misses.get(fact.key, 0))[:3]


def progress(
    name: str, learner: Learner, now: float, held_to: Topic | None = None, focus: tuple[int, ...] = ()
) -> Progress:
    topic = held_to or learner.working_on
    have = {fact for fact in _within_sight(learner, topic, now) if learner.knows(fact, now)}
    beginner = _is_beginner(learner, topic, now)
    numbers = range(1, (FIRST_NUMBERS if beginner else SIDES[topic]) + 1)
    facts = [[fact_at(topic, a, b) for b in numbers] for a in numbers]
    grid = [[(fact in have) * (1 + learner.is_quick(fact)) for fact in row] for row in facts]
    title = TITLES[topic]
    # The grid shows one topic, but a child who has just moved up has not lost what came before.
    in_all = sum(learner.knows(BY_KEY[key], now) for key in learner.facts)
    if in_all > len(have):
        text = f"You know {counted(in_all, 'fact')}! This grid is for {title}."
    elif have:
        text = f"You know {counted(in_all, f'{title} fact')}!"
    else:
        text = f"You are starting on {title}."
    if not (learner.turn or held_to):
        text, step = "Your grid is ready.", "Next: play Practice to fill it."
    elif beginner:
        step = "Next: more cards up to 5, then cards up to 10."
    elif following := up_next(learner, topic, now, focus):
        step = (
            "Next: more cards up to 10, and adding."
            if topic == "compare"
            else f"Next: {listed(list(map(str, following)))}."
        )
    else:
        step = (
            f"Next: {TITLES[TOPICS[TOPICS.index(topic) + 1]]}."
            if topic != TOPICS[-1] and not focus
            else "Next: keep them fresh."
        )
    return Progress(name, topic, grid, text, step)
