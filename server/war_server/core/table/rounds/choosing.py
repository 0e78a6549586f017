"""Comparing, with spares: everyone first chooses, in secret, which of their cards to play."""

from random import Random

from war_protocol.commands import Answer, Help
from war_protocol.events import Story
from war_protocol.messages import Notice
from war_protocol.options import Pace
from war_protocol.text import counted
from war_server.core.state import Task
from war_server.core.table.rounds.comparing import Comparing
from war_server.rules.choices import ChoiceProblem
from war_server.rules.match import Match
from war_server.rules.questions import Problem
from war_server.rules.ruleset import Rules

# How often a computer that plays against people picks any hand at all.
_CARELESS: dict[Pace, float] = {"easy": 0.6, "medium": 0.3, "hard": 0.05}


class Choosing(Comparing):
    needs = "spare"

    @staticmethod
    def describe(rules: Rules) -> list[str]:
        spares = f"You turn up {counted(rules.spare, 'card')} more than you need, and choose which to play."
        return [f"{spares} The rest go back under your pile.", *Comparing.describe(rules)]

    @staticmethod
    def play_alone(match: Match, rng: Random) -> None:
        match.offer()
        match.play({})
        match.settle(rng)

    def begin(self) -> bool:
        match, seats = self.stage.match, self.stage.state.seats
        self.stage.show(match.offer())
        for seat in seats:
            seat.chosen, seat.tip = [], ""
        keep = match.rules.row.hand_size
        asked = [at for at, cards in match.offered.items() if len(cards) > keep and seats[at].answers_by_hand]
        for at in asked:
            seats[at].tasks = [Task("choose")]
        return self.wait_for(asked) or self.go_on()

    def go_on(self) -> bool:
        stage, match, seats = self.stage, self.stage.match, self.stage.state.seats
        if not match.offered:
            return False
        among_people = any(seat.answers_by_hand for seat in seats)
        for at in match.offered:
            seat = seats[at]
            if seat.chosen:
                seat.tip = ChoiceProblem(match, at).better_than(seat.chosen)
            elif among_people and not seat.owner and stage.world.rng.random() < _CARELESS[match.rules.pace]:
                seat.chosen = stage.world.rng.choice(match.possible_hands(at))
        stage.show(match.play({at: seats[at].chosen for at in match.offered}))
        return self.put_questions()

    def problem(self, at: int, task: Task) -> Problem:
        return ChoiceProblem(self.stage.match, at) if task.kind == "choose" else super().problem(at, task)

    def handle(self, reply: Answer | Help) -> None:
        if not (self.stage.match.offered and isinstance(reply, Answer)):
            super().handle(reply)
        elif attempt := self.quiz.judge(reply):
            self.stage.state.seats[reply.seat].chosen = attempt.given.split()
            self.quiz.finish(reply.seat, solved=False)
            self.move_along(reply.seat)

    def outcome(self) -> list[Story]:
        # Any sooner, a tip would give away what the hand makes.
        tips: dict[str, list[str]] = {}
        for seat in self.stage.state.seats:
            if seat.tip:
                tips.setdefault(seat.owner, []).append(f"{seat.name}: {seat.tip}")
        # A screen shows one notice at a time, so those who share it get theirs together.
        for owner, own in tips.items():
            self.stage.audience.whisper(owner, Notice(" ".join(own)))
        return super().outcome()

    def ask_changed(self, at: int) -> None:
        if not self.stage.match.offered:
            super().ask_changed(at)
