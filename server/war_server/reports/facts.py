"""Adding answers up, fact by fact. Accuracy and speed are never mixed into one figure."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from statistics import median
from typing import Literal, TypeAlias

from msgspec import Struct

from war_protocol.phrases import phrase
from war_server.learning.facts import fact
from war_server.learning.memory import Try, Word
from war_server.learning.skills import Skill, skill_of
from war_server.learning.topics import TOPICS
from war_server.learning.tuning import QUICK_SECONDS, SECURE_CHANCE
from war_server.reports.subjects import SUBJECTS
from war_server.rules.questions import in_words

# child, time, in a race?, topic, fact, smaller, larger, helped?, right at first try?, hints, seconds,
# and what was said first, if it was not right at the first try; then match, form, picked?, untimed?
AnswerRow: TypeAlias = tuple[
    int,
    float,
    int,
    str,
    str,
    int | None,
    int | None,
    int,
    int,
    int,
    float | None,
    str | None,
    int,
    str,
    bool,
    bool,
]
# For JSON and CSV. People are shown the four words.
Verdict: TypeAlias = Literal["too few tries", "needs practice", "getting there", "secure"]

MIN_TRIES = 3
# With fewer tries in a topic, the learner's chance for a fact that was never asked is only its first guess.
TRIES_TO_GENERALISE = 10
# The chance, or the share right, above which a fact is on its way; and the share at which it is secure.
_GETTING_THERE, _SECURE_SHARE = 0.6, 0.9
THE_WORDS = phrase(
    "A fact is new until it is asked, learning if it was missed lately or needed a hint, known if it is "
    "worked out, and quick if it is recalled."
)
_TOPIC_ORDER = {name: at for at, name in enumerate(SUBJECTS)}


class FactRecord(Struct):
    topic: str
    # As it is stored. `text` is for a reader.
    fact: str
    race: bool
    small: int | None
    large: int | None
    first_at: float
    last_at: float = 0
    seen: int = 0
    # Times that the child had a go of their own: not cut off, and not after seeing a partner's answer.
    tries: int = 0
    right: int = 0
    helped: int = 0
    hints: int = 0
    # What the child said first, when that was not right at the first try.
    first_answers: list[str] = []
    # For each answer that was right at the first try: how long it took, and the Monday of its week.
    seconds: list[float] = []
    weeks: list[date] = []
    median_seconds: float | None = None
    # The learner's, where it has seen enough of the topic to speak for a fact that was tried only once.
    chance: float | None = None
    known: bool = False
    # The learner is still bringing it back. The class at a glance lists these.
    weak: bool = False
    learners_word: Word | None = None

    @property
    def text(self) -> str:
        return in_words(self.fact)

    @property
    def word(self) -> Word:
        """The learner has none for a race, or for a fraction: those go by their own tries."""
        if self.learners_word:
            return self.learners_word
        if not self.tries:
            return "new"
        if self.right <= _GETTING_THERE * self.tries:
            return "learning"
        return (
            "quick" if self.median_seconds is not None and self.median_seconds <= QUICK_SECONDS else "known"
        )

    @property
    def beyond_the_tables(self) -> Skill | None:
        """Its skill, if it is a question such as 47 + 8, which no grid has room for."""
        if self.topic not in TOPICS or not (self.small and self.large):
            return None
        skill = skill_of(fact(self.topic, self.small, self.large))
        return skill if skill and skill.kinds else None

    @property
    def verdict(self) -> Verdict:
        if self.weak and (self.chance is not None or self.tries >= MIN_TRIES):
            return "needs practice"
        if self.chance is not None:
            is_secure = self.known and self.chance >= SECURE_CHANCE
            is_on_its_way = self.right == self.tries or (self.chance > _GETTING_THERE and self.right > 0)
        elif self.tries >= MIN_TRIES:
            is_secure = self.right / self.tries >= _SECURE_SHARE
            is_on_its_way = self.right / self.tries > _GETTING_THERE
        else:
            return "too few tries"
        if is_secure:
            return "secure"
        return "getting there" if is_on_its_way else "needs practice"


def gather(rows: Iterable[AnswerRow]) -> dict[int, tuple[list[FactRecord], list[Try]]]:
    """Return each child's facts, in teaching order, and their untimed tries, in the order that they came."""
    tries: defaultdict[int, list[Try]] = defaultdict(list)
    records: dict[tuple[int, int, str, str], FactRecord] = {}
    monday, week_began, week_ends = date.min, 0.0, 0.0
    for (
        child,
        at,
        race,
        topic,
        stored,
        small,
        large,
        helped,
        right,
        hints,
        seconds,
        said,
        match,
        form,
        picked,
        untimed,
    ) in rows:
        if (record := records.get(key := (child, race, topic, stored))) is None:
            record = records[key] = FactRecord(topic, stored, bool(race), small, large, at)
        record.seen += 1
        record.last_at = at
        record.hints += hints
        if not (race or helped) and (right or hints or said is not None):
            tries[child].append(
                Try(at, topic, small, large, bool(right), seconds, match, form, picked, untimed)
            )
        if helped:
            record.helped += 1
        elif right:
            record.tries += 1
            record.right += 1
            if seconds is not None:
                if not week_began <= at < week_ends:
                    monday, week_began, week_ends = _week_of(at)
                record.seconds.append(seconds)
                record.weeks.append(monday)
        elif said is not None:
            record.tries += 1
            # A right answer after a hint is among these too; `mistakes` passes over it.
            record.first_answers.append(said)
        elif hints:
            record.tries += 1
    by_child: defaultdict[int, list[FactRecord]] = defaultdict(list)
    for key, record in records.items():
        record.median_seconds = median(record.seconds) if record.seconds else None
        by_child[key[0]].append(record)
    for facts in by_child.values():
        facts.sort(key=lambda f: (f.race, _TOPIC_ORDER.get(f.topic, 99), f.small or 0, f.large or 0, f.fact))
    return {child: (facts, tries[child]) for child, facts in by_child.items()}


def midnight(day: date) -> float:
    return datetime.combine(day, time()).timestamp()


def _week_of(at: float) -> tuple[date, float, float]:
    day = date.fromtimestamp(at)
    monday = day - timedelta(days=day.weekday())
    return monday, midnight(monday), midnight(monday + timedelta(days=7))
