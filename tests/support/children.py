"""Scripted children for Practice. None of them shares the model's idea of which facts are hard."""

from random import Random

from tests.support.arithmetic import right_answer
from tests.support.patience import Patience
from war_protocol import commands
from war_protocol.options import Options
from war_server.learning.topics import LEVELS

SURE = 0.96


class Child:
    """Knows the topics up to `best`, and a `share` of the next: by lot, or the smallest numbers."""

    def __init__(
        self, best, share=0.0, by_size=False, weak=(), weak_chance=0.3, learns=0.0, forgets=0.0, seed=1
    ):
        self.best, self.share, self.by_size, self.rng = LEVELS[best], share, by_size, Random(seed)
        self.learns, self.forgets = learns, forgets
        self.chances = dict.fromkeys(weak, weak_chance)
        self.learnt = set()
        self.asked = []

    def tries(self, topic, small, large):
        fact = topic, small, large
        if fact not in self.chances:
            beyond = LEVELS[topic] - self.best
            size = {"sum": (small + large) / 20, "difference": large / 20, "product": (small + large) / 24}
            hardness = size.get(topic, large**0.5 / 12) if self.by_size else self.rng.random()
            self.chances[fact] = SURE if beyond <= 0 or (beyond == 1 and hardness < self.share) else 0.02
        right = self.rng.random() < (SURE if fact in self.learnt else self.chances[fact])
        if not right and LEVELS[topic] <= self.best + 1 and self.rng.random() < self.learns:
            self.learnt.add(fact)
        self.asked.append((fact, right))
        return right

    def answers(self, person):
        question, values = (
            person.prompt.question,
            sorted(hand[0] for hand in person.view.reveal.values if hand),
        )
        fact = question.fact
        asked = (fact.topic, fact.small, fact.large) if fact else ("compare", *values[-2:])
        right = right_answer(person.view, question)
        if not self.tries(*asked):
            person.answer(
                next(c.text for c in question.choices if c.text != right) if question.choices else 999
            )
        person.answer(right)

    def practises(self, rig, questions, name="Ada", a_day=None, seconds=0, **seat):
        """Against the computer, match after match, through the real server core."""
        person = rig.person()
        person.send(commands.Join([name], bots=1, options=Options(game="practice", rounds=40), **seat))
        for number in range(1, questions + 1):
            patience = Patience()
            while not (person.prompt and person.prompt.question):
                patience.check()
                person.send(commands.Rematch()) if person.view.result else person.flip()
            rig.wait(seconds)
            self.answers(person)
            if a_day and not number % a_day:
                self.sleeps()
                rig.sleep(86_400)
        person.send(commands.Leave())
        rig.people.remove(person)
        return self

    def sleeps(self):
        self.learnt = {fact for fact in sorted(self.learnt) if self.rng.random() >= self.forgets}

    def share_of(self, counts, start=0, end=None):
        asked = self.asked[start:end]
        return sum(counts(fact, right) for fact, right in asked) / len(asked)
