from tests.proofs import school
from tests.proofs.kills import prove


def test_no_reveal_is_lost_or_changed_by_kill_9(machine):
    assert "none lost" in prove(machine, kills=5, tables=4)


def test_two_classes_with_the_same_names_keep_their_own_answers_through_a_kill(machine):
    assert "under the right child" in school.prove(machine, classes=2, size=2, answers=1)
