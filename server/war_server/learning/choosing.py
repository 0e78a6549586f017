"""Which question a child gets next. Most are within reach, and about three in ten are a stretch."""

from bisect import bisect
from dataclasses import dataclass
from random import Random

from war_server.learning import tuning
from war_server.learning.facts import BY_KEY, Fact, facts_of, facts_on
from war_server.learning.learner import Learner
from war_server.learning.topics import LADDER, LEVELS


@dataclass(slots=True)
class Chooser:
    learner: Learner
    # The values that lie on the table, and those that the deck has at all.
    cards: frozenset[int]
    deck: frozenset[int]
    now: float
    rng: Random
    # A topic's name, if an adult or a flag keeps the child to one; and the tables to keep to.
    held_to: str | None = None
    focus: tuple[int, ...] = ()

    def next_fact(self) -> Fact | None:
        """Return the fact to ask, or None to ask which of the cards is greatest."""
        level = LEVELS[self.held_to or self.learner.topic]
        if not self.held_to and self._is_time_for_a_taste(level + 1):
            return self._taste(level + 1)
        if LADDER[level].is_about_the_cards:
            return None
        missed = self._missed(lowest=level if self.held_to else 0, highest=level)
        retry = self._retry(missed)
        if retry:
            return retry
        at_hand = self._at_hand(level)
        within_reach, beyond_reach = self._unseen(at_hand)
        return (
            self._stretch(missed, beyond_reach)
            or self._new(within_reach)
            or self._to_go_over(at_hand)
            or self._easy(at_hand, level)
        )

    # The kinds of question, in the order that they are tried

    def _is_time_for_a_taste(self, level: int) -> bool:
        if level == len(LADDER) or not self.learner.is_ready_after(LADDER[level - 1].name):
            return False
        topic, gaps = self.learner.topics[LADDER[level].name], tuning.QUESTIONS_BETWEEN_TASTES
        missed_in_a_row = max(-topic.streak, 0)
        return self.learner.turn - topic.turn >= gaps[min(missed_in_a_row, len(gaps) - 1)]

    def _taste(self, level: int) -> Fact:
        """Return a fact from the next topic: the one just missed, or else the easiest."""
        for fact in self._missed(lowest=level, highest=level):
            if self.learner.missed[fact.key].retry:
                return fact
        return max(self._not_just_asked(self._at_hand(level), level), key=self._chance)

    def _retry(self, missed: list[Fact]) -> Fact | None:
        """Return a fact that was missed a few questions ago and has not come back yet."""
        for fact in missed:
            if self.learner.missed[fact.key].retry and not self._was_on_an_earlier_day(fact):
                return fact
        return None

    def _stretch(self, missed: list[Fact], beyond_reach: list[Fact]) -> Fact | None:
        """Return a hard fact, if the child is getting enough right: a missed one, or the next new one."""
        learner, new = self.learner, beyond_reach[0] if beyond_reach else None
        if learner.form < (tuning.FORM_FOR_A_NEW_FACT if new else tuning.FORM_FOR_A_WEAK_FACT):
            return None
        overnight = list(filter(self._was_on_an_earlier_day, missed))
        if overnight and learner.strain < tuning.MAX_STRAIN_OVERNIGHT:
            return max(
                overnight,
                key=lambda fact: (fact.is_on(self.cards), fact.level, learner.missed[fact.key].at),
            )
        weak = list(filter(learner.is_weak, missed)) if learner.strain < tuning.MAX_STRAIN else []
        if not weak or (new and self.rng.random() < tuning.NEW_SHARE_OF_STRETCHES):
            return new
        # Those of the latest topic come first, and of those the easiest.
        weak.sort(key=lambda fact: (-fact.level, fact.difficulty))
        return max(weak[: tuning.WEAK_FACTS_AT_A_TIME], key=self._urgency_of_a_weak_fact)

    def _new(self, within_reach: list[Fact]) -> Fact | None:
        """Return an unseen fact, from the harder half of those within reach."""
        return self.rng.choice(within_reach[len(within_reach) // 2 :]) if within_reach else None

    def _to_go_over(self, at_hand: list[Fact]) -> Fact | None:
        """Return a fact that has been seen and is not weak: the most due of a few, or else of them all."""
        for facts in self.rng.choices(at_hand, k=tuning.SHORTLIST), at_hand:
            most_due = max(facts, key=self._urgency_of_going_over)
            if self._urgency_of_going_over(most_due):
                return most_due
        return None

    def _easy(self, at_hand: list[Fact], level: int) -> Fact | None:
        """Return the likeliest fact of the topic or, for a child who is struggling, of the one before."""
        if self.held_to or self.learner.form > tuning.SECURE_CHANCE:
            return max(self._not_just_asked(at_hand, level), key=self._chance)
        if LADDER[level - 1].is_about_the_cards:
            return None
        below = self._not_just_asked(self._at_hand(level - 1), level - 1)
        return max(
            below, key=lambda fact: self._chance(fact) + tuning.EASY_QUESTION_JITTER * self.rng.random()
        )

    # The facts to choose from

    def _at_hand(self, level: int) -> list[Fact]:
        """Return the topic's facts that are built on a card on the table, easiest first.

        Now and then, those that the deck has no card for are among them too.
        """
        deck = self.deck if self.rng.random() < tuning.BEYOND_THE_DECK_SHARE else frozenset()
        name = LADDER[level].name
        return facts_on(name, self.focus, self.cards, deck) or facts_of(name, self.focus)

    def _unseen(self, at_hand: list[Fact]) -> tuple[list[Fact], list[Fact]]:
        """Return those that have never been asked, in two parts: within reach, and beyond it."""
        unseen = [fact for fact in at_hand if fact.key not in self.learner.facts]
        # They run from easy to hard, so one place parts the two.
        edge = bisect(unseen, False, key=lambda fact: self._chance(fact) < tuning.WITHIN_REACH_CHANCE)
        return unseen[:edge], unseen[edge:]

    def _missed(self, lowest: int, highest: int) -> list[Fact]:
        """Return the missed facts on these levels that may be asked again by now."""
        return [
            fact
            for fact in map(BY_KEY.__getitem__, self.learner.missed)
            if lowest <= fact.level <= highest
            and not fact.topic.is_about_the_cards
            and self._has_rested(fact)
            and (not self.focus or fact.table_numbers.intersection(self.focus))
        ]

    def _not_just_asked(self, at_hand: list[Fact], level: int) -> list[Fact]:
        """Return those at hand that have rested, or else any of the topic that has."""
        rested = list(filter(self._has_rested, at_hand))
        return rested or list(filter(self._has_rested, facts_of(LADDER[level].name, self.focus))) or at_hand

    # About one fact

    def _chance(self, fact: Fact) -> float:
        return self.learner.chance(fact, self.now)

    def _has_rested(self, fact: Fact) -> bool:
        own = self.learner.facts.get(fact.key)
        return own is None or self.learner.turn - own.turn >= tuning.QUESTIONS_OF_REST

    def _was_on_an_earlier_day(self, fact: Fact) -> bool:
        return self.now - self.learner.facts[fact.key].at > tuning.NIGHT_SECONDS

    def _urgency_of_a_weak_fact(self, fact: Fact) -> float:
        waited = self.learner.turn - self.learner.facts[fact.key].turn
        return waited * tuning.ON_A_CARD_WEIGHT if fact.is_on(self.cards) else waited

    def _urgency_of_going_over(self, fact: Fact) -> float:
        """Return more for the long unasked, the harder and the slow; 0 for one not to go over."""
        own = self.learner.facts.get(fact.key)
        if own is None or own.is_weak:
            return 0
        waited: float = self.learner.turn - own.turn
        if waited < tuning.QUESTIONS_OF_REST:
            return 0
        if not own.is_quick:
            waited *= tuning.SLOW_WEIGHT
        return waited * (tuning.DIFFICULTY_OFFSET + fact.difficulty)
