"""Runs the core on asyncio: feeds it inputs and the time, then stores, sends and closes."""

import asyncio
import socket
import time
from collections.abc import Callable, Coroutine
from operator import attrgetter
from typing import Protocol

from war_protocol.hosting import OwnAddress
from war_protocol.messages import Message
from war_server.adapters.errands import Errands
from war_server.adapters.net.accepting import accept_for_ever
from war_server.adapters.net.connection import PING_AFTER_SECONDS, Connection, encode_frame
from war_server.adapters.net.http import Site
from war_server.adapters.storage import learners
from war_server.adapters.storage.erasing import erasing_done
from war_server.adapters.storage.saver import Saver
from war_server.adapters.storage.store import Store
from war_server.adapters.system_random import BufferedSystemRandom
from war_server.core.hall import Hall
from war_server.core.settings import Settings
from war_server.core.world import Client

SWEEP_SECONDS = 1.0
# The sweep keeps ticks a second apart, so a gap this long means that the host slept or was frozen.
MAX_TICK_SECONDS = 5.0
_PINGS_AT_ONCE, _BETWEEN_PINGS_SECONDS = 100, 0.004
_ERASE_REST_SECONDS, _ERASE_HELD_UP_SECONDS = 0.002, 0.2
_GOODBYE_SECONDS = 0.1


class TimeSource(Protocol):
    def now(self) -> float: ...

    def wall(self) -> float: ...


class SystemClock:
    # monotonic() ticks only every 16 ms on Windows, too coarse for a race.
    now = staticmethod(time.perf_counter)
    wall = staticmethod(time.time)


