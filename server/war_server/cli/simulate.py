"""war-server simulate: how long will this take?"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from random import Random
from time import monotonic

from msgspec.structs import replace
from tqdm import tqdm

from war_protocol import amounts
from war_protocol.command_line import UsageError, with_flag
from war_protocol.lines import story_line
from war_server.cli.rule_flags import rules_and_deal
from war_server.core.table.simulation import choosing_pays, play_match
from war_server.rules import deck, explain
from war_server.rules.presets import SECONDS_A_ROUND

DEFAULT_MATCHES = 2000
# Unless --matches is given, a summary stops after so long, and ends each match after so many rounds.
PATIENCE_SECONDS, MAX_ROUNDS = 6, 10_000
_BARS, _BAR_WIDTH = 10, 40


def simulate(flags: argparse.Namespace) -> None:
    rules, deal = rules_and_deal(flags)
    if deal and flags.players not in (None, len(deal.piles)):
        raise UsageError(f"{flags.deal} is a deal for {len(deal.piles)} players. Leave out --players.")
    names = deal.names if deal else [f"P{seat + 1}" for seat in range(flags.players or 2)]
    matches, rng = flags.matches or (1 if deal else DEFAULT_MATCHES), Random(flags.seed)
    hurried = not (flags.matches or flags.json)
    if capped := hurried and (rules.rounds or MAX_ROUNDS + 1) > MAX_ROUNDS:
        rules = replace(rules, rounds=MAX_ROUNDS)
    # With disable=None, tqdm draws only on a terminal.
    numbers = _in_time(matches, PATIENCE_SECONDS) if hurried else range(matches)
    progress = tqdm(numbers, total=matches, unit=" matches", delay=0.5, leave=False, disable=None)
    results = (
        play_match(rules, deal.piles if deal else deck.deal(rules, len(names), rng), rng) for _ in progress
    )
    if flags.json:
        for result in results:
            print(story_line(result, names).render(as_json=True))
        return
    lengths, wins = Counter[int](), Counter[str]()
    for result in results:
        lengths[result.rounds] += 1
        wins[names[result.winners[0]] if len(result.winners) == 1 else ""] += 1
    matches = lengths.total()
    print(
        f"{explain.title(rules)}, {len(names)} players, {matches:,} {'match' if matches == 1 else 'matches'}"
    )
    print(*_summary(lengths, wins, names), sep="\n")
    if capped and (cut := lengths[MAX_ROUNDS]):
        print(f"\n{cut:,} were stopped at {MAX_ROUNDS:,} rounds. With --matches, each is played out.")
    if rules.spare and not deal:
        duels = _in_time(matches, PATIENCE_SECONDS / 3) if hurried else range(matches)
        won = [choosing_pays(rules, deck.deal(rules, 2, rng), rng) for _ in duels]
        share = f"{sum(won) / len(won):.1%} of {len(won):,} duels"
        print(f"\nChoosing the best hand beats choosing at random in {share}.")
    if not deal and (advice := deck.advice(rules, len(names))):
        print(f"\n{with_flag(advice, 'decks')}")


def _in_time(count: int, seconds: float) -> Iterator[int]:
    until = monotonic() + seconds
    return takewhile(lambda number: not number or monotonic() < until, range(count))


def _summary(lengths: Counter[int], wins: Counter[str], names: list[str]) -> Iterator[str]:
    matches = lengths.total()
    yield ""
    for label, share in ("Median", 0.5), ("90th percentile", 0.9):
        rounds = _percentile(lengths, share)
        minutes = amounts.minutes(round(rounds * SECONDS_A_ROUND / 60, 1))
        pace = f"at {SECONDS_A_ROUND} seconds a round"
        yield f"{label + ':':<17}{amounts.rounds(rounds)}, or {minutes} {pace}"
    shares = [
        f"{name or 'shared or drawn'} {wins[name] / matches:.1%}"
        for name in [*names, ""]
        if name or wins[name]
    ]
    yield f"{'Wins by seat:':<17}{', '.join(shares)}"
    yield ""
    yield from _histogram(lengths)


def _percentile(lengths: Counter[int], share: float) -> int:
    needed = share * lengths.total()
    for rounds in sorted(lengths):
        needed -= lengths[rounds]
        if needed <= 0:
            break
    return rounds


def _histogram(lengths: Counter[int]) -> Iterator[str]:
    # The longest few matches would squeeze all the others into one bar, so they share the last.
    reach = _percentile(lengths, 0.97)
    width = next(w * 10**power for power in range(12) for w in (1, 2, 5) if w * 10**power * _BARS >= reach)
    bars = Counter[int]()
    for rounds, count in lengths.items():
        bars[min(max(rounds - 1, 0) // width, _BARS)] += count
    yield f"{'rounds':>11}"
    for bar in range(min(bars), max(bars) + 1):
        low, high = bar * width + 1, (bar + 1) * width
        label = f"{low}+" if bar == _BARS else str(low) if width == 1 else f"{low}-{high}"
        drawn = "#" * round(_BAR_WIDTH * bars[bar] / max(bars.values()))
        yield f"{label:>11} {bars[bar] / lengths.total():>4.0%} {drawn}"
