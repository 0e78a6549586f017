"""What one child knows, built from their answers one at a time. docs/learning.md explains it.

The log-odds of a right first try add up a few beliefs: about the child, the topic, the fact's numbers and
the fact itself. An answer moves each belief by how unsure it is, times how surprising the answer was.
"""

from collections.abc import Iterable
from math import exp, log1p, sqrt

from msgspec import Struct, field

from war_protocol.options import TOPICS, Topic
from war_server.learning.ladder import BY_KEY, FIRST_NUMBERS, Fact, fact, facts_of

# A stored learner of another version is built again from the answers.
VERSION = 1
KNOWN, _FADED, QUICK_SECONDS = 0.8, 0.6, 5.0
# Each topic is this much harder than the one before, for a child of whom nothing else is known.
_FIRST_TOPIC, _NEXT_TOPIC = 1.5, 0.5
# How unsure each kind of belief is at first, and what every answer adds to that, since children change.
_CHILD, _TOPIC, _FAMILY, _FACT = (1.0, 0.001), (1.5, 0.006), (0.1, 0.002), (0.7, 0.1)
_FADE, _FADE_DAYS, _MAX_FADE = 0.5, 10, 1.2
# A topic's `run` is its share of recent answers that were right.
_RUN_AT_FIRST, _RUN_WEIGHT, _STEP_UP, _STEP_DOWN = 0.3, 0.15, 0.55, 0.4
_FORM_WEIGHT = 0.06
DAY, NIGHT = 86_400, 8 * 3600
_FIRST_FACTS = [each for each in facts_of("compare") if each.large <= FIRST_NUMBERS]


class Try(Struct, gc=False):
    """A question that a child had a go at by themselves, with no clock running."""

    at: float
    topic: str
    small: int | None
    large: int | None
    right: bool
    seconds: float | None


class Belief(Struct, array_like=True, gc=False):
    mean: float
    doubt: float


class Memory(Struct, array_like=True, gc=False):
    """Of one fact or one topic."""

    belief: Belief
    tries: int = 0
    misses: int = 0
    # Right answers in a row or, below zero, wrong ones.
    streak: int = 0
    at: float = 0
    # The child's count of tries when it was last asked.
    turn: int = 0
    run: float = _RUN_AT_FIRST
    # Of right answers only, and never part of a chance.
    seconds: float | None = None
    # Whether its last answer was right, and left it likely enough: more so if it was ever missed.
    shown: bool = False

    @property
    def is_weak(self) -> bool:
        """One slip is mended by one right answer. Misses that add up take more."""
        return self.streak < 0 or (
            self.misses > 1 and self.streak < min(self.misses + 1, 5) and self.misses > self.tries / 4
        )

    @property
    def is_quick(self) -> bool:
        return self.seconds is not None and self.seconds <= QUICK_SECONDS

    def note(self, answer: Try, turn: int) -> None:
        self.tries, self.misses = self.tries + 1, self.misses + (not answer.right)
        self.streak = max(self.streak, 0) + 1 if answer.right else min(self.streak, 0) - 1
        self.at, self.turn = answer.at, turn
        self.run += _RUN_WEIGHT * (answer.right - self.run)
        if answer.right and answer.seconds is not None:
            self.seconds = answer.seconds if self.seconds is None else (self.seconds + answer.seconds) / 2


class Miss(Struct, array_like=True, gc=False):
    """A fact that has to come back: a few rounds later, and again on a later day."""

    at: float
    retry: bool


