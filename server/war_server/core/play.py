"""A match in progress, as a state machine.

    flip --all have flipped--> ask --all have answered--> flip (the next round, or a war)
         \\-------------------> race --the verdict is due--/

`ask` is skipped when nobody is asked, and any phase may lead to `over`. A command that does not fit
the phase raises RefusedError before it changes anything.
"""

import logging

from war_protocol import commands
from war_protocol.events import Ending, Out, Phase, Ready, Story, Taken, Turn, War
from war_protocol.text import counted
from war_protocol.view import MOVE_ON_SECONDS
from war_server.core.audience import Audience
from war_server.core.match_clock import MatchClock
from war_server.core.quiz import Quiz, praise
from war_server.core.race_round import RaceRound
from war_server.core.refusals import RefusedError
from war_server.core.state import Finished, TableState
from war_server.core.world import World
from war_server.rules.match import Match

log = logging.getLogger(__name__)

# With no person left to flip, rounds would pass faster than anyone could watch or ask to stop.
COMPUTERS_ONLY_SECONDS = 0.2


class Play:
    __slots__ = ("_audience", "_held", "_phase_began", "_race", "_state", "_world", "clock", "match", "quiz")

    def __init__(self, state: TableState, match: Match, audience: Audience, world: World) -> None:
        self._state, self.match, self._audience, self._world = state, match, audience, world
        self.quiz = Quiz(state, match, audience, world)
        self.clock = MatchClock(state)
        self._race: RaceRound | None = None
        self._phase_began = world.now
        # Paused, or nobody is here: then not even the computers play on.
        self._held = True

    def turn(self) -> Turn:
        state = self._state
        head_starts = self._race.judge.head_starts if self._race and state.rules.head_start else None
        return Turn(state.step, state.phase, state.waiting.copy(), head_starts)

    def begin(self) -> None:
        self._await_flips()

    def forget_timing(self) -> None:
        """After a restart, a pause or the host's sleep, nobody's time says anything about them."""
        for at in range(len(self._state.seats)):
            self.quiz.forget_timing(at)
        if self._state.phase == "race":
            self._close_questions()
            self._publish(self.match.award(None, self._world.rng))

    # Commands

    def flip(self, at: int, step: int) -> None:
        state = self._state
        if step != state.step or state.phase != "flip" or at not in state.waiting:
            raise RefusedError("stale", "There is nothing to flip now.")
        state.waiting.remove(at)
        if state.waiting or self._held:
            self._audience.tell(Ready(at))
        else:
            self._turn_up()

    def answer(self, command: commands.Answer) -> None:
        (self._race or self.quiz).answer(command.seat, command.step, command.text, command.seconds)
        self.advance()

    def help(self, at: int, step: int) -> None:
        if self._race:
            raise RefusedError("not_now", "There are no hints in the race.")
        self.quiz.help(at, step)

    def move_on(self, step: int) -> None:
        state = self._state
        if step != state.step or state.phase == "race" or not state.waiting or state.paused:
            raise RefusedError("not_now", "Nobody is holding up the table.")
        wait = self._phase_began + MOVE_ON_SECONDS - self._world.now
        if wait > 0:
            raise RefusedError(
                "not_now", f"Give them time. You can move on in {counted(-(-wait // 1), 'second')}."
            )
        self.excuse(state.waiting.copy())
        self.advance()

    # What the table asks of the match

    def excuse(self, seats: list[int]) -> None:
        """Stop waiting for these seats."""
        for at in seats:
            self.quiz.excuse(at)
            if self._race:
                self._race.judge.thinking.discard(at)
            if at in self._state.waiting:
                self._state.waiting.remove(at)
                self._audience.tell(Ready(at))

    def quit(self, seats: list[int]) -> None:
        match = self.match
        self.excuse(seats)
        seats = [at for at in seats if at in match.still_in]
        contending = [at for at in seats if at in match.contenders]
        if len(match.contenders) - len(contending) < 2:
            self._close_questions()
        elif self._race:
            for at in seats:
                self._race.judge.withdraw(at)
        events = match.quit(seats, self._world.rng)
        if any(isinstance(event, Taken) for event in events):
            self._publish(events)
            return
        for event in events:
            self._audience.narrate(event)
        if contending and self._state.phase == "ask":
            self.quiz.restart_winner_questions()

    def stop_is_agreed(self) -> bool:
        """Those who are away have no say. So this is not asked when one drops: a blip must end nothing."""
        seats = self._state.seats
        still_in = [seats[at] for at in self.match.still_in]
        if votes := [seat.wants_stop for seat in still_in if seat.owner and seat.presence == "here"]:
            return all(votes)
        only_computers = not any(seat.flips_by_hand for seat in still_in)
        return only_computers and any(seat.wants_stop and seat.presence == "here" for seat in seats)

    def end(self, ending: Ending) -> None:
        self._close_questions()
        self._publish([self.match.end(ending)])

    def abort(self) -> None:
        """End after a fault, trusting as little of the state as possible."""
        for seat in self._state.seats:
            seat.tasks = []
        self._publish([self.match.end("error")])

    def attend(self, anyone_here: bool) -> None:
        """Take in a change in who is here, or a pause."""
        state, now = self._state, self._world.now
        if state.phase == "over":
            return
        held = state.paused or not anyone_here
        if self._held and not held:
            self._phase_began = now
        self._held = held
        running = not held and not any(state.seats[at].presence == "away" for at in self.match.still_in)
        self.clock.run(running, now)
        self._audience.tell(self.clock.reading(now))
        self.advance()

    # Time

    def deadline(self) -> float | None:
        state = self._state
        if self._race:
            return self._race.due_at()
        if self._held or state.phase != "flip":
            return None
        if not state.waiting:
            watched = any(seat.presence == "here" and seat.answers_by_hand for seat in state.seats)
            return self._phase_began + (COMPUTERS_ONLY_SECONDS if watched else 0)
        return None if state.rules.minutes is None or self._round_under_way() else self.clock.runs_out_at()

    def advance(self) -> None:
        """Make the next move if nothing holds it back."""
        state = self._state
        if state.phase == "ask":
            if not state.waiting and not self._held:
                self._publish(self.match.settle(self._world.rng))
        elif (deadline := self.deadline()) is not None and deadline <= self._world.now:
            if self._race:
                winner = self._race.close()
                self._close_questions()
                self._publish(self.match.award(winner, self._world.rng))
            elif state.waiting:
                self.end("time")
            else:
                self._turn_up()

    # Transitions

    def _enter(self, phase: Phase, waiting: list[int]) -> None:
        state = self._state
        state.phase, state.step, state.waiting = phase, state.next_step(), waiting
        self._phase_began = self._world.now
        self._audience.tell(self.turn())

    def _await_flips(self) -> None:
        seats = self._state.seats
        self._enter("flip", [at for at in self.match.contenders if seats[at].flips_by_hand])

    def _round_under_way(self) -> bool:
        state = self._state
        flipped = (at for at in self.match.contenders if at not in state.waiting)
        return self.match.at_war or any(state.seats[at].flips_by_hand for at in flipped)

    def _turn_up(self) -> None:
        state, match = self._state, self.match
        state.reveal, state.outcome = match.turn_up(), None
        self._audience.narrate(state.reveal)
        if state.rules.row.race:
            self._race = RaceRound(state, match.still_in, self.quiz, self._audience, self._world)
            self._enter("race", [])
            self._race.ask()
        elif asked := self.quiz.assign():
            self._enter("ask", asked)
            self.quiz.ask_next()
        else:
            self._publish(match.settle(self._world.rng))

    def _close_questions(self) -> None:
        self._race = None
        for at in range(len(self._state.seats)):
            self.quiz.excuse(at)

    def _publish(self, events: list[Story]) -> None:
        """Tell how a round or the match came out, and go on to what follows."""
        state, match, someone_is_out = self._state, self.match, False
        for event in events:
            if isinstance(event, (Taken, War)):
                state.outcome = event
                # A pot that falls to someone because the others left was not won.
                if isinstance(event, Taken) and event.by is not None and (event.scores or event.solution):
                    state.seats[event.by].pots += 1
            elif isinstance(event, Out):
                someone_is_out = True
            if event is not match.result:
                self._audience.narrate(event)
        if someone_is_out and not match.result and self.stop_is_agreed():
            match.end("agreed")
        if state.rules.minutes is not None:
            self.clock.run(self.clock.running, self._world.now)
            if not match.result and not match.at_war and self.clock.left(self._world.now) == 0:
                match.end("time")
        if match.result is None:
            self._await_flips()
            return
        state.phase, state.waiting, self._race = "over", [], None
        self.clock.run(False, self._world.now)
        self._audience.tell(self.clock.reading(self._world.now))
        self.praise(range(len(state.seats)))
        self._audience.narrate(match.result)
        self._world.effects.changes.finished.append(Finished(state, match.result, self._world.wall))
        log.info("table %s: match %d ended (%s)", state.name, state.id, match.result.ended)

    def praise(self, seats: range | list[int]) -> None:
        for at in seats:
            seat = self._state.seats[at]
            if seat.owner and not seat.auto:
                self._audience.whisper(seat.owner, praise(at, seat, self.match.rounds))
