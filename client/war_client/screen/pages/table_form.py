"""Choosing rules: for a new table or cup, or in the console for a class."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from war_client.screen.kit.ui import Key, Ui
from war_client.screen.kit.widgets import Entry, Item, Menu, Page, choose
from war_protocol import commands
from war_protocol.options import (
    MAX_DECKS,
    MAX_ENTRANTS,
    MAX_PLAYERS,
    MIN_ENTRANTS,
    MIN_PLAYERS,
    Options,
    format_ranks,
    parse_ranks,
)
from war_protocol.text import clean_name, counted

_HOSTS = "the host's choice"
_MINUTES = (2, 5, 10, 15, 20, 30, 0)
# The options that only some games have.
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "ace_high": ("Ace", {None: "low, worth 1", True: "high"}),
    "decks": ("Decks", {None: "the usual"} | {n: str(n) for n in range(1, MAX_DECKS + 1)}),
    "down": ("Cards down in a war", {None: "3", 2: "2", 1: "1", 0: "none"}),
    "short": ("Too few for a war", {None: "you are out", "last-card": "play your last card"}),
    "spare": ("Spare cards", {None: "none", 1: "1 more to choose from", 2: "2 more to choose from"}),
    "race_op": ("Race on", {None: "times", "sum": "adding"}),
    "head_start": ("Head start", {None: "off", True: "on, for slower players"}),
    "pace": ("Computer's pace", {"easy": "easy", None: "medium", "hard": "hard"}),
}


class RulesForm(Menu):
    """The server judges whether the choices fit together, and says why if they do not."""

    def __init__(
        self, ui: Ui, title: str, options: Options, done: str, accept: Callable[[Options], None]
    ) -> None:
        super().__init__(ui, title, self._entries)
        self.options, self._done, self._accept = options, done, accept
        self._described: commands.Describe | None = None

    def heading(self) -> tuple[str, str]:
        if self.session.server_can("describe") and (asked := self.to_describe()) != self._described:
            self._described = asked
            self.session.send(asked)
        return self.title, ""

    def to_describe(self) -> commands.Describe:
        return commands.Describe(self.options, timed=True)

    def keys(self) -> list[Key]:
        if not (description := self.session.description):
            return super().keys()
        page = Page(self.ui, "House rules", description.explanation)
        return [*super().keys(), Key("?", "explain", partial(self.ui.open, page))]

    def choice(
        self, label: str, current: object, labels: Mapping[Any, str], accept: Callable[[Any], None]
    ) -> Item:
        items = [Item(text, partial(accept, value)) for value, text in labels.items()]
        return Item(label, partial(choose, self.ui, label, items), detail=labels.get(current, str(current)))

    def more_entries(self) -> list[Item]:
        return []

    def _entries(self) -> list[Item]:
        options, welcome = self.options, self.session.welcome
        games = welcome.games if welcome else []
        ranks = Entry(
            self.ui, "Which cards?", self._set_ranks, "Such as 1-5 or 2,5,10. Nothing means the usual."
        )
        items = [
            Item(self._done, lambda: self._accept(self.options)),
            Item(""),
            self.choice(
                "Game", options.game, {None: _HOSTS} | {g.name: g.title for g in games}, self._set_game
            ),
            Item(
                "Cards",
                partial(self.ui.open, ranks),
                detail=format_ranks(options.ranks) if options.ranks else "the usual",
            ),
        ]
        for field, (label, labels) in _CHOICES.items():
            if self.session.game_has(options.game, field) or (field == "pace" and options.spare):
                items.append(self._option(label, field, labels))
        return items + self.more_entries()

    def _option(self, label: str, field: str, labels: Mapping[Any, str]) -> Item:
        return self.choice(
            label, getattr(self.options, field), labels, lambda value: self.set(**{field: value})
        )

    def set(self, **changes: object) -> None:
        self.options = replace(self.options, **changes)

    def _set_game(self, game: str | None) -> None:
        self.set(game=game, ranks=None, ace_high=None, race_op=None, head_start=None)
        if not self.session.game_has(game, "spare"):
            self.set(spare=None)

    def _set_ranks(self, text: str) -> None:
        self.set(ranks=parse_ranks(text) if text.strip() else None)


class TableForm(RulesForm):
    def __init__(self, ui: Ui, options: Options) -> None:
        super().__init__(ui, "Open a table", options, "Open the table", self._open)
        wishes = ui.session.wishes
        self._join = commands.Join(wishes.names, ask=wishes.ask, timed=True)

    def heading(self) -> tuple[str, str]:
        description = self.session.description
        return super().heading()[0], description.length if description else ""

    def to_describe(self) -> commands.Describe:
        return commands.Describe(self.options, self._join.players or MIN_PLAYERS, self._join.timed)

    def more_entries(self) -> list[Item]:
        join, here = self._join, len(self._join.names)
        welcome = self.session.welcome
        usual = welcome.presets[0].length if welcome and welcome.presets else ""
        lengths: dict[int | None, str] = {None: f"the usual {usual}"}
        lengths |= {
            minutes: counted(minutes, "minute") if minutes else "the whole game" for minutes in _MINUTES
        }
        seats = {count: str(count) for count in range(max(MIN_PLAYERS, here), MAX_PLAYERS + 1)}
        size = join.players or max(MIN_PLAYERS, here + join.bots)
        computers = {count: str(count) for count in range(MAX_PLAYERS - here + 1)}
        name = Entry(
            self.ui, "What is the table called?", lambda text: self._set_join(table=clean_name(text))
        )
        return [
            self.choice(
                "Length", self.options.minutes or (None if join.timed else 0), lengths, self._set_length
            ),
            self.choice(
                "Seats", size, seats, lambda n: self._set_join(players=n, bots=min(join.bots, n - here))
            ),
            self.choice(
                "Computers",
                join.bots,
                computers,
                lambda n: self._set_join(bots=n, players=max(size, here + n)),
            ),
            Item("Table name", partial(self.ui.open, name), detail=join.table or "any"),
        ]

    def _set_join(self, **changes: object) -> None:
        self._join = replace(self._join, **changes)

    def _set_length(self, minutes: int | None) -> None:
        self.set(minutes=minutes or None)
        self._set_join(timed=minutes != 0)

    def _open(self, options: Options) -> None:
        self.session.send(replace(self._join, options=options, fresh=True))


class CupForm(RulesForm):
    def __init__(self, ui: Ui, options: Options) -> None:
        super().__init__(ui, "Open a cup", replace(options, minutes=None), "Open the cup", self._open)
        wishes = ui.session.wishes
        self._join = commands.JoinCup(wishes.names[0], "tonight", players=4, ask=wishes.ask)

    def more_entries(self) -> list[Item]:
        join, size = self._join, self._join.players or MIN_ENTRANTS
        lengths = {None: "3 minutes"} | {minutes: counted(minutes, "minute") for minutes in (1, 2, 5, 10)}
        sizes = {count: str(count) for count in range(MIN_ENTRANTS, MAX_ENTRANTS + 1)}
        name = Entry(self.ui, "What is the cup called?", lambda text: self._set_join(cup=clean_name(text)))
        return [
            self.choice("Each match", self.options.minutes, lengths, lambda n: self.set(minutes=n)),
            self.choice(
                "Players", size, sizes, lambda n: self._set_join(players=n, bots=min(join.bots, n - 1))
            ),
            self.choice(
                "Computers", join.bots, {n: str(n) for n in range(size)}, lambda n: self._set_join(bots=n)
            ),
            Item("Cup name", partial(self.ui.open, name), detail=join.cup),
        ]

    def _set_join(self, **changes: object) -> None:
        self._join = replace(self._join, **changes)

    def _open(self, options: Options) -> None:
        self.session.send(replace(self._join, options=options))
