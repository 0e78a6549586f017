"""The topics of Practice, a row each. Everything else about a topic is worked out from its row.

A topic's facts fill a square grid. Each square, (a, b), stands for a fact of two numbers, (small, large).
In adding they are the same pair. Dividing is laid out like the products that it undoes, so the square
(7, 8) is the fact of 7 and 56. A topic with more facts than squares has to pick one for each.

Answers are stored under a topic's name, so a name never changes. `skills.py` cuts the topics into skills.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import log

from war_protocol.phrases import phrase
from war_server.rules.games import DIFFERENCE, PRODUCT, SUM, Operation

Pair = tuple[int, int]


def _in_order(a: int, b: int) -> Pair:
    return min(a, b), max(a, b)


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    # To begin a line, and within one.
    label: str
    title: str
    # The grid runs from 1 to this, each way.
    side: int
    # Of a square, in log-odds: about 0 for a middling fact, and more for a harder one.
    difficulty: Callable[[int, int], float]
    # Topics of one family share what is known about each number: 7 x 8 says a little about 56 ÷ 7.
    family: str
    # How the two numbers are written and worked out. Comparing and counting have none.
    operation: Operation | None = None
    # Whether the squares (a, b) and (b, a) are one fact. If not, the row says how squares and facts pair off.
    is_symmetric: bool = True
    numbers_at: Callable[[int, int], Pair] = _in_order
    square_of: Callable[[int, int], Pair] = _in_order
    # For the child's grid: why more squares are lit than facts are known.
    about_the_grid: str = ""


# The weights below only put facts in a sensible order, before anything is known about a child.


def _comparing_difficulty(a: int, b: int) -> float:
    """Close numbers are harder to tell apart, and so are large ones."""
    closeness = a / b if a < b else 0.5
    return 1.5 * closeness + b / 10 - 1.5


def _adding_difficulty(a: int, b: int) -> float:
    """It grows with the steps of counting on and with the sum. Tens and doubles are easier."""
    has_a_ten = 10 in (a, b)
    steps = min(a, b, 6) * (0.3 if has_a_ten else 1)
    difficulty = (steps + (a + b) / 4) / 3.5
    if a + b > 10 and not has_a_ten:
        difficulty += 0.5
    if a == b:
        difficulty -= 0.5
    return difficulty - 1.7


# Tables with a pattern to them count as smaller than they are.
_TABLE_SIZE = {0: 0.5, 1: 0.5, 5: 3.0, 10: 1.5, 11: 4.0}


def _multiplying_difficulty(a: int, b: int) -> float:
    """It grows with the product. Squares are easier."""
    difficulty = 0.8 * log(_TABLE_SIZE.get(a, a) * _TABLE_SIZE.get(b, b))
    if a == b:
        difficulty -= 0.5
    return difficulty - 2.0


COMPARING = Topic(
    name="compare",
    label=phrase("Comparing"),
    title=phrase("comparing"),
    side=10,
    difficulty=_comparing_difficulty,
    family="order",
    about_the_grid=phrase("A pair lights two squares."),
)
ADDING = Topic(
    name="sum",
    label=phrase("Adding"),
    title=phrase("adding"),
    side=10,
    difficulty=_adding_difficulty,
    family="sums",
    operation=SUM,
    about_the_grid=phrase("1 + 2 and 2 + 1 are one fact."),
)
TAKING_AWAY = Topic(
    name="difference",
    label=phrase("Taking away"),
    title=phrase("taking away"),
    side=10,
    difficulty=_adding_difficulty,
    family="sums",
    operation=DIFFERENCE,
    is_symmetric=False,
    numbers_at=lambda a, b: (a, a + b),
    square_of=lambda small, large: (small, large - small),
)
MULTIPLYING = Topic(
    name="product",
    label=phrase("Multiplying"),
    title=phrase("multiplying"),
    side=12,
    difficulty=_multiplying_difficulty,
    family="tables",
    operation=PRODUCT,
    about_the_grid=phrase("1 × 2 and 2 × 1 are one fact."),
)
DIVIDING = Topic(
    name="quotient",
    label=phrase("Dividing"),
    title=phrase("dividing"),
    side=12,
    difficulty=_multiplying_difficulty,
    family="tables",
    operation=Operation("quotient", lambda small, large: large // small, "{1} ÷ {0}"),
    is_symmetric=False,
    numbers_at=lambda a, b: (a, a * b),
    square_of=lambda small, large: (small, large // small),
)

# "How many?" is part of comparing to a child and their adult. It has no grid: both its numbers are the count.
QUANTITY = Topic(
    name="quantity",
    label=phrase("How many"),
    title=phrase("how many"),
    side=10,
    difficulty=lambda count, _: count / 4 - 2,
    family="order",
)

# In the order that a child climbs them. A topic's place here is its level.
LADDER = COMPARING, ADDING, TAKING_AWAY, MULTIPLYING, DIVIDING
TOPICS = {topic.name: topic for topic in LADDER}
LEVELS = {topic.name: level for level, topic in enumerate(LADDER)}
ALL_TOPICS = TOPICS | {QUANTITY.name: QUANTITY}
# A focus with no topic, such as 2, 5 and 10, means these.
TIMES_TABLES = MULTIPLYING
# A beginner compares only the cards up to this.
FIRST_NUMBERS = 5
