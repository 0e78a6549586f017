"""Open play: people choose their own tables, and ask for a rematch."""

from war_protocol.commands import Join
from war_protocol.messages import Notice
from war_protocol.options import MAX_PLAYERS, MIN_PLAYERS, Options
from war_protocol.text import counted, listed
from war_server.core.children import Children
from war_server.core.organisers.organiser import Organiser
from war_server.core.refusals import RefusedError, checked_name
from war_server.core.state import Saved, Seat
from war_server.core.table.table import Table
from war_server.core.table.tables import Tables, can_play, check_can_play
from war_server.core.world import Client, World
from war_server.rules.presets import LOBBY_MINUTES
from war_server.rules.ruleset import Rules


class OpenPlay(Organiser):
    def __init__(self, world: World, tables: Tables, children: Children, saved: Saved) -> None:
        super().__init__(world, tables, children, saved)
        for table in list(tables.by_id.values()):
            if table.state.in_class:
                tables.stop(table)

    def join(self, client: Client, join: Join) -> None:
        names = [checked_name(name) for name in join.names]
        wanted = None if join.table is None else checked_name(join.table)
        table = self._tables.named(wanted) if wanted else None
        here = self._tables.at.get(client)
        # From one waiting table to another is one step, so two who cross over cannot miss each other.
        if not (table and here and table is not here and here.play is None):
            self._check_free_to_move(client)
        if table and here and table.predecessor is here:
            self.rematch(client)
            return
        if table is None:
            rules, size = self._rules(join), self._size(join)
            table = None if wanted else self._open_to_anyone(client, join, rules, size)
        if table is None:
            check_can_play(client, rules)
            self._tables.check_room()
            table, computers = self._tables.open(wanted, rules, size), join.bots
        else:
            check_can_play(client, table.state.rules)
            self._check_seats(table, len(names))
            computers = 0
        ask = "none" if join.auto else join.ask or table.state.rules.default_ask
        self._sit(client, table, [Seat(name, auto=join.auto, ask=ask) for name in names], computers)
        if wanted and not (
            table.state.rules.satisfies(join.options) and join.players in (None, table.state.size)
        ):
            self._world.send(
                client, Notice(f"Table {table.state.name} was open already, with its own rules.")
            )

    def rematch(self, client: Client) -> None:
        """Open the next table, or join the one that a partner has opened."""
        before = self._tables.at.get(client)
        if before is None or client.watching or not before.over:
            raise RefusedError("not_now", "A rematch follows a match that you played.")
        old = before.state
        mine = [old.seats[at] for at in old.seats_of(client.owner)]
        table, computers = self._tables.waiting.get(old.rematch or 0), 0
        if table is None or table.free_seats < len(mine):
            self._tables.check_room()
            table = self._tables.open(old.name, old.rules, old.size)
            table.predecessor, old.rematch = before, table.state.id
            computers = sum(not seat.owner for seat in old.seats)
        for owner in before.owners - {client.owner}:
            before.audience.whisper(
                owner, Notice(f"{listed([seat.name for seat in mine])}: ready for a rematch!")
            )
        seats = [
            Seat(seat.name, child=seat.child, auto=seat.auto, ask=seat.ask, pace=seat.pace) for seat in mine
        ]
        self._sit(client, table, seats, computers)

    def _sit(self, client: Client, table: Table, seats: list[Seat], computers: int) -> None:
        for at, seat in enumerate(seats):
            # A second Sam at the table has a record of their own.
            seat.name, seat.owner = (
                table.free_name(seat.name, *(other.name for other in seats[:at])),
                client.owner,
            )
            if seat.child is None and not seat.auto and self._children.has_room_for(seat.name):
                seat.child = self._children.named(seat.name).id
        self._tables.seat(table, seats, computers)

    def _rules(self, join: Join) -> Rules:
        rules = self._world.settings.rules(join.options)
        if join.timed and rules.minutes is None and rules.rounds is None:
            return self._world.settings.rules(join.options, Options(minutes=LOBBY_MINUTES))
        return rules

    def _size(self, join: Join) -> int:
        needed, deal = len(join.names) + join.bots, self._world.settings.deal
        size = join.players or (len(deal.piles) if deal else min(max(needed, MIN_PLAYERS), MAX_PLAYERS))
        if deal and size != len(deal.piles):
            text = f"The server's prepared deal is for {len(deal.piles)} players. Choose that many seats."
            raise RefusedError("bad_rules", text, field="players")
        if needed > size:
            text = f"The names and computers need {needed} seats, but the table has {size}. Use fewer."
            raise RefusedError("bad_rules", text)
        return size

    def _open_to_anyone(self, client: Client, join: Join, rules: Rules, size: int) -> Table | None:
        """For "play now": the oldest waiting table that gives the player all that they asked for."""
        if join.fresh or join.bots or len(join.names) == size:
            return None
        for table in self._tables.waiting.values():
            state = table.state
            if (
                table.open_seats >= len(join.names)
                and can_play(client, state.rules)
                and all(seat.presence == "here" for seat in state.seats)
                and (join.options == Options() or state.rules == rules)
                and join.players in (None, state.size)
            ):
                return table
        return None

    @staticmethod
    def _check_seats(table: Table, needed: int) -> None:
        if table.open_seats < needed:
            seats = f"has only {counted(table.open_seats, 'free seat')}" if table.open_seats else "is full"
            if table.state.awaited:
                seats = f"is waiting for {listed(table.state.awaited)} to play again"
            raise RefusedError(
                "table_full", f"Table {table.state.name} {seats}. Watch it, or choose another."
            )
