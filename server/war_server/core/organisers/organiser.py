"""An organiser seats people. Several run side by side, and each takes the commands that are its own."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from war_protocol.commands import Command
from war_protocol.messages import Left, Notice, Refusal
from war_server.core.changes import Changes
from war_server.core.children import Children
from war_server.core.state import Child, Seat
from war_server.core.table.tables import Tables
from war_server.core.traces import BLANK_NAME, Traces
from war_server.core.world import Client, World


class Organiser(ABC):
    def __init__(self, floor: "Floor") -> None:
        self._floor = floor
        self._world, self._tables, self._children = floor.world, floor.tables, floor.children

    @abstractmethod
    def handle(self, client: Client, command: Command) -> bool:
        """Carry the command out, or return False if it is for some other organiser."""

    # An organiser that only waits to be asked needs none of the rest.

    def greet(self, client: Client) -> None:
        """Someone has said hello."""

    def let_go(self, owner: str) -> None:
        """Whoever holds this key has left, or has gone to play elsewhere."""

    def places_held(self) -> list[Seat]:
        """Return the places that it keeps for people away from any table."""
        return []

    def place_of(self, owner: str) -> Seat | None:
        """Return the place that it keeps for this key."""
        return None

    def noticed(self, changes: Changes) -> None:
        """What this turn has brought about, such as finished matches."""

    def relabel(self, before: int, child: Child) -> None:
        """The child who had the record `before` now has this record, and its name."""

    def wipe(self, traces: Traces) -> None:
        """These children are being erased."""

    def host_woke(self) -> None:
        """The wall clock has leapt, and the steady one has not."""

    def next_deadline(self) -> float | None:
        return None

    def wake(self) -> None:
        """Its deadline may have come."""


@dataclass
class Floor:
    """What the organisers share, and the way to reach all of them and all tables at once."""

    world: World
    tables: Tables
    children: Children
    organisers: list[Organiser] = field(default_factory=list)

    def let_go(self, owner: str) -> None:
        for organiser in self.organisers:
            organiser.let_go(owner)

    def places_of(self, owner: str) -> list[Seat]:
        return [place for organiser in self.organisers if (place := organiser.place_of(owner))]

    def send_back(self, owner: str, why: Refusal | Notice) -> None:
        """Take a device out of its match, and back to its first screen."""
        client = self.world.clients.get(owner)
        if client:
            self.tables.step_away(client)
            self.world.send(client, why, Left())
        self.tables.leave(owner)
        self.world.sittings.end(owner, self.world.date)
        self.let_go(owner)

    def relabel(self, before: int, child: Child) -> None:
        for table in list(self.tables.by_id.values()):
            if any(seat.child in (before, child.id) for seat in table.state.seats):
                self.tables.run(table, table.rename, before, child.id, child.name)
        for organiser in self.organisers:
            organiser.relabel(before, child)

    def wipe(self, traces: Traces) -> None:
        for table in list(self.tables.by_id.values()):
            sat_there = traces.blank(table.state.seats)
            if table.predecessor and traces.blank(table.predecessor.state.seats):
                sat_there = True
                table.await_partners()
            named_after_them = traces.is_in(table.state.name, sat_there)
            if named_after_them:
                self.tables.retitle(table, f"{BLANK_NAME} {table.state.id}")
            if sat_there or named_after_them:
                self.tables.run(table, table.show_again)
        for organiser in self.organisers:
            organiser.wipe(traces)
