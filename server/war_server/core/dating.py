"""The date that goes on the records. It never runs backwards, whatever the host's clock says."""

from datetime import UTC, datetime

from war_protocol.phrases import phrase

# War is younger than this, so a clock that says less has not been set.
_EARLIEST = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
# Setting a clock right by this much is not worth a warning.
_SMALL_STEP_SECONDS = 300


class Dating:
    def __init__(self, newest_answer_at: float, now: float) -> None:
        # No date may be earlier than `_floor`, which was set at `_floor_since` on the steady clock.
        self._floor, self._floor_since = max(newest_answer_at, _EARLIEST), now

    def date(self, now: float, wall: float) -> float:
        """Return the clock's date or, if that is too early, one counted on from the newest answer."""
        return wall if wall >= self._floor else self._floor + now - self._floor_since

    def answered(self, now: float, date: float) -> None:
        self._floor, self._floor_since = date, now

    def clock_is_wrong(self, wall: float) -> bool:
        return wall < self._floor - _SMALL_STEP_SECONDS

    def warning(self, wall: float) -> str:
        says, least = (datetime.fromtimestamp(max(at, 0), UTC) for at in (wall, self._floor))
        return phrase(
            "The host's clock says {says:%Y-%m-%d %H:%M} UTC, but it cannot be before "
            "{least:%Y-%m-%d %H:%M}. Set the clock. Until then answers are dated on from "
            "there, so that they stay in order. If the clock is right and the records are "
            "wrong, start the server once with --trust-clock.",
            says=says,
            least=least,
        )
