"""A child's report in one plain paragraph: where they are, what got better, and what is next."""

from war_protocol.options import TOPICS
from war_protocol.text import counted, listed
from war_server.learning.ladder import BY_KEY
from war_server.learning.learner import Learner
from war_server.reports.advice import NAMES, Advice


def summary(name: str, learner: Learner, advice: Advice, now: float) -> str:
    if advice.topic is None:
        return f"{name} has had no untimed questions yet. Practice will find where to start."
    right = sum(each.right for each in advice.recent)
    lately = f"{right} of the last {len(advice.recent)} right at the first try"
    doing = (
        "has lately tried"
        if advice.topic in TOPICS and advice.topic != learner.working_on
        else "is working on"
    )
    where = f"{name} {doing} {NAMES[advice.topic]}, with {lately}."
    known = [BY_KEY[key] for key in learner.facts if learner.knows(BY_KEY[key], now)]
    mended = [
        fact for fact in known if learner.facts[fact.key].misses and not learner.facts[fact.key].is_weak
    ]
    mended.sort(key=lambda fact: (-fact.rung, -learner.facts[fact.key].misses))
    examples = listed([str(fact) for fact in mended[:3]])
    if len(mended) > 3:
        better = f"{len(mended)} facts that were once missed are known now, among them {examples}."
    elif mended:
        better = f"Once missed, and known now: {examples}."
    elif known:
        better = f"So far {name} has shown {counted(len(known), 'fact')} to be known."
    else:
        better = "It is too early to say what has got better."
    return f"{where} {better} The next thing is {advice.reason}."
