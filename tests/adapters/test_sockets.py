import asyncio
import re
import socket

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support.deals import CORNERS, expected_result
from tests.support.live import live
from tests.support.patience import PATIENCE
from tests.support.rig import WAR_DEAL
from war_protocol import codec
from war_protocol.command_line import Parser, add_rules_flags, options_from
from war_server.adapters import runtime
from war_server.adapters.net.connection import Connection
from war_server.core.settings import Limits


@pytest.mark.parametrize("corner", CORNERS)
async def test_corner_of_the_rules_over_the_network(corner, tmp_path):
    flags, piles, *_ = CORNERS[corner]
    add_rules_flags(parser := Parser(), "rules")
    expected = expected_result(corner)
    names = list(expected["cards"])
    defaults = options_from(parser.parse_args([*flags.split(), "--pickup", "in-order"]))
    async with live(tmp_path, piles, defaults=defaults) as server:
        peers = [await server.sit(name) for name in reversed(names)]
        for result in await asyncio.gather(*(peer.play() for peer in peers)):
            assert [names[seat] for seat in result["winners"]] == expected["winners"]
            assert result["piles"] == list(expected["cards"].values())
            assert all(result[field] == expected[field] for field in ("ended", "rounds", "wars"))


async def test_no_raw_frame_holds_a_card_before_it_is_turned_up(tmp_path):
    key = "a secret key of Ada's"
    async with live(tmp_path, WAR_DEAL) as server:
        ada, ben = await server.sit("Ada", key=key, options={"rounds": 2}), await server.sit("Ben")
        watcher = await server.peer(subprotocol=codec.JSON)
        await watcher.send("watch", table="den")
        await watcher.until("snapshot")
        for peer in ada, ben:
            await peer.until("turn")
        # What may be on the wire once each pair of flips has been made.
        shown = set()
        for newly in "7H 6D", "5H 5D", "6S 8S 2C 3C 4C 2D 3D 4D":
            await ada.flip()
            for peer in ada, ben, watcher:
                await peer.until("ready")
                raw = b"".join(frame.encode() if isinstance(frame, str) else frame for frame in peer.frames)
                assert {
                    card.decode() for card in re.findall(rb'[\xa2\xa3"]((?:10|[2-9AJQK])[CDHS])', raw)
                } == shown
                assert key.encode() not in raw
            await ben.flip()
            shown |= set(newly.split())
            for peer in ada, ben, watcher:
                await peer.until("turn", "result")
        assert watcher.seen[-1]["type"] == "result"


@pytest.mark.parametrize("frame", [b"\xc1", "hello", b"", msgpack.packb({"type": "flip"}), b"\x91" * 3000])
async def test_a_malformed_message_is_refused_and_harms_nothing(tmp_path, frame):
    async with live(tmp_path) as server:
        ada = await server.sit("Ada", bots=1, options={"rounds": 3})
        await ada.until("turn")
        await ada.socket.send(frame)
        assert (await ada.until("refusal"))["code"] == "bad_message"
        await ada.flip()
        assert (await ada.play())["ended"] == "rounds"


async def test_a_fragmented_command_is_put_together(tmp_path):
    async with live(tmp_path) as server:
        peer, ping = await server.peer(), msgpack.packb({"type": "ping"})
        await peer.socket.send([ping[:3], ping[3:]])
        assert await peer.next() == {"type": "pong"}


async def test_hello_comes_first(tmp_path):
    async with live(tmp_path) as server:
        peer = await server.peer(hello=False)
        await peer.send("browse")
        assert (await peer.next())["code"] == "hello_first"


async def test_an_oversized_message(tmp_path):
    async with live(tmp_path) as server:
        peer = await server.peer()
        await peer.socket.send(bytes(codec.MAX_COMMAND_BYTES + 1))
        assert (await peer.next())["code"] == "too_big"
        await peer.socket.wait_closed()
        assert peer.socket.close_code == 1009


@pytest.mark.parametrize("kind", ["commands", "garbage", "stale flips", "pings"])
async def test_a_flood_is_cut_off(tmp_path, kind):
    async with live(tmp_path) as server:
        peer = await server.sit("Ada", bots=1)
        for _ in range(Limits.message_burst):
            if kind == "pings":
                await peer.socket.pong()
            else:
                flood = {
                    "commands": {"type": "ping"},
                    "garbage": 7,
                    "stale flips": {"type": "flip", "seat": 0, "step": 0},
                }
                await peer.socket.send(msgpack.packb(flood[kind]))
        assert (await peer.until("refusal", final=True))["code"] == "too_fast"


