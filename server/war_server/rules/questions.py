"""A question about the cards on the table: its wording, its answer and its ladder of hints."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import lcm
from operator import attrgetter
from random import Random
from typing import NamedTuple

from msgspec import Struct

from war_protocol.messages import WAR_ANSWER, AskedFact, Choice, Count, Hint, Row
from war_protocol.phrases import either, joined, phrase
from war_protocol.text import fold
from war_server.rules import pictures
from war_server.rules.games import SIGNED_SUM, SUM, Operation
from war_server.rules.numbers import Score, as_written, is_rounded, read_number

TOP_RUNG = 3
# Three fractions can need their wholes cut into 630 pieces.
_MOST_HANDS_IN_A_HINT, _MOST_FRACTIONS_IN_A_HINT = 3, 2
COUNT_WITH_ME = phrase("Count with me.")
_WHICH_OF_TWO, _WHICH_OF_MORE = phrase("Which is greater?"), phrase("Which is greatest?")
_OR_A_TIE = phrase("Or is it a tie?")


class Practised(NamedTuple):
    """What a question practises, as it is stored with the answer. `in_words` makes its text fit to show."""

    topic: str
    text: str
    small: int | None
    large: int | None


def in_words(stored: str) -> str:
    """Return the `text` of a Practised for a reader. It is stored in one form, whatever the language."""
    if match := re.fullmatch(r"hands of (.+) against (.+)", stored):
        return phrase("hands of {small} against {large}", small=match[1], large=match[2])
    if match := re.fullmatch(r"(.+) against (.+)", stored):
        return phrase("{small} against {large}", small=match[1], large=match[2])
    if match := re.fullmatch(r"how many in (.+)", stored):
        return phrase("how many in {number}", number=match[1])
    if match := re.fullmatch(r"count (.+)", stored):
        return phrase("count {number}", number=match[1])
    return stored


def makes(written: str, score: Score) -> str:
    return phrase("{written} makes {score}.", written=written, score=score)


class Attempt(NamedTuple):
    """An answer as it is recorded: a number, never a name."""

    given: str
    right: bool


class NotAnAnswerError(ValueError):
    """What was said is no try at all. The text says what would be."""


def judge_number(answer: str, score: Score) -> Attempt:
    number = read_number(answer)
    if number is None:
        raise NotAnAnswerError(phrase("Type a number."))
    return Attempt(as_written(answer), number == score)


class Problem(ABC):
    text: str
    choices: list[Choice] | None = None
    symbols = ""
    asks: AskedFact | None = None
    written = ""
    card: int | None = None
    rows: list[Row] | None = None
    skill = ""
    form = ""
    # To be shown before the question.
    example: Hint | None = None

    @property
    def number(self) -> int | None:
        """The answer, if it is a whole number."""
        return None

    def options(self, rng: Random) -> list[int]:
        """Return three numbers to pick from, or none if the answer is not a whole number."""
        if self.number is None:
            return []
        lowest = self.number - rng.randint(0, 2)
        lowest = max(lowest, 0) if self.number >= 0 else lowest
        return [lowest, lowest + 1, lowest + 2]

    @abstractmethod
    def judge(self, answer: str) -> Attempt:
        """Raises NotAnAnswerError."""

    @abstractmethod
    def fact(self) -> Practised: ...

    @abstractmethod
    def solution(self) -> str: ...

    @abstractmethod
    def hint(self, seat: int, rung: int) -> Hint: ...

    def warning(self, attempt: Attempt) -> str:
        """Return what to say of a wrong first answer that is not held against the child, or else nothing."""
        return ""


def _counts(seat: int, steps: list[pictures.Counting]) -> list[Count]:
    return [Count(seat, step.card, [str(number) for number in step.numbers], step.start) for step in steps]


def _counted_as(operation: Operation, values: Sequence[int]) -> Operation:
    """A lone card is worth what it shows, whatever two would make."""
    if len(values) == 2 or operation.parts:
        return operation
    return SUM if values[0] > 0 else SIGNED_SUM


class ScoreProblem(Problem):
    """What do these cards make?"""

    def __init__(self, operation: Operation, values: list[int], spelt_out: bool = False) -> None:
        self._operation, self._values = operation, values
        self._operands = operation.operands(values)
        self.symbols = operation.symbols
        if spelt_out:
            self._sum = operation.written.format(*values)
            self.text = phrase("What is {sum}?", sum=self._sum)
        elif len(values) == 2:
            self.text = operation.question
        else:
            self.text = (
                phrase("One over your card: what fraction?")
                if operation.parts
                else phrase("What is your card worth?")
            )

    @property
    def number(self) -> int | None:
        return None if self._operation.parts else int(self._operation.score(self._values))

    def judge(self, answer: str) -> Attempt:
        score = self._operation.score(self._values)
        if self._operation.parts and is_rounded(answer, score):
            raise NotAnAnswerError(phrase("Nearly! That is rounded. Type it as a fraction, with /."))
        return judge_number(answer, score)

    def fact(self) -> Practised:
        if len(self._operands) == 1:
            return Practised("count", f"count {self._values[0]}", self._values[0], self._values[0])
        return Practised(self._operation.name, self._operation.write(self._values), *self._operands)

    def solution(self) -> str:
        if len(self._operands) == 1:
            return phrase("It is {number}.", number=self._values[0])
        if self._operation.parts:
            part, whole = self._operands
            return phrase("{part} out of {whole} is {part}/{whole}.", part=part, whole=whole)
        return makes(self._operation.write(self._values), self._operation.score(self._values))

    def hint(self, seat: int, rung: int) -> Hint:
        values = self._values
        operation = _counted_as(self._operation, values)
        if rung == 1:
            counts = _counts(seat, operation.count(values))
            text = COUNT_WITH_ME if counts else phrase("The cards are the same, so none is extra.")
            lone_part = operation.parts and len(values) == 1
            tip = (
                phrase("Count all the parts, then take one. Where do we end?")
                if lone_part
                else operation.count_tip
            )
            return Hint(seat, rung, text, tip, counts)
        if len(self._operands) == 2:
            rows, tip = operation.draw(*self._operands), operation.draw_tip
        else:
            rows = [pictures.draw_quantity("", values[0])]
            tip = phrase("How many are in the row?") if values[0] > 0 else operation.draw_tip
        if rung == 2:
            return Hint(seat, rung, phrase("Look at it this way."), tip, rows=rows, bars=operation.parts)
        answer = operation.write_score(values)
        return Hint(
            seat, rung, self.solution(), phrase("Say it with me."), None, rows, operation.parts, answer
        )


class _Hand(Struct, gc=False):
    seat: int
    name: str
    values: list[int]
    score: Score
    written: str


def _two_greatest(hands: list[_Hand]) -> list[_Hand]:
    return sorted(hands, key=attrgetter("score"), reverse=True)[:2]


def _comparison(first: _Hand, second: _Hand) -> str:
    if first.score == second.score:
        return phrase("{first} is the same as {second}: war!", first=first.written, second=second.written)
    lead = first.score - second.score
    return phrase(
        "{first} is more than {second}, by {lead}.", first=first.written, second=second.written, lead=lead
    )


class WinnerProblem(Problem):
    """Which hand is greatest, or is it a war?"""

    # Whether a hint may leave hands out.
    narrows = True
    _hands: list[_Hand]
    choices: list[Choice]

    def __init__(
        self, operation: Operation, names: Sequence[str], hands: dict[int, list[int]], totals: bool = False
    ) -> None:
        self._operation, self._values, self._hands, self.choices = operation, hands.values(), [], []
        for seat, values in hands.items():
            hand = _Hand(seat, names[seat], values, operation.score(values), operation.write_score(values))
            self._hands.append(hand)
            self.choices.append(Choice(hand.name, seat, hand.written if totals else ""))
        self.choices.append(Choice(WAR_ANSWER, None))
        self._first, self._second = _two_greatest(self._hands)
        self._lead = self._first.score - self._second.score
        self._answer = self._first.name if self._lead else WAR_ANSWER
        self.text = _WHICH_OF_TWO if len(hands) == 2 else _WHICH_OF_MORE

    def judge(self, answer: str) -> Attempt:
        said = fold(answer)
        right = said == fold(self._answer)
        if said == WAR_ANSWER:
            return Attempt(WAR_ANSWER, right)
        for hand in self._hands:
            if fold(hand.name) == said:
                return Attempt(hand.written, right)
        raise NotAnAnswerError(
            phrase("Type {names}.", names=either([*(hand.name for hand in self._hands), phrase("war")]))
        )

    def fact(self) -> Practised:
        text = f"{self._second.written} against {self._first.written}"
        if not self._operation.parts and max(map(len, self._values)) == 1:
            return Practised("compare", text, self._second.values[0], self._first.values[0])
        # Comparing two sums is harder than comparing two cards, so it is another fact.
        return Practised("compare-hands", f"hands of {text}", None, None)

    def solution(self) -> str:
        return _comparison(self._first, self._second)

    def hint(self, seat: int, rung: int) -> Hint:
        hands = self._hands_that_matter(seat)
        seats = [hand.seat for hand in hands] if hands is not self._hands else None
        if rung == 1:
            pieces = lcm(*(max(hand.values) for hand in hands))
            counts = [count for hand in hands for count in _counts(hand.seat, self._count(hand, pieces))]
            text = COUNT_WITH_ME if counts else phrase("No card has any extra.")
            return Hint(seat, rung, text, joined([self._count_tip(pieces), _OR_A_TIE]), counts, seats=seats)
        rows, bars = [self._row(hand) for hand in hands], self._operation.parts
        if rung == TOP_RUNG:
            return Hint(
                seat,
                rung,
                _comparison(*_two_greatest(hands)),
                phrase("Say it with me."),
                None,
                rows,
                bars,
                self._answer,
                seats=seats,
            )
        tip = joined([self._rows_tip(rows), _OR_A_TIE])
        return Hint(seat, rung, phrase("Line them up."), tip, rows=rows, bars=bars, seats=seats)

    def _hands_that_matter(self, seat: int) -> list[_Hand]:
        """Return every hand or, at a big table, the child's own and the best of the others.

        If two others tie for the greatest, it takes both of them to see the war.
        """
        most = _MOST_FRACTIONS_IN_A_HINT if self._operation.parts else _MOST_HANDS_IN_A_HINT
        own = [hand for hand in self._hands if hand.seat == seat]
        if len(self._hands) <= most or not (own and self.narrows):
            return self._hands
        others = sorted((hand for hand in self._hands if hand.seat != seat), key=attrgetter("score"))
        is_war_of_others = not self._lead and own[0].score < self._first.score
        rivals = others[-2:] if is_war_of_others else others[-1:]
        return sorted([*own, *rivals], key=attrgetter("seat"))

    def line_up(self, seat: int) -> None:
        """Show the quantities from the start."""
        hands = self._hands_that_matter(seat)
        self.rows = [pictures.draw_quantity(hand.name, hand.values[0]) for hand in hands]

    def _count(self, hand: _Hand, pieces: int) -> list[pictures.Counting]:
        """`pieces` is the fewest that every hand's whole can be cut into, for fractions."""
        if self._operation.parts:
            return pictures.count_pieces(hand.values, pieces)
        return _counted_as(self._operation, hand.values).count(hand.values)

    def _count_tip(self, pieces: int) -> str:
        if self._operation.parts:
            return phrase(
                "Cut every whole into {pieces} pieces, and count in jumps. Who has most pieces?",
                pieces=pieces,
            )
        return self._operation.compare_tip

    def _rows_tip(self, rows: list[Row]) -> str:
        if self._operation.parts:
            return phrase("Which bar is filled furthest?")
        if not any(row.hollow for row in rows):
            return phrase("Which row is longest?")
        if any(row.solid for row in rows):
            return phrase("Hollow ones are below zero. Which row has most solid ones?")
        return phrase("Hollow ones are below zero. Which row has fewest?")

    def _row(self, hand: _Hand) -> Row:
        if self._operation.parts:
            part, whole = self._operation.operands(hand.values)
            return Row(hand.name, part, hollow=whole - part, note=hand.written)
        return pictures.draw_quantity(hand.name, int(hand.score), hand.written)
