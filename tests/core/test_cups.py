"""A knockout that runs itself, and good seats for those who watch."""

import pytest

from tests.support.rig import Rig, flip
from tests.support.window import Window
from war_protocol import commands
from war_protocol.events import Result
from war_protocol.options import Options


def enter(rig, name, players=4, bots=0, **options):
    person = rig.person(name)
    person.send(commands.JoinCup(name, "friday", players, bots, Options(**options), "none"))
    return person


def play_on(rig, people, seconds=120):
    for _ in range(seconds):
        flip(*people)
        rig.wait(1)


@pytest.mark.parametrize("size", [3, 5, 8, 32])
def test_a_cup_of_any_size_plays_one_match_fewer_than_it_has_players(size):
    rig = Rig()
    ada = enter(rig, "Ada", size, size - 1, rounds=2)
    play_on(rig, [ada])
    cup = ada.session.cup
    ties = [tie for stage in cup.stages for tie in stage]
    assert sorted(name for tie in cup.stages[0] for name in tie.players) == sorted(cup.players)
    assert rig.store.db.execute("SELECT count(result) FROM matches").fetchone() == (size - 1,)
    assert all(tie.winner == cup.champion for tie in ties if cup.champion in tie.players)


def test_a_level_match_is_settled_by_cards():
    rig = Rig(deal="A: 5H 2C\nB: 3D 9S")
    people = [enter(rig, name, rounds=2, pickup="in-order") for name in ("Ada", "Ben", "Cy", "Di")]
    play_on(rig, people, 5)
    for tie in people[0].session.cup.stages[0]:
        values = [rig.settings.rules().values[card] for card in tie.cards]
        assert tie.winner == tie.players[values.index(max(values))] and len(set(values)) == 2


def test_whoever_quits_loses_and_those_who_are_out_watch_on():
    rig = Rig()
    people = {name: enter(rig, name, rounds=3) for name in ("Ada", "Ben", "Cy", "Di")}
    rig.wait(1)
    (quitter, rival), others = (tie.players for tie in people["Ada"].session.cup.stages[0])
    people[quitter].send(commands.Leave())
    assert people[rival].session.cup.stages[0][0].winner == rival
    play_on(rig, [people[name] for name in others], 10)
    rig.wait(20)
    (loser,) = set(others) - {people[rival].session.cup.stages[0][1].winner}
    assert (people[loser].view.match, people[loser].session.yours) == (people[rival].view.match, [])


def test_the_computer_stands_in_after_30_seconds_and_the_absent_are_told_the_result():
    rig = Rig()
    ada = enter(rig, "Ada", 4, 3)
    rig.wait(1)
    rig.restart(reconnect=False)
    rig.wait(29)
    (table,) = (table for table in rig.hall.tables.by_id.values() if table.owners)
    assert table.away and table.state.rules.minutes == 3
    rig.wait(600)
    ada.connect()
    assert ada.session.cup.champion


def test_a_cup_that_has_begun_is_refused_and_one_that_everyone_left_is_put_away():
    rig = Rig()
    enter(rig, "Ada", 3).send(commands.Leave())
    rig.wait(2)
    assert not rig.store.load().cups
    enter(rig, "Ada", 3, 2)
    assert enter(rig, "Ben").refusals == ["table_full"]


def test_a_cup_is_opened_and_filled_from_the_full_screen():
    ada = Window(Rig(), "Ada")
    ada.press("k", "o", "enter")
    assert "has 1 of 4 players" in ada.text
    ada.press("c", "c", "c")
    ada.watch_animation()
    assert "Ada, press space" in ada.text


def test_the_form_says_how_long_a_match_takes():
    ada = Rig().person("Ada")
    ada.send(commands.Describe(players=8))
    assert ada.session.description.length.startswith("It takes about 4 hours")


def test_a_spectator_waits_for_a_table_sees_the_swings_and_moves_on():
    rig = Rig()
    rig.sit("Cy", table="attic", bots=1)
    viewer = Window(rig, watching=True, table="den")
    assert "Waiting for table den" in viewer.text
    ada = rig.sit("Ada", bots=1)
    play_on(rig, [ada], 5)
    viewer.watch_animation()
    assert "table den" in viewer.text and "'s pile: " in viewer.text and not ada.got(Result)
    viewer.press("n")
    assert "table attic" in viewer.text