class Runtime:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        tell_host: Callable[[str], None] = print,
        clock: TimeSource | None = None,
    ) -> None:
        self._tell_host = tell_host
        self._clock: TimeSource = clock or SystemClock()
        self._loop = asyncio.get_running_loop()
        self.limits = settings.limits
        self.site = Site(lambda: self.hall.world.settings.url)
        # Set by whoever wants the server to stop: a signal, or the host's page.
        self.asked_to_stop = asyncio.Event()
        self.hall = Hall(
            settings, store.load(), BufferedSystemRandom(), self._clock.now(), self._clock.wall()
        )
        self._store, self._saver = store, Saver(store, self.hall.announce)
        self._connections: dict[Client, Connection] = {}
        self._flush_pending = self._stopped = False
        self._sweep_at = self._clock.now()
        self._seconds_asleep = 0.0
        self._jobs: set[asyncio.Task[None]] = set()
        self._eraser: asyncio.Task[None] | None = None
        self._errands = Errands(store, self._bring_back)
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = float("inf")

    async def serve(self, listener: socket.socket) -> None:
        self.wake()
        self._keep(self._errands.catch_up(learners.behind(self._store.db)))
        self._keep(accept_for_ever(listener, lambda: Connection(self)))

    async def stop(self) -> str | None:
        """Tables are left as they are stored, for the next start. Returns what was lost, if anything."""
        self._flush()
        self._saver.retry()
        self._stopped = True
        for job in self._jobs:
            job.cancel()
        if self._alarm:
            self._alarm.cancel()
        for connection in list(self._connections.values()):
            connection.close()
        if self._connections:
            await asyncio.sleep(_GOODBYE_SECONDS)
        for connection in list(self._connections.values()):
            connection.abort()
        return self._saver.loss()

    def host_moved(self, addresses: tuple[OwnAddress, ...]) -> None:
        self.begin_input()
        self.hall.host_moved(addresses)

    def others_connected(self) -> bool:
        return bool(self.hall.world.clients)

    def begin_input(self) -> float:
        """Call before telling the core anything. One turn of the loop has one time and one flush."""
        if not self._flush_pending:
            self._flush_pending = True
            self._loop.call_soon(self._flush)
            self._read_clocks()
        return self.hall.world.now

    def _read_clocks(self) -> None:
        world, now, wall = self.hall.world, self._now(), self._clock.wall()
        # Sleep stops the steady clock on some systems only. The wall clock shows it on all.
        if now - world.now > MAX_TICK_SECONDS or wall - world.wall > MAX_TICK_SECONDS:
            self._seconds_asleep += now - world.now
            now = world.now
            self.hall.set_time(now, wall)
            self.hall.host_woke()
        self.hall.set_time(now, wall)

    def opened(self, connection: Connection, address: str, is_local: bool) -> None:
        connection.client = self.hall.connected(address, is_local)
        self._connections[connection.client] = connection

    def lost(self, connection: Connection) -> None:
        del self._connections[connection.client]
        self._errands.forget(connection.client)
        if not self._stopped:
            self.hall.disconnected(connection.client)

    def wake(self) -> None:
        """The server's only timer. Tests call it after moving their clock."""
        self._alarm_at = float("inf")
        self._read_clocks()
        now = self.begin_input()
        self.hall.wake()
        if now >= self._sweep_at:
            self._sweep_at = now + SWEEP_SECONDS
            self._saver.retry()
            self._store.tend()
            quiet_since = now - PING_AFTER_SECONDS
            self._check_alive([c for c in self._connections.values() if c.heard_at <= quiet_since])

    def _check_alive(self, quiet: list[Connection]) -> None:
        """A few at a time: pinging thousands at once would hold every table up."""
        now = self.begin_input()
        for connection in quiet[:_PINGS_AT_ONCE]:
            connection.check_alive(now)
        if rest := quiet[_PINGS_AT_ONCE:]:
            self._loop.call_later(_BETWEEN_PINGS_SECONDS, self._check_alive, rest)

    def _now(self) -> float:
        return self._clock.now() - self._seconds_asleep

    def _flush(self) -> None:
        self._flush_pending = False
        if self._stopped:
            return
        effects, connections = self.hall.take_effects(), self._connections
        # Stored first, in one transaction: nobody sees what a crash could take back.
        self._saver.save(effects.changes)
        self._send(effects.mail)
        for client, refusal in effects.closing:
            if connection := connections.get(client):
                connection.close(refusal)
        for client, job in effects.jobs:
            self._keep(self._errands.run(job, client))
        if effects.stop_the_server:
            self.asked_to_stop.set()
        for text in effects.for_the_host:
            self._tell_host(text)
        if self._store.is_erasing and not self._eraser:
            self._eraser = self._keep(self._erase())
        if self.hall.world.effects.mail:
            self.begin_input()
        self._set_alarm()

    def _send(self, mail: dict[Client, list[Message]]) -> None:
        """Players come before spectators, and those who are sent the same words share their bytes."""
        frames: dict[tuple[object, ...], bytes] = {}
        for client in sorted(mail, key=attrgetter("watching")):
            if (connection := self._connections.get(client)) and (subprotocol := connection.subprotocol):
                same = subprotocol, client.language, *map(id, mail[client])
                if (frame := frames.get(same)) is None:
                    frame = frames[same] = encode_frame(mail[client], subprotocol, client.language)
                connection.send(frame)

    def _keep(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        return task

    async def _erase(self) -> None:
        """Every table gets its turn between two steps."""
        while True:
            # With unsaved changes waiting, the file may still hold what the core has wiped.
            progress = "held up" if self._saver.is_behind else self._store.erase_a_little()
            if progress == "done":
                break
            await asyncio.sleep(_ERASE_HELD_UP_SECONDS if progress == "held up" else _ERASE_REST_SECONDS)
        self._eraser = None
        self.begin_input()
        self.hall.erasing_finished(erasing_done(self._store.replaced_files()))

    def _bring_back(self, client: Client, reply: Message) -> None:
        self.begin_input()
        self.hall.world.send(client, reply)

    def _set_alarm(self) -> None:
        deadline = self.hall.next_deadline()
        due = self._sweep_at if deadline is None else min(deadline, self._sweep_at)
        if due < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_at = due
            self._alarm = self._loop.call_later(max(0.0, due - self._now()), self.wake)
