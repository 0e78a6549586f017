"""Naming a mistake, only where the wrong answers show it more often than chance would."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from statistics import NormalDist
from typing import NamedTuple

from war_protocol.messages import WAR_ANSWER
from war_protocol.phrases import phrase
from war_server.learning.topics import COMPARING
from war_server.reports.facts import FactRecord
from war_server.reports.subjects import subject
from war_server.rules.numbers import Score, read_number

MIN_CASES = 4
# How unlikely the cases must be, were the child's wrong answers only slips.
MAX_CHANCE = 0.005
# A slip that a child makes once in twenty questions is not worth a lesson.
MIN_SHARE_OF_TRIES = 0.08
_CLOSE = 2


@dataclass(frozen=True)
class Mistake:
    name: str
    cases: int
    example: str


class _Pattern(NamedTuple):
    name: str
    topics: tuple[str, ...]
    # The share of mere slips that would look like this. Generous, so as not to accuse.
    by_chance: float
    # Gets the smaller card, the larger, the right answer and the one given.
    fits: Callable[[int, int, Score, Score], bool]


_PATTERNS = (
    _Pattern(
        phrase("off by one"),
        ("count", "quantity", "sum", "difference", "product", "integer"),
        0.25,
        lambda a, b, right, given: abs(given - right) == 1,
    ),
    _Pattern(
        phrase("added instead of multiplied"), ("product",), 0.1, lambda a, b, right, given: given == a + b
    ),
    _Pattern(
        phrase("the neighbouring row of the table"),
        ("product",),
        0.25,
        lambda a, b, right, given: abs(given - right) in (a, b),
    ),
    _Pattern(phrase("multiplied instead of added"), ("sum",), 0.1, lambda a, b, right, given: given == a * b),
    _Pattern(
        phrase("added instead of subtracted"), ("difference",), 0.1, lambda a, b, right, given: given == a + b
    ),
    _Pattern(
        phrase("tens and ones swapped"), ("place-value",), 0.1, lambda a, b, right, given: given == 10 * a + b
    ),
    _Pattern(
        phrase("fraction upside down"), ("fraction",), 0.1, lambda a, b, right, given: given * right == 1
    ),
    _Pattern(
        phrase("minus signs ignored"), ("integer",), 0.1, lambda a, b, right, given: given == abs(a) + abs(b)
    ),
)


class _Slip(NamedTuple):
    fact: FactRecord
    given: str
    times: int


def find_mistakes(facts: list[FactRecord]) -> list[Mistake]:
    explained = _explain_slips(facts)
    found = [_close_numbers([fact for fact in facts if fact.topic == COMPARING.name])]
    tries = Counter[str]()
    for fact in facts:
        tries[fact.topic] += fact.tries
    for pattern in _PATTERNS:
        # Topic by topic, so that sound multiplying does not hide a habit in adding.
        for topic in pattern.topics:
            slips = [(slip, fitted) for slip, fitted in explained if slip.fact.topic == topic]
            cases = [slip for slip, fitted in slips if fitted is pattern]
            wrong = sum(slip.times for slip, _ in slips)
            if mistake := _judge(pattern.name, cases, wrong, tries[topic], pattern.by_chance):
                found.append(mistake)
                break
    return sorted(filter(None, found), key=lambda mistake: -mistake.cases)


def _explain_slips(facts: list[FactRecord]) -> list[tuple[_Slip, _Pattern | None]]:
    """Each wrong number with the pattern that it fits. One that fits two is evidence of neither."""
    explained = []
    for fact in facts:
        if not fact.first_answers or fact.small is None or fact.large is None:
            continue
        if not (patterns := [pattern for pattern in _PATTERNS if fact.topic in pattern.topics]):
            continue
        operation = subject(fact.topic).operation
        right = operation.combine(fact.small, fact.large) if operation else fact.small
        for text, times in Counter(fact.first_answers).items():
            if (given := _number(text)) != right:
                fitting = [p for p in patterns if p.fits(fact.small, fact.large, right, given)]
                if len(fitting) < 2:
                    explained.append((_Slip(fact, text, times), next(iter(fitting), None)))
    return explained


@lru_cache(maxsize=1024)
def _number(text: str) -> Score:
    number = read_number(text) or 0
    return int(number) if number.denominator == 1 else number


def _close_numbers(facts: list[FactRecord]) -> Mistake | None:
    """Chance here is the share of comparisons that were close: a guesser errs on all of them alike."""
    gaps = [(fact, (fact.large or 0) - (fact.small or 0)) for fact in facts]
    slips = [
        (_Slip(fact, given, times), gap)
        for fact, gap in gaps
        for given, times in Counter(fact.first_answers).items()
        if gap and given != str(fact.large)
    ]
    close_tries = sum(fact.tries for fact, gap in gaps if 0 < gap <= _CLOSE)
    if not close_tries:
        return None
    by_chance = close_tries / sum(fact.tries for fact, gap in gaps if gap)
    cases = [slip for slip, gap in slips if gap <= _CLOSE]
    return _judge(
        phrase("close numbers confused"), cases, sum(slip.times for slip, _ in slips), close_tries, by_chance
    )


def _judge(name: str, cases: list[_Slip], wrong: int, tries: int, by_chance: float) -> Mistake | None:
    count = sum(slip.times for slip in cases)
    if count < max(MIN_CASES, MIN_SHARE_OF_TRIES * tries, wrong / 3):
        return None
    if _chance_of_at_least(count, wrong, by_chance) > MAX_CHANCE:
        return None
    commonest = max(cases, key=lambda slip: slip.times)
    fact, given = commonest.fact.text, commonest.given
    return Mistake(
        name,
        count,
        phrase("{fact}: said the same", fact=fact)
        if given == WAR_ANSWER
        else phrase("{fact}: said {given}", fact=fact, given=given),
    )


def _chance_of_at_least(count: int, trials: int, chance: float) -> float:
    """The upper tail of the binomial distribution."""
    if chance >= 1:
        return 1.0
    if trials > 200:
        spread = (trials * chance * (1 - chance)) ** 0.5
        return 1 - NormalDist(trials * chance, spread).cdf(count - 0.5)
    return sum(comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(count, trials + 1))
