"""The core's front door.

The runtime sets the time, reports what happened (`connected`, `received`, `disconnected`, `wake`),
and carries out what `take_effects` returns. Nothing here waits, reads or writes.
"""

import logging
from dataclasses import replace
from random import Random
from typing import cast, get_args

from war_protocol import __version__, commands
from war_protocol.commands import Command
from war_protocol.messages import GameInfo, Left, Moved, Notice, Pong, Welcome
from war_protocol.options import Options
from war_server.core.allowance import Allowance
from war_server.core.children import Children
from war_server.core.classroom import Classroom, dismiss_class
from war_server.core.gate import Gate, hash_key
from war_server.core.lobby import Lobby
from war_server.core.refusals import RefusedError
from war_server.core.seating import Seating, allows
from war_server.core.settings import Settings
from war_server.core.state import Saved
from war_server.core.tables import Tables
from war_server.core.teaching import Teaching
from war_server.core.world import Client, Effects, World
from war_server.rules.games import GAMES
from war_server.rules.presets import SUGGESTIONS, hosts_preset
from war_server.rules.ruleset import resolve

log = logging.getLogger(__name__)

_TABLE_COMMANDS = frozenset(get_args(commands.TableCommand))
# An accepted reply to a prompt costs nothing, so the fastest honest client never meets the rate limit.
_REPLIES = frozenset({commands.Flip, commands.Answer, commands.Help, commands.Rematch})
# More replies than this at once answer prompts that have not been sent yet.
_MAX_REPLIES_AT_ONCE = 32


