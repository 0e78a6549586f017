"""Telling the LAN that this server is here, with mDNS."""

import asyncio
import logging
import secrets
import socket
from ipaddress import ip_address

from war_protocol import MDNS_SERVICE
from war_protocol.codec import PROTOCOL_VERSION

log = logging.getLogger(__name__)


async def announce(hosts: list[str], port: int) -> None:
    """Runs until cancelled. Registering takes over a second, so start-up does not wait for it."""
    hosts = [host for host in hosts if ip_address(host).version == 4 and not ip_address(host).is_loopback]
    if not hosts:
        return
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    unique = secrets.token_hex(2)
    machine = socket.gethostname().split(".")[0].encode("ascii", "ignore").decode()[:40]
    service = ServiceInfo(
        MDNS_SERVICE,
        f"{machine} {unique}.{MDNS_SERVICE}",
        port=port,
        parsed_addresses=hosts,
        properties={"protocol": str(PROTOCOL_VERSION), "name": machine},
        server=f"war-{unique}.local.",
    )
    try:
        async with AsyncZeroconf(interfaces=hosts) as zeroconf:
            await zeroconf.async_register_service(service, allow_name_change=True)
            await asyncio.Event().wait()
    except (Error, OSError) as error:
        log.warning("cannot announce this server on the LAN (%s): players must type its address", error)
