"""A disk that is really full: a small file system that only this test mounts."""

import subprocess
from contextlib import suppress

import pytest

from tests.support.processes import story


@pytest.fixture
def small_disk(machine, need):
    machine.data_dir.mkdir(parents=True)
    mount = [need("mount"), "-t", "tmpfs", "-o", "size=2m", "tmpfs", machine.data_dir]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small file system needs root")
    yield machine.data_dir
    subprocess.run(["umount", "--lazy", machine.data_dir], check=True)


def test_play_goes_on_unsaved_and_is_saved_when_there_is_room(machine, small_disk):
    server = machine.server()
    play = "war_client", server.address, "--auto", "--bots", 8, "--rounds", 5
    before = machine.json_lines(*play)
    with suppress(OSError):
        (small_disk / "ballast").write_bytes(bytes(3 * 2**20))
    during = machine.json_lines(*play[:-1], 500)
    assert any("cannot save" in line.get("text", "") for line in during)
    assert len(machine.json_lines("war_server", "history")) == 1

    bystander = machine.client(server.address, "--name", "Cy")
    bystander.until("seated")
    (small_disk / "ballast").unlink()
    bystander.until("notice", text="The server is saving again.")
    server.crash_and_restart()
    for match, seen in zip(machine.json_lines("war_server", "history"), [before, during], strict=True):
        replay = machine.json_lines("war_server", "replay", match["id"])
        assert story(replay) == story(seen)
