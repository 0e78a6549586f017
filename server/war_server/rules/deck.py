"""Shuffling and dealing."""

from random import Random

from war_protocol.cards import SUIT_SYMBOLS, Card, make_card
from war_protocol.options import MAX_DECKS
from war_protocol.phrases import phrase
from war_server.rules.ruleset import Rules

_PLAYERS_A_DECK = 3
# With fewer hands than this in each pile, over one match in twenty ends before its tenth round.
_LASTING_HANDS = 13


def decks_for(rules: Rules, players: int) -> int:
    return rules.decks or -(-players // _PLAYERS_A_DECK)


def lasting_decks(rules: Rules, players: int) -> int:
    """How many decks make a match that is not over in a moment."""
    needed = _LASTING_HANDS * rules.row.hand_size * players
    return min(-(-needed // (len(rules.ranks) * len(SUIT_SYMBOLS))), MAX_DECKS)


def advice(rules: Rules, players: int) -> str | None:
    """For someone who chose a few ranks, and no number of decks."""
    decks, enough = decks_for(rules, players), lasting_decks(rules, players)
    if rules.decks or len(rules.ranks) == rules.row.top_rank or enough <= decks:
        return None
    cards = decks * len(rules.ranks) * len(SUIT_SYMBOLS)
    return phrase(
        "With only {cards} cards, a match is often over in a few rounds. {enough} decks make it last.",
        cards=cards,
        enough=enough,
    )


def deal(rules: Rules, players: int, rng: Random) -> list[list[Card]]:
    decks = decks_for(rules, players)
    cards = [make_card(rank, suit) for rank in rules.ranks for suit in SUIT_SYMBOLS] * decks
    rng.shuffle(cards)
    if not rules.row.deals_every_card:
        del cards[len(cards) - len(cards) % players :]
    piles = [cards[seat::players] for seat in range(players)]
    # The first piles got the extra cards, so hand the piles out by lot.
    rng.shuffle(piles)
    return piles
