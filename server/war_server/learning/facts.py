"""The facts of each topic, such as 7 x 8, and how hard each is before anything is known about a child."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product

from war_protocol.phrases import phrase
from war_server.learning.topics import LEVELS, TOPICS, Topic


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """There is one object for each fact, made by `fact`."""

    topic: Topic
    small: int
    large: int
    # How it is stored: "product 7 8".
    key: str
    level: int
    difficulty: float
    # What it has in common with like facts, its inverses among them: "tables 7" and "tables 8".
    families: tuple[str, ...]

    @property
    def text(self) -> str:
        if self.topic.operation is None:
            return phrase("{small} against {large}", small=self.small, large=self.large)
        return self.topic.operation.written.format(self.small, self.large)

    @property
    def table_numbers(self) -> set[int]:
        """The tables that it belongs to: 7 x 8 is in two, and 56 ÷ 7 only in that of 7."""
        return {self.small, self.large} if self.topic.is_symmetric else {self.small}

    def is_on(self, cards: frozenset[int]) -> bool:
        """Return whether one of its numbers is among these cards' values."""
        return self.small in cards or self.large in cards


@cache
def fact(topic_name: str, small: int, large: int) -> Fact:
    """Return the fact of these numbers. It may lie beyond the grid, as 12 + 11 from court cards does."""
    topic = TOPICS[topic_name]
    square = topic.square_of(small, large)
    families = tuple(f"{topic.family} {number}" for number in dict.fromkeys(square))
    key = f"{topic_name} {small} {large}"
    return Fact(topic, small, large, key, LEVELS[topic_name], topic.difficulty(*square), families)


def fact_at(topic_name: str, a: int, b: int) -> Fact:
    """Return the fact in a square of the topic's grid."""
    return fact(topic_name, *TOPICS[topic_name].numbers_at(a, b))


@cache
def facts_of(topic_name: str, focus: tuple[int, ...] = ()) -> list[Fact]:
    """Return a topic's facts, easiest first. A focus keeps only those in the tables of its numbers."""
    topic = TOPICS[topic_name]
    numbers = range(1, topic.side + 1)
    squares = combinations_with_replacement(numbers, 2) if topic.is_symmetric else product(numbers, numbers)
    facts = sorted((fact_at(topic_name, *square) for square in squares), key=lambda each: each.difficulty)
    return [each for each in facts if not focus or each.table_numbers & set(focus)]


@lru_cache(maxsize=1024)
def facts_on(
    topic_name: str, focus: tuple[int, ...], cards: frozenset[int], deck: frozenset[int]
) -> list[Fact]:
    """Return the facts with a number among these cards and, given a deck, those it has no card for."""
    return [
        each for each in facts_of(topic_name, focus) if each.is_on(cards) or (deck and not each.is_on(deck))
    ]


BY_KEY = {each.key: each for name in TOPICS for each in facts_of(name)}
