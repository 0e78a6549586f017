"""About how long a match takes, at once, where `simulate` would take seconds."""

from collections import Counter
from itertools import product

from war_protocol.cards import make_card
from war_protocol.phrases import plural
from war_server.rules.deck import decks_for
from war_server.rules.presets import SECONDS_A_ROUND
from war_server.rules.ruleset import Rules

# A fair walk from the middle of N, whose steps have variance V, takes a median of this times N²/V steps.
_MEDIAN_WALK = 0.19


def usual_rounds(rules: Rules, players: int) -> float:
    """With no limit. The last two players take most of the time, and their piles walk at random."""
    hand, cards = rules.row.hand_size, decks_for(rules, players) * len(rules.ranks) * 4
    values = [rules.values[make_card(rank, suit)] for rank in rules.ranks for suit in "SH"]
    scores = Counter(map(rules.operation.score, product(values, repeat=hand)))
    tie = (
        sum(count**2 for count in scores.values()) / scores.total() ** 2 if "down" in rules.row.choices else 0
    )
    stakes = [min(hand + wars * (hand + rules.down), cards / 2) for wars in range(20)]
    variance = sum(tie**wars * (1 - tie) * stake**2 for wars, stake in enumerate(stakes))
    # Spares keep the best cards in play, which favours whoever has them.
    return max(1, _MEDIAN_WALK * cards**2 / variance / (1 + rules.spare))


def length_sentence(rules: Rules, players: int) -> str:
    rounds = min(usual_rounds(rules, players), rules.rounds or float("inf"))
    minutes = rounds * SECONDS_A_ROUND / 60
    if rules.minutes and rules.minutes <= 2 * minutes:
        return plural("It takes {count} minute at most.", "It takes {count} minutes at most.", rules.minutes)
    if minutes > 90:
        return plural(
            "It takes about {count} hour. A time limit would shorten it.",
            "It takes about {count} hours. A time limit would shorten it.",
            round(minutes / 60),
        )
    roughly = round(minutes, -1) if minutes > 15 else max(1, round(minutes))
    return plural("It takes about {count} minute.", "It takes about {count} minutes.", roughly)
