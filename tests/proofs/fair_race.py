"""Two real clients race, one through a relay that adds 200 ms to its round trip.

python -m tests.proofs.fair_race 200
"""

import asyncio
import json
import math
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.support.patience import Patience
from tests.support.processes import Machine

ONE_WAY_SECONDS = 0.1
THINKING_SECONDS, EDGE_SECONDS = 0.3, 0.05
ROUNDS_A_MATCH = 50


async def carry_slowly(reader, writer):
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        patience = Patience(seconds=3600)
        while data := await reader.read(65536):
            patience.check()
            loop.call_later(ONE_WAY_SECONDS, writer.write, data)
    loop.call_later(2 * ONE_WAY_SECONDS, writer.close)


async def racer(machine, address, name, table, seconds):
    """Returns who took each round."""
    command = machine.command("war_client", [address, "--json", "--name", name, "--table", table])
    pipe, takers = asyncio.subprocess.PIPE, []
    client = await asyncio.create_subprocess_exec(*command, env=machine.env, stdin=pipe, stdout=pipe)
    async for text in client.stdout:
        line = json.loads(text)
        if line["type"] == "taken":
            takers.append(line["by"])
        elif line.get("for") == "flip":
            client.stdin.write(b"\n")
        elif line.get("for") == "race":
            await asyncio.sleep(seconds)
            client.stdin.write(b"%d\n" % math.prod(value for (value,) in line["values"].values()))
    await client.wait()
    return takers


async def prove(machine, rounds):
    pile = "6H 7S 8D " * 26
    deal = machine.write("deal.txt", f"near: {pile}\nfar: {pile}")
    server = machine.server("--game", "race", "--deal", deal, "--rounds", ROUNDS_A_MATCH)

    async def relay(reader, writer):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(carry_slowly(reader, to_server), carry_slowly(from_server, writer))

    slow = await asyncio.start_server(relay, "127.0.0.1")
    addresses = {"near": server.address, "far": f"127.0.0.1:{slow.sockets[0].getsockname()[1]}"}

    async def series(quicker):
        takers = []
        patience = Patience(seconds=3600)
        while len(takers) < rounds:
            patience.check()
            racers = [
                racer(machine, address, name, quicker, THINKING_SECONDS + EDGE_SECONDS * (name != quicker))
                for name, address in addresses.items()
            ]
            takers += (await asyncio.gather(*racers))[0]
        print(f"the {quicker} player thinks 50 ms faster, and takes {takers.count(quicker)} of {len(takers)}")
        assert takers.count(quicker) >= 0.95 * len(takers)

    await asyncio.gather(*map(series, addresses))
    await asyncio.sleep(5 * ONE_WAY_SECONDS)  # The relay is still carrying the goodbyes.


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Machine(Path(folder)) as machine:
        asyncio.run(prove(machine, int(sys.argv[1])))
