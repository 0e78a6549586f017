"""Outside a class, people choose their own tables: joining, opening, watching and the rematch."""

from war_protocol.commands import Join, Watch
from war_protocol.messages import Notice
from war_protocol.options import MAX_PLAYERS, MIN_PLAYERS, Options
from war_protocol.text import counted, listed
from war_server.core.children import Children
from war_server.core.refusals import RefusedError, checked_name
from war_server.core.settings import Settings
from war_server.core.state import Seat
from war_server.core.table import Table
from war_server.core.tables import Tables
from war_server.core.world import Client, World
from war_server.rules.presets import LOBBY_MINUTES
from war_server.rules.ruleset import Rules, RulesError, resolve


def checked_rules(settings: Settings, *layers: Options) -> Rules:
    try:
        rules = resolve(settings.defaults, *layers)
        if settings.deal:
            settings.deal.check_fits(rules)
    except RulesError as error:
        raise RefusedError("bad_rules", str(error), field=error.field) from None
    return rules


def allows(settings: Settings, options: Options) -> bool:
    try:
        checked_rules(settings, options)
    except RefusedError:
        return False
    return True


class Seating:
    def __init__(self, world: World, tables: Tables, children: Children) -> None:
        self._world, self._tables, self._children = world, tables, children

    def join(self, client: Client, join: Join) -> None:
        self._check_free_to_move(client)
        names = [checked_name(name) for name in join.names]
        wanted = None if join.table is None else checked_name(join.table)
        table = self._tables.named(wanted) if wanted else None
        if table and table.predecessor is not None and table.predecessor is client.table:
            self.rematch(client)
            return
        if table is None:
            rules, size = self._rules(join), self._size(join)
            table = None if wanted else self._open_to_anyone(join, rules, size)
        if table is None:
            self._tables.check_room()
            table, computers = self._tables.open(wanted, rules, size), join.bots
        else:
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
        before = client.table
        if before is None or client.watching or not before.over or self._world.settings.classroom:
            raise RefusedError("not_now", "A rematch follows a match that you played outside a class.")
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

    def watch(self, client: Client, watch: Watch) -> None:
        self._check_free_to_move(client)
        table = self._tables.by_id.get(watch.match or 0) or self._table_to_watch(watch.table)
        if len(table.audience.spectators) >= self._world.settings.limits.spectators:
            raise RefusedError("too_many_spectators", "That table has no room for another spectator.")
        self.step_away(client)
        client.watching = True
        table.attach(client)

    def step_away(self, client: Client) -> None:
        if client.table and client.watching:
            client.table.release(client)
        else:
            self._tables.leave(client.owner)

    def _sit(self, client: Client, table: Table, seats: list[Seat], computers: int) -> None:
        self.step_away(client)
        for seat in seats:
            seat.name, seat.owner = table.free_name(seat.name), client.owner
            if seat.child is None and not seat.auto and self._children.has_room_for(seat.name):
                seat.child = self._children.named(seat.name).id
            table.state.seats.append(seat)
        table.add_computers(computers)
        self._tables.by_owner[client.owner] = table
        self._tables.run(table, table.seats_changed, (client,))

    def _rules(self, join: Join) -> Rules:
        settings = self._world.settings
        rules = checked_rules(settings, join.options)
        if join.timed and rules.minutes is None and rules.rounds is None:
            return checked_rules(settings, join.options, Options(minutes=LOBBY_MINUTES))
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

    def _open_to_anyone(self, join: Join, rules: Rules, size: int) -> Table | None:
        """For "play now": the oldest waiting table that gives the player all that they asked for."""
        if join.fresh or join.bots or len(join.names) == size:
            return None
        for table in self._tables.waiting.values():
            state = table.state
            if (
                table.open_seats >= len(join.names)
                and all(seat.presence == "here" for seat in state.seats)
                and (join.options == Options() or state.rules == rules)
                and join.players in (None, state.size)
            ):
                return table
        return None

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

    @staticmethod
    def _check_free_to_move(client: Client) -> None:
        if client.table and not client.watching and not client.table.over:
            raise RefusedError("not_now", "You have a seat already. Leave it first.")

    @staticmethod
    def _check_seats(table: Table, needed: int) -> None:
        if table.open_seats < needed:
            seats = f"has only {counted(table.open_seats, 'free seat')}" if table.open_seats else "is full"
            if table.state.awaited:
                seats = f"is waiting for {listed(table.state.awaited)} to play again"
            raise RefusedError(
                "table_full", f"Table {table.state.name} {seats}. Watch it, or choose another."
            )
