"""The host's page, and `--open`."""

import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support import tour
from tests.support.pages import named, see, tap
from tests.support.patience import Patience


def opened(machine, count):
    """The address that the host's browser was asked to open."""
    patience, record = Patience(), machine.folder / "opened"
    while len(lines := record.read_text().splitlines() if record.exists() else []) < count:
        patience.check()
    return lines[count - 1]


def test_a_host_needs_only_its_page(machine, device, access_faults):
    browser = machine.write("browser", f'#!/bin/sh\necho "$1" >> {machine.folder}/opened')
    browser.chmod(0o755)
    machine.env["BROWSER"] = str(browser)
    server = machine.server("--open")
    # So that the backup has several parts.
    with closing(sqlite3.connect(machine.data_dir / "war.db")) as db:
        db.execute("CREATE TABLE ballast AS SELECT randomblob(5000000)")
    host = device(opened(machine, 1), "phone")
    see(host, "No other device has reached War yet")
    assert "#" not in host.url and (access_faults(host), host.evaluate(tour.CUT_OFF)) == ([], [])

    with host.expect_popup() as grown_ups:
        host.get_by_role("link", name="Grown-ups").click()
    see(grown_ups.value, "Your family")
    tap(named(device(server.address), "Ada"), "Play the computer")
    expect(host.locator(".pupils li")).to_have_text([re.compile("^Grown-ups"), re.compile("^Ada")])

    parent = device(f"{server.address}/teach")
    see(host, "The code for Grown-ups is")
    parent.get_by_label("Code").fill(re.search(r"\d{4} \d{4}", host.inner_text(".tray"))[0])
    tap(parent, "Sign in")
    see(parent, "Your family")

    with host.expect_download() as backup:
        tap(host, "Download a backup")
    elsewhere = "--data-dir", machine.folder / "restored"
    assert machine.run("war_server", "restore", backup.value.path(), *elsewhere).returncode == 0
    assert [line["player"] for line in machine.json_lines("war_server", "progress", *elsewhere)] == ["Ada"]

    again = machine.run("war_server", "--open")
    assert (again.returncode, again.stderr) == (0, "")
    host = device(opened(machine, 2))
    tap(host, "Stop War")
    tap(host.get_by_role("alertdialog"), "Stop War")
    see(host, "War has stopped")
    assert server.process.wait() == 0


def test_the_page_needs_a_sign_in(machine, device):
    page = device(f"{machine.server().address}/host")
    see(page, "This device is not signed in")
    expect(page.get_by_role("button", name="Stop War")).to_have_count(0)
