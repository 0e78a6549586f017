"""Rows of counters shrunk to bars, for a terminal that is too narrow to show each one."""

from fractions import Fraction
from math import ceil, floor

from war_protocol.messages import Row


def length_of(row: Row) -> int:
    return row.solid + row.marked + row.hollow


def filled_lengths(rows: list[Row], in_parts: bool, width: int) -> list[int]:
    """In parts, each row is one whole of the full width. Otherwise the longest row has it."""
    longest = max(1, *map(length_of, rows))
    shares = [Fraction(row.solid, length_of(row) if in_parts else longest) for row in rows]
    # The greatest rounds up and the rest round down, so 143 never looks as long as 144.
    return [(ceil if share == max(shares) else floor)(share * width) for share in shares]
