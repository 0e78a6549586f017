"""A whole report, ready to be written in any format."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from statistics import median
from typing import cast

from war_protocol.options import TOPICS as LADDER
from war_protocol.options import Topic
from war_protocol.text import alphabetical, quoted
from war_server.learning import ladder
from war_server.learning.learner import Learner, Try, learnt_from
from war_server.reports.advice import Advice, advise
from war_server.reports.facts import TOPICS, TRIES_TO_GENERALISE, AnswerRow, FactRecord, gather
from war_server.reports.mistakes import Mistake, find_mistakes
from war_server.reports.summary import summary
from war_server.reports.trend import Trend, find_trend
from war_server.rules.games import OPERATIONS

_MINUTES = 5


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

    @property
    def is_square(self) -> bool:
        """Taking away and dividing are laid out like the sums and products that they undo."""
        return self.topic == "quotient" or (
            self.topic == "difference" and any((f.large or 0) > 10 for f in self.facts)
        )

    @cached_property
    def by_square(self) -> dict[tuple[int, int], FactRecord]:
        topic = self.topic if self.is_square else ""
        return {ladder.sides_of(topic, fact.small or 1, fact.large or 1): fact for fact in self.facts}

    @cached_property
    def numbers(self) -> list[int]:
        """The sides of the fact grid: as far as the child has reached. Empty if there is no grid."""
        if self.topic != "compare" and self.topic not in OPERATIONS:
            return []
        values = [value for square in self.by_square for value in square]
        return [number for number in range(min(1, *values), max(values) + 1) if number or 0 in values]

    @property
    def not_seen(self) -> list[str]:
        squares = [
            (a, b) for a in self.numbers for b in self.numbers if a and b and (a, b) not in self.by_square
        ]
        if self.is_square:
            return [str(ladder.fact_at(cast(Topic, self.topic), *square)) for square in squares]
        operation = OPERATIONS.get(self.topic)
        return [operation.write([a, b]) if operation else f"{a} against {b}" for a, b in squares if a <= b]


@dataclass
class ChildReport:
    name: str
    facts: list[FactRecord]
    tries: list[Try]
    learner: Learner
    now: float
    class_name: str | None
    # Asked for on the adults' page, whose reader may never have seen a terminal.
    for_the_page: bool = False

    def __post_init__(self) -> None:
        learner = self.learner
        for record in self.facts:
            if record.topic in LADDER and record.small and record.large and record.tries and not record.race:
                asked = ladder.fact(record.topic, record.small, record.large)
                sure = learner.topics[asked.rung].tries >= TRIES_TO_GENERALISE or learner.knows(
                    asked, self.now
                )
                record.weak = asked.key in learner.facts and learner.facts[asked.key].is_weak
                if asked.key in learner.facts and sure:
                    record.chance, record.known = (
                        learner.chance(asked, self.now),
                        learner.knows(asked, self.now),
                    )

    @property
    def title(self) -> str:
        return _title(self.name, self.class_name)

    @property
    def command(self) -> str:
        """In a class the teacher sets the game, so there it only says which."""
        seat = "" if self.class_name else f" --name {quoted(self.name)} --bots 1"
        return f"war-client {self.advice.way.flags} --minutes {_MINUTES}{seat}"

    @property
    def next_step(self) -> str:
        return self.advice_in_words if self.class_name or self.for_the_page else self.command

    @property
    def advice_in_words(self) -> str:
        if self.class_name:
            return f"On the teacher's page, choose {self.name} and {self.advice.way.on_the_page}."
        return f"Under Grown-ups, choose {self.name} and {self.advice.way.on_the_page}."

    @property
    def dates(self) -> str:
        first, last = (
            date.fromtimestamp(min(f.first_at for f in self.facts)),
            date.fromtimestamp(max(f.last_at for f in self.facts)),
        )
        return str(first) if first == last else f"{first} to {last}"

    @cached_property
    def summary(self) -> str:
        return summary(self.name, self.learner, self.advice, self.now)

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
        return advise(self.facts, self.tries, self.learner, self.now)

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
    # The titles of those who gave no answer in this span.
    silent: list[str]

    @cached_property
    def shared_needs(self) -> list[tuple[str, int]]:
        """The untimed facts that several children need practice on."""
        facts = (fact for child in self.children for fact in child.facts if not fact.race)
        needs = Counter(fact.fact for fact in facts if fact.verdict == "needs practice")
        return [(fact, children) for fact, children in needs.most_common(8) if children > 1]


def build_report(
    rows: Iterable[AnswerRow],
    names: dict[int, str],
    span: str,
    now: float,
    classes: Mapping[int, str | None] | None = None,
    recall: Callable[[int], Learner] | None = None,
    for_the_page: bool = False,
) -> Report:
    """Where the rows are all of a child's, `recall` saves building their learner again."""
    gathered = gather(rows)
    children = [
        ChildReport(
            names[child],
            facts,
            tries,
            recall(child) if recall else learnt_from(tries),
            now,
            (classes or {}).get(child),
            for_the_page,
        )
        for child, (facts, tries) in gathered.items()
        if child in names
    ]
    children.sort(key=lambda child: (child.class_name or "", alphabetical(child.name)))
    silent = [
        _title(name, (classes or {}).get(child)) for child, name in names.items() if child not in gathered
    ]
    return Report(span, children, sorted(silent, key=alphabetical))


def _title(name: str, class_name: str | None) -> str:
    return f"{name} ({class_name})" if class_name else name
