"""What a class's pupils have answered in this lesson: for their cards, the shared goal and the summary."""

from collections import Counter
from collections.abc import Container

from war_protocol.messages import Together
from war_protocol.teaching import Outcome
from war_server.core.changes import AnswerRecord
from war_server.core.children import Children
from war_server.core.state import Pupil, SchoolClass, Tally
from war_server.core.world import World
from war_server.learning.facts import fact_called
from war_server.learning.memory import is_try
from war_server.learning.topics import LEVELS
from war_server.rules.questions import in_words

RECENT_ANSWERS = 10
_MISSES_KEPT = 60
_GOAL_A_PUPIL = 25
# In the summary, a pupil needs help if under this share of at least so many tries were right,
_STRUGGLING_BELOW, _TRIES_TO_JUDGE = 0.6, 5
# or with any fact that they missed this often.
_STUBBORN_MISSES = 3
_FACTS_NAMED = 5


class Ledger:
    def __init__(self, world: World, taught: SchoolClass) -> None:
        self._world, self._class = world, taught

    def sat_down(self, child: int) -> None:
        """Note the topic that they begin on."""
        self._class.tallies = [each for each in self._class.tallies if each.tries or each.child != child]
        self._tally(child, sitting=0)

    def note(self, pupil: Pupil, answer: AnswerRecord) -> None:
        if not answer.attempted:
            return
        pupil.recent = [*pupil.recent, answer.first_right][-RECENT_ANSWERS:]
        if self._class.state == "ended" or not is_try(answer.kind, answer.helped, True, answer.hints):
            return
        tally = self._tally(answer.child, answer.sitting)
        tally.tries += 1
        if answer.first_right:
            tally.right += 1
        else:
            tally.missed = [*tally.missed, answer.fact][-_MISSES_KEPT:]
        if pupil.topic or pupil.focus:
            # To be put on a topic is not to have moved up to it.
            for each in self._class.tallies:
                if each.child == pupil.child:
                    each.topic = self._world.learner(pupil.child).topic

    def answered_since(self, date: float) -> set[int]:
        """Return the children who have answers from a sitting that went on after this date."""
        return {
            sitting.child
            for sitting in self._world.sittings.newest_first()
            if sitting.answers and not sitting.dropped and (sitting.ended is None or sitting.ended > date)
        }

    def move(self, sittings: Container[int], target: int | None) -> None:
        for tally in *self._class.tallies, *self._class.summary:
            if tally.sitting in sittings:
                tally.child, tally.topic, tally.topic_after = target, self._world.learner(target).topic, None

    def join(self, merged: int, kept: int) -> None:
        for tally in *self._class.tallies, *self._class.summary:
            if tally.child == merged:
                tally.child = kept

    def close_lesson(self) -> None:
        taught = self._class
        if taught.state != "ended":
            taught.summary = [tally for tally in taught.tallies if tally.tries]
            for tally in taught.summary:
                learner = self._world.learner(tally.child)
                # A fact that was missed, and has been right since, needs no help. The sheet says the same.
                mended = {
                    fact_called(key).text for key, memory in learner.facts.items() if not memory.is_weak
                }
                tally.topic_after, tally.missed = (
                    learner.topic,
                    [each for each in tally.missed if each not in mended],
                )
        taught.tallies = []

    def together(self) -> Together:
        """Every finished question counts, with help or without, so that nobody holds the class back."""
        taught = self._class
        by_child = _by_child(taught.summary if taught.state == "ended" else taught.tallies)
        done = sum(tally.tries for tallies in by_child.values() for tally in tallies)
        return Together(done, _GOAL_A_PUPIL * max(len(by_child), 1))

    def outcomes(self, children: Children) -> list[Outcome]:
        """Return how the last lesson went for each pupil."""
        return [_outcome(children[child].name, own) for child, own in _by_child(self._class.summary).items()]

    def _tally(self, child: int, sitting: int) -> Tally:
        """Return the sitting's tally. Its first answer takes over the one that `sat_down` made."""
        own = [tally for tally in self._class.tallies if tally.child == child]
        for tally in reversed(own):
            if tally.sitting == sitting or not tally.tries:
                tally.sitting = sitting
                return tally
        self._class.tallies.append(Tally(child, self._world.learner(child).topic, sitting=sitting))
        return self._class.tallies[-1]


def _by_child(tallies: list[Tally]) -> dict[int, list[Tally]]:
    by_child: dict[int, list[Tally]] = {}
    for tally in tallies:
        if tally.child is not None:
            by_child.setdefault(tally.child, []).append(tally)
    return by_child


def _outcome(name: str, tallies: list[Tally]) -> Outcome:
    tries, right = sum(each.tries for each in tallies), sum(each.right for each in tallies)
    misses = Counter(fact for each in tallies for fact in each.missed).most_common(_FACTS_NAMED)
    struggling = tries >= _TRIES_TO_JUDGE and right < _STRUGGLING_BELOW * tries
    facts = [in_words(fact) for fact, times in misses if struggling or times >= _STUBBORN_MISSES]
    before, after = tallies[0].topic, tallies[0].topic_after
    moved_up = after is not None and LEVELS[after] > LEVELS[before]
    return Outcome(name, tries, right, after if moved_up else None, facts)
