"""A whole report, ready to be written in any format."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median

from war_protocol.phrases import joined, phrase, plural
from war_protocol.teaching import WeekView
from war_protocol.text import alphabetical, quoted
from war_server.learning.facts import GRID, Fact, fact, fact_at
from war_server.learning.learner import Learner, learnt_from
from war_server.learning.memory import Try
from war_server.learning.skills import Skill
from war_server.learning.topics import ALL_TOPICS, TOPICS
from war_server.reports.advice import Advice, advise
from war_server.reports.facts import TRIES_TO_GENERALISE, AnswerRow, FactRecord, gather
from war_server.reports.growth import weeks_of
from war_server.reports.mistakes import Mistake, find_mistakes
from war_server.reports.subjects import subject
from war_server.reports.summary import summary
from war_server.reports.trend import Trend, find_trend
from war_server.rules.games import OPERATIONS
from war_server.rules.questions import in_words

_MINUTES = 5
# A sheet counts only so many of a child's answers, which is about a term. Its words and its growth go by all.
LATEST_ANSWERS = 2000


@dataclass
class Section:
    """One topic of one child, untimed or raced."""

    topic: str
    race: bool
    facts: list[FactRecord]
    # Questions beyond the tables stand apart, under their skill.
    skill: Skill | None = None

    @property
    def title(self) -> str:
        heading = self.skill.label if self.skill else subject(self.topic).heading
        return phrase("{heading}, in the race", heading=heading) if self.race else heading

    @property
    def totals(self) -> str:
        return _totals(self.facts)

    @property
    def weak(self) -> list[FactRecord]:
        return [fact for fact in self.facts if fact.word == "learning" and fact.right < fact.tries]

    @property
    def is_square(self) -> bool:
        """Taking away and dividing are laid out like the sums and products that they undo."""
        topic = TOPICS.get(self.topic)
        if topic is None or topic.is_symmetric:
            return False
        # A game takes one card from another, and facts that are only from there fit a triangle.
        is_also_a_game = self.topic in OPERATIONS
        return not is_also_a_game or any((record.large or 0) > topic.side for record in self.facts)

    @cached_property
    def by_square(self) -> dict[tuple[int, int], FactRecord]:
        by_numbers = {(each.small, each.large): each for each in self.facts if each.small and each.large}
        if not self.is_square:
            return by_numbers
        return {TOPICS[self.topic].square_of(*numbers): record for numbers, record in by_numbers.items()}

    @cached_property
    def numbers(self) -> list[int]:
        """The sides of the fact grid: as far as the child has reached. Empty if there is no grid."""
        if self.skill or not self.by_square or (self.topic not in TOPICS and self.topic not in OPERATIONS):
            return []
        values = [value for square in self.by_square for value in square]
        return [number for number in range(min(1, *values), max(values) + 1) if number or 0 in values]

    @property
    def not_seen(self) -> list[str]:
        squares = [
            (a, b) for a in self.numbers for b in self.numbers if a and b and (a, b) not in self.by_square
        ]
        if self.is_square:
            return [fact_at(self.topic, *square).text for square in squares]
        operation = subject(self.topic).operation
        return [
            operation.write([a, b]) if operation else fact(self.topic, a, b).text
            for a, b in squares
            if a <= b
        ]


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
        for record in self.facts:
            is_tracked = record.topic in ALL_TOPICS and record.tries and not record.race
            if is_tracked and record.small is not None and record.large:
                self._add_the_learners_view(record, fact(record.topic, record.small, record.large))
        if self.answers == LATEST_ANSWERS:
            self._add_older_facts()

    def _add_older_facts(self) -> None:
        """A fact that was last asked before the answers at hand has its word all the same."""
        at_hand = {(record.topic, record.small, record.large) for record in self.facts if not record.race}
        first_at = min(record.first_at for record in self.facts)
        for asked in GRID.values():
            if (
                asked.key in self.learner.facts
                and (asked.topic.name, asked.small, asked.large) not in at_hand
            ):
                self.facts.append(
                    FactRecord(asked.topic.name, asked.text, False, asked.small, asked.large, first_at)
                )
                self._add_the_learners_view(self.facts[-1], asked)

    def _add_the_learners_view(self, record: FactRecord, asked: Fact) -> None:
        learner = self.learner
        if asked.key not in learner.facts or record.beyond_the_tables:
            return
        record.learners_word = learner.word(asked)
        record.weak, record.known = learner.is_weak(asked), learner.is_likely(asked, self.now)
        if record.known or learner.topics[record.topic].tries >= TRIES_TO_GENERALISE:
            record.chance = learner.chance(asked, self.now)

    @property
    def title(self) -> str:
        return _title(self.name, self.class_name)

    @property
    def command(self) -> str:
        """In a class the teacher sets the game, so there it only says which."""
        seat = "" if self.class_name else f" --name {quoted(self.name)} --bots 1"
        return f"war-client {self.advice.how_to.flags} --minutes {_MINUTES}{seat}"

    @property
    def next_step(self) -> str:
        return self.advice_in_words if self.class_name or self.for_the_page else self.command

    @property
    def advice_in_words(self) -> str:
        where = phrase("Open the teacher's page.") if self.class_name else phrase("Open Grown-ups.")
        return joined([where, self.advice.how_to.on_the_page(self.name)])

    @property
    def weeks(self) -> list[WeekView]:
        return weeks_of([self.learner])

    @property
    def answers(self) -> int:
        return sum(record.seen for record in self.facts)

    @property
    def dates(self) -> str:
        first, last = (
            date.fromtimestamp(min(f.first_at for f in self.facts)),
            date.fromtimestamp(max(f.last_at for f in self.facts)),
        )
        return str(first) if first == last else phrase("{first} to {last}", first=first, last=last)

    @cached_property
    def summary(self) -> str:
        return summary(self.name, self.name, self.learner, self.advice)

    @cached_property
    def sections(self) -> list[Section]:
        sections: dict[tuple[str, bool], Section] = {}
        for record in self.facts:
            skill = record.beyond_the_tables
            key = skill.name if skill else record.topic, record.race
            sections.setdefault(key, Section(record.topic, record.race, [], skill)).facts.append(record)
        return list(sections.values())

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return find_mistakes(self.facts)

    @cached_property
    def trend(self) -> Trend:
        return find_trend(self.facts)

    @cached_property
    def advice(self) -> Advice:
        return advise(self.facts, self.tries, self.learner)

    @cached_property
    def untimed(self) -> str:
        return _totals([fact for fact in self.facts if not fact.race])

    @cached_property
    def races(self) -> str:
        return _totals([fact for fact in self.facts if fact.race])


def _totals(facts: list[FactRecord]) -> str:
    right, tries = sum(fact.right for fact in facts), sum(fact.tries for fact in facts)
    if not tries:
        return phrase("none")
    times = [seconds for fact in facts for seconds in fact.seconds]
    if not times:
        return phrase("{right} of {tries} right", right=right, tries=tries)
    return phrase(
        "{right} of {tries} right, {seconds:.1f} s", right=right, tries=tries, seconds=median(times)
    )


@dataclass
class Report:
    span: str
    children: list[ChildReport]
    # The titles of those who gave no answer in this span.
    silent: list[str]

    @property
    def weeks(self) -> list[WeekView]:
        return weeks_of([child.learner for child in self.children])

    @cached_property
    def shared_needs(self) -> list[tuple[str, int]]:
        """The untimed facts that several children need practice on."""
        facts = (fact for child in self.children for fact in child.facts if not fact.race)
        needs = Counter(fact.fact for fact in facts if fact.weak)
        return [(in_words(stored), children) for stored, children in needs.most_common(8) if children > 1]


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


def shared_need(fact: str, children: int) -> str:
    return plural("{fact} ({count} child)", "{fact} ({count} children)", children, fact=fact)
