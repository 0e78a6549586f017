"""Taking connections off the listening socket.

asyncio's own server would do, but on Windows it closes the socket for good when one client drops while it
is being accepted.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress

log = logging.getLogger(__name__)

_BACKLOG = 4096
# An error may be the process's own, such as no file left to open, and then trying again at once would spin.
_AFTER_AN_ERROR_SECONDS = 0.05


async def accept_for_ever(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    loop = asyncio.get_running_loop()

    async def connect(accepted: socket.socket) -> None:
        with suppress(OSError):  # The client has gone again already.
            await loop.connect_accepted_socket(protocol, accepted)

    listener.listen(_BACKLOG)
    listener.setblocking(False)
    async with asyncio.TaskGroup() as connecting:
        while True:
            try:
                accepted, _ = await loop.sock_accept(listener)
            except OSError as error:
                log.debug("a connection could not be accepted: %s", error)
                await asyncio.sleep(_AFTER_AN_ERROR_SECONDS)
            else:
                connecting.create_task(connect(accepted))
