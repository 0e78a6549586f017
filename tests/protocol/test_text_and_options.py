import pytest
from hypothesis import given
from hypothesis import strategies as st

from war_protocol.options import format_ranks, parse_ranks
from war_protocol.text import MAX_NAME_LENGTH, alphabetical, clean_name, distinct_name, fold


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Zoe\u0308 ", "Zoë"),
        ("李雷", "李雷"),
        ("\x1b[31mAda\n\x9b\u202eL", "[31mAda L"),
        ("Ada\udcff", "Ada"),
    ],
)
def test_names_are_cleaned(typed, shown):
    assert clean_name(typed) == shown


@pytest.mark.parametrize("typed", ["", " \u200b\x1b", "x" * (MAX_NAME_LENGTH + 1)])
def test_empty_and_long_names_are_refused(typed):
    with pytest.raises(ValueError, match="name is"):
        clean_name(typed)


def test_a_second_sam_can_be_told_apart():
    assert distinct_name("Sam", ["sam", "SAM 2"]) == "Sam 3"
    assert distinct_name("x" * 40, ["x" * 40]) == "x" * 38 + " 2"


@given(st.sets(st.integers(1, 13), min_size=2))
def test_ranks_read_back(ranks):
    assert parse_ranks(format_ranks(list(ranks))) == tuple(sorted(ranks))


def test_ranks_as_people_write_them():
    assert parse_ranks("a – 3, 10 K") == (1, 2, 3, 10, 13)


@pytest.mark.parametrize("text", ["5", "5,5", "0-3", "5-1", "1-14", "one", "", "1-"])
def test_bad_ranks(text):
    with pytest.raises(ValueError, match="rank"):
        parse_ranks(text)


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u200b", "\u0301", "\u200c", "\uffa0\u115f"])
def test_an_invisible_name_is_refused(name):
    with pytest.raises(ValueError, match="empty"):
        clean_name(name)


def test_names_as_people_spell_them():
    persian = "علی\u200cرضا"
    assert clean_name(persian) == persian and clean_name("A\u200cda") == "Ada"
    assert fold("O’Neil") == fold("o'neil") and fold(persian) == fold(persian.replace("\u200c", ""))
    assert sorted(["Zara", "Émile", "Łucja", "eva"], key=alphabetical) == ["Émile", "eva", "Łucja", "Zara"]
