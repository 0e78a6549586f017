"""Finding a table for someone who wants to watch."""

from war_protocol.commands import Command, Watch
from war_protocol.phrases import phrase
from war_server.core.organisers.organiser import Organiser
from war_server.core.refusals import RefusedError, checked_name
from war_server.core.table.table import Table
from war_server.core.world import Client


class Spectating(Organiser):
    def handle(self, client: Client, command: Command) -> bool:
        if not isinstance(command, Watch):
            return False
        self._tables.check_free_to_move(client)
        self._tables.watch_or_refuse(client, self._wanted(client, command))
        return True

    def _wanted(self, client: Client, watch: Watch) -> Table:
        """A class's tables are for that class alone."""
        in_sight = [table for table in self._tables.by_id.values() if table.state.class_id == client.class_id]
        if watch.next and client in self._tables.at:
            return _after(self._tables.at[client], in_sight)
        if (numbered := self._tables.by_id.get(watch.match or 0)) in in_sight and numbered:
            return numbered
        if watch.table is None:
            return _liveliest(in_sight)
        name = checked_name(watch.table)
        if (named := self._tables.named(name)) in in_sight and named:
            return named
        raise RefusedError(
            "no_such_table", phrase("There is no table {name!r}. It may have closed.", name=name)
        )


def _after(here: Table, in_sight: list[Table]) -> Table:
    playing = [table for table in in_sight if table.play and not table.over]
    later = [table for table in playing if table.state.id > here.state.id]
    following = min(later or playing, key=lambda table: table.state.id, default=here)
    if following is here:
        raise RefusedError("not_now", phrase("No other table is playing."))
    return following


def _liveliest(in_sight: list[Table]) -> Table:
    tables = [table for table in in_sight if not table.over]
    if not tables:
        raise RefusedError("no_such_table", phrase("Nobody is playing yet."))
    return max(tables, key=lambda table: (bool(table.audience.players), bool(table.play), table.state.id))
