"""Frames recorded from protocol version 1. Never record them again: they are the promise."""

import json
from pathlib import Path
from typing import get_args

import msgpack
import msgspec

from tests.support.releases import includes
from war_protocol import codec, commands, messages

RECORDED = [json.loads(line) for line in (Path(__file__).parents[1] / "samples/protocol-v1.jsonl").open()]


def frames(sender):
    return [bytes.fromhex(entry["hex"]) for entry in RECORDED if entry["from"] == sender]


def test_recorded_commands_mean_the_same():
    decoded = [codec.decode_command(frame) for frame in frames("client")]
    assert includes(msgspec.to_builtins(decoded), list(map(msgpack.unpackb, frames("client"))))
    assert len({type(command) for command in decoded}) == 23 <= len(get_args(commands.Command))


def test_frames_are_what_the_msgpack_package_reads():
    for batch in map(codec.decode_messages, frames("server")):
        assert msgpack.unpackb(codec.encode(batch)) == json.loads(msgspec.json.encode(batch))


def test_recorded_messages_still_decode_whole():
    decoded = list(map(codec.decode_messages, frames("server")))
    assert includes(
        [msgpack.unpackb(codec.encode(batch)) for batch in decoded],
        list(map(msgpack.unpackb, frames("server"))),
    )
    assert (
        len({type(message) for batch in decoded for message in batch})
        == 22
        <= len(get_args(messages.Message))
    )
