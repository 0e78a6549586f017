"""What one child knows, built from their answers one at a time. docs/learning.md follows an example.

The log-odds of a right first try add up a few beliefs: about the child, the topic, the fact's numbers and
the fact itself. An answer moves each belief by how unsure it is, times how surprising the answer was.
"""

from collections.abc import Iterable
from math import exp, log1p, sqrt

from msgspec import Struct, field

from war_server.learning import tuning
from war_server.learning.facts import BY_KEY, Fact, fact, facts_of
from war_server.learning.topics import COMPARING, FIRST_NUMBERS, LADDER, LEVELS, TOPICS

# A stored learner of another version is built again from the answers.
VERSION = 2
_FIRST_FACTS = [each for each in facts_of(COMPARING.name) if each.large <= FIRST_NUMBERS]


class Try(Struct, gc=False):
    """A question that a child had a go at by themselves, with no clock running."""

    at: float
    topic: str
    small: int | None
    large: int | None
    right: bool
    seconds: float | None


class Belief(Struct, array_like=True, gc=False):
    """In log-odds: how much better or worse than expected, and the variance of that."""

    mean: float
    doubt: float


class Memory(Struct, array_like=True, gc=False):
    """How one fact, or one topic, has gone."""

    belief: Belief
    tries: int = 0
    misses: int = 0
    # Right answers in a row or, below zero, wrong ones.
    streak: int = 0
    at: float = 0
    # The child's count of tries when it was last asked.
    turn: int = 0
    # The share of recent answers that were right.
    run: float = tuning.RUN_AT_FIRST
    # Of right answers only, and never part of a chance.
    seconds: float | None = None
    # Whether its last answer was right, and left it likely enough to count as known.
    shown: bool = False

    @property
    def is_weak(self) -> bool:
        """One slip is mended by one right answer. Misses that add up take more."""
        if self.streak < 0:
            return True
        is_often_missed = self.misses > 1 and self.misses > tuning.WEAK_SHARE_MISSED * self.tries
        return is_often_missed and self.streak < min(self.misses + 1, tuning.MAX_STREAK_TO_MEND)

    @property
    def is_quick(self) -> bool:
        return self.seconds is not None and self.seconds <= tuning.QUICK_SECONDS

    def note(self, answer: Try, turn: int) -> None:
        self.tries += 1
        self.at, self.turn = answer.at, turn
        self.run = _nudged(self.run, answer.right, tuning.RUN_WEIGHT)
        if not answer.right:
            self.misses += 1
            self.streak = min(self.streak, 0) - 1
            return
        self.streak = max(self.streak, 0) + 1
        if answer.seconds is not None:
            self.seconds = answer.seconds if self.seconds is None else (self.seconds + answer.seconds) / 2


class Miss(Struct, array_like=True, gc=False):
    """A fact that has to come back: a few rounds later, and again on a later day."""

    at: float
    # Whether the first of those is still owed.
    retry: bool


