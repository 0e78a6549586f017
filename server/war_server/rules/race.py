"""Who was first in a race round, judged by thinking time rather than by whose link is faster."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from war_protocol.options import Pace

RACE_SECONDS = 30
# The most that a slow link, or a lie about one, can take off an answer's time.
MAX_LAG_CREDIT = 0.5
MAX_HEAD_START = 20.0

# The computer's typical seconds, and how often it errs.
_COMPUTER: dict[Pace, tuple[float, float]] = {"easy": (9.0, 0.25), "medium": (5.0, 0.15), "hard": (2.5, 0.05)}
# How much of a player's typical time the latest answer makes up.
_RECENT_WEIGHT = 0.25
_MAX_TIME_TO_FINISH = 15.0


def computer_attempt(pace: Pace, rng: Random) -> tuple[float, bool]:
    """How long the computer will take, and whether it will be right."""
    typical, errs = _COMPUTER[pace]
    return typical * rng.uniform(0.6, 1.4), rng.random() >= errs


def credited_seconds(claimed: float | None, elapsed: float) -> float:
    """A client's own timing, believed only as far as the server's clock allows."""
    if claimed is None:
        return elapsed
    return min(elapsed, max(claimed, elapsed - MAX_LAG_CREDIT))


def head_starts(paces: Sequence[float | None]) -> list[float]:
    """By seat: how much slower each player has lately been than the fastest."""
    fastest = min((pace for pace in paces if pace is not None), default=0.0)
    return [0.0 if pace is None else round(min(pace - fastest, MAX_HEAD_START), 1) for pace in paces]


def next_pace(pace: float | None, seconds: float) -> float:
    return seconds if pace is None else pace + _RECENT_WEIGHT * (seconds - pace)


def time_to_finish(pace: float | None) -> float:
    """With head starts on, a beaten player still gets this long to answer.

    Were they cut off, only their quickest answers would be seen, and their head start would shrink.
    """
    return _MAX_TIME_TO_FINISH if pace is None else min(1.5 * pace + 1, _MAX_TIME_TO_FINISH)


@dataclass
class Race:
    """One open question. Times are seconds since the cards were turned up."""

    head_starts: list[float]
    thinking: set[int]
    right: dict[int, float] = field(default_factory=dict)
    wrong: dict[int, float] = field(default_factory=dict)

    def enter(self, seat: int, seconds: float, right: bool) -> None:
        self.thinking.discard(seat)
        (self.right if right and seconds <= RACE_SECONDS else self.wrong)[seat] = seconds

    def withdraw(self, seat: int) -> None:
        self.thinking.discard(seat)
        self.right.pop(seat, None)

    def leader(self) -> int | None:
        return min(self.right, key=lambda seat: self.right[seat] - self.head_starts[seat], default=None)

    def closes_after(self) -> float:
        """When the verdict is safe: no answer still on its way could change it."""
        leader = self.leader()
        if leader is None:
            return RACE_SECONDS + MAX_LAG_CREDIT if self.thinking else max(self.wrong.values(), default=0.0)
        to_beat = self.right[leader] - self.head_starts[leader]
        chances = [min(to_beat + self.head_starts[s], RACE_SECONDS) + MAX_LAG_CREDIT for s in self.thinking]
        return max([self.right[leader], *chances])
