import tracemalloc
from typing import get_args

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from war_protocol import codec, commands
from war_protocol.events import Ready

KINDS = get_args(commands.Command)
FIELDS = sorted({field for kind in KINDS for field in kind.__struct_fields__} | {"game", "ranks"})
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=4),
    max_leaves=8,
)


def decodes_or_is_refused(data, subprotocol):
    try:
        return isinstance(codec.decode_command(data, subprotocol), KINDS)
    except codec.DecodeError as error:
        return bool(str(error))


@given(st.binary(max_size=200), st.sampled_from([codec.MSGPACK, codec.JSON]))
def test_fuzz_bytes(data, subprotocol):
    assert decodes_or_is_refused(data, subprotocol)


@given(st.sampled_from(KINDS), st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=6))
def test_fuzz_fields(kind, fields):
    fields["type"] = kind.__struct_config__.tag
    assert decodes_or_is_refused(msgpack.packb(fields), codec.MSGPACK)
    assert decodes_or_is_refused(msgspec.json.encode(fields), codec.JSON)


@pytest.mark.parametrize(
    "data", [b"\xdc\x0f\xff" * 1365, b"\xdd\x7f\xff\xff\xff", b"\x91" * 4096, b"\xdc\x00\x40" * 1365]
)
def test_a_small_frame_cannot_claim_much_memory(data):
    tracemalloc.start()
    with pytest.raises(codec.DecodeError):
        codec.decode_command(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "flip", "seat": True, "step": 1},
        {"type": "answer", "seat": 0, "step": 1, "text": "4", "seconds": float("nan")},
        {"type": "join", "names": ["Ada"], "options": {"minutes": float("inf")}},
        {"type": "ping", "extra": [[[[[[[[[1]]]]]]]]]},
        {"type": ["flip"]},
        "flip",
    ],
)
def test_wrong_shapes_are_refused(fields):
    with pytest.raises(codec.DecodeError):
        codec.decode_command(msgpack.packb(fields))


def test_deep_json_is_refused():
    with pytest.raises(codec.DecodeError):
        codec.decode_command(b"[" * 4000, codec.JSON)


def test_what_a_later_version_adds_is_ignored():
    assert codec.decode_command(msgpack.packb({"type": "ping", "colour": "red"})) == commands.Ping()
    frame = msgpack.packb([{"type": "fireworks"}, {"type": "ready", "seat": 1, "colour": "red"}])
    assert codec.decode_messages(frame) == [Ready(1)]
