from random import Random

import pytest

from war_protocol.options import FIRST_TOPICS
from war_server.learning.facts import fact, facts_of
from war_server.learning.learner import Try, learnt_from
from war_server.learning.tuning import DAY_SECONDS


def products(*answers, seconds=2.0):
    return [Try(0, "product", a, b, right, seconds) for a, b, right in answers]


def chance(answers, a, b, now=0, topic="product"):
    return learnt_from(answers).chance(fact(topic, a, b), now)


def test_the_ladders_facts():
    assert [len(facts_of(topic)) for topic in FIRST_TOPICS] == [55, 55, 100, 78, 144]
    assert [max(facts_of(topic), key=lambda f: (f.large, f.small)).text for topic in FIRST_TOPICS[1:]] == [
        *("10 + 10", "20 - 10", "12 x 12", "144 ÷ 12")
    ]
    assert {each.small for each in facts_of("quotient", (7,))} == {7}


def test_misses_lower_that_fact_most_then_like_facts_then_the_rest():
    missed = products(*[(7, 8, False)] * 3)
    falls = [chance(missed, *pair) / chance([], *pair) for pair in ((7, 8), (7, 9), (6, 9))]
    assert falls == sorted(falls) and falls[-1] < 1


def test_the_recent_counts_for_more():
    answers = products(*[(7, 8, False)] * 6, *[(7, 8, True)] * 6)
    assert chance(answers, 7, 8) > 0.6 > 0.4 > chance(answers[::-1], 7, 8)


def test_a_fact_fades_when_it_is_not_practised():
    known = products(*[(7, 8, True)] * 4)
    assert (
        chance(known, 7, 8)
        > chance(known, 7, 8, 30 * DAY_SECONDS)
        > chance(known, 7, 8, 300 * DAY_SECONDS)
        > 0.3
    )


def test_right_and_quick_are_kept_apart():
    quick, slow = (learnt_from(products(*[(7, 8, True)] * 4, seconds=seconds)) for seconds in (0, 20))
    asked = fact("product", 7, 8)
    assert quick.chance(asked, 0) == slow.chance(asked, 0)
    assert (quick.is_quick(asked), slow.is_quick(asked)) == (True, False)


@pytest.mark.parametrize("right", [True, False])
def test_years_of_the_same_still_leave_room_to_change(right):
    rng = Random(1)
    years = [(*sorted((rng.randint(1, 12), rng.randint(1, 12))), right) for _ in range(5000)]
    lately = [(a, b, not right) for a, b, _ in years[:150]]
    assert (chance(products(*years, *lately), 6, 7) > 0.5) != right
