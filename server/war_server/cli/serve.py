"""war-server itself: listen, say where, and run until told to stop."""

import argparse
import asyncio
import gc
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from war_protocol import DEFAULT_PORT
from war_protocol.command_line import HOST_KEY_FILE, FailureError, UsageError, options_from
from war_protocol.hosting import OwnAddress, System
from war_protocol.options import Options
from war_protocol.text import MAX_NAME_LENGTH, fold, printable, tidy
from war_server.adapters.net import network
from war_server.adapters.net.announcer import announce
from war_server.adapters.runtime import Runtime
from war_server.adapters.storage import data_dir
from war_server.adapters.storage.store import Store
from war_server.cli import opening
from war_server.cli.banner import banner
from war_server.cli.logs import Output, logging_to_terminal
from war_server.cli.rule_flags import rules_and_deal
from war_server.core.organisers.classes.school import OPEN_PLAY
from war_server.core.settings import ClassFlag, Limits, Settings

# Files that the process needs beside its connections, and room to refuse those that come over the limit.
_SPARE_FILES = 128
_MIN_FILES = 64
_OTHER_PORTS = 20
_SYSTEMS: dict[str, System] = {"win32": "windows", "darwin": "mac"}
_EXIT_SECONDS = 1.5
_ADDRESS_CHECK_SECONDS = 3.0


def serve(flags: argparse.Namespace) -> None:
    settings, reading = _settings(flags)
    with ExitStack() as stack:
        output = stack.enter_context(logging_to_terminal(flags.log_level))
        try:
            stack.enter_context(
                data_dir.locked(flags.data_dir, "Stop it, or give this one its own --data-dir.")
            )
        except data_dir.InUseError:
            if flags.open and opening.open_the_running_servers_page(flags.data_dir):
                return
            raise
        (flags.data_dir / data_dir.ADDRESS_FILE).unlink(missing_ok=True)
        # Someone who has double-clicked has no way to choose another port.
        others_to_try = _OTHER_PORTS if flags.open and flags.port == DEFAULT_PORT else 0
        listener = stack.enter_context(network.listen(flags.host, flags.port, others_to_try))
        store = stack.enter_context(closing(Store(flags.data_dir)))
        if flags.trust_clock:
            store.redate(time.time())
        settings = replace(settings, host_key=data_dir.host_key(flags.data_dir))
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(_run(flags, settings, store, listener, output, reading))


