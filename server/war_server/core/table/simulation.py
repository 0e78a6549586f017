"""Whole matches played with no table and nobody asked."""

from random import Random

from war_protocol.cards import Card
from war_protocol.events import Result
from war_server.core.table.rounds import kind_of
from war_server.rules.presets import SECONDS_A_ROUND
from war_server.rules.ruleset import Rules


def play_match(rules: Rules, piles: list[list[Card]], rng: Random) -> Result:
    kind = kind_of(rules)
    match = kind.new_match(rules, piles, rng)
    while match.result is None:
        if rules.minutes and not match.at_war and match.rounds * SECONDS_A_ROUND >= rules.minutes * 60:
            return match.end("time")
        kind.play_alone(match, rng)
    return match.result
