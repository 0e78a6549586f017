"""A child's report in one plain paragraph: where they are, what got better, and what is next."""

from war_protocol.phrases import joined, listed, phrase, plural
from war_server.learning.facts import BY_KEY
from war_server.learning.learner import Learner
from war_server.learning.topics import TOPICS
from war_server.reports.advice import Advice
from war_server.reports.subjects import SUBJECTS

_FACTS_NAMED = 3


def summary(name: str, title: str, learner: Learner, advice: Advice, now: float) -> str:
    """The first sentence calls the child by `title`, which may add their class."""
    if advice.topic is None:
        return phrase(
            "{name} has had no untimed questions yet. Practice will find where to start.", name=title
        )
    where = _where(title, learner, advice.topic, advice)
    return joined([where, _what_got_better(name, learner, now), next_thing(advice)])


def next_thing(advice: Advice) -> str:
    return phrase("The next thing is {to_do}.", to_do=advice.reason)


def _where(name: str, learner: Learner, topic: str, advice: Advice) -> str:
    facts = {
        "name": name,
        "topic": SUBJECTS[topic].title,
        "right": sum(each.right for each in advice.recent),
        "tries": len(advice.recent),
    }
    if topic in TOPICS and topic != learner.working_on:
        return phrase(
            "{name} has lately tried {topic}, with {right} of the last {tries} right at the first try.",
            **facts,
        )
    return phrase(
        "{name} is working on {topic}, with {right} of the last {tries} right at the first try.", **facts
    )


def _what_got_better(name: str, learner: Learner, now: float) -> str:
    known = [BY_KEY[key] for key in learner.facts if learner.knows(BY_KEY[key], now)]
    mended = [fact for fact in known if learner.facts[fact.key].misses and not learner.is_weak(fact)]
    mended.sort(key=lambda fact: (-fact.level, -learner.facts[fact.key].misses))
    examples = listed([fact.text for fact in mended[:_FACTS_NAMED]])
    if len(mended) > _FACTS_NAMED:
        return plural(
            "{count} fact that was once missed is known now: {examples}.",
            "{count} facts that were once missed are known now, among them {examples}.",
            len(mended),
            examples=examples,
        )
    if mended:
        return phrase("Once missed, and known now: {examples}.", examples=examples)
    if known:
        return plural(
            "So far {name} has shown {count} fact to be known.",
            "So far {name} has shown {count} facts to be known.",
            len(known),
            name=name,
        )
    return phrase("It is too early to say what has got better.")
