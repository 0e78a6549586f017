"""A match told line by line, as a JSON object and as a sentence.

The client's line modes, its full screen and the server's replay all tell it with these words.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from war_protocol.cards import Card, is_court
from war_protocol.events import Out, Result, Reveal, SeatChanged, Story, Taken, War
from war_protocol.text import counted, listed, printable

T = TypeVar("T")

_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_WHY_OUT = {
    "short": "{} does not have enough cards for the war, and is out.",
    "empty": "{} has no cards left, and is out.",
    "quit": "{} has left. Their cards join the pot.",
}
_PRESENCE = {
    "here": "{} is here.",
    "away": "{} has lost the connection.",
    "stand-in": "The computer plays for {} until they are back.",
    "left": "{} has left the table.",
}
ENDINGS = {
    "captured": "One player is left.",
    "time": "Time is up.",
    "rounds": "That was the last round.",
    "agreed": "Everyone agreed to stop.",
    "stopped": "The match was stopped.",
    "abandoned": "Everyone has left.",
    "error": "A fault in the server ended this match.",
    "draw": "Nobody has cards left.",
    "repeats": "The cards came round to the same order again.",
}


class Line(NamedTuple):
    fields: dict[str, Any]
    sentence: str
    details: Sequence[str] = ()

    def render(self, as_json: bool) -> str:
        if as_json:
            return json.dumps(self.fields)
        return "\n".join(map(printable, [self.sentence, *self.details]))


def watching_line(table: str, names: Sequence[str], prepared: bool) -> Line:
    fields = {"type": "watching", "table": table, "players": list(names), "prepared": prepared}
    deal = " The deal is prepared, not shuffled." if prepared else ""
    return Line(fields, f"Watching table {table}: {listed(names)}.{deal}")


def story_line(event: Story, names: Sequence[str]) -> Line:
    match event:
        case Reveal():
            return _reveal(event, names)
        case War():
            tied = [names[seat] for seat in event.seats]
            fields = {"type": "war", "round": event.round, "players": tied}
            return Line(fields, f"{listed(tied)} have the same: {event.scores[event.seats[0]]}. War!")
        case Out(seat, why):
            return Line({"type": "out", "name": names[seat], "why": why}, _WHY_OUT[why].format(names[seat]))
        case Taken():
            return _taken(event, names)
        case Result():
            return _result(event, names)
        case SeatChanged(seat, presence, ask, wants_stop):
            name = names[seat]
            fields = {
                "type": "seat",
                "name": name,
                "presence": presence,
                "ask": ask,
                "wants_stop": wants_stop,
            }
            stopping = wants_stop and presence == "here"
            return Line(fields, f"{name} asks to stop." if stopping else _PRESENCE[presence].format(name))


def by_name(names: Sequence[str], by_seat: Sequence[T]) -> dict[str, T]:
    return dict(zip(names, by_seat, strict=True))


def shown_by_name(names: Sequence[str], by_seat: Sequence[T]) -> dict[str, T]:
    """Like `by_name`, without the seats that have nothing to show."""
    return {name: shown for name, shown in zip(names, by_seat, strict=False) if shown}


def pile_sentence(names: Sequence[str], piles: Sequence[int]) -> str:
    return "Cards: " + ", ".join(f"{name} {count}" for name, count in by_name(names, piles).items()) + "."


def taken_sentence(taken: Taken, names: Sequence[str]) -> str:
    solution = f"{taken.solution}. " if taken.solution else ""
    if taken.by is None:
        return f"{solution}The pot of {counted(taken.pot, 'card')} waits."
    thanks = f", with the head start of {taken.ahead:g} s" if taken.ahead else ""
    return f"{solution}{names[taken.by]} takes {counted(taken.pot, 'card')}{thanks}."


def ending_sentence(result: Result, names: Sequence[str]) -> str:
    if result.left:
        return f"{listed([names[seat] for seat in result.left])} left the match."
    return ENDINGS[result.ended]


def winner_sentence(result: Result, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in result.winners]
    if not winners:
        return "It is a draw." if result.ended in ("draw", "repeats") else "Nobody wins."
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}!"


def _spoken(card: Card, value: int) -> str:
    name = f"{_RANKS.get(card[:-1], card[:-1])} of {_SUITS.get(card[-1], card[-1])}"
    return f"{name} ({value})" if is_court(card) or card[:-1] != str(value) else name


def _reveal(reveal: Reveal, names: Sequence[str]) -> Line:
    cards, values = shown_by_name(names, reveal.cards), shown_by_name(names, reveal.values)
    hands = [f"{name}: {listed(list(map(_spoken, cards[name], values[name])))}." for name in cards]
    opening = (
        f"{counted(reveal.down, 'card')} {'goes' if reveal.down == 1 else 'go'} face down."
        if reveal.down
        else f"Round {reveal.round}."
    )
    fields = {"type": "reveal", "round": reveal.round, "cards": cards, "values": values}
    if reveal.keep:
        return Line(fields | {"type": "offer"}, " ".join([opening, "To choose from.", *hands]))
    return Line(fields, " ".join([opening, *hands]))


def _taken(taken: Taken, names: Sequence[str]) -> Line:
    fields = {
        "type": "taken",
        "round": taken.round,
        "by": None if taken.by is None else names[taken.by],
        "pot": taken.pot,
        "cards": by_name(names, taken.piles),
        "scores": shown_by_name(names, taken.scores),
    }
    if taken.buried:
        fields["buried"] = shown_by_name(names, taken.buried)
    if taken.solution:
        fields["solution"] = taken.solution
    return Line(fields, f"{taken_sentence(taken, names)} {pile_sentence(names, taken.piles)}")


def _result(result: Result, names: Sequence[str]) -> Line:
    fields = {
        "type": "result",
        "winners": [names[seat] for seat in result.winners],
        "ended": result.ended,
        "rounds": result.rounds,
        "wars": result.wars,
        "cards": by_name(names, result.piles),
    }
    return Line(
        fields,
        f"{ending_sentence(result, names)} {winner_sentence(result, names)} "
        f"{counted(result.rounds, 'round')}, {counted(result.wars, 'war')}. "
        f"{pile_sentence(names, result.piles)}",
    )
