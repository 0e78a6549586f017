"""What every part of the core shares: the time, the clients, and the effects gathered so far."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec import Struct

from war_protocol.commands import ReadList, Replay
from war_protocol.messages import Message, Refusal
from war_server.core.allowance import Allowance
from war_server.core.changes import AnswerRecord, Changes
from war_server.core.learners import Learners
from war_server.core.settings import Settings
from war_server.core.sign_ins import SignIns
from war_server.learning.learner import Learner


@dataclass(eq=False, slots=True)
class Client:
    """One connection, as the core knows it."""

    address: str
    allowance: Allowance
    # The hash of its key, once it has said hello.
    owner: str = ""
    is_teacher: bool = False
    can: Sequence[str] = ()
    watching: bool = False
    gone: bool = False
    # How many commands it has sent since effects were last carried out.
    batch: int = -1
    in_batch: int = 0


class ReportJob(Struct, tag="report"):
    form: str
    class_id: int
    title: str
    names: dict[int, str]
    since: float
    now: float


@dataclass(slots=True)
class Effects:
    """To be carried out in this order: store, send, close, work."""

    changes: Changes = field(default_factory=Changes)
    # All that a client is sent at once is one frame.
    mail: dict[Client, list[Message]] = field(default_factory=lambda: defaultdict(list))
    closing: list[tuple[Client, Refusal]] = field(default_factory=list)
    # Too slow for the event loop. The client is sent what comes of each.
    jobs: list[tuple[Client, ReportJob | ReadList | Replay]] = field(default_factory=list)


@dataclass(slots=True)
class World:
    settings: Settings
    rng: Random
    # `now` never goes back and means nothing to another process; `wall` is the date, for records.
    now: float
    wall: float
    learners: Learners
    sign_ins: SignIns
    clients: dict[str, Client] = field(default_factory=dict)
    effects: Effects = field(default_factory=Effects)

    def learner(self, child: int | None) -> Learner:
        return Learner() if child is None else self.learners.of(child, self.effects.changes.answers)

    def record(self, answer: AnswerRecord) -> None:
        self.effects.changes.answers.append(answer)
        self.learners.note(answer)

    def send(self, client: Client, *messages: Message) -> None:
        self.effects.mail[client].extend(messages)

    def send_away(self, client: Client, refusal: Refusal) -> None:
        self.send(client, refusal)
        self.effects.closing.append((client, refusal))

    def send_all(self, clients: Iterable[Client], message: Message) -> None:
        mail = self.effects.mail
        for client in clients:
            mail[client].append(message)
