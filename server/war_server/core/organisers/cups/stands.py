"""Seats to watch a cup from: for entrants with no match on, and for outsiders who follow it."""

from war_protocol.messages import Notice
from war_server.core.organisers.cups import bracket
from war_server.core.state import CupState
from war_server.core.table.table import Table
from war_server.core.table.tables import Tables
from war_server.core.world import Client, World

_WATCH_THE_REST = "Well played! Stay and see who wins the cup."
_WATCH_MEANWHILE = "You are through. Watch this match until your next one."


class Stands:
    def __init__(self, world: World, tables: Tables) -> None:
        self._world, self._tables = world, tables
        # By cup. A finished table is soon put away, while its spectators still sit at it.
        self._played_at: dict[int, set[Table]] = {}

    def note(self, cup: CupState, table: Table) -> None:
        self._played_at.setdefault(cup.id, set()).add(table)

    def fill(self, cup: CupState, table: Table) -> None:
        """Bring everyone who has nothing to see to this table."""
        for at, seat in enumerate(cup.entrants):
            client = self._world.clients.get(seat.owner)
            if client and not seat.auto and seat.presence != "left":
                here = self._tables.at.get(client)
                if (here is None or here.over) and self._tables.watch(client, table):
                    out = bracket.is_out(cup, at)
                    self._world.send(client, Notice(_WATCH_THE_REST if out else _WATCH_MEANWHILE))
        for client in self._left_behind(cup):
            self._tables.watch(client, table)

    def close(self, cup: CupState, champion: str) -> None:
        """Entrants have the bracket to tell them."""
        entrants = {seat.owner for seat in cup.entrants}
        outsiders = [client for client in self._left_behind(cup) if client.owner not in entrants]
        self._world.send_all(outsiders, Notice(f"{champion} is the champion of the cup {cup.name}!"))
        self._played_at.pop(cup.id, None)

    def _left_behind(self, cup: CupState) -> list[Client]:
        finished = (table for table in self._played_at.get(cup.id, ()) if table.over)
        return [client for table in finished for client in table.audience.spectators]
