"""One way to a fact. Its three hints show ever more of it."""

from dataclasses import dataclass

from war_protocol.messages import Beat, Row
from war_protocol.phrases import phrase
from war_server.learning.facts import Fact

FRAME = 10
COUNT_WITH_ME = phrase("Count with me.")


@dataclass(frozen=True)
class Way:
    # The first hint. It never holds the answer.
    opening: str
    # Solid counters are where the way starts, marked ones are added, and hollow ones are taken or missing.
    rows: list[Row]
    # The second hint's count, which ends on the answer.
    beats: list[Beat]
    # The third hint.
    solution: str
    # What the child has to know.
    using: tuple[Fact, ...] = ()
    # Whether each row is a ten-frame.
    frames: bool = False
    # Whether the first hint begins the count.
    starts_the_count: bool = False
    # The first hint's picture, where the whole one would tell the answer.
    first_rows: list[Row] | None = None
    # The second hint's words.
    working: str = COUNT_WITH_ME


def written(first: int, sign: str, second: int) -> str:
    return f"{first} {sign} {second}"


def in_frames(solid: int, marked: int = 0, hollow: int = 0) -> list[Row]:
    """Return these counters ten to a row, each row filled before the next."""
    counters = "s" * solid + "m" * marked + "h" * hollow
    frames = (counters[at : at + FRAME] for at in range(0, len(counters), FRAME))
    return [Row("", frame.count("s"), frame.count("m"), frame.count("h")) for frame in frames]


def count_the_marked(rows: list[Row], start: int) -> list[Beat]:
    """Count on from `start`: one by one, but a whole frame at once."""
    beats, total = [], start
    for number, row in enumerate(rows):
        step = FRAME if row.marked == FRAME else 1
        for counted in range(step, row.marked + 1, step):
            total += step
            beats.append(Beat(number, row.solid + counted, str(total)))
    return beats


def counting_on_from(start: int) -> str:
    return phrase("Start from {start}, and count with me.", start=start)
