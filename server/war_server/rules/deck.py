"""Shuffling and dealing."""

from random import Random

from war_protocol.cards import SUIT_SYMBOLS, Card, make_card
from war_server.rules.ruleset import Rules

_PLAYERS_A_DECK = 3


def deal(rules: Rules, players: int, rng: Random) -> list[list[Card]]:
    decks = -(-players // _PLAYERS_A_DECK)
    cards = [make_card(rank, suit) for rank in rules.ranks for suit in SUIT_SYMBOLS] * decks
    rng.shuffle(cards)
    if not rules.row.deals_every_card:
        del cards[len(cards) - len(cards) % players :]
    piles = [cards[seat::players] for seat in range(players)]
    # The first piles got the extra cards, so hand the piles out by lot.
    rng.shuffle(piles)
    return piles
