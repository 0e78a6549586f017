from random import Random
from statistics import mean

import pytest

from tests.support.arithmetic import right_answer
from tests.support.patience import Patience
from tests.support.rig import Rig, flip
from war_protocol.events import Taken
from war_protocol.lines import taken_sentence
from war_server.core.table.rounds.racing import computer_attempt

SIXES = f"Ada: {'6H ' * 78}\nBen: {'6S ' * 78}"


@pytest.fixture
def racing():
    rig = Rig(deal=SIXES)
    ada, ben = rig.sit("Ada", game="race"), rig.sit("Ben")
    flip(ada, ben)
    return rig, ada, ben


def test_the_faster_mind_beats_the_faster_link(racing):
    rig, ada, ben = racing
    rig.wait(2.05)
    ada.answer(36, seconds=2.05)
    rig.wait(0.15)
    ben.answer(36, seconds=2.0)
    assert (ada.got(Taken)[0].by, ada.got(Taken)[0].solution) == (1, "6 x 6 = 36")


@pytest.mark.parametrize(("later_by", "winner"), [(0.49, 1), (0.51, 0)])
def test_a_lie_gains_half_a_second_at_most(racing, later_by, winner):
    rig, ada, ben = racing
    rig.wait(2)
    ada.answer(36, seconds=2)
    rig.wait(later_by)
    if ben.prompt:
        ben.answer(36, seconds=0)
    assert ada.got(Taken)[0].by == winner


def test_one_try_each_and_then_the_pot_waits(racing):
    _, ada, ben = racing
    ada.answer(35)
    assert ada.prompt is None
    ben.answer(12)
    assert (ada.got(Taken)[0].by, ada.view.pot) == (None, 2)
    flip(ada, ben)
    ada.answer(36)
    ben.answer(1)
    assert ada.got(Taken)[1].pot == 4


def test_a_wrong_answer_is_not_shown_to_the_table(racing):
    _, ada, ben = racing
    had = len(ben.inbox)
    ada.answer(35)
    assert len(ben.inbox) == had


def test_a_reconnection_does_not_restart_the_thirty_seconds(racing):
    rig, ada, _ = racing
    rig.wait(20)
    ada.drop()
    ada.connect()
    assert ada.prompt.kind == "race"
    rig.wait(10.6)
    assert ada.got(Taken)[0].by is None


def test_a_restart_voids_the_question(racing):
    rig, ada, _ = racing
    rig.restart()
    assert (ada.prompt.kind, ada.view.pot, ada.view.piles) == ("flip", 2, [77, 77])


def race_a_parent(head_start, spread, seed):
    rig, rng = Rig(deal=SIXES), Random(seed)
    parent, child = rig.sit("Ada", game="race", head_start=head_start, rounds=300), rig.sit("Ben")
    patience = Patience()
    while not parent.view.result:
        patience.check()
        flip(parent, child)
        began = rig.now
        times = {parent: 2 * rng.lognormvariate(0, spread), child: 6 * rng.lognormvariate(0, spread)}
        shown = parent.view.turn.head_starts
        for person in sorted(times, key=times.get):
            rig.wait(began + times[person] - rig.now)
            if person.prompt and person.prompt.question:
                person.answer(right_answer(person.view, person.prompt.question), times[person])
    return mean(taken.by == 1 for taken in parent.got(Taken)), shown


@pytest.mark.parametrize("spread", [0.05, 0.2, 0.4])
def test_a_head_start_evens_out_a_two_and_a_six_second_player(spread):
    childs_share, shown = race_a_parent(True, spread, seed=1)
    assert 0.4 <= childs_share <= 0.6
    assert shown[0] == 0 < shown[1]


def test_the_head_start_is_off_by_default():
    assert race_a_parent(None, 0.1, seed=1) == (0, None)


def test_the_computer_has_three_paces_and_sometimes_errs():
    rng = Random(1)
    easy, medium, hard = (
        [computer_attempt(pace, rng) for _ in range(300)] for pace in ("easy", "medium", "hard")
    )
    assert mean(t for t, _ in easy) > mean(t for t, _ in medium) > mean(t for t, _ in hard)
    assert 0.5 < mean(right for _, right in easy) < mean(right for _, right in hard) < 1


def test_a_head_start_is_explained_only_when_it_decides_the_round():
    both = Rig(deal="Ada: 2H 2C 2D 2S\nBen: 3H 3C 3D 3S").sit("Ada", "Ben", game="race", head_start=True)
    told = []
    for slower_by in 4, 3:
        both.flip()
        both.answer(6)
        both.rig.wait(slower_by)
        both.answer(6)
        told.append(taken_sentence(both.view.outcome, ["Ada", "Ben"]))
    assert told == [
        "2 x 3 = 6. Ada takes 2 cards.",
        "2 x 3 = 6. Ben takes 2 cards, with the head start of 4 s.",
    ]
