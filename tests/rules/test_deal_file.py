import pytest
from hypothesis import given
from hypothesis import strategies as st

from war_server.adapters.files.text_files import decode_text
from war_server.rules.deal_file import DealError, parse_deal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_every_spelling(encoding):
    text = "# a comment\r\n\r\nZoë : 5h, t♠\ufe0f 1D\tkC  # top first\r\nBen:10♥"
    deal = parse_deal(decode_text(text.encode(encoding)))
    assert (deal.names, deal.piles) == (["Zoë", "Ben"], [["5H", "10S", "AD", "KC"], ["10H"]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ada: 5H\n\nBen: 5X", "line 3: '5X' is not a card"),
        ("Ada 5H\nBen: 5S", "line 1: no colon after 'Ada'"),
        ("Ada: 5H\nada: 5S", "line 2: 'ada' already has a pile"),
        ("Ada:\nBen: 5S", "line 1: 'Ada' has no cards"),
        ("Ada: 5H", "at least 2 lines"),
        ("Ada: " + "5H " * 156 + "\nBen: 5S", "line 2: .* above 156"),
        ("\n".join(f"P{n}: 5H" for n in range(10)), "line 10: .* too many"),
    ],
)
def test_an_error_names_the_line_and_the_word(text, message):
    with pytest.raises(DealError, match=message):
        parse_deal(text)


def test_a_player_gets_their_own_line_or_the_first_free():
    assert parse_deal("Ada: 5H\nBen: 5S\nCy: 5D").seating(["Zed", "Robo", "ada"]) == [2, 0, 1]


WORDS = st.sampled_from(["Ada", "Ben", ":", " ", "\n", "5H", "10♠", "#", ",", "\r", "ß"]) | st.text(
    max_size=3
)


@given(st.binary(max_size=100) | st.lists(WORDS, max_size=30).map(lambda words: "".join(words).encode()))
def test_fuzz(data):
    try:
        deal = parse_deal(decode_text(data))
    except ValueError as error:
        assert str(error).isprintable()
    else:
        assert 2 <= len(deal.piles) <= 9
        assert all(deal.piles)
