import pytest

from war_protocol.messages import Row
from war_server.rules.games import GAMES
from war_server.rules.numbers import read_number
from war_server.rules.questions import NotAnAnswerError, ScoreProblem, WinnerProblem


def operation(game):
    return GAMES[game].operation


@pytest.mark.parametrize("typed", ["12 ", "012", "12.0", "12,0", "１２", "١٢", "۱۲", "+12", "24/2", "12."])
def test_twelve(typed):
    assert read_number(typed) == 12


@pytest.mark.parametrize(
    "typed", ["twelv", "", " ", "1 2", "1e9999", "nan", "1/0", "3x4=12", "1½", "3²", "1_2", "-", "9" * 5000]
)
def test_not_a_number(typed):
    assert read_number(typed) is None


@pytest.mark.parametrize("typed", ["2/4", "1 / 2", "0.5", ".5", "½"])
def test_any_equal_value_answers_a_fraction(typed):
    assert ScoreProblem(operation("fraction"), [4, 2]).judge(typed).right


@pytest.mark.parametrize(
    ("hand", "typed"), [([3, 1], "0.33"), ([3, 2], "0,66"), ([3, 2], ".667"), ([8], "0.13")]
)
def test_a_rounded_fraction_is_nearly_and_no_try(hand, typed):
    with pytest.raises(NotAnAnswerError, match="Nearly"):
        ScoreProblem(operation("fraction"), hand).judge(typed)


@pytest.mark.parametrize(
    ("typed", "quoted"), [("6/4", "6/4"), (" 0,5", "0,5"), ("0.35", "0.35"), ("６ / ٤", "6/4")]
)
def test_a_wrong_answer_is_recorded_as_it_was_typed(typed, quoted):
    assert ScoreProblem(operation("fraction"), [3, 1]).judge(typed) == (quoted, False)


def test_a_real_minus_is_right():
    assert ScoreProblem(operation("integer"), [-5, 2]).judge("−3").right


def test_the_ladder_for_comparing():
    problem = WinnerProblem(operation("classic"), ["Ada", "Ben"], {0: [6], 1: [7]})
    assert [count.labels for count in problem.hint(0, 1).counts] == [list("123456"), list("1234567")]
    assert problem.hint(0, 2).rows == [Row("Ada", 6, note="6"), Row("Ben", 7, note="7")]
    assert (problem.hint(0, 3).text, problem.hint(0, 3).answer) == ("7 is more than 6, by 1.", "Ben")
    assert problem.fact().text == "6 against 7"


def test_a_seat_number_is_no_answer():
    problem = WinnerProblem(operation("classic"), ["Ada", "Ben"], {0: [9], 1: [2]})
    with pytest.raises(NotAnAnswerError, match="Type Ada, Ben or war"):
        problem.judge("2")
    assert problem.judge(" ADA ").right


def test_equal_fractions_are_a_war_drawn_as_bars():
    told = WinnerProblem(operation("fraction"), ["Ada", "Ben"], {0: [2, 4], 1: [6, 3]}).hint(0, 3)
    assert (told.text, told.answer, told.bars) == ("2/4 is the same as 3/6: war!", "war", True)
