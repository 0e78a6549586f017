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
        if watch.next and client in self._tables.at:
            return self._after(self._tables.at[client])
        if watch.match in self._tables.by_id:
            return self._tables.by_id[watch.match]
        return self._liveliest() if watch.table is None else self._named(checked_name(watch.table))

    def _after(self, here: Table) -> Table:
        playing = [table for table in self._tables.by_id.values() if table.play and not table.over]
        later = [table for table in playing if table.state.id > here.state.id]
        following = min(later or playing, key=lambda table: table.state.id, default=here)
        if following is here:
            raise RefusedError("not_now", phrase("No other table is playing."))
        return following

    def _named(self, name: str) -> Table:
        if table := self._tables.named(name):
            return table
        raise RefusedError(
            "no_such_table", phrase("There is no table {name!r}. It may have closed.", name=name)
        )

    def _liveliest(self) -> Table:
        tables = [table for table in self._tables.by_id.values() if not table.over]
        if not tables:
            raise RefusedError("no_such_table", phrase("Nobody is playing yet."))
        return max(tables, key=lambda table: (bool(table.audience.players), bool(table.play), table.state.id))
