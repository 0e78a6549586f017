"""The clock of a timed match, which stands still while the table waits."""

from war_protocol.events import Clock
from war_server.core.state import TableState


class MatchClock:
    __slots__ = ("_running_since", "_state")

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._running_since: float | None = None

    @property
    def running(self) -> bool:
        return self._running_since is not None

    def run(self, running: bool, now: float) -> None:
        """Start or stop, putting the time played so far into the stored state."""
        if self._running_since is not None:
            self._state.seconds_played += now - self._running_since
        self._running_since = now if running else None

    def runs_out_at(self) -> float | None:
        minutes = self._state.rules.minutes
        if minutes is None or self._running_since is None:
            return None
        return self._running_since + minutes * 60 - self._state.seconds_played

    def left(self, now: float) -> float | None:
        minutes = self._state.rules.minutes
        if minutes is None:
            return None
        runs_out_at = self.runs_out_at()
        return max(
            0.0, minutes * 60 - self._state.seconds_played if runs_out_at is None else runs_out_at - now
        )

    def reading(self, now: float) -> Clock:
        return Clock(self.left(now), self.running, self._state.paused)
