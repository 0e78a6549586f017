"""A card is its own short name, rank then suit: "5H", "10C", "KS"."""

from functools import cache
from typing import TypeAlias

Card: TypeAlias = str

RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
ACE, TEN, KING = 1, 10, 13


@cache
def make_card(rank: int, suit: str) -> Card:
    """Every table shares the same 52 strings, which keeps them in the processor's cache."""
    return RANK_NAMES[rank - 1] + suit


def rank_of(card: Card) -> int:
    return RANK_NAMES.index(card[:-1]) + 1


def is_red(card: Card) -> bool:
    return card[-1] in "DH"


def is_court(card: Card) -> bool:
    return card[0] in "JQK"
