"""The yardstick: two-player War on websockets' asyncio server, with no storage, questions or limits."""

import asyncio
import random
from contextlib import suppress

import msgpack
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed


class Duel:
    def __init__(self) -> None:
        self.players: list[ServerConnection] = []
        self.flips = self.round = 0
        self.piles: list[list[int]] = [[], []]
        self.pot: list[int] = []

    def turn_up(self) -> bytes:
        if not all(self.piles):
            deck = [rank for rank in range(13) for _ in range(4)]
            random.shuffle(deck)
            self.piles, self.pot = [deck[::2], deck[1::2]], []
        cards = [pile.pop() for pile in self.piles]
        self.pot += cards
        self.round += 1
        winner = None if cards[0] == cards[1] else cards.index(max(cards))
        if winner is not None:
            self.piles[winner][:0] = self.pot[:: random.choice((1, -1))]
            self.pot = []
        sizes = [len(pile) for pile in self.piles]
        reveal = {"type": "reveal", "round": self.round, "cards": cards, "by": winner, "piles": sizes}
        return bytes(msgpack.packb(reveal))


async def main() -> None:
    duels: dict[str, Duel] = {}

    async def attend(player: ServerConnection) -> None:
        assert player.request is not None
        duel = duels.setdefault(player.request.path, Duel())
        duel.players.append(player)
        with suppress(ConnectionClosed):
            async for frame in player:
                duel.flips += msgpack.unpackb(frame)["type"] == "flip"
                if duel.flips == 2:
                    duel.flips, reveal = 0, duel.turn_up()
                    for seated in duel.players:
                        await seated.send(reveal)

    async with serve(attend, "127.0.0.1", 0, compression=None, backlog=4096) as server:
        print(f"war-client 127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
