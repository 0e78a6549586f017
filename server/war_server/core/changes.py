"""What passes between the core and storage: all that a server starts from, and each turn's changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from war_protocol.cards import Card
from war_protocol.events import Result, Story
from war_protocol.messages import QuestionKind
from war_server.core.state import Child, CupState, SchoolClass, SchoolState, TableState
from war_server.learning.learner import Learner


class MovedAnswers(NamedTuple):
    to: int | None
    child: int
    began: float
    ended: float


class AnswerRecord(Struct, gc=False):
    """One question and what came of it. Its fields are columns of `answers`."""

    child: int
    match: int
    at: float
    game: str
    kind: QuestionKind
    topic: str
    fact: str
    small: int | None
    large: int | None
    cards: list[list[Card]]
    given: list[str]
    hints: int
    helped: bool
    first_right: bool
    seconds: float | None


class Dealt(NamedTuple):
    table: TableState
    piles: list[list[Card]]
    at: float


class Finished(NamedTuple):
    table: TableState
    result: Result
    at: float


@dataclass(slots=True)
class Changes:
    """What to store before anyone is told. States are the live objects, so a retry stores the latest."""

    tables: dict[int, TableState | None] = field(default_factory=dict)
    dealt: list[Dealt] = field(default_factory=list)
    story: list[tuple[int, list[Story]]] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    answers: list[AnswerRecord] = field(default_factory=list)
    children: list[Child] = field(default_factory=list)
    merged_children: list[tuple[int, int]] = field(default_factory=list)
    moved_answers: list[MovedAnswers] = field(default_factory=list)
    erased_children: list[int] = field(default_factory=list)
    classes: dict[int, SchoolClass | None] = field(default_factory=dict)
    school: SchoolState | None = None
    cups: dict[int, CupState | None] = field(default_factory=dict)
    # Matches whose story could not all be kept while the disk was full.
    gaps: set[int] = field(default_factory=set)

    def __bool__(self) -> bool:
        # The other lists only ever change together with one of these.
        return bool(self.tables or self.children or self.classes or self.school or self.cups)


@dataclass
class Saved:
    """What a server starts from."""

    tables: list[TableState] = field(default_factory=list)
    last_match: int = 0
    children: list[Child] = field(default_factory=list)
    last_child: int = 0
    # Read when it is needed, so that start-up does not grow with the years.
    recall: Callable[[int], Learner] = field(default=lambda child: Learner(), compare=False)
    classes: list[SchoolClass] = field(default_factory=list)
    school: SchoolState = field(default_factory=SchoolState)
    cups: list[CupState] = field(default_factory=list)
