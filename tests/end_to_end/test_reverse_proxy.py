"""deploy/nginx.conf, in a real nginx."""

import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tests.support.patience import Patience
from tests.support.processes import LOOPBACK_ONLY
from war_protocol import codec

RECIPE = Path(__file__).parents[2] / "deploy/nginx.conf"
TEMPORARY = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"


@pytest.fixture
def site(machine, need):
    nginx, folder = need("nginx", "/usr/sbin/nginx"), machine.folder
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        [need("openssl"), *request.split(), *files.split()], cwd=folder, check=True, capture_output=True
    )
    server, port = machine.server("--code", "otter"), free_port()
    recipe = (
        RECIPE.read_text()
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("127.0.0.1:5252", server.address)
        .replace("/etc/letsencrypt/live/war.example.org", str(folder))
    )
    paths = "".join(f"{kind}_temp_path {folder};" for kind in TEMPORARY)
    settings = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    settings += f"http {{ access_log off; {paths}\n{recipe} }}"
    with subprocess.Popen([nginx, "-e", "stderr", "-c", machine.write("nginx.conf", settings)]) as process:
        patience = Patience()
        while process.poll() is None:
            patience.check()
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                break
        yield f"localhost:{port}"
        process.terminate()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def test_a_match_over_wss(machine, site):
    flags = f"wss://{site}", "--code", "otter", "--auto", "--bots", 1
    assert "is not trusted" in machine.run("war_client", *flags).stderr
    machine.env["SSL_CERT_FILE"] = str(machine.folder / "fullchain.pem")
    assert machine.json_lines("war_client", *flags)[-1]["type"] == "result"


def test_the_sites_own_page_may_connect(machine, site):
    trust = ssl.create_default_context(cafile=machine.folder / "fullchain.pem")
    with connect(
        f"wss://{site}", ssl=trust, origin=f"https://{site}", subprotocols=[codec.JSON], proxy=None
    ) as page:
        assert page.subprotocol == codec.JSON


def test_players_are_invited_to_the_public_address(machine):
    flags = *LOOPBACK_ONLY, "--port", 0, "--public-url", "https://war.example.org"
    host = machine.terminal("war_server", *flags, "--play", "--minutes", 5)
    host.expect("What is your name?")
    host.press("Ada", "enter")
    host.expect("Choose your animal")
    host.tap(" ", until="war-client https://war.example.org/ --table")
