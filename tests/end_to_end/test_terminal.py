"""The full screen in a real pseudo-terminal."""

import re
import signal
import termios

import pytest

from tests.support.processes import LOOPBACK_ONLY
from tests.support.rig import WAR_DEAL

ALONE = *LOOPBACK_ONLY, "--port", 0


@pytest.fixture
def server(machine):
    return machine.server("--deal", machine.write("deal.txt", WAR_DEAL))


def ada_plays(machine, server, **terminal):
    ada = machine.terminal("war_client", server.address, "--name", "Ada", "--bots", 1, **terminal)
    ada.expect("press")
    return ada


def test_one_command_hosts_and_plays_and_a_friend_joins(machine):
    host = machine.terminal("war_server", *ALONE, "--play", "--ranks", "1-5", "--decks", 3)
    host.expect("What is your name?")
    host.press("Zoë", "enter")
    host.expect("Choose your animal")
    host.tap("owl", until="A friend types:")
    host.expect("A friend types:")
    friend = machine.client(*re.search(r"war-client (.*)", host.text)[1].split(), "--auto", "--name", "Ben")
    host.expect("(auto)")
    host.tap(" ", until="Which is greater?")
    host.press("q", "y")
    assert friend.until("result")["winners"] == ["Ben"] and friend.exit_status() == 0
    host.expect("Play the computer")
    host.press("q")
    assert host.exit_status() == 0


def test_a_class_opens_the_console_and_a_pupil_picks_a_name(machine):
    teacher = machine.terminal("war_server", *ALONE, "--class", machine.write("class.txt", "Ada\nBen"))
    teacher.expect("0 of 2 here")
    address = re.search(r"war-client (\S+)", teacher.text)[1]
    pupil = machine.terminal("war_client", address)
    pupil.expect("Who are you?")
    pupil.tap("Ben", until="Hello, Ben")
    second_console = machine.terminal("war_client", address, "--teach")
    second_console.expect("1 of 2 here")
    second_console.press("p")
    pupil.expect("Eyes on the teacher!")
    teacher.expect("PAUSED")


def test_a_resize_mid_round_and_a_click(machine, server):
    ada = ada_plays(machine, server)
    ada.tap(" ", until="Which is greater?")
    ada.resize(40, 12)
    ada.expect("[ 7 ♥♥♥♥♥ ♥♥ ]")
    ada.tap("♥", until="Ada takes 2")


@pytest.mark.parametrize(("ending", "status"), [("ctrl-c", 130), ("sigterm", 143), ("a refusal", 1)])
def test_the_terminal_is_left_as_it_was_found(machine, server, ending, status):
    if ending == "a refusal":
        ada = machine.terminal("war_client", server.address, "--replay", 99)
    else:
        ada = ada_plays(machine, server)
        ada.press("\x03") if ending == "ctrl-c" else ada.child.kill(signal.SIGTERM)
    assert ada.exit_status() == status
    # The alternate screen, mouse reports and bracketed paste are off, and the cursor is shown.
    modes = dict(re.findall(rb"\x1b\[\?(1049|1000|2004|25)([hl])", ada.raw))
    assert modes == {b"1049": b"l", b"1000": b"l", b"2004": b"l", b"25": b"h"}
    assert ada.line_flags & termios.ECHO and ada.line_flags & termios.ICANON and b"Traceback" not in ada.raw


def test_a_lost_server_is_shown_and_found_again(machine, server):
    ada = ada_plays(machine, server)
    server.close()
    ada.expect("The connection is lost")
    server.start()
    ada.expect("Classic War")
    ada.tap(" ", until="Which is greater?")


def test_the_code_is_asked_for(machine):
    ada = machine.terminal("war_client", machine.server("--code", "otter").address, "--name", "Ada")
    ada.expect("What is the code?")
    ada.press("otter", "enter")
    ada.expect("Hello, Ada!")


def test_lang_c_and_no_color(machine, server):
    ada = ada_plays(machine, server, env={"LANG": "C", "NO_COLOR": "1"})
    ada.tap(" ", until="Which is greater?")
    ada.press("left")
    ada.expect("this one")
    assert ada.raw.isascii() and ada.text.count(" H ") == 7
    assert {(cell.fg, cell.bg) for row in ada.screen.buffer.values() for cell in row.values()} == {
        ("default",) * 2
    }


def test_a_dumb_terminal_gets_lines_and_its_type_ahead_answers_nothing(machine, server):
    ada = ada_plays(machine, server, env={"TERM": "dumb"})
    server.process.send_signal(signal.SIGSTOP)
    ada.press("\nwar\n")
    ada.expect("\nwar ")
    server.process.send_signal(signal.SIGCONT)
    ada.expect("Which is greater?")
    ada.press("Ada\n")
    ada.expect("Ada takes 2")
    assert b"\x1b" not in ada.raw and "Not quite" not in ada.text
