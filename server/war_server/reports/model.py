"""A whole report, ready to be written in any format."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import median

from war_protocol.text import alphabetical
from war_server.reports.advice import Advice, advise
from war_server.reports.facts import TOPICS, AnswerRow, FactRecord, gather
from war_server.reports.mistakes import Mistake, find_mistakes
from war_server.reports.trend import Trend, find_trend
from war_server.rules.games import OPERATIONS


@dataclass
class Section:
    """One topic of one child, untimed or raced."""

    topic: str
    race: bool
    facts: list[FactRecord]

    @property
    def title(self) -> str:
        return TOPICS.get(self.topic, self.topic) + (", in the race" if self.race else "")

    @property
    def totals(self) -> str:
        return _totals(self.facts)

    @property
    def weak(self) -> list[FactRecord]:
        return [fact for fact in self.facts if fact.verdict == "needs practice"]

    @cached_property
    def by_cards(self) -> dict[tuple[int | None, int | None], FactRecord]:
        return {(fact.small, fact.large): fact for fact in self.facts}

    @cached_property
    def numbers(self) -> list[int]:
        """The sides of the fact grid: as far as the child's decks have reached. Empty if there is no grid."""
        if self.topic != "compare" and self.topic not in OPERATIONS:
            return []
        values = [value or 1 for fact in self.facts for value in (fact.small, fact.large)]
        return [number for number in range(min(1, *values), max(values) + 1) if number]

    @property
    def not_seen(self) -> list[str]:
        pairs = [(a, b) for a in self.numbers for b in self.numbers if a <= b and (a, b) not in self.by_cards]
        operation = OPERATIONS.get(self.topic)
        return [operation.write([a, b]) if operation else f"{a} against {b}" for a, b in pairs]


@dataclass
class ChildReport:
    name: str
    facts: list[FactRecord]

    @cached_property
    def sections(self) -> list[Section]:
        groups = groupby(self.facts, key=lambda fact: (fact.topic, fact.race))
        return [Section(topic, race, list(facts)) for (topic, race), facts in groups]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return find_mistakes(self.facts)

    @cached_property
    def trend(self) -> Trend:
        return find_trend(self.facts)

    @cached_property
    def advice(self) -> Advice:
        return advise(self.facts)

    @cached_property
    def untimed(self) -> str:
        return _totals([fact for fact in self.facts if not fact.race])

    @cached_property
    def races(self) -> str:
        return _totals([fact for fact in self.facts if fact.race])


def _totals(facts: list[FactRecord]) -> str:
    right, tries = sum(fact.right for fact in facts), sum(fact.tries for fact in facts)
    if not tries:
        return "none"
    times = [seconds for fact in facts for seconds in fact.seconds]
    return f"{right} of {tries} right" + (f", {median(times):.1f} s" if times else "")


@dataclass
class Report:
    span: str
    children: list[ChildReport]

    @cached_property
    def shared_needs(self) -> list[tuple[str, int]]:
        """The untimed facts that several children need practice on."""
        facts = (fact for child in self.children for fact in child.facts if not fact.race)
        needs = Counter(fact.fact for fact in facts if fact.verdict == "needs practice")
        return [(fact, children) for fact, children in needs.most_common(8) if children > 1]


def build_report(rows: Iterable[AnswerRow], names: dict[int, str], span: str) -> Report:
    children = [ChildReport(names[child], facts) for child, facts in gather(rows).items() if child in names]
    return Report(span, sorted(children, key=lambda child: alphabetical(child.name)))
