"""Lobby and console traffic must not grow as the square of the players."""

from tests.support.rig import Rig
from war_protocol import commands


def bytes_while_they_arrive(overseer, players, arrive):
    for number in range(players):
        arrive(f"Pupil {number:03}")
        overseer.rig.wait(20 / players)
    return sum(map(len, overseer.frames))


def console_bytes(pupils):
    rig = Rig(classroom=True, host_key="secret")
    teacher = rig.person(host_key="secret")
    return bytes_while_they_arrive(teacher, pupils, lambda name: rig.person().send(commands.Join([name])))


def lobby_bytes(players):
    rig = Rig()
    follower = rig.person()
    follower.send(commands.Browse(follow=True))
    return bytes_while_they_arrive(follower, players, lambda name: rig.sit("Ada", table=name, bots=1))


def test_five_times_the_pupils_send_the_console_about_five_times_as_much():
    assert 0 < console_bytes(250) < 7 * console_bytes(50)


def test_five_times_the_players_send_a_lobby_screen_no_more():
    assert 0 < lobby_bytes(250) <= lobby_bytes(50)
