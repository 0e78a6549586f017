"""Which cards to play, of those that a player has turned up. Any hand is accepted."""

import re

from war_protocol.cards import Card
from war_protocol.messages import Hint
from war_protocol.phrases import either, listed, phrase, plural
from war_server.rules.match import Match
from war_server.rules.questions import TOP_RUNG, Attempt, NotAnAnswerError, Practised, Problem, WinnerProblem
from war_server.rules.ruleset import Rules


class ChoiceProblem(Problem):
    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._hands, self._best = match, match.possible_hands(seat), match.best_hand(seat)
        self._cards = match.offered[seat]
        self.text = plural("Choose {count} card to play.", "Choose {count} cards to play.", len(self._best))

    def judge(self, answer: str) -> Attempt:
        said = sorted(re.findall(r"[^\s,]+", answer.upper()))
        for hand in self._hands:
            if sorted(hand) == said:
                return Attempt(" ".join(hand), right=True)
        example = " ".join(self._hands[0])
        raise NotAnAnswerError(
            phrase(
                "Choose {number} of {cards}, as in {example}.",
                number=len(self._best),
                cards=listed(self._cards),
                example=example,
            )
        )

    def fact(self) -> Practised:
        return Practised("choose", " ".join(self._cards), None, None)

    def solution(self) -> str:
        return phrase("{hand} is the greatest.", hand=_spelt_out(self._match.rules, self._best))

    def hint(self, seat: int, rung: int) -> Hint:
        operation = self._match.rules.operation
        hands = {operation.write(values): values for values in map(self._values, self._hands)}
        if rung == 1 or len(hands) == 1:
            text = phrase("You could play {names}.", names=either(list(hands)))
            answer = " ".join(self._best) if rung == TOP_RUNG else None
            return Hint(seat, rung, text, phrase("Work each one out. Which is greatest?"), answer=answer)
        labels = [written.replace(" ", "") for written in hands]
        comparison = WinnerProblem(operation, labels, dict(enumerate(hands.values())))
        comparison.narrows = False
        hint = comparison.hint(seat, rung)
        if rung == TOP_RUNG:
            hint.text, hint.answer = self.solution(), " ".join(self._best)
        else:
            hint.adult = phrase("Which of these is greatest? Play its cards.")
        return hint

    def _values(self, hand: list[Card]) -> list[int]:
        return [self._match.rules.values[card] for card in hand]


def better_hand_sentence(rules: Rules, played: list[Card], best: list[Card]) -> str:
    return phrase(
        "You played {played}. {best} was greater.",
        played=_spelt_out(rules, played),
        best=_spelt_out(rules, best),
    )


def _spelt_out(rules: Rules, hand: list[Card]) -> str:
    """Return "4 x 9 = 36", or only "7" for a hand that is its own score."""
    values = [rules.values[card] for card in hand]
    return " = ".join(dict.fromkeys([rules.operation.write(values), rules.operation.write_score(values)]))
