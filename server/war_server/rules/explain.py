"""One table's rules in a parent's words."""

from functools import lru_cache

from war_protocol.cards import ACE, RANK_NAMES, TEN, make_card
from war_protocol.options import format_ranks
from war_protocol.text import counted
from war_server.rules.match import FACE_DOWN
from war_server.rules.race import RACE_SECONDS
from war_server.rules.ruleset import Rules


@lru_cache(maxsize=256)
def title(rules: Rules) -> str:
    name = f"{rules.row.title}: {'times' if rules.race_op == 'product' else 'adding'}"
    words = [name if rules.row.race else rules.row.title]
    if len(rules.ranks) < rules.row.top_rank:
        words.append(f"cards {format_ranks(rules.ranks)}")
    if rules.head_start:
        words.append("head start")
    return ", ".join(words)


def explanation(rules: Rules) -> list[str]:
    lines = [rules.row.explanation]
    if rules.row.race:
        verb = "Multiply" if rules.race_op == "product" else "Add"
        lines.append(f"{verb} the two cards. If nobody is right in {RACE_SECONDS} seconds, the pot waits.")
    else:
        lines.append(
            f"A tie for the greatest is a war: {FACE_DOWN} cards go face down, then you turn up again. "
            f"With fewer than {FACE_DOWN + rules.row.hand_size} cards for a war, you are out."
        )
        lines.append("The cards decide who wins. A wrong answer costs nothing.")
    if rules.head_start:
        lines.append("Slower players get a head start, which follows their recent speed.")
    lettered = [rank for rank in rules.ranks if rank == ACE or rank > TEN]
    worth = [f"{RANK_NAMES[rank - 1]} is {rules.values[make_card(rank, 'S')]}" for rank in lettered]
    if worth:
        lines.append(", ".join(worth) + ".")
    limits = [counted(n, unit) for n, unit in ((rules.minutes, "minute"), (rules.rounds, "round")) if n]
    lines.append(
        f"After {' or '.join(limits)}, whoever has most cards wins." if limits else "Win every card to win."
    )
    return lines
