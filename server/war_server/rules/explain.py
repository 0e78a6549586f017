"""One table's rules in a parent's words."""

from functools import lru_cache

from war_protocol.cards import ACE, RANK_NAMES, TEN, make_card
from war_protocol.options import format_ranks
from war_protocol.text import counted
from war_server.rules.ruleset import Rules


@lru_cache(maxsize=256)
def title(rules: Rules) -> str:
    words = [rules.row.title]
    if "race_op" in rules.row.choices:
        words[0] += ": adding" if rules.race_op == "sum" else ": times"
    if len(rules.ranks) < rules.row.top_rank:
        words.append(f"cards {format_ranks(rules.ranks)}")
    if rules.head_start:
        words.append("head start")
    if rules.spare:
        words.append(counted(rules.spare, "spare"))
    return ", ".join(words)


@lru_cache(maxsize=256)
def house_rules(rules: Rules) -> list[str]:
    """Return what differs from the usual and is not in the title, for someone who thinks of joining."""
    usual, words = Rules(), []
    if rules.minutes:
        words.append(counted(rules.minutes, "minute"))
    if rules.rounds:
        words.append(counted(rules.rounds, "round"))
    if rules.decks:
        words.append(counted(rules.decks, "deck"))
    if rules.ace_high:
        words.append("ace high")
    if rules.down != usual.down:
        words.append(f"{counted(rules.down, 'card')} down in a war")
    if rules.short != usual.short:
        words.append("the last card fights on")
    return words


HOUSE_RULES = [
    "Decks: more cards make a longer match. Twice as many take about four times as long.",
    "Cards down: what each player stakes in a war. With fewer, a match swings less and lasts longer.",
    "Too few for a war: you are out, or you fight on with your last card.",
    "Spares: turn up more cards than you need, and choose which to play. Then thinking wins cards.",
]


def explanation(rules: Rules, how_a_round_goes: list[str]) -> list[str]:
    lines = [rules.row.explanation, *how_a_round_goes]
    if rules.decks:
        lines.append(f"The cards are {counted(rules.decks, 'deck')}, shuffled together.")
    lettered = [rank for rank in rules.ranks if rank == ACE or rank > TEN]
    worth = [f"{RANK_NAMES[rank - 1]} is {rules.values[make_card(rank, 'S')]}" for rank in lettered]
    if worth:
        lines.append(", ".join(worth) + ".")
    limits = [counted(n, unit) for n, unit in ((rules.minutes, "minute"), (rules.rounds, "round")) if n]
    lines.append(
        f"After {' or '.join(limits)}, whoever has most cards wins." if limits else "Win every card to win."
    )
    return lines
