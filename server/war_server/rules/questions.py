"""A question about the cards on the table: its wording, its answer and its ladder of hints."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from war_protocol.messages import WAR_ANSWER, Choice, Count, Hint, Row
from war_protocol.text import fold, listed
from war_server.rules import pictures
from war_server.rules.games import Operation
from war_server.rules.numbers import read_number

TOP_RUNG = 3


class Fact(NamedTuple):
    """What a question practises, in the form that reports group by."""

    topic: str
    text: str
    small: int | None
    large: int | None


class Attempt(NamedTuple):
    """An answer as it is recorded: a number, never a name."""

    given: str
    right: bool


class Problem(ABC):
    text: str
    choices: list[Choice] | None = None
    symbols = ""
    reminder: str

    @abstractmethod
    def judge(self, answer: str) -> Attempt | None:
        """None if the text is no answer at all, which does not count as a try."""

    @abstractmethod
    def fact(self) -> Fact: ...

    @abstractmethod
    def solution(self) -> str: ...

    @abstractmethod
    def hint(self, seat: int, rung: int) -> Hint: ...


def _counts(operation: Operation, seat: int, values: Sequence[int]) -> list[Count]:
    steps = operation.count(values) if len(values) == 2 else pictures.count_all(values)
    return [Count(seat, step.card, [str(number) for number in step.numbers], step.start) for step in steps]


class ScoreProblem(Problem):
    """What do these cards make?"""

    reminder = "Type a number."

    def __init__(self, operation: Operation, values: list[int], race: bool = False) -> None:
        self._operation, self._values = operation, values
        self._operands = operation.operands(values)
        self.symbols = operation.symbols
        if race:
            self.text = f"What is {operation.written.format(*values)}?"
        elif len(values) == 2:
            self.text = operation.question
        else:
            self.text = (
                "One over your card: what fraction?" if operation.parts else "What is your card worth?"
            )

    def judge(self, answer: str) -> Attempt | None:
        number = read_number(answer)
        return None if number is None else Attempt(str(number), number == self._operation.score(self._values))

    def fact(self) -> Fact:
        if len(self._operands) == 1:
            return Fact("count", f"count {self._values[0]}", self._values[0], self._values[0])
        return Fact(self._operation.name, self._operation.write(self._values), *self._operands)

    def solution(self) -> str:
        if len(self._operands) == 1:
            return f"It is {self._values[0]}."
        if self._operation.parts:
            return "{} out of {} is {}.".format(*self._operands, self._operation.write(self._values))
        return f"{self._operation.write(self._values)} makes {self._operation.score(self._values)}."

    def hint(self, seat: int, rung: int) -> Hint:
        operation, values = self._operation, self._values
        if rung == 1:
            tip = operation.count_tip if len(values) == 2 else "Touch each one and count aloud with me."
            return Hint(seat, rung, "Count with me.", tip, counts=_counts(operation, seat, values))
        if len(self._operands) == 2:
            rows, tip = operation.draw(*self._operands), operation.draw_tip
        else:
            rows, tip = [pictures.draw_quantity("", values[0])], "How many are in the row?"
        if rung == 2:
            return Hint(seat, rung, "Look at it this way.", tip, rows=rows, bars=operation.parts)
        answer = operation.write_score(values)
        if rows[-1].note == "?":
            rows[-1].note = answer
        return Hint(seat, rung, self.solution(), "Say it with me.", None, rows, operation.parts, answer)


@dataclass
class _Hand:
    seat: int
    name: str
    values: list[int]


class WinnerProblem(Problem):
    """Which hand is greatest, or is it a war?"""

    def __init__(self, operation: Operation, names: Sequence[str], hands: dict[int, list[int]]) -> None:
        self._operation = operation
        self._hands = [_Hand(seat, names[seat], values) for seat, values in hands.items()]
        ranked = sorted(self._hands, key=lambda hand: operation.score(hand.values), reverse=True)
        self._first, self._second = ranked[:2]
        self._lead = operation.score(self._first.values) - operation.score(self._second.values)
        self._single_cards = not operation.parts and all(len(values) == 1 for values in hands.values())
        self._answer = self._first.name if self._lead else WAR_ANSWER
        self.text = "Which is greater?" if len(hands) == 2 else "Which is greatest?"
        self.choices = [*(Choice(hand.name, hand.seat) for hand in self._hands), Choice(WAR_ANSWER, None)]
        self.reminder = f"Type {listed([choice.text for choice in self.choices], 'or')}."

    def judge(self, answer: str) -> Attempt | None:
        said = fold(answer)
        right = said == fold(self._answer)
        if said == WAR_ANSWER:
            return Attempt(WAR_ANSWER, right)
        hand = next((hand for hand in self._hands if fold(hand.name) == said), None)
        return None if hand is None else Attempt(self._written(hand), right)

    def fact(self) -> Fact:
        text = f"{self._written(self._second)} against {self._written(self._first)}"
        if self._single_cards:
            return Fact("compare", text, self._second.values[0], self._first.values[0])
        # Comparing two sums is harder than comparing two cards, so it is another fact.
        return Fact("compare-hands", f"hands of {text}", None, None)

    def solution(self) -> str:
        first, second = self._written(self._first), self._written(self._second)
        if not self._lead:
            return f"{first} is the same as {second}: war!"
        return f"{first} is more than {second}, by {self._lead}."

    def hint(self, seat: int, rung: int) -> Hint:
        if rung == 1:
            counts = [
                count for hand in self._hands for count in _counts(self._operation, hand.seat, hand.values)
            ]
            return Hint(
                seat, rung, "Count with me.", "Count each one aloud. Which count went furthest?", counts
            )
        rows, bars = [self._row(hand) for hand in self._hands], self._operation.parts
        if rung == TOP_RUNG:
            return Hint(seat, rung, self.solution(), "Say it with me.", None, rows, bars, self._answer)
        tip = "Which bar is filled furthest?" if bars else "Which row is longest? Or are they the same?"
        if not bars and any(row.hollow for row in rows):
            tip = "Hollow ones are below zero: the more of them, the less it is."
        return Hint(seat, rung, "Line them up.", tip, rows=rows, bars=bars)

    def _written(self, hand: _Hand) -> str:
        return self._operation.write_score(hand.values)

    def _row(self, hand: _Hand) -> Row:
        if self._operation.parts:
            part, whole = self._operation.operands(hand.values)
            return Row(hand.name, part, hollow=whole - part, note=self._written(hand))
        return pictures.draw_quantity(hand.name, int(self._operation.score(hand.values)), self._written(hand))
