"""Asking each seat its questions, judging them and helping. All of it is whispered to that seat."""

from war_protocol.events import Ready
from war_protocol.messages import Feedback, Praise, Question, QuestionKind, Refusal
from war_protocol.options import Ask
from war_protocol.text import counted
from war_server.core.audience import Audience
from war_server.core.refusals import RefusedError
from war_server.core.state import AnswerRecord, Seat, TableState, Task
from war_server.core.world import World
from war_server.rules.match import Match
from war_server.rules.questions import (
    TOP_RUNG,
    Attempt,
    NotAnAnswerError,
    Problem,
    ScoreProblem,
    WinnerProblem,
)

_KINDS: dict[Ask, tuple[QuestionKind, ...]] = {
    "none": (),
    "winner": ("winner",),
    "score": ("score",),
    "both": ("score", "winner"),
}
_MAX_RECORDED_TRIES = 10


class Quiz:
    __slots__ = ("_audience", "_match", "_state", "_world")

    def __init__(self, state: TableState, match: Match, audience: Audience, world: World) -> None:
        self._state, self._match, self._audience, self._world = state, match, audience, world

    def assign(self) -> list[int]:
        """Give tasks to those who have just turned up cards, and return their seats."""
        asked = []
        for at in self._match.contenders:
            seat = self._state.seats[at]
            if seat.ask != "none" and seat.answers_by_hand:
                seat.tasks = [Task(kind) for kind in _KINDS[seat.ask]]
                asked.append(at)
        return asked

    def ask_next(self) -> None:
        """Put one question to each keyboard that has none open. Its players take turns to go first."""
        seats = self._state.seats
        for owner in dict.fromkeys(seats[at].owner for at in self._state.waiting):
            party = [at for at in self._state.waiting if seats[at].owner == owner]
            if not any(seats[at].tasks[0].step for at in party):
                first = self._match.rounds % len(party)
                # Scores come first, because a hint about the winner would give them away.
                self.ask(
                    min(party[first:] + party[:first], key=lambda at: seats[at].tasks[0].kind == "winner")
                )

    def ask(self, at: int) -> None:
        seat = self._state.seats[at]
        task = seat.tasks[0]
        if not task.step:
            task.asked_at = self._world.now
        task.step = self._state.next_step()
        self.repeat(at)

    def repeat(self, at: int) -> None:
        """Send a seat's open question, after the hint that it had reached."""
        seat = self._state.seats[at]
        if seat.tasks and (task := seat.tasks[0]).step:
            problem = self._problem(at, task)
            hint = [problem.hint(at, task.rung)] if task.rung else []
            self._audience.whisper(seat.owner, *hint, self._question(at, task, problem))

    def answer(self, at: int, step: int, text: str, claimed_seconds: float | None) -> None:
        if (attempt := self.judge(at, step, text)) is None:
            return
        seat = self._state.seats[at]
        task = seat.tasks[0]
        elapsed = None if task.asked_at is None else self._world.now - task.asked_at
        if elapsed is not None and claimed_seconds is not None:
            # Nothing is won here, so the client's own timing can be believed: it leaves out animations.
            elapsed = min(elapsed, claimed_seconds)
        self.note(task, attempt, elapsed)
        if attempt.right:
            self._audience.whisper(
                seat.owner, Feedback(at, True, f"Yes! {self._problem(at, task).solution()}")
            )
            self.finish(at, solved=True)
            self._move_along(at)
        else:
            self._audience.whisper(seat.owner, Feedback(at, False, "Not quite."))
            self._climb(at)

    def judge(self, at: int, step: int, text: str) -> Attempt | None:
        """None, with the question put again, if the text is no answer at all."""
        task = self._open_task(at, step)
        problem = self._problem(at, task)
        try:
            return problem.judge(text)
        except NotAnAnswerError as error:
            reminder = Refusal("not_an_answer", str(error))
            self._audience.whisper(self._state.seats[at].owner, reminder, self._question(at, task, problem))
            return None

    def note(self, task: Task, attempt: Attempt, seconds: float | None) -> None:
        if not task.given and not task.rung:
            task.first_right, task.seconds = attempt.right, seconds
        if len(task.given) < _MAX_RECORDED_TRIES:
            task.given.append(attempt.given)

    def help(self, at: int, step: int) -> None:
        self._open_task(at, step)
        self._climb(at)

    def finish(self, at: int, solved: bool) -> None:
        """Record a seat's first task and take it off its list."""
        seat = self._state.seats[at]
        task = seat.tasks.pop(0)
        if not task.step:
            return
        seat.solved += solved and task.rung < TOP_RUNG
        seat.shown += solved and task.rung == TOP_RUNG
        seat.right_first += task.first_right
        if solved or task.rung:
            self._mark_seen_by_party(seat, task)
        if seat.child is not None:
            cards = self._match.hands if task.kind != "score" else [self._match.hands[at]]
            topic, fact, small, large = self._problem(at, task).fact()
            record = AnswerRecord(
                child=seat.child,
                match=self._state.id,
                at=self._world.wall,
                game=self._match.rules.game,
                kind=task.kind,
                topic=topic,
                fact=fact,
                small=small,
                large=large,
                cards=[hand for hand in cards if hand],
                given=task.given,
                hints=task.rung,
                helped=task.helped,
                first_right=task.first_right,
                seconds=task.seconds,
            )
            self._world.effects.changes.answers.append(record)

    def excuse(self, at: int) -> None:
        """Close a seat's questions unanswered."""
        while self._state.seats[at].tasks:
            self.finish(at, solved=False)

    def keep_only(self, at: int, ask: Ask) -> None:
        """Drop the tasks that a seat is no longer asked; new kinds start with the next cards."""
        seat = self._state.seats[at]
        if seat.tasks:
            if seat.tasks[0].kind not in _KINDS[ask]:
                self.finish(at, solved=False)
            seat.tasks = [task for task in seat.tasks if task.kind in _KINDS[ask]]
            self._move_along(at)

    def restart_winner_questions(self) -> None:
        """A hand has left the table, so the right answer may have changed."""
        for at in self._state.waiting:
            tasks = self._state.seats[at].tasks
            if tasks[0].kind == "winner":
                tasks[0] = Task("winner", helped=tasks[0].helped or bool(tasks[0].rung))
        self.ask_next()

    def forget_timing(self, at: int) -> None:
        """After a pause or a lost connection, the time taken says nothing about the child."""
        for task in self._state.seats[at].tasks:
            task.asked_at = None

    def _move_along(self, at: int) -> None:
        if not self._state.seats[at].tasks:
            self._state.waiting.remove(at)
            self._audience.tell(Ready(at))
        self.ask_next()

    def _climb(self, at: int) -> None:
        task = self._state.seats[at].tasks[0]
        task.rung = min(task.rung + 1, TOP_RUNG)
        self.ask(at)

    def _mark_seen_by_party(self, seat: Seat, done: Task) -> None:
        """At one keyboard, the others have now watched this answer being given."""
        if done.kind != "score":
            for other in self._state.seats:
                for task in other.tasks if other.owner == seat.owner else ():
                    task.helped |= task.kind == done.kind

    def _open_task(self, at: int, step: int) -> Task:
        tasks = self._state.seats[at].tasks
        if not (tasks and step and tasks[0].step == step):
            raise RefusedError("stale", "That question is no longer open.")
        return tasks[0]

    def _problem(self, at: int, task: Task) -> Problem:
        match = self._match
        operation = match.rules.operation
        if task.kind == "race":
            return ScoreProblem(operation, match.race_values(), race=True)
        if task.kind == "score":
            return ScoreProblem(operation, match.hand_values(at))
        hands = {seat: match.hand_values(seat) for seat in match.contenders}
        seats = self._state.seats
        # One who only compares has not been asked to work the hands out.
        totals = seats[at].ask == "winner" and match.rules.row.hand_size > 1
        return WinnerProblem(operation, [seat.name for seat in seats], hands, totals)

    @staticmethod
    def _question(at: int, task: Task, problem: Problem) -> Question:
        return Question(at, task.step, task.kind, problem.text, problem.choices, problem.symbols)


def praise(at: int, seat: Seat, rounds: int) -> Praise:
    """Something true to be proud of, whoever won."""
    if seat.right_first:
        worked_out = seat.solved - seat.right_first
        more = f", and worked out {worked_out} more" if worked_out else ""
        return Praise(at, f"You got {seat.right_first} right at the first try{more}!")
    if seat.solved:
        return Praise(at, f"You kept going and worked out {counted(seat.solved, 'answer')}!")
    if seat.shown:
        return Praise(at, f"You kept going, and we did {counted(seat.shown, 'question')} together!")
    if seat.pots:
        return Praise(at, f"You won {counted(seat.pots, 'round')}!")
    return Praise(at, "You were a good sport!" if rounds else "Thank you for playing!")
