"""A token bucket."""

from dataclasses import dataclass


@dataclass(slots=True)
class Allowance:
    per_second: float
    burst: float
    # Rather than a count of tokens, which would need topping up: the time at which it is full again.
    full_at: float = float("-inf")

    def available(self, now: float) -> bool:
        return (self.full_at - now) * self.per_second <= self.burst - 1

    def spend(self, now: float) -> bool:
        if not self.available(now):
            return False
        self.full_at = max(self.full_at, now) + 1 / self.per_second
        return True
