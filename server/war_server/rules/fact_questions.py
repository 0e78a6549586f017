"""A question about two numbers that need not both be cards, so its first hint counts counters, not pips."""

from war_protocol import messages
from war_protocol.messages import Beat, Hint, Row
from war_server.rules import pictures
from war_server.rules.games import OPERATIONS
from war_server.rules.questions import ScoreProblem


class FactProblem(ScoreProblem):
    def __init__(self, topic: str, small: int, large: int, cards: dict[int, int]) -> None:
        """`cards` is the value in front of each seat, the child's own first."""
        self._topic, self._small, self._large = topic, small, large
        self.asks = messages.Fact(topic, small, large)
        self.card = next((seat for seat, value in cards.items() if value in (small, large)), None)
        # Where the order does not matter, the card comes first.
        turned = topic in ("sum", "product") and self.card is not None and cards[self.card] == large
        super().__init__(OPERATIONS[topic], [large, small] if turned else [small, large], spelt_out=True)

    def solution(self) -> str:
        return f"{self._operation.written.format(*self._values)} makes {self._operation.score(self._values)}."

    def hint(self, seat: int, rung: int) -> Hint:
        if rung > 1:
            return super().hint(seat, rung)
        small, large = self._small, self._large
        if self._topic == "sum":
            rows, tip = (
                [Row(f"{large} + {small}", large, marked=small)],
                "Count them all aloud. Where do we end?",
            )
            beats = [Beat(0, n, str(n)) for n in range(1, small + large + 1)]
        elif self._topic == "difference":
            rows = [Row(f"{large} - {small}", large - small, hollow=small)]
            tip = "The hollow ones are taken away. Count the rest. Where do we end?"
            beats = [Beat(0, n, str(n)) for n in range(1, large - small + 1)]
        elif self._topic == "product":
            rows, tip = (
                [Row("", large) for _ in range(small)],
                "Count in jumps: one jump for each row. Where do we end?",
            )
            beats = [Beat(row, large, str((row + 1) * large)) for row in range(small)]
        else:
            rows = [Row(row.note, small) for row in pictures.draw_sharing(small, large)]
            tip = f"Count the jumps of {small} that reach {large}. Where do we end?"
            beats = [Beat(row, small, str(row + 1)) for row in range(len(rows))]
        return Hint(seat, rung, "Count with me.", tip, rows=rows, beats=beats)
