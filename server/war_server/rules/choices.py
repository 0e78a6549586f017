"""Which cards to play, of those that a player has turned up. Any hand is accepted."""

import re

from war_protocol.cards import Card
from war_protocol.messages import Hint
from war_protocol.text import counted, listed
from war_server.rules.match import Match
from war_server.rules.questions import TOP_RUNG, Attempt, Fact, NotAnAnswerError, Problem, WinnerProblem


class ChoiceProblem(Problem):
    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._hands, self._best = match, match.possible_hands(seat), match.best_hand(seat)
        self._cards = match.offered[seat]
        self.text = f"Choose {counted(len(self._best), 'card')} to play."

    def judge(self, answer: str) -> Attempt:
        said = sorted(re.findall(r"[^\s,]+", answer.upper()))
        for hand in self._hands:
            if sorted(hand) == said:
                return Attempt(" ".join(hand), right=True)
        example = " ".join(self._hands[0])
        raise NotAnAnswerError(f"Choose {len(self._best)} of {listed(self._cards)}, as in {example}.")

    def fact(self) -> Fact:
        return Fact("choose", " ".join(self._cards), None, None)

    def solution(self) -> str:
        return f"{self._spelt_out(self._best)} is the greatest."

    def better_than(self, hand: list[Card]) -> str:
        """Nothing, if no hand was."""
        if self._match.score_of(hand) == self._match.score_of(self._best):
            return ""
        return f"You played {self._spelt_out(hand)}. {self._spelt_out(self._best)} was greater."

    def hint(self, seat: int, rung: int) -> Hint:
        operation = self._match.rules.operation
        hands = {operation.write(values): values for values in map(self._values, self._hands)}
        if rung == 1 or len(hands) == 1:
            text = f"You could play {listed(list(hands), 'or')}."
            answer = " ".join(self._best) if rung == TOP_RUNG else None
            return Hint(seat, rung, text, "Work each one out. Which is greatest?", answer=answer)
        labels = [written.replace(" ", "") for written in hands]
        comparison = WinnerProblem(operation, labels, dict(enumerate(hands.values())))
        comparison.narrows = False
        hint = comparison.hint(seat, rung)
        if rung == TOP_RUNG:
            hint.text, hint.answer = self.solution(), " ".join(self._best)
        else:
            hint.adult = "Which of these is greatest? Play its cards."
        return hint

    def _values(self, hand: list[Card]) -> list[int]:
        return [self._match.rules.values[card] for card in hand]

    def _spelt_out(self, hand: list[Card]) -> str:
        operation, values = self._match.rules.operation, self._values(hand)
        return " = ".join(dict.fromkeys([operation.write(values), operation.write_score(values)]))
