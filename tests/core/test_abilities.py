"""The protocol can grow: each side says what it can do."""

import pytest

from tests.support.rig import Rig
from war_client import session
from war_protocol import abilities, commands
from war_protocol.command_line import UsageError
from war_protocol.options import Options
from war_server.core.table.rounds.racing import Racing


@pytest.fixture
def older_client(monkeypatch):
    """As if the race had been added after version 1."""
    monkeypatch.setattr(Racing, "needs", "racing")
    monkeypatch.setattr(session, "CLIENT_CAN", ["racing", "family"])

    def connect(rig, **wishes):
        with monkeypatch.context() as patched:
            patched.setattr(session, "CLIENT_CAN", [])
            return rig.person(**wishes)

    return connect


def test_an_older_client_is_told_to_upgrade_only_at_a_table_that_needs_more(older_client):
    rig = Rig()
    rig.sit("Ada", game="race")
    ben = older_client(rig)
    ben.send(commands.Join(["Ben"], "den"))
    ben.send(commands.Join(["Ben"], options=Options(game="race"), bots=1))
    assert ben.refusals == ["upgrade", "upgrade"]
    ben.send(commands.Join(["Ben"]))
    assert (ben.view.game, len(ben.refusals)) == ("classic", 2)


def test_an_older_client_does_not_take_over_such_a_seat(older_client):
    ada = Rig().sit("Ada", game="race", bots=1)
    assert older_client(ada.rig, key=ada.session.wishes.key).refusals == ["upgrade"]
    assert ada.prompt.kind == "flip"


def test_a_pupil_is_told_when_the_teacher_chooses_such_a_game(older_client):
    rig = Rig(classroom=True, host_key="secret")
    (ada := older_client(rig)).send(commands.Join(["Ada"]))
    rig.person(host_key="secret").send(commands.Assign(options=Options(game="race")))
    rig.wait(5)
    assert (ada.refusals[0], ada.view) == ("upgrade", None)


def test_a_flag_that_the_server_would_ignore_is_refused(monkeypatch):
    monkeypatch.setattr(abilities, "_VERSION_1", abilities._VERSION_1 - {"ace_high"})
    assert Rig().person("Ada", options=Options(rounds=3)).session.online
    with pytest.raises(UsageError, match=r"--ace-high: This server .* is too old"):
        Rig().person("Ada", options=Options(ace_high=True))