async def test_a_client_that_only_answers_prompts_never_meets_the_rate_limit(tmp_path):
    # The clock stands still, so this client is infinitely fast.
    async with live(tmp_path, limits=Limits(message_burst=3)) as server:
        ada = await server.sit("Ada", bots=1, options={"rounds": 20})
        for _ in range(20):
            await ada.play()
            await ada.send("rematch")
        assert not [message for message in ada.seen if message["type"] == "refusal"]


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
async def test_too_many_connections(tmp_path, limit):
    async with live(tmp_path, limits=Limits(**{limit: 2})) as server:
        first, _ = await server.peer(), await server.peer()
        with pytest.raises(InvalidStatus) as refused:
            await server.peer()
        assert refused.value.response.headers["War-Refusal"] == "server_full"
        await first.socket.close()
        assert (await server.peer()).seen[0]["type"] == "welcome"


async def test_too_many_tables_spectators_and_letters(tmp_path):
    async with live(tmp_path, limits=Limits(tables=1, spectators=1)) as server:
        await server.sit("Ada")
        watcher, other = await server.peer(), await server.peer()
        await watcher.send("watch")
        await watcher.until("snapshot")
        await other.send("watch")
        await other.send("join", names=["Ben"], table="attic")
        await other.send("join", names=["B" * 41], table="den")
        codes = [(await other.next())["code"] for _ in range(3)]
        assert codes == ["too_many_spectators", "too_many_tables", "bad_name"]


async def test_a_slow_handshake(tmp_path):
    async with live(tmp_path) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"GET / HT")
        mute = await server.peer(hello=False)
        await server.pass_time(Limits.handshake_seconds)
        assert b"War-Refusal: too_slow" in await reader.read()
        assert (await mute.next())["code"] == "too_slow"
        writer.close()


async def test_a_silent_drop_is_noticed_and_a_long_think_is_not(tmp_path):
    async with live(tmp_path) as server:
        ada, ben = await server.sit("Ada"), await server.sit("Ben")
        ben.socket.transport.pause_reading()
        for _ in range(9):
            await server.pass_time(1)
            await ada.settle()
        await ada.settle()
        assert {"type": "seat", "seat": 1, "presence": "away", "ask": "none", "wants_stop": False} in ada.seen
        # For ten minutes Ada's client does nothing but answer the server's pings.
        for _ in range(150):
            await server.pass_time(4)
            for _ in range(8):
                await asyncio.sleep(0)
        await ada.flip()
        assert (await ada.until("ready"))["seat"] == 0


async def test_a_stalled_spectator_and_idle_connections_do_not_hold_a_table_up(tmp_path, caplog):
    caplog.set_level("INFO", "war_server")
    async with live(tmp_path, limits=Limits(outbox_bytes=8192)) as server:
        idle = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(100)]
        ada = await server.sit("Ada", bots=1)
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        stalled = await server.peer(sock=narrow)
        await stalled.send("watch")
        await stalled.until("snapshot")
        stalled.socket.transport.pause_reading()
        for _ in range(200):
            assert (await ada.play())["ended"] in ("captured", "draw")
            if "stopped reading" in caplog.text:
                break
            await ada.send("rematch")
        assert "stopped reading" in caplog.text
        for _, writer in idle:
            writer.close()


async def test_a_sweep_that_goes_in_parts_misses_no_silent_connection(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "_PINGS_AT_ONCE", 1)
    async with live(tmp_path) as server:
        peers = [await server.peer() for _ in range(3)]
        for peer in peers:
            peer.socket.transport.pause_reading()
        await server.pass_time(9)
        for peer in reversed(peers):
            peer.socket.transport.resume_reading()
            await asyncio.wait_for(peer.socket.wait_closed(), PATIENCE)
        assert not server.runtime.others_connected()


async def test_an_event_is_encoded_once_and_players_get_it_first(tmp_path, monkeypatch):
    async with live(tmp_path, WAR_DEAL) as server:
        ada = await server.sit("Ada")
        for _ in range(20):
            await (watcher := await server.peer()).send("watch")
            await watcher.until("snapshot")
        ben = await server.sit("Ben")
        await ada.until("turn")
        await ben.until("turn")
        await ada.flip()
        await ben.until("ready")
        encoded, written = [], []
        encode, send = runtime.encode_frame, Connection.send
        monkeypatch.setattr(runtime, "encode_frame", lambda *frame: encoded.append(frame) or encode(*frame))
        monkeypatch.setattr(
            Connection, "send", lambda self, frame: written.append(self.client.watching) or send(self, frame)
        )
        await ben.flip()
        await watcher.until("taken")
        assert (len(encoded), written) == (1, [False] * 2 + [True] * 20)


@pytest.mark.parametrize(
    ("offered", "advice"),
    [("war.v2.msgpack", "Upgrade the server"), ("war.v0.msgpack", "Upgrade the client")],
)
async def test_another_version_is_told_which_side_to_upgrade(tmp_path, offered, advice):
    async with live(tmp_path) as server:
        with pytest.raises(InvalidStatus) as refused:
            await connect(server.url, subprotocols=[offered], proxy=None)
        assert advice in refused.value.response.body.decode()
