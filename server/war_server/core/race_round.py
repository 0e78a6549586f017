"""One race question at a table: who is asked, what they are told, and when the verdict is due."""

from war_protocol.messages import Feedback
from war_server.core.audience import Audience
from war_server.core.quiz import Quiz
from war_server.core.state import TableState, Task
from war_server.core.world import World
from war_server.rules import race


class RaceRound:
    """Never stored: its times mean nothing to another process, so a restart voids the question."""

    def __init__(
        self, state: TableState, racers: list[int], quiz: Quiz, audience: Audience, world: World
    ) -> None:
        self._state, self._quiz, self._audience, self._world = state, quiz, audience, world
        self._opened_at = world.now
        paces = [seat.pace if at in racers else None for at, seat in enumerate(state.seats)]
        self.judge = race.Race(race.head_starts(paces), thinking=set())
        for at in racers:
            seat = state.seats[at]
            if seat.answers_by_hand:
                seat.tasks = [Task("race")]
                self.judge.thinking.add(at)
            else:
                self.judge.enter(at, *race.computer_attempt(state.rules.pace, world.rng))

    def ask(self) -> None:
        for at in sorted(self.judge.thinking):
            self._quiz.ask(at)

    def answer(self, at: int, step: int, text: str, claimed_seconds: float | None) -> None:
        if (attempt := self._quiz.judge(at, step, text)) is None:
            return
        seat = self._state.seats[at]
        seconds = race.credited_seconds(claimed_seconds, self._world.now - self._opened_at)
        self.judge.enter(at, seconds, attempt.right)
        self._quiz.note(seat.tasks[0], attempt, seconds)
        self._quiz.finish(at, solved=attempt.right)
        # The table is not told that this seat has answered: a race that went on would show the mistake.
        verdict = "Right!" if attempt.right else "Not this time."
        self._audience.whisper(seat.owner, Feedback(at, attempt.right, verdict))

    def due_at(self) -> float:
        closes_after = self.judge.closes_after()
        if self._state.rules.head_start:
            finishing = [race.time_to_finish(self._state.seats[at].pace) for at in self.judge.thinking]
            closes_after = max([closes_after, *finishing])
        return self._opened_at + closes_after

    def close(self) -> int | None:
        """Returns the winner, if there is one."""
        winner = self.judge.leader()
        if self._state.rules.head_start and winner is not None:
            cut_off = dict.fromkeys(self.judge.thinking, self._world.now - self._opened_at)
            for at, seconds in (cut_off | self.judge.right).items():
                self._state.seats[at].pace = race.next_pace(self._state.seats[at].pace, seconds)
        return winner
