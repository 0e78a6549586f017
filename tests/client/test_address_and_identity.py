import pytest

from war_client import identity
from war_client.address import Address, parse_address

HOME = Address("192.0.2.7", 5252)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("192.0.2.7", "ws://192.0.2.7:5252/"),
        ("box.local:81", "ws://box.local:81/"),
        (" war-client 192.0.2.7:81 ", "ws://192.0.2.7:81/"),
        ("[2001:db8::7]:81", "ws://[2001:db8::7]:81/"),
        ("2001:db8::7", "ws://[2001:db8::7]:5252/"),
        ("http://192.0.2.7:5252/", "ws://192.0.2.7:5252/"),
        ("WS://box:81", "ws://box:81/"),
        ("https://example.org/war/", "wss://example.org:443/war/"),
        ("wss://example.org:8443", "wss://example.org:8443/"),
    ],
)
def test_every_way_to_write_an_address(text, url):
    assert parse_address(text).url == url


@pytest.mark.parametrize(
    "text", ["", ":81", "box:port", "box:0", "box:65536", "ftp://box", "[::1", "a b", "a..b"]
)
def test_a_wrong_address_shows_a_right_one(text):
    with pytest.raises(ValueError, match=r"such as 192\.0\.2\.7:5252"):
        parse_address(text)


def test_the_same_command_gets_the_same_key_and_a_second_window_its_own():
    with identity.seat_key(HOME, ["Ada"], "den") as first, identity.seat_key(HOME, ["Ada"], "den") as second:
        assert first != second
    with identity.seat_key(HOME, ["Ada"], "den") as again:
        assert again in (first, second)


def test_no_other_server_or_player_sees_a_key():
    keys = set()
    for address, name in (HOME, "Ada"), (HOME, "Ben"), (HOME._replace(port=81), "Ada"):
        with identity.seat_key(address, [name], None) as key:
            keys.add(key)
    assert len(keys) == 3


def test_a_home_that_cannot_be_written_still_plays(tmp_path):
    for folder in "state", "config":
        (tmp_path / folder).write_text("a file is in the way")
    identity.save_name("Ada")
    with identity.seat_key(HOME, ["Ada"], None) as key:
        assert key and identity.saved_name() is None
