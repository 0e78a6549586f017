"""Whole matches played by the rules engine alone."""

from random import Random

from war_protocol.cards import Card
from war_protocol.events import Result
from war_server.rules.match import Match
from war_server.rules.ruleset import Rules

SECONDS_A_ROUND = 10


def play_match(rules: Rules, piles: list[list[Card]], rng: Random) -> Result:
    match = Match.begin(rules, piles, rng)
    while match.result is None:
        if rules.minutes and not match.at_war and match.rounds * SECONDS_A_ROUND >= rules.minutes * 60:
            return match.end("time")
        match.turn_up()
        if rules.row.race:
            match.award(rng.choice(match.still_in), rng)
        else:
            match.settle(rng)
    return match.result
