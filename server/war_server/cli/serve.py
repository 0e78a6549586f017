"""war-server itself: listen, say where, and run until told to stop."""

import argparse
import asyncio
import gc
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from war_protocol.command_line import HOST_KEY_FILE, options_from
from war_server.adapters import data_dir, network
from war_server.adapters.announcer import announce
from war_server.adapters.runtime import Runtime
from war_server.adapters.store import Store
from war_server.cli.banner import print_banner
from war_server.cli.logs import logs_held_back, start_logging
from war_server.cli.rule_flags import rules_and_deal
from war_server.core.settings import Limits, Settings

# Files that the process needs beside its connections, and room to refuse those that come over the limit.
_SPARE_FILES = 128
_EXIT_SECONDS = 1.5


def serve(flags: argparse.Namespace) -> None:
    settings = _settings(flags)
    start_logging(flags.log_level)
    with ExitStack() as stack:
        listener = stack.enter_context(network.listen(flags.host, flags.port))
        stack.enter_context(data_dir.locked(flags.data_dir, "Stop it, or give this one its own --data-dir."))
        store = stack.enter_context(closing(Store(flags.data_dir)))
        if settings.classroom:
            settings = replace(settings, host_key=data_dir.host_key(flags.data_dir))
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(_run(flags, settings, store, listener))


def _settings(flags: argparse.Namespace) -> Settings:
    _, deal = rules_and_deal(flags)
    defaults, roster = options_from(flags), None
    if flags.roster:
        from war_server.adapters.roster import read_roster

        roster = read_roster(Path(flags.roster), defaults)
    open_files = network.allow_open_files(Limits.connections + _SPARE_FILES)
    limits = Limits(connections=min(Limits.connections, open_files - _SPARE_FILES))
    classroom = flags.roster is not None
    return Settings(defaults, deal, flags.code, classroom=classroom, roster=roster, limits=limits)


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop


async def _run(flags: argparse.Namespace, settings: Settings, store: Store, listener: socket.socket) -> None:
    bound, port = listener.getsockname()[:2]
    hosts = network.reachable_at(listener)
    addresses = [network.with_port(host, port) for host in hosts]
    if flags.public_url:
        addresses.insert(0, flags.public_url)
    settings = replace(settings, address=addresses[0])
    runtime, stop = Runtime(settings, store), _stop_on_signals()
    await runtime.serve(listener)
    print_banner(settings, addresses[1:], flags.data_dir)
    tasks = [] if flags.no_announce else [asyncio.create_task(announce(hosts, port))]
    own_address = network.with_port("127.0.0.1" if bound in ("::", "0.0.0.0") else bound, port)
    if flags.play:
        tasks.append(asyncio.create_task(_host_plays(own_address, settings, runtime, stop)))
    elif settings.classroom and sys.stdin.isatty() and sys.stdout.isatty():
        tasks.append(asyncio.create_task(_host_teaches(own_address, flags.data_dir, settings)))
    # What is loaded by now lives as long as the process, so the collector need never look at it again.
    gc.freeze()
    # Play makes no cycles, and a search of thousands of tables stalls them all: wait for real growth.
    gc.set_threshold(20_000)
    await stop.wait()
    for task in tasks:
        task.cancel()
    await runtime.stop()
    if tasks:
        await asyncio.wait(tasks, timeout=_EXIT_SECONDS)


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in signal.SIGINT, signal.SIGTERM:
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _host_plays(address: str, settings: Settings, runtime: Runtime, stop: asyncio.Event) -> None:
    await _run_client([address, "--play-now"], settings)
    if runtime.others_connected():
        print("Others are still here, so the server runs on. Ctrl-C stops it.", flush=True)
    else:
        stop.set()


async def _host_teaches(address: str, directory: Path, settings: Settings) -> None:
    await _run_client([address, "--teach", "--key-file", str(directory / HOST_KEY_FILE)], settings)
    print("The console is closed, and the class plays on. Ctrl-C stops the server.", flush=True)


async def _run_client(arguments: list[str], settings: Settings) -> None:
    """The client is a process of its own, so the two never share code or an event loop."""
    command = [sys.executable, "-m", "war_client", *arguments]
    with logs_held_back():
        client = subprocess.Popen(command, env=os.environ | {"WAR_CODE": settings.code})
        try:
            await asyncio.to_thread(client.wait)
            # Let the server see the client's socket close.
            await asyncio.sleep(0.1)
        finally:
            client.terminate()
            with suppress(subprocess.TimeoutExpired):
                client.wait(_EXIT_SECONDS)
            client.kill()
