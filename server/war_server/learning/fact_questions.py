"""A question about two numbers that need not both be cards, so its first hint counts counters, not pips."""

from war_protocol.messages import AskedFact, Hint
from war_server.learning.facts import Fact
from war_server.rules.questions import COUNT_WITH_ME, ScoreProblem, makes


class FactProblem(ScoreProblem):
    def __init__(self, fact: Fact, cards: dict[int, int]) -> None:
        """`cards` is the value in front of each seat, the child's own first."""
        topic, small, large = fact.topic, fact.small, fact.large
        assert topic.operation and topic.count, "a topic that is about the cards has no such question"
        self._count, self._solution, self._numbers = topic.count, topic.solution, (small, large)
        self.asks = AskedFact(topic.name, small, large)
        self.card = next((seat for seat, value in cards.items() if value in (small, large)), None)
        # Where the order does not matter, the card comes first.
        is_turned = topic.is_symmetric and self.card is not None and cards[self.card] == large
        super().__init__(topic.operation, [large, small] if is_turned else [small, large], spelt_out=True)
        if topic.question:
            self.text = topic.question(small, large)
        else:
            self.written = self._sum

    def solution(self) -> str:
        score = self._operation.score(self._values)
        if self._solution:
            return self._solution(*self._numbers, int(score))
        return makes(self._sum, score)

    def hint(self, seat: int, rung: int) -> Hint:
        if rung > 1:
            return super().hint(seat, rung)
        counted = self._count(*self._numbers)
        return Hint(seat, rung, COUNT_WITH_ME, counted.tip, rows=counted.rows, beats=counted.beats)
