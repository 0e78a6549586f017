"""Whole matches played with no table and nobody asked."""

from random import Random

from war_protocol.cards import Card
from war_protocol.events import Result
from war_server.core.table.rounds import kind_of
from war_server.rules.match import Match
from war_server.rules.presets import SECONDS_A_ROUND
from war_server.rules.ruleset import Rules


def play_match(rules: Rules, piles: list[list[Card]], rng: Random) -> Result:
    match = Match.begin(rules, piles)
    reveals = kind_of(rules).play_alone(match, rng)
    while (result := match.result or _out_of_time(match)) is None:
        next(reveals)
    return result


def choosing_pays(rules: Rules, piles: list[list[Card]], rng: Random) -> bool:
    """Whether a player who always plays their best hand beats one who plays any."""
    match = Match.begin(rules, piles)
    while (result := match.result or _out_of_time(match)) is None:
        match.offer()
        match.play({1: rng.choice(match.possible_hands(1))})
        match.settle(rng)
    return result.winners == [0]


def _out_of_time(match: Match) -> Result | None:
    minutes = match.rules.minutes
    if minutes and not match.at_war and match.rounds * SECONDS_A_ROUND >= minutes * 60:
        return match.end("time")
    return None
