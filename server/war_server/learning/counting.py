"""Each topic's first hint: counters that light up as they are counted aloud.

A function gets the fact's smaller number and its larger one. The last number said is the answer.
"""

from typing import NamedTuple

from war_protocol.messages import Beat, Row
from war_protocol.phrases import phrase


class Counted(NamedTuple):
    rows: list[Row]
    # Each names a row, how many of its counters are lit by then, and what to say.
    beats: list[Beat]
    # For an adult to say.
    tip: str


def _one_by_one(last: int) -> list[Beat]:
    return [Beat(0, number, str(number)) for number in range(1, last + 1)]


def count_them_all(small: int, large: int) -> Counted:
    row = Row(f"{large} + {small}", large, marked=small)
    return Counted([row], _one_by_one(small + large), phrase("Count them all aloud. Where do we end?"))


def count_the_rest(small: int, large: int) -> Counted:
    row = Row(f"{large} - {small}", large - small, hollow=small)
    tip = phrase("The hollow ones are taken away. Count the rest. Where do we end?")
    return Counted([row], _one_by_one(large - small), tip)


def count_the_rows(small: int, large: int) -> Counted:
    rows = [Row("", large) for _ in range(small)]
    beats = [Beat(row, large, str((row + 1) * large)) for row in range(small)]
    return Counted(rows, beats, phrase("Count in jumps: one jump for each row. Where do we end?"))


def count_the_jumps(small: int, large: int) -> Counted:
    rows = [Row(str(total), small) for total in range(small, large + 1, small)]
    beats = [Beat(row, small, str(row + 1)) for row in range(len(rows))]
    tip = phrase("Count the jumps of {small} that reach {large}. Where do we end?", small=small, large=large)
    return Counted(rows, beats, tip)
