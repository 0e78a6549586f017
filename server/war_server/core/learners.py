"""What each child knows, kept up to date for as long as a table holds on to it."""

from collections.abc import Callable
from weakref import WeakValueDictionary

from war_server.core.changes import AnswerRecord
from war_server.learning.learner import Learner, Try, is_try


class Learners:
    def __init__(self, recall: Callable[[int], Learner]) -> None:
        self._recall = recall
        self._in_use: WeakValueDictionary[int, Learner] = WeakValueDictionary()

    def of(self, child: int, not_stored_yet: list[AnswerRecord]) -> Learner:
        if (learner := self._in_use.get(child)) is None:
            learner = self._in_use[child] = self._recall(child)
            for answer in not_stored_yet:
                if answer.child == child:
                    self.note(answer)
        return learner

    def note(self, answer: AnswerRecord) -> None:
        learner = self._in_use.get(answer.child)
        if learner and is_try(answer.kind, answer.helped, bool(answer.given), answer.hints):
            learner.review(
                Try(answer.at, answer.topic, answer.small, answer.large, answer.first_right, answer.seconds)
            )

    def drop(self, child: int) -> None:
        """Its answers are no longer what they were."""
        self._in_use.pop(child, None)
