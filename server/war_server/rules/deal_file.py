"""Prepared deals: one line a player, such as `Ada: 5H 3D KS 10C`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from war_protocol.cards import RANK_NAMES, SUIT_SYMBOLS, Card, rank_of
from war_protocol.options import MAX_PLAYERS, MIN_PLAYERS
from war_protocol.phrases import phrase
from war_protocol.text import clean_name, fold, printable
from war_server.rules.ruleset import Rules, RulesError

MAX_CARDS = 156

_RANKS = {name: name for name in RANK_NAMES} | {"T": "10", "1": "A"}
_SUITS = (
    {letter: letter for letter in SUIT_SYMBOLS}
    | {symbol: letter for letter, symbol in SUIT_SYMBOLS.items()}
    | dict(zip("♧♢♡♤", "CDHS", strict=True))
)


class DealError(ValueError):
    pass


@dataclass(frozen=True)
class PreparedDeal:
    names: list[str]
    piles: list[list[Card]]

    def check_fits(self, rules: Rules) -> None:
        for pile in self.piles:
            for card in pile:
                if rank_of(card) > rules.row.top_rank:
                    raise RulesError(
                        phrase(
                            "The prepared deal has a card that {game} does not use: it takes ranks 1-{top}. "
                            "Choose another game or another deal.",
                            game=rules.game,
                            top=rules.row.top_rank,
                        ),
                        "game",
                    )

    def seating(self, players: Sequence[str]) -> list[int]:
        """For each line, the player who gets it: the one with its name, or else the next one left."""
        by_name = {fold(name): player for player, name in enumerate(players)}
        named = [by_name.get(fold(name)) for name in self.names]
        others = (player for player in range(len(players)) if player not in named)
        return [next(others) if player is None else player for player in named]


def parse_deal(text: str) -> PreparedDeal:
    deal = PreparedDeal([], [])
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        if (content := printable(line).strip()) and not content.startswith("#"):
            try:
                _add_line(deal, content)
            except ValueError as error:
                raise DealError(f"line {number}: {error}") from None
    if len(deal.piles) < MIN_PLAYERS:
        raise DealError(f"a deal needs at least {MIN_PLAYERS} lines like 'Ada: 5H 3D KS'.")
    return deal


def _add_line(deal: PreparedDeal, line: str) -> None:
    before, colon, after = line.replace("：", ":").partition(":")
    if not colon:
        raise ValueError(f"no colon after {line.split()[0][:20]!r}. Write a line like 'Ada: 5H 3D KS'.")
    name = clean_name(before)
    if fold(name) in map(fold, deal.names):
        raise ValueError(f"{name!r} already has a pile. Give each line its own name.")
    pile = [_parse_card(word) for word in re.findall(r"[^\s,]+", after.partition("#")[0])]
    if not pile:
        raise ValueError(f"{name!r} has no cards. List them after the colon, like 5H 3D KS.")
    deal.names.append(name)
    deal.piles.append(pile)
    if len(deal.piles) > MAX_PLAYERS:
        raise ValueError(f"{name!r} is one player too many. A table seats {MAX_PLAYERS} at most.")
    if sum(map(len, deal.piles)) > MAX_CARDS:
        raise ValueError(f"{name!r} brings the deal above {MAX_CARDS} cards. Take some out.")


def _parse_card(word: str) -> Card:
    rank, suit = _RANKS.get(word[:-1].upper()), _SUITS.get(word[-1].upper())
    if rank is None or suit is None:
        raise ValueError(
            f"{word[:20]!r} is not a card. Write a rank (A, 2-10, J, Q, K) and a suit (C, D, H, S), like 5H."
        )
    return rank + suit
