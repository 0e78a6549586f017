"""Finding servers on the LAN, with mDNS."""

import asyncio
import sys
from typing import NamedTuple

from war_client.address import Address, parse_address
from war_protocol import MDNS_SERVICE
from war_protocol.command_line import FailureError
from war_protocol.text import tidy

_SEARCH_SECONDS = 3.0
# Once one server has answered, how long to wait for others.
_SETTLE_SECONDS = 1.0
_NONE_FOUND = (
    "No War server was found on this network. It may not be started, it may have been started with "
    "--no-announce, or the Wi-Fi may keep devices apart, as guest networks do."
)


class Found(NamedTuple):
    name: str
    address: Address


def choose_server() -> Address:
    print("Looking for a War server on this network...", file=sys.stderr)
    found = asyncio.run(find_servers())
    if len(found) == 1:
        return found[0].address
    listing = [f"{server.name} at {server.address}" for server in found]
    if not sys.stdin.isatty():
        why = f"There are several servers: {', '.join(listing)}." if found else _NONE_FOUND
        raise FailureError(f"{why} Give the address: war-client HOST:PORT")
    print("\n".join(f"  {n}. {line}" for n, line in enumerate(listing, 1)) or _NONE_FOUND, file=sys.stderr)
    while True:
        print(
            "Which number? " if found else "Address that the server printed: ",
            end="",
            file=sys.stderr,
            flush=True,
        )
        if not (answer := sys.stdin.readline()):
            raise FailureError("No server was chosen. Give the address: war-client HOST:PORT")
        if answer.strip().isdecimal() and 1 <= int(answer) <= len(found):
            return found[int(answer) - 1].address
        try:
            return parse_address(answer)
        except ValueError as error:
            print(error, file=sys.stderr)


async def find_servers() -> list[Found]:
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    names: set[str] = set()
    first = asyncio.Event()

    def on_change(name: str, **_: object) -> None:
        names.add(name)
        first.set()

    found = []
    try:
        async with (
            AsyncZeroconf() as mdns,
            AsyncServiceBrowser(mdns.zeroconf, MDNS_SERVICE, handlers=[on_change]),
        ):
            await asyncio.wait_for(first.wait(), _SEARCH_SECONDS)
            await asyncio.sleep(_SETTLE_SECONDS)
            services = await asyncio.gather(
                *(mdns.async_get_service_info(MDNS_SERVICE, n, 1000) for n in names)
            )
    except (OSError, RuntimeError):  # Nothing answered in time, or there is no network to ask.
        return []
    for service in services:
        if service and service.port and (hosts := service.parsed_addresses()):
            # Anyone on the network can write these records.
            name = tidy(service.decoded_properties.get("name") or "")[:40] or "a server"
            found.append(Found(name, Address(await _first_to_answer(hosts, service.port), service.port)))
    return sorted(found)


async def _first_to_answer(hosts: list[str], port: int) -> str:
    """A server on several networks announces all its addresses, and only some are ours."""
    for host in sorted(hosts) if len(hosts) > 1 else ():
        try:
            _, writer = await asyncio.wait_for(asyncio.open_connection(host, port), 0.7)
        except OSError:
            continue
        writer.close()
        return host
    return hosts[0]
