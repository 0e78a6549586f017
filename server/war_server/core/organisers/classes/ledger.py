"""What a class's pupils have answered: by sitting, to mend a wrong name, and by lesson, for the summary."""

from collections import Counter

from war_protocol.messages import Together
from war_protocol.options import TOPICS
from war_protocol.teaching import Outcome
from war_server.core.changes import AnswerRecord, MovedAnswers
from war_server.core.children import Children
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
        taught.tallies = [each for each in taught.tallies if each.tries or each.child != child]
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
            # To be put on a topic is not to have moved up to it.
            for each in self._class.tallies if pupil.topic or pupil.focus else ():
                if each.child == pupil.child:
                    each.topic = self._world.learner(pupil.child).topic

    def answered_since(self, child: int, moment: float) -> bool:
        sittings = (each for each in self._class.sittings if each.child == child and each.answers)
        return any(each.ended is None or each.ended > moment for each in sittings)

    def move(self, sitting: Sitting, to: int | None) -> None:
        taught, world = self._class, self._world
        for tallies in taught.tallies, taught.summary:
            self._move_tally(tallies, sitting, to)
        moved = MovedAnswers(to, sitting.child, sitting.began, sitting.ended or world.wall)
        world.effects.changes.moved_answers.append(moved)
        for child in filter(None, (sitting.child, to)):
            world.learners.drop(child)
        for pupil in taught.pupils:
            pupil.recent = [] if pupil.child == sitting.child else pupil.recent
        taught.sittings.remove(sitting)

    def _move_tally(self, tallies: list[Tally], sitting: Sitting, to: int | None) -> None:
        for tally in [each for each in tallies if each.sitting == sitting.id]:
            tallies.remove(tally)
            if to is not None:
                tally.child, tally.topic, tally.topic_after = to, self._world.learner(to).topic, None
                tallies.append(tally)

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
        pupils = {tally.child for tally in tallies}
        return Together(sum(tally.tries for tally in tallies), _GOAL_A_PUPIL * max(len(pupils), 1))

    def _latest(self, child: int) -> Sitting | None:
        return next((each for each in reversed(self._class.sittings) if each.child == child), None)

    def _tally(self, child: int) -> Tally:
        tallies, sitting = self._class.tallies, latest.id if (latest := self._latest(child)) else 0
        tally = next((each for each in tallies if (each.child, each.sitting) == (child, sitting)), None)
        if tally is None:
            tallies.append(tally := Tally(child, self._world.learner(child).topic, sitting=sitting))
        return tally


def outcomes(tallies: list[Tally], children: Children) -> list[Outcome]:
    by_child: dict[int, list[Tally]] = {}
    for tally in tallies:
        by_child.setdefault(tally.child, []).append(tally)
    return [_outcome(children[child].name, own) for child, own in by_child.items()]


def _outcome(name: str, tallies: list[Tally]) -> Outcome:
    tries, right = sum(each.tries for each in tallies), sum(each.right for each in tallies)
    misses = Counter(fact for each in tallies for fact in each.missed).most_common(5)
    struggling = tries >= _ENOUGH and right < _STRUGGLING * tries
    facts = [fact for fact, times in misses if struggling or times >= _STUBBORN]
    before, after = tallies[0].topic, tallies[0].topic_after
    return Outcome(name, tries, right, after if after in TOPICS[TOPICS.index(before) + 1 :] else None, facts)
