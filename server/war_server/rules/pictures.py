"""Ways to count and to draw a piece of arithmetic, for the first two hints.

A counting function gets the values of the cards as they lie, and returns for each card in counting
order: its place in the hand, the first pip to light, and what to say at each pip.
A drawing function gets the smaller value and the larger one.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from war_protocol.messages import Row
from war_protocol.phrases import phrase


class Counting(NamedTuple):
    card: int
    numbers: Iterable[int | str]
    start: int = 0


def _smaller_first(values: Sequence[int]) -> list[int]:
    return sorted(range(len(values)), key=values.__getitem__)


def count_all(values: Sequence[int]) -> list[Counting]:
    """One running total over all the cards; a negative card counts it down."""
    steps, total = [], 0
    for card in reversed(_smaller_first(values)):
        direction = 1 if values[card] > 0 else -1
        steps.append(Counting(card, range(total + direction, total + values[card] + direction, direction)))
        total += values[card]
    return steps


def count_in_jumps(values: Sequence[int]) -> list[Counting]:
    small, large = _smaller_first(values)
    jump = values[large]
    return [Counting(small, range(jump, jump * values[small] + 1, jump))]


def count_the_extra(values: Sequence[int]) -> list[Counting]:
    small, large = _smaller_first(values)
    extra = values[large] - values[small]
    return [Counting(large, range(1, extra + 1), start=values[small])] if extra else []


def count_tens_then_ones(values: Sequence[int]) -> list[Counting]:
    ones, tens = _smaller_first(values)
    whole_tens = 10 * values[tens]
    return [
        Counting(tens, range(10, whole_tens + 1, 10)),
        Counting(ones, range(whole_tens + 1, whole_tens + values[ones] + 1)),
    ]


def count_parts(values: Sequence[int]) -> list[Counting]:
    """The whole, then the parts taken of it. A lone card is the whole, and one part is taken."""
    part, *_, whole = _smaller_first(values) * 2
    taken = values[part] if len(values) == 2 else 1
    return [
        Counting(whole, range(1, values[whole] + 1)),
        Counting(part, [f"{number}/{values[whole]}" for number in range(1, taken + 1)]),
    ]


def count_pieces(values: Sequence[int], pieces: int) -> list[Counting]:
    """Fractions can be compared by counting only once every whole is cut into the same pieces."""
    taken, jump = min(values) if len(values) == 2 else 1, pieces // max(values)
    return [Counting(_smaller_first(values)[0], range(jump, jump * taken + 1, jump))]


def draw_quantity(label: str, number: int, note: str = "") -> Row:
    """Solid counters above zero, hollow ones below."""
    return Row(label, max(number, 0), hollow=max(-number, 0), note=note)


def draw_difference(small: int, large: int) -> list[Row]:
    return [Row(str(large), small, marked=large - small), Row(str(small), small)]


def draw_tens_and_ones(ones: int, tens: int) -> list[Row]:
    return [
        *(Row(phrase("ten"), 10, note=str(10 * row)) for row in range(1, tens + 1)),
        Row(phrase("ones"), 0, marked=ones),
    ]


def draw_fraction(part: int, whole: int) -> list[Row]:
    return [
        Row("", part, hollow=whole - part, note=phrase("{part} of {whole} parts", part=part, whole=whole))
    ]


def draw_signed(small: int, large: int) -> list[Row]:
    return [draw_quantity(str(large), large), draw_quantity(str(small), small)]
