"""What a class's pupils have answered: by sitting, to mend a wrong name, and by lesson, for the summary."""

from collections import Counter

from war_protocol.messages import Together
from war_protocol.options import TOPICS
from war_protocol.teaching import Outcome
from war_server.core.changes import AnswerRecord, MovedAnswers
from war_server.core.state import SchoolClass, SchoolState, Sitting, Tally
from war_server.core.world import World
from war_server.learning.learner import is_try

RECENT_ANSWERS = 10
_MAX_SITTINGS, _MAX_MISSES = 150, 60
_GOAL_A_PUPIL = 25
_ENOUGH, _STRUGGLING, _STUBBORN = 5, 0.6, 3


class Ledger:
    def __init__(self, world: World, school: SchoolState, taught: SchoolClass) -> None:
        self._world, self._school, self._class = world, school, taught

    def sat_down(self, child: int) -> None:
        taught, world = self._class, self._world
        kept = [each for each in taught.sittings if each.answers or each.ended is None]
        taught.sittings = [
            *kept[-_MAX_SITTINGS:],
            Sitting(self._school.next_id(), child, world.wall),
        ]
        self._tally(child)

    def stood_up(self, child: int) -> None:
        if (sitting := self._latest(child)) and sitting.ended is None:
            sitting.ended = self._world.wall

    def note(self, answer: AnswerRecord) -> None:
        pupil = next((each for each in self._class.pupils if each.child == answer.child), None)
        if pupil is None or not (answer.given or answer.hints):
            return
        pupil.recent = [*pupil.recent, answer.first_right][-RECENT_ANSWERS:]
        if sitting := self._latest(answer.child):
            sitting.answers += 1
        if self._class.state != "ended" and is_try(answer.kind, answer.helped, True, answer.hints):
            tally = self._tally(answer.child)
            tally.tries, tally.right = tally.tries + 1, tally.right + answer.first_right
            tally.missed = [*tally.missed, *[answer.fact] * (not answer.first_right)][-_MAX_MISSES:]

    def move(self, sitting: Sitting, to: int | None) -> None:
        taught, world = self._class, self._world
        moved = MovedAnswers(to, sitting.child, sitting.began, sitting.ended or world.wall)
        world.effects.changes.moved_answers.append(moved)
        for child in filter(None, (sitting.child, to)):
            world.learners.drop(child)
        for pupil in taught.pupils:
            pupil.recent = [] if pupil.child == sitting.child else pupil.recent
        # A tally cannot be taken apart, so the summary leaves these answers out.
        if sitting is self._latest(sitting.child):
            taught.summary = [each for each in taught.summary if each.child != sitting.child]
        taught.tallies = [each for each in taught.tallies if each.child != sitting.child]
        taught.sittings.remove(sitting)

    def close_lesson(self) -> None:
        taught = self._class
        if played := [tally for tally in taught.tallies if tally.tries]:
            for tally in played:
                tally.topic_after = self._world.learner(tally.child).topic
            taught.summary = played
        taught.tallies = []

    def together(self) -> Together:
        """Every finished question counts, with help or without, so that nobody holds the class back."""
        taught = self._class
        tallies = taught.summary if taught.state == "ended" else taught.tallies
        return Together(sum(tally.tries for tally in tallies), _GOAL_A_PUPIL * max(len(tallies), 1))

    def _latest(self, child: int) -> Sitting | None:
        return next((each for each in reversed(self._class.sittings) if each.child == child), None)

    def _tally(self, child: int) -> Tally:
        if (tally := next((each for each in self._class.tallies if each.child == child), None)) is None:
            self._class.tallies.append(tally := Tally(child, self._world.learner(child).topic))
        return tally


def outcome(name: str, tally: Tally) -> Outcome:
    misses = Counter(tally.missed).most_common(5)
    struggling = tally.tries >= _ENOUGH and tally.right < _STRUGGLING * tally.tries
    facts = [fact for fact, times in misses if struggling or times >= _STUBBORN]
    moved_up = tally.topic_after if tally.topic_after in TOPICS[TOPICS.index(tally.topic) + 1 :] else None
    return Outcome(name, tally.tries, tally.right, moved_up, facts)
