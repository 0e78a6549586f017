"""Classic War, in which each child gets a question at their own level on the cards just turned up."""

from random import Random

from msgspec.structs import replace

from war_server.core.state import Seat, TableState, Task
from war_server.core.table.rounds.comparing import Comparing
from war_server.core.table.stage import Stage
from war_server.core.world import World
from war_server.learning.choosing import Chooser
from war_server.learning.fact_questions import FactProblem
from war_server.learning.facts import BY_KEY
from war_server.learning.topics import FIRST_NUMBERS, TOPICS
from war_server.rules import deck
from war_server.rules.questions import Problem, WinnerProblem
from war_server.rules.ruleset import Rules

_BEGINNERS_DECKS = 3


class Practising(Comparing):
    needs = "practice"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        # By seat. Holding them keeps them in memory, through a rematch too, until the table is put away.
        self._learners = [stage.world.learner(seat.child) for seat in stage.state.seats]
        # Picking a question takes many draws, and need not be as unguessable as a shuffle.
        self._rng = Random(stage.world.rng.random())
        match = stage.match
        self._deck = frozenset(
            match.rules.values[card] for pile in (*match.piles, *match.laid, match.pot) for card in pile
        )

    @staticmethod
    def deck(state: TableState, world: World) -> Rules:
        def is_beginner(seat: Seat) -> bool:
            compares = seat.topic is None or TOPICS[seat.topic].is_about_the_cards
            return compares and world.learner(seat.child).is_on_first_numbers(world.date)

        rules, children = state.rules, [seat for seat in state.seats if seat.ask != "none"]
        cards_were_chosen = len(rules.ranks) < rules.row.top_rank
        if cards_were_chosen or not children or not all(map(is_beginner, children)):
            return rules
        decks = rules.decks or max(_BEGINNERS_DECKS, deck.decks_for(rules, state.size))
        return replace(rules, ranks=rules.ranks[:FIRST_NUMBERS], decks=decks)

    def tasks(self, at: int) -> list[Task]:
        world, seat = self.stage.world, self.stage.state.seats[at]
        self._learners[at] = learner = world.learner(seat.child)
        cards = frozenset(self._cards(at).values())
        fact = Chooser(learner, cards, self._deck, world.date, self._rng, seat.topic, seat.focus).next_fact()
        return [Task("score", fact=fact.key) if fact else Task("winner")]

    def problem(self, at: int, task: Task) -> Problem:
        if task.fact:
            return FactProblem(BY_KEY[task.fact], self._cards(at))
        problem, world = super().problem(at, task), self.stage.world
        large = max(self._cards(at).values()) > FIRST_NUMBERS
        learner = world.learner(self.stage.state.seats[at].child)
        if large and isinstance(problem, WinnerProblem) and learner.is_on_first_numbers(world.date):
            problem.line_up(at)
        return problem

    def ask_changed(self, at: int) -> None:
        if self.stage.state.seats[at].ask == "none":
            super().ask_changed(at)

    def _cards(self, at: int) -> dict[int, int]:
        """The value in front of each seat, this one's first."""
        match = self.stage.match
        hands, values = match.hands, match.rules.values
        return {seat: values[hands[seat][0]] for seat in (at, *range(len(hands))) if hands[seat]}
