"""The five topics that a child climbs, their facts, and how hard each is before anything is known."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import log

from war_protocol.options import TOPICS, Topic

TITLES: dict[str, str] = {
    "compare": "comparing",
    "sum": "adding",
    "difference": "taking away",
    "product": "multiplying",
    "quotient": "dividing",
}
# The greatest number on a side of each topic's grid.
SIDES: dict[str, int] = {"compare": 10, "sum": 10, "difference": 10, "product": 12, "quotient": 12}
FIRST_NUMBERS = 5
_SIGNS = {"sum": "+", "difference": "-", "product": "x", "quotient": "÷"}
# Tables with a pattern to them count as smaller than they are.
_TABLE_SIZE = {1: 0.5, 5: 3.0, 10: 1.5, 11: 4.0}


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    topic: Topic
    small: int
    large: int
    # Its two numbers in the topic's grid: 56 ÷ 7 has those of 7 x 8.
    sides: tuple[int, int]
    key: str
    rung: int
    difficulty: float
    # What it has in common with like facts, its inverses among them.
    families: tuple[str, ...]

    def __str__(self) -> str:
        if self.topic == "compare":
            return f"{self.small} against {self.large}"
        first, second = (self.large, self.small) if is_backwards(self.topic) else (self.small, self.large)
        return f"{first} {_SIGNS[self.topic]} {second}"


def is_backwards(topic: str) -> bool:
    return topic in ("difference", "quotient")


def sides_of(topic: str, small: int, large: int) -> tuple[int, int]:
    return small, large - small if topic == "difference" else large // small if topic == "quotient" else large


@cache
def fact(topic: Topic, small: int, large: int) -> Fact:
    """Also for a fact beyond the ladder, such as 12 + 11 from a game with court cards."""
    sides = sides_of(topic, small, large)
    group = "x" if topic in ("product", "quotient") else "<" if topic == "compare" else "+"
    families = tuple(f"{group}{side}" for side in dict.fromkeys(sides))
    key = f"{topic[0]}{small},{large}"
    return Fact(topic, small, large, sides, key, TOPICS.index(topic), _difficulty(topic, *sides), families)


def _difficulty(topic: Topic, a: int, b: int) -> float:
    """In log-odds, about 0 for a middling fact. Larger numbers are harder, and doubles easier."""
    if topic == "compare":
        return 1.5 * (a / b if a < b else 0.5) + b / 10 - 1.5
    if topic in ("sum", "difference"):
        crosses_ten = a + b > 10 and 10 not in (a, b)
        return (
            (min(a, b, 6) * (0.3 if 10 in (a, b) else 1) + (a + b) / 4) / 3.5
            + 0.5 * crosses_ten
            - 0.5 * (a == b)
            - 1.7
        )
    return 0.8 * log(_TABLE_SIZE.get(a, a) * _TABLE_SIZE.get(b, b)) - 0.5 * (a == b) - 2.0


def fact_at(topic: Topic, a: int, b: int) -> Fact:
    """The fact in a square of the topic's grid."""
    if is_backwards(topic):
        return fact(topic, a, a + b if topic == "difference" else a * b)
    return fact(topic, min(a, b), max(a, b))


@cache
def facts_of(topic: Topic, focus: tuple[int, ...] = ()) -> list[Fact]:
    """Easiest first. A focus keeps those that add, take away, multiply or divide by one of its numbers."""
    numbers = range(1, SIDES[topic] + 1)
    squares = product(numbers, numbers) if is_backwards(topic) else combinations_with_replacement(numbers, 2)
    facts = sorted((fact_at(topic, *square) for square in squares), key=lambda each: each.difficulty)
    return [each for each in facts if not focus or set(focus) & set(each.sides[: 2 - is_backwards(topic)])]


@lru_cache(maxsize=1024)
def facts_on(topic: Topic, focus: tuple[int, ...], cards: frozenset[int], deck: frozenset[int]) -> list[Fact]:
    """Of `facts_of`, those with a number among these cards, or with none in this deck."""
    return [
        each
        for each in facts_of(topic, focus)
        if {each.small, each.large} & cards or (deck and not {each.small, each.large} & deck)
    ]


BY_KEY = {each.key: each for topic in TOPICS for each in facts_of(topic)}
