"""A server's address, however it was typed."""

from ipaddress import IPv6Address
from typing import NamedTuple
from urllib.parse import urlsplit

from war_protocol import DEFAULT_PORT

_SECURE = {"ws": False, "http": False, "wss": True, "https": True}


class Address(NamedTuple):
    host: str
    port: int
    secure: bool = False
    path: str = "/"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self}{self.path}"


def parse_address(text: str) -> Address:
    """Raises ValueError with the way out."""
    text = text.strip().removeprefix("war-client ").strip()
    try:
        return Address(str(IPv6Address(text)), DEFAULT_PORT)
    except ValueError:
        pass
    is_url = "://" in text
    try:
        parts = urlsplit(text if is_url else f"ws://{text}")
        secure, host, port = _SECURE[parts.scheme], parts.hostname, parts.port
        if host and host.encode("idna") and port != 0 and text.isprintable() and not {" ", "@"} & set(text):
            default_port = (443 if secure else 80) if is_url else DEFAULT_PORT
            return Address(host, port or default_port, secure, parts.path or "/")
    except (ValueError, KeyError):
        pass
    raise ValueError(f"{text!r} is not an address. Type what the server printed, such as 192.0.2.7:5252.")