def _settings(flags: argparse.Namespace) -> tuple[Settings, list[str]]:
    """Also how the roster was read."""
    _, deal = rules_and_deal(flags)
    defaults = options_from(flags)
    classes, reading = _classes(flags, defaults)
    open_files = network.allow_open_files(Limits.connections + _SPARE_FILES)
    if open_files < _MIN_FILES:
        raise FailureError(
            f"This process may open only {open_files} files. Raise ulimit -n, to 1024 or more."
        )
    limits = Limits(connections=min(Limits.connections, open_files - min(_SPARE_FILES, open_files // 2)))
    settings = Settings(
        defaults=defaults,
        deal=deal,
        code=flags.code,
        family_list=not flags.no_family_list,
        classes=classes,
        system=_SYSTEMS.get(sys.platform, "linux"),
        limits=limits,
    )
    return settings, reading


def _classes(flags: argparse.Namespace, defaults: Options) -> tuple[tuple[ClassFlag, ...], list[str]]:
    """Return what each --class asks for, and how the rosters were read."""
    if flags.class_name and not flags.rosters:
        raise UsageError("--class-name is for a lesson. Add --class.")
    if flags.class_name and len(flags.rosters) > 1:
        raise UsageError("--class-name names one class. Leave it out, and each is named after its file.")
    if fold(flags.class_name or "") == OPEN_PLAY:
        raise UsageError(
            f'"{OPEN_PLAY}" means the children who are in no class. Choose another --class-name.'
        )
    if (flags.name_column or flags.encoding) and not any(flags.rosters):
        raise UsageError("--name-column and --encoding are about a roster. Add --class with its file.")
    classes, reading = [], []
    for file in dict.fromkeys(flags.rosters):
        roster = None
        if file and not (Path(file).suffix or Path(file).exists()):
            raise UsageError(
                f"Cannot read the roster {file}: --class takes a file. A name goes after --class-name."
            )
        if file:
            from war_server.cli.roster import read_roster

            roster, lines = read_roster(Path(file), defaults, flags.name_column, flags.encoding)
            reading += lines
        title = tidy(Path(file).stem)[:MAX_NAME_LENGTH] or "Class"
        classes.append(ClassFlag(roster, flags.class_name or "", title))
    return tuple(classes), reading


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop


async def _run(
    flags: argparse.Namespace,
    settings: Settings,
    store: Store,
    listener: socket.socket,
    output: Output,
    reading: list[str],
) -> None:
    bound, port = listener.getsockname()[:2]
    hosts = network.reachable_at(listener)
    addresses = _addresses(flags, hosts, port)
    settings = replace(settings, address=addresses[0].address, addresses=addresses)
    runtime = Runtime(settings, store, output.say)
    _stop_on_signals(stop := runtime.asked_to_stop)
    await runtime.serve(listener)
    own_address = network.with_port("127.0.0.1" if bound in ("::", "0.0.0.0") else bound, port)
    with suppress(OSError):  # A full disk must not stop play.
        (flags.data_dir / data_dir.ADDRESS_FILE).write_text(own_address, encoding="ascii")
    for line in *reading, *runtime.hall.news():
        print(printable(line))
    print(banner(settings, flags.data_dir, runtime.hall.advice()), flush=True)

    tasks = [asyncio.create_task(_stay_findable(flags, listener, hosts, runtime, output))]
    if flags.open:
        _open("host", own_address, runtime)
    if flags.play:
        tasks.append(asyncio.create_task(_host_plays(own_address, flags.data_dir, runtime, stop, output)))
    elif settings.classroom and sys.stdout.isatty():
        if not flags.open:
            _open("teach", own_address, runtime)
        if sys.stdin.isatty():
            tasks.append(asyncio.create_task(_host_teaches(own_address, flags.data_dir, settings, output)))
    # What is loaded by now lives as long as the process, so the collector need never look at it again.
    gc.freeze()
    # Play makes no cycles, and a search of thousands of tables stalls them all: wait for real growth.
    gc.set_threshold(20_000)
    await stop.wait()
    for task in tasks:
        task.cancel()
    loss = await runtime.stop()
    await asyncio.wait(tasks, timeout=_EXIT_SECONDS)
    if loss:
        raise FailureError(f"Stopped with play unsaved. {loss} All that came before is kept.")


def _addresses(flags: argparse.Namespace, hosts: dict[str, str], port: int) -> tuple[OwnAddress, ...]:
    own = [OwnAddress(network.with_port(host, port), interface) for host, interface in hosts.items()]
    return (OwnAddress(flags.public_url), *own) if flags.public_url else tuple(own)


async def _stay_findable(
    flags: argparse.Namespace,
    listener: socket.socket,
    hosts: dict[str, str],
    runtime: Runtime,
    output: Output,
) -> None:
    """Announce this machine's addresses, and say so again whenever it joins another network."""
    port, world = listener.getsockname()[1], runtime.hall.world
    while True:
        announced = hosts
        async with asyncio.TaskGroup() as tasks:
            announcing = tasks.create_task(announce([] if flags.no_announce else list(hosts), port))
            while hosts == announced:
                await asyncio.sleep(_ADDRESS_CHECK_SECONDS)
                hosts = await asyncio.to_thread(network.reachable_at, listener)
            announcing.cancel()
        before = world.settings.address
        runtime.host_moved(_addresses(flags, hosts, port))
        if world.settings.address != before:
            output.say(f"\nThe address has changed.\n{banner(world.settings, flags.data_dir)}")


def _stop_on_signals(stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    for number in signal.SIGINT, signal.SIGTERM:
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))


async def _host_plays(
    address: str, directory: Path, runtime: Runtime, stop: asyncio.Event, output: Output
) -> None:
    settings, arguments = runtime.hall.world.settings, [address, "--key-file", str(directory / HOST_KEY_FILE)]
    # With nothing said about what to play, the full screen opens on the family.
    unsaid = (
        settings.defaults == Options() and not settings.deal and sys.stdin.isatty() and sys.stdout.isatty()
    )
    await _run_client(arguments if unsaid else [*arguments, "--play-now"], settings, output)
    if runtime.others_connected():
        output.say("Others are still here, so the server runs on. Ctrl-C stops it.")
    else:
        stop.set()


def _open(page: str, address: str, runtime: Runtime) -> None:
    world = runtime.hall.world
    opening.open_page(address, page, world.sign_ins.invite(world.rng, world.wall, digits=32))


async def _host_teaches(address: str, directory: Path, settings: Settings, output: Output) -> None:
    await _run_client([address, "--teach", "--key-file", str(directory / HOST_KEY_FILE)], settings, output)
    output.say("The console is closed, and the class plays on. Ctrl-C stops the server.")


async def _run_client(arguments: list[str], settings: Settings, output: Output) -> None:
    """The client is a process of its own, so the two never share code or an event loop."""
    command = [sys.executable, "-P", "-m", "war_client", *arguments]
    with output.held_back():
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
