"""A class at a glance, pupil by topic, with those who need the teacher first."""

from statistics import mean

from war_protocol.options import TOPICS
from war_protocol.teaching import Glance, Standing
from war_protocol.text import alphabetical
from war_server.learning.ladder import BY_KEY, facts_of
from war_server.learning.learner import Learner
from war_server.reports.facts import TRIES_TO_GENERALISE

# Practice keeps a child above this share right, unless even its easiest questions are missed.
_STRUGGLING = 0.62
_STUBBORN_MISSES = 3


def glance(class_id: int, names: dict[int, str], learners: dict[int, Learner], now: float) -> Glance:
    def need(pupil: Standing) -> tuple[object, ...]:
        learner = learners[pupil.id]
        return not pupil.needs_help, not learner.turn, round(learner.form, 2), alphabetical(pupil.name)

    return Glance(
        class_id, sorted((_standing(c, name, learners[c], now) for c, name in names.items()), key=need)
    )


def _standing(child: int, name: str, learner: Learner, now: float) -> Standing:
    chances = [
        round(100 * mean(learner.chance(fact, now) for fact in facts_of(topic)))
        if memory.tries >= TRIES_TO_GENERALISE
        else None
        for topic, memory in zip(TOPICS, learner.topics, strict=True)
    ]
    weak = [(own.misses, BY_KEY[key]) for key, own in learner.facts.items() if own.is_weak]
    highest = TOPICS.index(topic := learner.working_on)
    weak = sorted(
        (each for each in weak if each[1].rung <= max(highest, learner.rung)), key=lambda each: -each[0]
    )
    stubborn = sum(misses >= _STUBBORN_MISSES for misses, _ in weak)
    needs_help = learner.form < _STRUGGLING or stubborn >= 3
    last_played = max(memory.at for memory in learner.topics) or None
    weakest, tries = [str(fact) for _, fact in weak[:4]], [memory.tries for memory in learner.topics]
    return Standing(child, name, topic, chances, needs_help, weakest, last_played, tries)