class Learner(Struct, weakref=True):
    # How many tries there have been.
    turn: int = 0
    # The name of the topic that the child has climbed to.
    topic: str = LADDER[0].name
    # Recent shares of questions: those that were right, and those on a weak fact.
    form: float = tuning.FORM_AT_FIRST
    strain: float = 0
    child: Belief = field(default_factory=lambda: Belief(0, tuning.CHILD_DOUBT.at_first))
    # By a topic's name, a family's name and a fact's key.
    topics: dict[str, Memory] = {}
    families: dict[str, Belief] = {}
    facts: dict[str, Memory] = {}
    missed: dict[str, Miss] = {}

    def __post_init__(self) -> None:
        # A learner may have been stored before a topic was added.
        for name in TOPICS:
            self.topics.setdefault(name, Memory(Belief(0, tuning.TOPIC_DOUBT.at_first)))

    @property
    def level(self) -> int:
        return LEVELS[self.topic]

    @property
    def working_on(self) -> str:
        """The child's own topic or, if they have only ever been asked others, the latest of those."""
        if self.topics[self.topic].tries:
            return self.topic
        return max(TOPICS, key=lambda name: self.topics[name].turn)

    def chance(self, asked: Fact, now: float) -> float:
        """Return the chance, from 0 to 1, that the first try at this fact would be right."""
        topic, own = self.topics[asked.topic.name], self.facts.get(asked.key)
        odds = self._odds_of_a_middling_fact(asked.level, topic) - asked.difficulty
        doubt = topic.belief.doubt + self.child.doubt
        for name in asked.families:
            if name in self.families:
                odds += self.families[name].mean
        if own:
            odds += own.belief.mean
            doubt += own.belief.doubt
        else:
            doubt += tuning.FACT_DOUBT.at_first
        # Work on a later topic keeps the earlier ones fresh.
        practised = self.topics[self.topic] if asked.level < LEVELS[self.topic] else own or topic
        if practised.tries and now - practised.at > tuning.NIGHT_SECONDS:
            odds -= _faded(now - practised.at, right_in_a_row=max(own.streak, 0) if own else 0)
        return _logistic(odds / sqrt(1 + doubt / tuning.DOUBT_THAT_TEMPERS))

    def knows(self, asked: Fact, now: float) -> bool:
        """Only what the child has shown counts, and a miss on another fact does not take it away."""
        own = self.facts.get(asked.key)
        return own is not None and own.shown and self.chance(asked, now) >= tuning.KNOWN_CHANCE

    def is_quick(self, asked: Fact) -> bool:
        own = self.facts.get(asked.key)
        return own is not None and own.is_quick

    def is_weak(self, asked: Fact) -> bool:
        own = self.facts.get(asked.key)
        return own is not None and own.is_weak

    def is_ready_after(self, topic_name: str) -> bool:
        """Return whether a middling fact of this topic is safe by now, so that the next may be tried."""
        topic = self.topics[topic_name]
        odds = self._odds_of_a_middling_fact(LEVELS[topic_name], topic)
        return topic.run >= tuning.RUN_WHEN_READY and odds >= tuning.ODDS_WHEN_READY

    def is_on_first_numbers(self, now: float) -> bool:
        if self.level > 0:
            return False
        if self.topics[self.topic].tries < tuning.FIRST_NUMBERS_TRIES:
            return True
        mean_chance = sum(self.chance(each, now) for each in _FIRST_FACTS) / len(_FIRST_FACTS)
        return mean_chance < tuning.FIRST_NUMBERS_CHANCE

    def review(self, answer: Try) -> None:
        """Learn from one answer. Those outside the topics, such as fractions, are passed over."""
        if answer.topic not in TOPICS or not answer.small or not answer.large:
            return
        asked, topic = fact(answer.topic, answer.small, answer.large), self.topics[answer.topic]
        own = self.facts.get(asked.key) or Memory(Belief(0, tuning.FACT_DOUBT.at_first))
        self._move_beliefs(asked, own, answer)
        self.turn += 1
        self.form = _nudged(self.form, answer.right, tuning.FORM_WEIGHT)
        self.strain = _nudged(self.strain, own.is_weak, tuning.FORM_WEIGHT)
        own.note(answer, self.turn)
        topic.note(answer, self.turn)
        # A fact beyond the grid says something about its topic, but is never asked in Practice.
        if asked.key in BY_KEY:
            self.facts[asked.key] = own
            needed = tuning.SECURE_CHANCE if own.misses else tuning.KNOWN_CHANCE
            own.shown = bool(answer.right) and self.chance(asked, answer.at) >= needed
            self._note_miss(asked, answer)
        self._move_on_the_ladder(asked, topic, answer)

    def _move_beliefs(self, asked: Fact, own: Memory, answer: Try) -> None:
        """One step of a Kalman filter, in which the beliefs share the surprise by their doubts."""
        expected = self.chance(asked, answer.at)
        beliefs = [
            (self.child, tuning.CHILD_DOUBT),
            (self.topics[answer.topic].belief, tuning.TOPIC_DOUBT),
            (own.belief, tuning.FACT_DOUBT),
        ]
        for name in asked.families:
            family = self.families.setdefault(name, Belief(0, tuning.FAMILY_DOUBT.at_first))
            beliefs.append((family, tuning.FAMILY_DOUBT))
        # An answer tells most when it could have gone either way.
        evidence = expected * (1 - expected)
        damping = 1 + evidence * sum([belief.doubt for belief, _ in beliefs])
        surprise = ((1 if answer.right else 0) - expected) / damping
        sharpening = evidence / damping
        for belief, (at_first, drift) in beliefs:
            belief.mean += belief.doubt * surprise
            belief.doubt = min(belief.doubt * (1 - belief.doubt * sharpening) + drift, at_first)

    def _move_on_the_ladder(self, asked: Fact, topic: Memory, answer: Try) -> None:
        level = self.level
        is_failing = not answer.right and topic.run < tuning.RUN_TO_MOVE_DOWN
        if asked.level > level and topic.run >= tuning.RUN_TO_MOVE_UP:
            self.topic = asked.topic.name
        elif asked.level == level and level > 0 and is_failing:
            self.topic = LADDER[level - 1].name

    def _odds_of_a_middling_fact(self, level: int, topic: Memory) -> float:
        return (
            tuning.FIRST_TOPIC_ODDS - tuning.ODDS_LOST_A_LEVEL * level + self.child.mean + topic.belief.mean
        )

    def _note_miss(self, asked: Fact, answer: Try) -> None:
        before = self.missed.get(asked.key)
        if not answer.right:
            # A retry that fails waits its turn, or one fact would crowd out all the others.
            was_the_retry = before is not None and before.retry
            self.missed[asked.key] = Miss(answer.at, retry=not was_the_retry)
        elif before:
            before.retry = False
            is_a_later_day = answer.at - before.at > tuning.NIGHT_SECONDS
            if is_a_later_day and self.facts[asked.key].shown:
                del self.missed[asked.key]


def _nudged(share: float, happened: bool, weight: float) -> float:
    """Return a running share after one more case."""
    return share + weight * ((1 if happened else 0) - share)


def _faded(seconds_away: float, right_in_a_row: int) -> float:
    """Return the log-odds that are lost. What was right many times in a row lasts longer."""
    spans = seconds_away / tuning.DAY_SECONDS / (tuning.FADE_DAYS * (1 + right_in_a_row))
    return min(tuning.FADE_ODDS * log1p(spans), tuning.MAX_FADE_ODDS)


def _logistic(odds: float) -> float:
    # The floor keeps `exp` from overflowing.
    return 1 / (1 + exp(-max(odds, -30)))


def is_try(kind: str, helped: bool, answered: bool, hints: int) -> bool:
    """Not a race, not after watching a partner answer, and not cut off before the child did anything."""
    return kind != "race" and not helped and (answered or hints > 0)


def learnt_from(answers: Iterable[Try]) -> Learner:
    learner = Learner()
    for answer in answers:
        learner.review(answer)
    return learner
