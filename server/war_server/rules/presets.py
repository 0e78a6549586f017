"""Ready-made matches, in a parent's words."""

from typing import NamedTuple

from war_protocol.messages import Preset
from war_protocol.options import Options
from war_server.rules.simulation import SECONDS_A_ROUND


class Suggestion(NamedTuple):
    title: str
    options: Options
    # With no time limit, for two players. A test holds these to what the engine gives.
    median_rounds: int

    def preset(self) -> Preset:
        limit = self.options.minutes or 0
        usual = round(self.median_rounds * SECONDS_A_ROUND / 60)
        length = f"about {usual} min, {limit:g} at most" if usual < limit else f"{limit:g} min"
        return Preset(self.title, length, self.options)


def _ranks(top: int) -> tuple[int, ...]:
    return tuple(range(1, top + 1))


SUGGESTIONS = (
    Suggestion("First numbers, 1 to 5", Options(game="classic", ranks=_ranks(5), minutes=5), 12),
    Suggestion("Numbers to 10", Options(game="classic", ranks=_ranks(10), minutes=10), 83),
    Suggestion("Adding", Options(game="addition", ranks=_ranks(10), minutes=10), 37),
    Suggestion("Times tables", Options(game="product", ranks=_ranks(13), minutes=10), 100),
    Suggestion("Times tables race", Options(game="race", ranks=_ranks(13), minutes=5, head_start=True), 520),
)
