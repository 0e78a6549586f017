"""Two-player tables on real sockets, against war-server or the baseline.

Once all are seated, it answers each line of input with its counts and latencies since the last, as JSON.
"""

import argparse
import asyncio
import gc
import json
import sys
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import Any

import uvloop

from bench.trial import CLASS_SIZE
from bench.wire import Wire, frame
from war_server.learning.topics import TOPICS


@dataclass
class Tally:
    reveals: int = 0
    answers: int = 0
    frames: int = 0
    matches: int = 0
    refusals: int = 0
    latencies: list[float] = field(default_factory=list)


@dataclass
class Pair:
    players: list["Player"] = field(default_factory=list)
    last_flip: float = 0


class Player(Wire):
    def __init__(self, table: str, pair: Pair, tally: Tally, flags: argparse.Namespace) -> None:
        super().__init__(table)
        self._pair, self._tally, self._flags = pair, tally, flags
        self._first, self._rng = not pair.players, Random(table + str(len(pair.players)))
        self.may_flip, self.flat_out = flags.baseline, False
        # Then the baseline sends no turn: each reveal is one.
        self._only_flips = flags.baseline and flags.ask == "none"
        self._seat = self._step = 0
        self._values: list[list[int]] = []
        pair.players.append(self)

    def flip(self) -> None:
        if self.may_flip:
            self.may_flip, self._pair.last_flip = False, perf_counter()
            self.send(type="flip", seat=self._seat, step=self._step)

    def received(self, decoded: Any) -> None:
        self._tally.frames += 1
        for message in decoded:
            kind = message["type"]
            if kind == "reveal":
                self._tally.reveals += self._first
                self._tally.latencies.append(perf_counter() - self._pair.last_flip)
                self._values, self.may_flip = message.get("values", []), self._only_flips
            elif kind == "turn":
                self._step, self.may_flip = message["step"], message["phase"] == "flip"
            elif kind == "question":
                self._think(message)
            elif kind == "snapshot":
                self._seat = message["yours"][0]
                self._first = self._seat == 0
            elif kind == "result":
                self._tally.matches += self._first
                if not self._flags.classes:
                    self.send(type="rematch")
            elif kind == "refusal":
                self._tally.refusals += 1
        if self.flat_out:
            self.flip()

    def _think(self, question: Any) -> None:
        if self._flags.think:
            seconds = self._flags.think * self._rng.uniform(0.5, 1.5)
            asyncio.get_running_loop().call_later(seconds, self._answer, question)
        else:
            self._answer(question)

    def _answer(self, question: Any) -> None:
        self._tally.answers += 1
        self.send(
            type="answer", seat=self._seat, step=question["step"], text=self._solve(question), seconds=1
        )

    def _solve(self, question: Any) -> str:
        if self._flags.baseline:
            return "Ada"
        if fact := question.get("fact"):
            operation = TOPICS[fact["topic"]].operation
            assert operation is not None
            return str(operation.combine(fact["small"], fact["large"]))
        (left,), (right,) = self._values
        return str(question["choices"][2 if left == right else int(right > left)]["text"])


async def seat_everyone(flags: argparse.Namespace, tally: Tally) -> list[Pair]:
    pairs = [Pair() for _ in range(flags.tables)]
    options = {"game": flags.game, "rounds": flags.rounds or None}
    for number in range(2 * flags.tables):
        table = f"t{number // 2}"
        player = Player(table, pairs[number // 2], tally, flags)
        await player.open(flags.port, number)
        if not flags.baseline:
            # In Practice, each is a child with a model of their own.
            name = f"P{number}" if flags.game == "practice" else ("Ada", "Ben")[number % 2]
            class_name = f"C{number // CLASS_SIZE}" if flags.classes else ""
            player.send(
                type="hello", key=f"bench-key-{number:010}", can=["practice", "skills"], class_name=class_name
            )
            player.send(type="join", names=[name], table=table, ask=flags.ask, options=options)
    return pairs


async def add_bystanders(flags: argparse.Namespace) -> list[object]:
    async def spectator(number: int) -> Wire:
        await (wire := Wire("")).open(flags.port, number)
        wire.send(type="hello", key=f"bench-spectator-{number:010}")
        wire.send(type="watch", table="t0")
        return wire

    async def flood() -> None:
        while True:
            flooder = await spectator(-1)
            flooder.transport.write(frame({"type": "browse"}) * 20_000)
            await asyncio.sleep(0.1)
            flooder.transport.abort()

    kept: list[object] = [await spectator(number) for number in range(flags.spectators)]
    if flags.troublemakers:
        (await spectator(-2)).transport.pause_reading()
        kept += [await asyncio.open_connection("127.0.0.1", flags.port) for _ in range(500)]
        kept.append(asyncio.create_task(flood()))
    return kept


async def keep_pace(pairs: list[Pair], period: float) -> None:
    """Tables are spread evenly over the period. The second player flips a quarter of it after the first."""
    began, done = perf_counter(), 0
    while True:
        while done < (perf_counter() - began) / period * len(pairs):
            pairs[(done + len(pairs) // 4) % len(pairs)].players[0].flip()
            pairs[done % len(pairs)].players[1].flip()
            done += 1
        await asyncio.sleep(0.001)


async def main(flags: argparse.Namespace) -> None:
    tally = Tally()
    pairs = await seat_everyone(flags, tally)
    kept = await add_bystanders(flags)
    gc.disable()
    if flags.period:
        kept.append(asyncio.create_task(keep_pace(pairs, flags.period)))
    elif not flags.hold:
        for player in (player for pair in pairs for player in pair.players):
            player.flat_out = True
            player.flip()
    questions = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(questions), sys.stdin
    )
    async for _ in questions:
        latencies = sorted(tally.latencies) or [0]
        figures = {f"p{share}_ms": latencies[len(latencies) * share // 100] * 1000 for share in (50, 99)}
        figures |= {"rounds": tally.reveals, "matches": tally.matches, "refusals": tally.refusals}
        figures["answers"], tally.answers = tally.answers, 0
        figures["frames"], tally.frames = tally.frames / max(tally.reveals, 1), 0
        tally.reveals, tally.matches, tally.latencies = 0, 0, []
        print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "port", "tables", "rounds", "spectators":
        parser.add_argument(f"--{name}", type=int, default=0)
    for name in "period", "think":
        parser.add_argument(f"--{name}", type=float, default=0)
    for name in "baseline", "hold", "troublemakers", "classes":
        parser.add_argument(f"--{name}", action="store_true")
    parser.add_argument("--ask", default="none")
    parser.add_argument("--game", default="classic")
    uvloop.run(main(parser.parse_args()))
