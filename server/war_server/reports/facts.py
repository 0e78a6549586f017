"""Adding answers up, fact by fact. Accuracy and speed are never mixed into one figure."""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property, lru_cache
from statistics import median
from typing import Literal, TypeAlias

# child, time, in a race?, topic, fact, smaller, larger, helped?, right at first try?, hints, seconds, answers
AnswerRow: TypeAlias = tuple[
    int, float, int, str, str, int | None, int | None, int, int, int, float | None, bytes
]
Verdict: TypeAlias = Literal["too few tries", "needs practice", "getting there", "secure"]

MIN_TRIES = 3
TOPICS = {
    "count": "Reading a card",
    "compare": "Comparing cards",
    "sum": "Adding",
    "difference": "Differences",
    "place-value": "Tens and ones",
    "product": "Multiplying",
    "fraction": "Fractions",
    "integer": "Below zero",
    "compare-hands": "Comparing hands",
}
_TOPIC_ORDER = {topic: at for at, topic in enumerate(TOPICS)}


@dataclass
class FactRecord:
    topic: str
    fact: str
    race: bool
    small: int | None
    large: int | None
    seen: int = 0
    # Times that the child had a go of their own: not cut off, and not after seeing a partner's answer.
    tries: int = 0
    right: int = 0
    helped: int = 0
    hints: int = 0
    # What the child said first, when that was not right at the first try.
    first_answers: Counter[str] = field(default_factory=Counter)
    # The seconds of answers right at the first try, by the Monday of their week.
    times: defaultdict[date, list[float]] = field(default_factory=lambda: defaultdict(list))

    @cached_property
    def median_seconds(self) -> float | None:
        times = [seconds for week in self.times.values() for seconds in week]
        return median(times) if times else None

    @property
    def verdict(self) -> Verdict:
        if self.tries < MIN_TRIES:
            return "too few tries"
        share = self.right / self.tries
        return "secure" if share >= 0.9 else "getting there" if share > 0.6 else "needs practice"


def gather(rows: Iterable[AnswerRow]) -> dict[int, list[FactRecord]]:
    """Each child's facts, in teaching order."""
    records: dict[tuple[int, int, str, str], FactRecord] = {}
    for child, at, race, topic, fact, small, large, helped, right, hints, seconds, given in rows:
        if (record := records.get((child, race, topic, fact))) is None:
            record = records[child, race, topic, fact] = FactRecord(topic, fact, bool(race), small, large)
        record.seen += 1
        record.hints += hints
        if helped:
            record.helped += 1
        elif right:
            record.tries += 1
            record.right += 1
            if seconds is not None:
                record.times[_monday(int(at // 900))].append(seconds)
        else:
            answers = json.loads(given)
            record.tries += bool(answers or hints)
            if answers:
                # A right answer after a hint is among these too; `mistakes` passes over it.
                record.first_answers[answers[0]] += 1
    by_child: defaultdict[int, list[FactRecord]] = defaultdict(list)
    for (child, *_), record in records.items():
        by_child[child].append(record)
    for facts in by_child.values():
        facts.sort(key=lambda f: (f.race, _TOPIC_ORDER.get(f.topic, 99), f.small or 0, f.large or 0, f.fact))
    return by_child


@lru_cache(maxsize=65536)
def _monday(quarter_hour: int) -> date:
    """Every time zone's midnight falls on a quarter of an hour, so this can be cached."""
    day = date(*time.localtime(quarter_hour * 900)[:3])
    return day - timedelta(days=day.weekday())
