"""What a child knows, told to them or to their parent. It counts up, and compares them with nobody."""

from war_protocol.messages import Progress
from war_protocol.phrases import listed, phrase, plural
from war_server.learning.facts import BY_KEY, Fact, fact_at, facts_of
from war_server.learning.learner import Learner
from war_server.learning.topics import FIRST_NUMBERS, LADDER, LEVELS, TOPICS, Topic

_UNKNOWN, _KNOWN, _QUICK = 0, 1, 2
_FACTS_UP_NEXT = 3


def _is_beginner(learner: Learner, topic: Topic, now: float) -> bool:
    return topic.is_about_the_cards and learner.is_on_first_numbers(now)


def _within_sight(learner: Learner, topic: Topic, now: float) -> list[Fact]:
    facts = facts_of(topic.name)
    return (
        [fact for fact in facts if fact.large <= FIRST_NUMBERS]
        if _is_beginner(learner, topic, now)
        else facts
    )


def up_next(learner: Learner, topic_name: str, now: float, focus: tuple[int, ...] = ()) -> list[Fact]:
    """Return a few facts: the weak ones that were missed most, then the easiest that are not known yet."""
    asked = facts_of(topic_name, focus) if focus else _within_sight(learner, TOPICS[topic_name], now)
    unknown = [fact for fact in asked if not learner.knows(fact, now)]
    misses = {key: own.misses for key, own in learner.facts.items() if own.is_weak}
    return sorted(unknown, key=lambda fact: -misses.get(fact.key, 0))[:_FACTS_UP_NEXT]


def progress(
    name: str, learner: Learner, now: float, held_to: str | None = None, focus: tuple[int, ...] = ()
) -> Progress:
    topic = TOPICS[held_to or learner.working_on]
    known = {fact for fact in _within_sight(learner, topic, now) if learner.knows(fact, now)}

    def square(fact: Fact) -> int:
        if fact not in known:
            return _UNKNOWN
        return _QUICK if learner.is_quick(fact) else _KNOWN

    numbers = range(1, (FIRST_NUMBERS if _is_beginner(learner, topic, now) else topic.side) + 1)
    grid = [[square(fact_at(topic.name, a, b)) for b in numbers] for a in numbers]
    if learner.turn or held_to:
        so_far, step = _so_far(learner, topic, len(known), now), _next_step(learner, topic, now, focus)
    else:
        so_far, step = phrase("Your grid is ready."), phrase("Next: play Practice to fill it.")
    return Progress(name, topic.name, grid, so_far, step, topic.about_the_grid)


def _so_far(learner: Learner, topic: Topic, in_the_grid: int, now: float) -> str:
    # The grid shows one topic, but a child who has just moved up has not lost what came before.
    in_all = sum(learner.knows(BY_KEY[key], now) for key in learner.facts)
    if in_all > in_the_grid:
        return plural(
            "You know {count} fact! This grid is for {topic}.",
            "You know {count} facts! This grid is for {topic}.",
            in_all,
            topic=topic.title,
        )
    if in_all:
        return plural(
            "You know {count} {topic} fact!", "You know {count} {topic} facts!", in_all, topic=topic.title
        )
    return phrase("You are starting on {topic}.", topic=topic.title)


def _next_step(learner: Learner, topic: Topic, now: float, focus: tuple[int, ...]) -> str:
    if _is_beginner(learner, topic, now):
        return phrase("Next: more cards up to 5, then cards up to 10.")
    facts, later_topics = up_next(learner, topic.name, now, focus), LADDER[LEVELS[topic.name] + 1 :]
    if facts and topic.is_about_the_cards:
        return phrase("Next: more cards up to 10, and {topic}.", topic=later_topics[0].title)
    if facts:
        return phrase("Next: {facts}.", facts=listed([fact.text for fact in facts]))
    if later_topics and not focus:
        return phrase("Next: {topic}.", topic=later_topics[0].title)
    return phrase("Next: keep them fresh.")