class Hall:
    def __init__(self, settings: Settings, saved: Saved, rng: Random, now: float, wall: float) -> None:
        self.world = world = World(settings, rng, now, wall)
        self.tables = tables = Tables(world, saved)
        children = Children(world, saved.children)
        self._gate, self._lobby = Gate(world), Lobby(world, tables)
        self._seating = Seating(world, tables, children)
        self._teaching: Teaching | None = None
        # Only what the prepared deal allows is offered.
        self._games = [
            GameInfo(game.name, game.title, game.race, game.top_rank)
            for game in GAMES.values()
            if allows(settings, Options(game=game.name))
        ]
        suggested = [each.preset() for each in SUGGESTIONS if allows(settings, each.options)]
        self._presets = [hosts_preset(resolve(settings.defaults)), *suggested]
        self._batch = 0
        self._notice: Notice | None = None
        if settings.classroom:
            self._teaching = Teaching(world, tables, Classroom(world, tables, children, saved.lesson))
        else:
            dismiss_class(tables)

    # Inputs

    def set_time(self, now: float, wall: float) -> None:
        self.world.now, self.world.wall = now, wall

    def connected(self, address: str) -> Client:
        limits = self.world.settings.limits
        client = Client(address, Allowance(limits.messages_per_second, limits.message_burst))
        try:
            self._gate.enter(client)
        except RefusedError as error:
            self.refuse(client, error)
        return client

    def received(self, client: Client, command: Command) -> None:
        if client.gone:
            return
        if client.batch != self._batch:
            client.batch, client.in_batch = self._batch, 0
        client.in_batch += 1
        free = type(command) in _REPLIES and client.in_batch <= _MAX_REPLIES_AT_ONCE
        if not (free or self.charge(client)):
            return
        try:
            if type(command) in _TABLE_COMMANDS:
                table = client.table
                if table is None or client.watching:
                    self._check_greeted(client)
                    raise RefusedError("not_your_seat", "You have no seat at a table.")
                self.tables.run(table, table.handle, client, cast(commands.TableCommand, command))
            else:
                self._handle(client, command)
        except RefusedError as error:
            if not free or self.charge(client):
                self.refuse(client, error)
        except Exception:
            log.exception("a fault while handling %s from %s", type(command).__name__, client.address)
            self.refuse(
                client, RefusedError("server_error", "A fault in the server. Connect again.", final=True)
            )

    def charge(self, client: Client) -> bool:
        """Count a message against the rate limit. False if that was one too many."""
        if client.allowance.spend(self.world.now):
            return True
        self.refuse(client, RefusedError("too_fast", "Too many messages a second. Send fewer.", final=True))
        return False

    def refuse(self, client: Client, error: RefusedError) -> None:
        if client.gone:
            return
        refusal = error.refusal
        log.log(
            logging.INFO if refusal.final else logging.DEBUG, "refused %s: %s", client.address, refusal.code
        )
        self.world.send(client, refusal)
        if refusal.final:
            self.disconnected(client)
            self.world.effects.closing.append((client, refusal))

    def disconnected(self, client: Client) -> None:
        if client.gone:
            return
        client.gone = True
        self._gate.exit(client)
        self._lobby.unfollow(client)
        if self.world.clients.get(client.owner) is client:
            del self.world.clients[client.owner]
        if table := client.table:
            seated = not client.watching
            table.release(client)
            if seated:
                self.tables.run(table, table.mark_away, client.owner)

    def wake(self) -> None:
        self.tables.wake_due()
        if self._teaching:
            self._teaching.tick_if_due()
        self._lobby.refresh_if_due()

    def host_woke(self) -> None:
        """The host slept or was frozen. The time given to `set_time` leaves that gap out."""
        for table in list(self.tables.by_id.values()):
            self.tables.run(table, table.host_woke)

    def host_moved(self, address: str) -> None:
        self.world.settings = settings = replace(self.world.settings, address=address)
        self.world.send_all(tuple(self.world.clients.values()), Moved(address, settings.url))

    def announce(self, text: str, standing: bool) -> None:
        """Tell everyone about the server itself. A standing notice greets later arrivals too."""
        self._notice = Notice(text) if standing else None
        self.world.send_all(tuple(self.world.clients.values()), Notice(text))

    # Outputs

    def take_effects(self) -> Effects:
        effects = self.world.effects
        self.tables.settle()
        if effects.changes.tables:
            self._lobby.tables_changed()
        if self._teaching and effects.changes.answers:
            self._teaching.classroom.note_answers(effects.changes.answers)
        self.world.effects = Effects()
        self._batch += 1
        return effects

    def next_deadline(self) -> float | None:
        teaching = self._teaching.next_tick if self._teaching else None
        deadlines = self.tables.next_deadline(), self._lobby.next_deadline(), teaching
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    # Commands away from a table

    def _handle(self, client: Client, command: Command) -> None:
        if isinstance(command, commands.Hello):
            self._greet(client, command)
            return
        self._check_greeted(client)
        classroom = self._teaching.classroom if self._teaching else None
        pupil = classroom.pupil_at(client.owner) if classroom else None
        match command:
            case commands.Ping():
                self.world.send(client, Pong())
            case commands.Browse():
                self._lobby.browse(client, command)
            case commands.Join():
                (classroom.pick if classroom else self._seating.join)(client, command)
                self._lobby.unfollow(client)
            case commands.Watch():
                if pupil:
                    raise RefusedError(
                        "not_now", "You are in the lesson. Your next match starts in a moment."
                    )
                self._seating.watch(client, command)
                self._lobby.unfollow(client)
            case commands.Rematch():
                self._seating.rematch(client)
            case commands.Leave():
                self._seating.step_away(client)
                self.world.send(client, Left())
                if classroom and pupil:
                    classroom.leave(pupil)
                    classroom.send_roll(client)
            case _ if not client.is_host:
                raise RefusedError("teacher_only", "Only the teacher's console may do that.")
            case _ if self._teaching:
                self._teaching.handle(cast(commands.TeacherCommand, command))

    @staticmethod
    def _check_greeted(client: Client) -> None:
        if not client.owner:
            raise RefusedError("hello_first", "Send hello before any other command.")

    def _greet(self, client: Client, hello: commands.Hello) -> None:
        if client.owner:
            raise RefusedError("not_now", "You have said hello already.")
        world, owner = self.world, hash_key(hello.key)
        self._gate.check(client, hello, holds_seat=owner in self.tables.by_owner)
        if hello.host_key and not self._teaching:
            raise RefusedError("no_class", "This server has no class. Start it with --class.", final=True)
        if older := world.clients.get(owner):
            # Its socket may be half open. The seat passes straight over, and is never marked away.
            if older.table:
                older.table.release(older)
            self.refuse(
                older, RefusedError("displaced", "Another window has taken over this seat.", final=True)
            )
        client.owner, client.is_host, world.clients[owner] = owner, bool(hello.host_key), client

        table = self.tables.by_owner.get(owner)
        if table and table.over and hello.match != table.state.id:
            # A new run of the client wants a new match, not the end of its last one.
            self.tables.leave(owner)
            table = None
        settings = world.settings
        welcome = Welcome(
            version=__version__,
            address=settings.address,
            url=settings.url,
            games=self._games,
            presets=self._presets,
            classroom=settings.classroom,
            prepared=settings.deal is not None,
            seated=table is not None,
            seats=len(settings.deal.piles) if settings.deal else None,
        )
        world.send(client, welcome)
        if self._teaching:
            self._teaching.greet(client)
        if table:
            self.tables.run(table, table.attach, client)
        if self._notice:
            world.send(client, self._notice)
