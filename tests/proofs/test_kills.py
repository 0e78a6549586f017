from tests.proofs.kills import prove


def test_no_reveal_is_lost_or_changed_by_kill_9(machine):
    assert "none lost" in prove(machine, kills=5, tables=4)
