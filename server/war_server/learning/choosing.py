"""Which question a child gets next. Most are within reach, and about three in ten are a stretch."""

from bisect import bisect
from dataclasses import dataclass
from random import Random

from war_protocol.options import TOPICS, Topic
from war_server.learning.ladder import BY_KEY, Fact, facts_of, facts_on
from war_server.learning.learner import KNOWN, NIGHT, Learner

_RETRY_AFTER = 2
_WITHIN_REACH = 0.72
# Weak facts rest once they make up this share of questions.
_MAX_STRAIN = 0.29
# The share of right answers that there must be for a stretch. It is higher while new facts are hard too.
_FORM_FOR_WEAK, _FORM_FOR_NEW = 0.63, 0.77
# Questions between two tastes of the next topic, by how many of those were missed in a row.
_TASTE_AFTER = (1, 3, 4, 5, 6, 9)
# Facts for going over are weighed this many at a time, drawn by lot.
_SHORTLIST = 4


@dataclass(slots=True)
class Chooser:
    learner: Learner
    # The values that lie on the table, and those that the deck has at all.
    cards: frozenset[int]
    deck: frozenset[int]
    now: float
    rng: Random
    held_to: Topic | None = None
    focus: tuple[int, ...] = ()

    def next_fact(self) -> Fact | None:
        """None for a comparison, which the cards alone decide."""
        learner = self.learner
        rung = TOPICS.index(self.held_to) if self.held_to else learner.rung
        if not self.held_to and self._taste_is_due(rung + 1):
            return self._taste(rung + 1)
        if rung == 0:
            return None
        lowest = rung if self.held_to else 1
        missed = self._missed(lowest, rung)
        for fact in missed:
            miss, own = learner.missed[fact.key], learner.facts[fact.key]
            if miss.retry and self.now - own.at <= NIGHT:
                return fact
        at_hand = self._at_hand(rung)
        unseen = [fact for fact in at_hand if fact.key not in learner.facts]
        # They run from easy to hard, so one place parts those within reach from the rest.
        edge = bisect(unseen, False, key=lambda fact: self._chance(fact) < _WITHIN_REACH)
        if hard := self._stretch(missed, new=unseen[edge] if edge < len(unseen) else None):
            return hard
        if edge:
            return self.rng.choice(unseen[edge // 2 : edge])
        if familiar := self._to_go_over(at_hand):
            return familiar
        at_hand = self._fresh(at_hand, rung)
        if self.held_to or learner.form > KNOWN:
            return max(at_hand, key=self._chance)
        below = self._fresh(self._at_hand(rung - 1), rung - 1) if rung > 1 else []
        return max(below, key=lambda fact: self._chance(fact) + self.rng.random() / 4, default=None)

    def _taste_is_due(self, rung: int) -> bool:
        if rung == len(TOPICS) or not self.learner.is_ready_after(rung - 1):
            return False
        topic = self.learner.topics[rung]
        return (
            self.learner.turn - topic.turn >= _TASTE_AFTER[min(max(-topic.streak, 0), len(_TASTE_AFTER) - 1)]
        )

    def _taste(self, rung: int) -> Fact:
        """The fact that was just missed, once more. Otherwise the likeliest."""
        retries = (fact for fact in self._missed(rung, rung) if self.learner.missed[fact.key].retry)
        return next(retries, None) or max(self._fresh(self._at_hand(rung), rung), key=self._chance)

    def _stretch(self, missed: list[Fact], new: Fact | None) -> Fact | None:
        learner = self.learner
        if learner.form < (_FORM_FOR_NEW if new else _FORM_FOR_WEAK):
            return None
        if not missed:
            return new
        overnight = [fact for fact in missed if self.now - learner.facts[fact.key].at > NIGHT]
        if overnight and learner.strain < 1.5 * _MAX_STRAIN:
            return max(
                overnight, key=lambda fact: (self._has_card(fact), fact.rung, learner.missed[fact.key].at)
            )
        weak = [fact for fact in missed if self._is_weak(fact) and learner.strain < _MAX_STRAIN]
        if new and (not weak or self.rng.random() < 0.6):
            return new
        # A few at a time, the easiest first, so that each comes round while it is still fresh.
        weak = sorted(weak, key=lambda fact: (-fact.rung, fact.difficulty))[:6]
        return max(weak, key=lambda fact: self._rested(fact) * (1 + 2 * self._has_card(fact)), default=None)

    def _missed(self, lowest: int, highest: int) -> list[Fact]:
        facts = (BY_KEY[key] for key in self.learner.missed)
        return [
            fact
            for fact in facts
            if lowest <= fact.rung <= highest
            and self._rested(fact) >= _RETRY_AFTER
            and (not self.focus or fact in facts_of(fact.topic, self.focus))
        ]

    def _at_hand(self, rung: int) -> list[Fact]:
        """The facts that are built on a card on the table, or now and then on none that the deck has."""
        deck = self.deck if self.rng.random() < 0.15 else frozenset()
        return facts_on(TOPICS[rung], self.focus, self.cards, deck) or facts_of(TOPICS[rung], self.focus)

    def _fresh(self, at_hand: list[Fact], rung: int) -> list[Fact]:
        """Without those that have only just been asked, if that leaves any."""
        for facts in at_hand, facts_of(TOPICS[rung], self.focus):
            if rested := [fact for fact in facts if self._rested(fact) >= _RETRY_AFTER]:
                return rested
        return at_hand

    def _to_go_over(self, at_hand: list[Fact]) -> Fact | None:
        """A fact that has been seen and is not weak. If the draw has none, all are weighed."""
        for facts in self.rng.choices(at_hand, k=_SHORTLIST), at_hand:
            if self._need(neediest := max(facts, key=self._need)):
                return neediest
        return None

    def _chance(self, fact: Fact) -> float:
        return self.learner.chance(fact, self.now)

    def _has_card(self, fact: Fact) -> bool:
        return fact.small in self.cards or fact.large in self.cards

    def _rested(self, fact: Fact) -> int:
        """Questions since it was last asked."""
        own = self.learner.facts.get(fact.key)
        return self.learner.turn - own.turn if own else 1000

    def _is_weak(self, fact: Fact) -> bool:
        own = self.learner.facts.get(fact.key)
        return own is not None and own.is_weak

    def _need(self, fact: Fact) -> float:
        """The long unasked, the harder and the slow come first."""
        own = self.learner.facts.get(fact.key)
        if own is None or own.is_weak or (rested := self.learner.turn - own.turn) < _RETRY_AFTER:
            return 0
        return rested * (1 if own.is_quick else 1.5) * (3 + fact.difficulty)
