"""Telling a slip of the finger from a tap that was meant. Every click and key passes here."""

from collections.abc import Callable

from war_client.screen.kit.ui import Screen

# Keys this close together come from holding one down.
_REPEAT_SECONDS = 0.12


class Slips:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._scene: tuple[Screen, object] | None = None
        self._takes_taps_at = 0.0
        self._last_key = "", 0.0

    def notice(self, screen: Screen) -> None:
        if (scene := (screen, screen.scene())) != self._scene:
            self._scene, self._takes_taps_at = scene, self._now() + screen.rest_seconds

    def too_soon(self, screen: Screen) -> bool:
        """Whether what is on the screen has only just appeared."""
        self.notice(screen)
        return self._now() < self._takes_taps_at

    def is_held(self, key: str) -> bool:
        (last_key, last_at), self._last_key = self._last_key, (key, self._now())
        return key == last_key and self._now() - last_at < _REPEAT_SECONDS
