"""An organiser is told who has arrived, what they ask for and what came of play, and seats people."""

from abc import ABC, abstractmethod

from war_protocol import commands
from war_protocol.messages import Cup, Left
from war_server.core.changes import Changes, Saved
from war_server.core.children import Children
from war_server.core.organisers.habits import habits_of
from war_server.core.refusals import RefusedError, checked_name
from war_server.core.state import Child, Habits
from war_server.core.table.table import Table
from war_server.core.table.tables import Tables
from war_server.core.world import Client, World
from war_server.learning.progress import progress


class Organiser(ABC):
    # Whether someone with the host key has anything to steer.
    has_console = False

    def __init__(self, world: World, tables: Tables, children: Children, saved: Saved) -> None:
        self._world, self._tables, self._children = world, tables, children
        self.news: list[str] = []

    @abstractmethod
    def join(self, client: Client, join: commands.Join) -> None: ...

    @abstractmethod
    def rematch(self, client: Client) -> None: ...

    @abstractmethod
    def child_of(self, client: Client, name: str) -> Child | None:
        """Whose record this client would add to by playing under that name."""

    def join_cup(self, client: Client, join: commands.JoinCup) -> None:
        raise RefusedError("not_now", "This server has a class, and a class has no cups.")

    def add_computer(self, client: Client) -> None:
        """Asked for by someone who sits at no table."""
        raise RefusedError("not_your_seat", "You have no seat at a table.")

    def cups(self, newest: int) -> list[Cup]:
        return []

    def show_progress(self, client: Client, name: str) -> None:
        child = self.child_of(client, name := checked_name(name))
        learner = self._world.learner(child.id if child else None)
        table = self._tables.at.get(client)
        seats = [seat for seat in table.state.seats if child and seat.child == child.id] if table else []
        held = seats[0] if seats else habits_of(child, self._world) if child else Habits()
        self._world.send(client, progress(name, learner, self._world.wall, held.topic, held.focus))

    def watch(self, client: Client, watch: commands.Watch) -> None:
        self._check_free_to_move(client)
        table = self._tables.by_id.get(watch.match or 0)
        if watch.next and (here := self._tables.at.get(client)):
            playing = [each for each in self._tables.by_id.values() if each.play and not each.over]
            table = min(
                playing, key=lambda each: (each.state.id <= here.state.id, each.state.id), default=here
            )
            if table is here:
                raise RefusedError("not_now", "No other table is playing.")
        table = table or self._table_to_watch(watch.table)
        if not self._tables.watch(client, table):
            raise RefusedError("too_many_spectators", "That table has no room for another spectator.")

    def leave(self, client: Client) -> None:
        self._tables.step_away(client)
        self._world.send(client, Left())

    # An organiser that waits to be asked needs none of these.

    def greet(self, client: Client) -> None:
        """Someone has said hello."""

    def steer(self, client: Client, command: commands.TeacherCommand) -> None:
        """A command from someone with the host key."""

    def noticed(self, changes: Changes) -> None:
        """What play has just brought about, such as answers and finished matches."""

    def host_woke(self) -> None:
        """The wall clock has leapt, and the steady one has not."""

    def next_deadline(self) -> float | None:
        return None

    def wake(self) -> None:
        """Its deadline may have come."""

    def _table_to_watch(self, name: str | None) -> Table:
        if name is not None:
            if table := self._tables.named(checked_name(name)):
                return table
            raise RefusedError(
                "no_such_table", f"There is no table {checked_name(name)!r}. It may have closed."
            )
        tables = [table for table in self._tables.by_id.values() if not table.over]
        if not tables:
            raise RefusedError("no_such_table", "Nobody is playing yet.")
        return max(tables, key=lambda table: (bool(table.audience.players), bool(table.play), table.state.id))

    def _check_free_to_move(self, client: Client) -> None:
        if self._tables.is_playing(client):
            raise RefusedError("not_now", "You have a seat already. Leave it first.")
