"""Letting events reach the screen at a pace that a child can follow. The server never waits for effect."""

from collections import deque
from collections.abc import Callable

from war_protocol import events, messages
from war_protocol.messages import Message

_CARD_DOWN_SECONDS = 0.45
# How long the cards are left to be looked at before the outcome, and the outcome before what follows.
_LOOK_SECONDS, _OUTCOME_SECONDS, _FINALE_SECONDS = 0.6, 0.6, 1.5
# An earned card lies beside the other one for this long, before the greater plays.
_OFFER_SECONDS = 1.0
# With more rounds than this waiting, nobody is served by watching each: catch up.
_MAX_ROUNDS_BEHIND = 2


class Pacer:
    def __init__(self, deliver: Callable[[Message], None], now: Callable[[], float]) -> None:
        self._deliver, self._now = deliver, now
        self._queue: deque[Message] = deque()
        self._revealed_at = self._settled_at = self._offered_at = float("-inf")
        self._war_began: float | None = None

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def cards_down(self) -> int | None:
        """While a war is being laid: how many cards are face down so far."""
        if self._war_began is None or not isinstance(reveal := self._queue[0], events.Reveal):
            return None
        return min(reveal.down, 1 + int((self._now() - self._war_began) / _CARD_DOWN_SECONDS))

    def add(self, batch: list[Message]) -> None:
        self._queue.extend(batch)
        behind = (
            sum(isinstance(each, events.Reveal) and not each.keep for each in self._queue)
            > _MAX_ROUNDS_BEHIND
        )
        if behind or any(map(_is_urgent, batch)):
            self.skip()

    def skip(self) -> None:
        while self._queue:
            self._release()

    def run(self) -> float | None:
        """Deliver what is due. Returns the seconds until the screen changes again, if it will."""
        while self._queue:
            if (wait := self._due_at(self._queue[0]) - self._now()) > 0:
                if self._war_began is not None:
                    return _CARD_DOWN_SECONDS - (self._now() - self._war_began) % _CARD_DOWN_SECONDS
                return wait
            self._release()
        return None

    def _due_at(self, message: Message) -> float:
        if isinstance(message, events.Reveal):
            ready_at = max(self._settled_at + _OUTCOME_SECONDS, self._offered_at + _OFFER_SECONDS)
            if not message.down or self._now() < ready_at:
                return ready_at
            if self._war_began is None:
                self._war_began = self._now()
            return self._war_began + message.down * _CARD_DOWN_SECONDS
        if isinstance(message, (events.Taken, events.War)):
            return self._revealed_at + _LOOK_SECONDS
        return self._settled_at + _FINALE_SECONDS if isinstance(message, events.Result) else 0

    def _release(self) -> None:
        message, self._war_began = self._queue.popleft(), None
        if isinstance(message, events.Reveal):
            self._revealed_at = self._now()
            self._offered_at = self._now() if message.keep else float("-inf")
        elif isinstance(message, (events.Taken, events.War)):
            self._settled_at = self._now()
        self._deliver(message)


def _is_urgent(message: Message) -> bool:
    """The race is timed, so its cards are never held back; nor is anything that replaces the table."""
    if isinstance(message, events.Turn):
        return message.phase == "race"
    return isinstance(message, (messages.Welcome, messages.Snapshot, messages.Left))