class Learner(Struct, weakref=True):
    turn: int = 0
    # Where the child is working, as a place in TOPICS.
    rung: int = 0
    # Recent shares of questions: those that were right, and those on a weak fact.
    form: float = 0.8
    strain: float = 0
    child: Belief = field(default_factory=lambda: Belief(0, _CHILD[0]))
    topics: list[Memory] = field(default_factory=lambda: [Memory(Belief(0, _TOPIC[0])) for _ in TOPICS])
    families: dict[str, Belief] = {}
    facts: dict[str, Memory] = {}
    missed: dict[str, Miss] = {}

    @property
    def topic(self) -> Topic:
        return TOPICS[self.rung]

    @property
    def working_on(self) -> Topic:
        """The child's own topic or, if they have only ever been asked others, the latest of those."""
        latest = max(range(len(TOPICS)), key=lambda rung: self.topics[rung].turn)
        return self.topic if self.topics[self.rung].tries else TOPICS[latest]

    def chance(self, asked: Fact, now: float) -> float:
        """Of a right first try."""
        topic, own = self.topics[asked.rung], self.facts.get(asked.key)
        odds, doubt = self._odds(asked.rung) - asked.difficulty, topic.belief.doubt + self.child.doubt
        for name in asked.families:
            if family := self.families.get(name):
                odds += family.mean
        odds, doubt = (odds + own.belief.mean, doubt + own.belief.doubt) if own else (odds, doubt + _FACT[0])
        # Work on a later topic keeps the earlier ones fresh.
        last = self.topics[self.rung] if asked.rung < self.rung else own or topic
        if last.tries and now - last.at > NIGHT:
            # What was right many times in a row lasts longer.
            lasts = _FADE_DAYS * (1 + max(own.streak, 0) if own else 1)
            odds -= min(_FADE * log1p((now - last.at) / DAY / lasts), _MAX_FADE)
        return _logistic(odds / sqrt(1 + doubt / 5))

    def knows(self, asked: Fact, now: float) -> bool:
        """Only what the child has shown counts, and a miss on another fact does not take it away."""
        own = self.facts.get(asked.key)
        return own is not None and own.shown and self.chance(asked, now) >= _FADED

    def is_quick(self, asked: Fact) -> bool:
        own = self.facts.get(asked.key)
        return own is not None and own.is_quick

    def is_ready_after(self, rung: int) -> bool:
        """Whether a middling fact of this topic is safe by now, so that the next may be tried."""
        return self.topics[rung].run >= 0.65 and self._odds(rung) >= 1.3

    def is_on_first_numbers(self, now: float) -> bool:
        if self.rung or self.topics[0].tries < 10:
            return not self.rung
        return sum(self.chance(each, now) for each in _FIRST_FACTS) < 0.85 * len(_FIRST_FACTS)

    def review(self, answer: Try) -> None:
        if answer.topic not in TOPICS or not answer.small or not answer.large:
            return
        asked = fact(answer.topic, answer.small, answer.large)
        expected, topic = self.chance(asked, answer.at), self.topics[asked.rung]
        own = self.facts.get(asked.key) or Memory(Belief(0, _FACT[0]))
        beliefs = [(self.child, _CHILD), (topic.belief, _TOPIC), (own.belief, _FACT)]
        for name in asked.families:
            beliefs.append((self.families.setdefault(name, Belief(0, _FAMILY[0])), _FAMILY))
        evidence = expected * (1 - expected)
        damping = 1 + evidence * sum([belief.doubt for belief, _ in beliefs])
        surprise, sharpening = (answer.right - expected) / damping, evidence / damping
        for belief, (at_first, drift) in beliefs:
            belief.mean += belief.doubt * surprise
            belief.doubt = min(belief.doubt * (1 - belief.doubt * sharpening) + drift, at_first)

        self.turn += 1
        self.form += _FORM_WEIGHT * (answer.right - self.form)
        self.strain += _FORM_WEIGHT * (own.is_weak - self.strain)
        own.note(answer, self.turn)
        topic.note(answer, self.turn)
        if asked.key in BY_KEY:
            self.facts[asked.key] = own
            own.shown = bool(answer.right) and self.chance(asked, answer.at) >= (
                KNOWN if own.misses else _FADED
            )
            self._note_miss(asked, answer)
        if asked.rung > self.rung and topic.run >= _STEP_UP:
            self.rung = asked.rung
        elif asked.rung == self.rung > 0 and topic.run < _STEP_DOWN and not answer.right:
            self.rung -= 1

    def _odds(self, rung: int) -> float:
        return _FIRST_TOPIC - _NEXT_TOPIC * rung + self.child.mean + self.topics[rung].belief.mean

    def _note_miss(self, asked: Fact, answer: Try) -> None:
        before = self.missed.get(asked.key)
        if not answer.right:
            # A retry that fails waits its turn, or one fact would crowd out all the others.
            self.missed[asked.key] = Miss(answer.at, retry=not (before and before.retry))
        elif before and answer.at - before.at > NIGHT and self.facts[asked.key].shown:
            del self.missed[asked.key]
        elif before:
            before.retry = False


def _logistic(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -30)))


def is_try(kind: str, helped: bool, answered: bool, hints: int) -> bool:
    """Not a race, not after watching a partner answer, and not cut off before the child did anything."""
    return kind != "race" and not helped and (answered or hints > 0)


def learnt_from(answers: Iterable[Try]) -> Learner:
    learner = Learner()
    for answer in answers:
        learner.review(answer)
    return learner
