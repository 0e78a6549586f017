"""Choosing rules: for a new table or cup, or in the console for a class."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from war_client.screen.kit.canvas import Box, Canvas
from war_client.screen.kit.ui import Key, Ui
from war_client.screen.kit.widgets import Entry, Item, Menu, Page, choose
from war_protocol import commands
from war_protocol.options import (
    BOUND_TO_GAME,
    CUP_MINUTES,
    MAX_DECKS,
    MAX_ENTRANTS,
    MAX_PLAYERS,
    MIN_ENTRANTS,
    MIN_PLAYERS,
    Options,
    format_ranks,
    parse_ranks,
)
from war_protocol.text import clean_name, counted, distinct_name

_HOSTS = "the host's choice"
_MINUTES = (2, 5, 10, 15, 20, 30)
# The options that only some games have. The first choice holds unless the host has made another.
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "ace_high": ("Ace", {False: "low, worth 1", True: "high"}),
    "decks": ("Decks", {None: "the usual"} | {n: str(n) for n in range(1, MAX_DECKS + 1)}),
    "down": ("Cards down in a war", {3: "3", 2: "2", 1: "1", 0: "none"}),
    "short": ("Too few for a war", {"out": "you are out", "last-card": "play your last card"}),
    "spare": ("Spare cards", {0: "none", 1: "1 more to choose from", 2: "2 more to choose from"}),
    "race_op": ("Race on", {"product": "times", "sum": "adding"}),
    "head_start": ("Head start", {False: "off", True: "on, for slower players"}),
    "pace": ("Computer's pace", {"medium": "medium", "easy": "easy", "hard": "hard"}),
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
        description = self.session.description
        return self.title, (description.problem or description.length) if description else ""

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self.session.server_can("describe") and (asked := self.to_describe()) != self._described:
            self._described = asked
            self.session.send(asked)
        super().draw(canvas, box)

    @property
    def hosts(self) -> Options:
        welcome = self.session.welcome
        return welcome.presets[0].options if welcome and welcome.presets else Options()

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
        return Item(
            label, partial(choose, self.ui, label, items), detail=labels.get(current) or f"{current:g}"
        )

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
        inherited = field not in BOUND_TO_GAME or self.options.game in (None, self.hosts.game)
        chosen = getattr(self.options, field), getattr(self.hosts, field) if inherited else None
        current = next((value for value in chosen if value is not None), next(iter(labels)))
        return self.choice(label, current, labels, lambda value: self.set(**{field: value}))

    def set(self, **changes: object) -> None:
        self.options = replace(self.options, **changes)

    def _set_game(self, game: str | None) -> None:
        self.set(game=game, **dict.fromkeys(BOUND_TO_GAME))
        if not self.session.game_has(game, "spare"):
            self.set(spare=None)

    def _set_ranks(self, text: str) -> None:
        self.set(ranks=parse_ranks(text) if text.strip() else None)


class TableForm(RulesForm):
    def __init__(self, ui: Ui, options: Options) -> None:
        # No row could show a limit of rounds from the command line.
        super().__init__(ui, "Open a table", replace(options, rounds=None), "Open the table", self._open)
        wishes = ui.session.wishes
        self._join = commands.Join(wishes.names, ask=wishes.ask, timed=True, known=wishes.known)

    def to_describe(self) -> commands.Describe:
        return commands.Describe(self.options, self._join.players or MIN_PLAYERS, self._join.timed)

    def more_entries(self) -> list[Item]:
        join, here = self._join, len(self._join.names)
        welcome = self.session.welcome
        usual = welcome.presets[0].length if welcome and welcome.presets else ""
        lengths: dict[int | None, str] = {None: f"the usual {usual}"}
        lengths |= {minutes: counted(minutes, "minute") for minutes in _MINUTES}
        if not (self.hosts.minutes or self.hosts.rounds):
            lengths[0] = "the whole game"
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


def cup_entry(ui: Ui, cup: str) -> commands.JoinCup:
    wishes = ui.session.wishes
    animal = next(iter(ui.family.animals_for(wishes.names)), None)
    return commands.JoinCup(wishes.names[0], cup, ask=wishes.ask, animal=animal, known=wishes.known)


class CupForm(RulesForm):
    def __init__(self, ui: Ui, options: Options) -> None:
        super().__init__(
            ui, "Open a cup", replace(options, minutes=None, rounds=None), "Open the cup", self._open
        )
        name = distinct_name(
            "tonight", [cup.name for cup in ui.session.lobby.cups] if ui.session.lobby else []
        )
        self._join = replace(cup_entry(ui, name), players=4)

    def heading(self) -> tuple[str, str]:
        stages = ((self._join.players or MIN_ENTRANTS) - 1).bit_length()
        problem = self.session.description.problem if self.session.description else ""
        return self.title, problem or f"It lasts as long as {stages} matches."

    def to_describe(self) -> commands.Describe:
        hosts = self.hosts
        usual = None if hosts.minutes or hosts.rounds else CUP_MINUTES
        return commands.Describe(replace(self.options, minutes=self.options.minutes or usual))

    def more_entries(self) -> list[Item]:
        join, size = self._join, self._join.players or MIN_ENTRANTS
        hosts = self.hosts
        usual = (
            counted(hosts.rounds, "round")
            if hosts.rounds
            else counted(hosts.minutes or CUP_MINUTES, "minute")
        )
        lengths = {None: f"the usual {usual}"} | {n: counted(n, "minute") for n in (1, 2, 3, 5, 10)}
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
