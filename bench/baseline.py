"""The yardstick: two-player War on websockets' asyncio server, with no storage or limits.

With --asking it has the frames of a round with questions, though it never looks at an answer.
"""

import asyncio
import random
import sys
from contextlib import suppress
from typing import Any

import msgpack
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed


class Duel:
    def __init__(self) -> None:
        self.players: list[ServerConnection] = []
        self.replies = self.round = 0
        self.piles: list[list[int]] = [[], []]
        self.pot: list[int] = []

    def turn_up(self) -> dict[str, Any]:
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
        return {"type": "reveal", "round": self.round, "cards": cards, "by": winner, "piles": sizes}

    async def only_flip(self, command: dict[str, Any]) -> None:
        self.replies += command["type"] == "flip"
        if self.replies == 2:
            self.replies, reveal = 0, msgpack.packb([self.turn_up()])
            for player in self.players:
                await player.send(reveal)

    async def ask(self, command: dict[str, Any]) -> None:
        """Two flips bring each player the cards and a question. Two answers bring each a reply."""
        self.replies += 1
        if self.replies < 2:
            return
        self.replies = 0
        if command["type"] == "flip":
            news = [self.turn_up(), {"type": "question", "step": self.round, "text": "Which is greater?"}]
        else:
            news = [
                {"type": "feedback", "text": "Yes!"},
                {"type": "turn", "step": self.round, "phase": "flip"},
            ]
        for seat, player in enumerate(self.players):
            await player.send(msgpack.packb([message | {"seat": seat} for message in news]))


async def main(asks: bool) -> None:
    duels: dict[str, Duel] = {}

    async def attend(player: ServerConnection) -> None:
        assert player.request is not None
        duel = duels.setdefault(player.request.path, Duel())
        duel.players.append(player)
        with suppress(ConnectionClosed):
            async for frame in player:
                await (duel.ask if asks else duel.only_flip)(msgpack.unpackb(frame))

    async with serve(attend, "127.0.0.1", 0, compression=None, backlog=4096) as server:
        print(f"war-client 127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(asks="--asking" in sys.argv))
