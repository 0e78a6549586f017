"""From people's choices to one table's complete rules."""

from functools import cache
from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import asdict

from war_protocol.cards import ACE, KING, SUIT_SYMBOLS, TEN, Card, is_red, make_card
from war_protocol.options import (
    BOUND_TO_GAME,
    MAX_DOWN,
    Ask,
    Options,
    Pace,
    Pickup,
    RaceOp,
    Short,
    format_ranks,
)
from war_protocol.phrases import either, phrase
from war_server.rules.games import GAMES, OPERATIONS, Game, Operation

ALL_RANKS = tuple(range(ACE, KING + 1))


class RulesError(ValueError):
    """The choices do not fit together. The text says why, and what would."""

    def __init__(self, text: str, field: str) -> None:
        super().__init__(text)
        self.field = field


class Rules(Struct, frozen=True, omit_defaults=True):
    game: str = "classic"
    ranks: tuple[int, ...] = ALL_RANKS
    ace_high: bool = False
    pickup: Pickup = "shuffled"
    minutes: float | None = None
    rounds: int | None = None
    race_op: RaceOp | None = None
    head_start: bool = False
    pace: Pace = "medium"
    decks: int | None = None
    down: int = MAX_DOWN
    short: Short = "out"
    spare: int = 0
    # None where nobody has said, which plays as False.
    earn: bool | None = None

    @property
    def row(self) -> Game:
        return GAMES[self.game]

    @property
    def operation(self) -> Operation:
        return OPERATIONS[self.race_op] if self.race_op else GAMES[self.game].operation

    @property
    def values(self) -> dict[Card, int]:
        return _card_values(self.game, self.ace_high)

    def as_options(self) -> Options:
        """It names even the usual game, since no choice at all would fit any table."""
        return convert(to_builtins(self) | {"game": self.game}, Options)

    def satisfies(self, options: Options) -> bool:
        """Whether someone who made these choices gets all that they asked for."""
        try:
            return resolve(self.as_options(), options) == self
        except RulesError:
            return False

    @property
    def default_ask(self) -> Ask:
        return "winner" if self.row.hand_size == 1 else "both"


@cache
def _card_values(name: str, ace_high: bool) -> dict[Card, int]:
    game = GAMES[name]
    by_rank = {rank: rank if rank <= TEN else game.jack + rank - TEN - 1 for rank in ALL_RANKS}
    if ace_high:
        by_rank[ACE] = by_rank[KING] + 1
    cards = {make_card(rank, suit): value for rank, value in by_rank.items() for suit in SUIT_SYMBOLS}
    return {card: -value if game.red_is_negative and is_red(card) else value for card, value in cards.items()}


def resolve(*layers: Options) -> Rules:
    """Combine choices, later ones winning: the server's flags, say, and then a player's."""
    chosen: dict[str, Any] = {"game": "classic"}
    for layer in layers:
        if layer.game not in (None, chosen["game"]):
            chosen = {field: value for field, value in chosen.items() if field not in BOUND_TO_GAME}
            if layer.game in GAMES and "spare" not in GAMES[layer.game].choices:
                chosen.pop("spare", None)
        chosen |= {field: value for field, value in asdict(layer).items() if value is not None}

    name = chosen["game"]
    game = GAMES.get(name)
    if game is None:
        raise RulesError(
            phrase("There is no game {name!r}. Choose {names}.", name=name, names=either(list(GAMES))), "game"
        )
    if chosen.get("ace_high") and game.top_rank < KING:
        raise RulesError(
            phrase("In {title} the ace is always 1. Leave it low.", title=game.title), "ace_high"
        )
    for field in "race_op", "head_start", "earn":
        if chosen.get(field) and field not in game.choices:
            others = either([other.title for other in GAMES.values() if field in other.choices])
            raise RulesError(
                phrase(
                    "That is only for {others}, not {title}. Choose {others}, or leave it out.",
                    others=others,
                    title=game.title,
                ),
                field,
            )
    if chosen.get("spare") and "spare" not in game.choices:
        raise RulesError(
            phrase(
                "{title} has no hands to choose. Leave the spares out, or play another game.",
                title=game.title,
            ),
            "spare",
        )
    if chosen.get("race_op") == game.operation.name:
        del chosen["race_op"]
    chosen["ranks"] = _deck_ranks(game, chosen.get("ranks"), chosen.pop("no_faces", False))
    return Rules(**chosen)


def _deck_ranks(game: Game, wanted: tuple[int, ...] | None, no_faces: bool) -> tuple[int, ...]:
    ranks = sorted(set(ALL_RANKS[: game.top_rank] if wanted is None else wanted))
    if no_faces:
        ranks = [rank for rank in ranks if rank <= TEN]
    if len(ranks) < 2:
        raise RulesError(
            phrase("That leaves fewer than two ranks in the deck. Choose more, or keep J, Q and K."), "ranks"
        )
    if ranks[-1] > game.top_rank:
        raise RulesError(
            phrase(
                "Cards {format_ranks} do not fit {title}, which uses 1-{top_rank}. Choose from those.",
                format_ranks=format_ranks(ranks),
                title=game.title,
                top_rank=game.top_rank,
            ),
            "ranks",
        )
    return ALL_RANKS if len(ranks) == len(ALL_RANKS) else tuple(ranks)
