"""The lobby, and the lists of tables to join or watch."""

from functools import partial

from msgspec.structs import replace

from war_client.screen.kit.ui import Key, Ui
from war_client.screen.kit.widgets import Item, Menu, choose
from war_client.screen.pages.grown_ups import grown_ups_item
from war_client.screen.pages.players import family_items, new_player
from war_client.screen.pages.table_form import CupForm, TableForm, cup_entry
from war_protocol import commands
from war_protocol.messages import Preset
from war_protocol.options import ASK_LABELS, MAX_PLAYERS, Ask, Options, Profile
from war_protocol.text import listed


def tables_to_watch(ui: Ui) -> list[Item]:
    session = ui.session
    return [
        Item(listed(table.players), partial(session.send, commands.Watch(table.name)), detail=table.title)
        for table in (session.lobby.tables if session.lobby else [])
    ]


class WatchList(Menu):
    """Where --watch starts, and comes back to."""

    def __init__(self, ui: Ui) -> None:
        wanted = ui.session.wishes.table
        title = f"Waiting for table {wanted} to open" if wanted else "Watch a table"
        super().__init__(ui, title, partial(tables_to_watch, ui), "Nobody is playing yet.")

    def way_out(self) -> Key:
        return Key("q", "quit", self.ui.exit)


class Lobby(Menu):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, "", self._entries)
        self._wishes = ui.session.wishes
        self._presets = list(ui.session.welcome.presets) if ui.session.welcome else []
        if self._wishes.options != Options() or self._wishes.topic or self._wishes.focus or not self._presets:
            self._presets.insert(0, Preset("As on the command line", "", self._wishes.options))
        self._preset = self._presets[0]

    def heading(self) -> tuple[str, str]:
        welcome = self.session.welcome
        deal = "Prepared deal · " if welcome and welcome.prepared else ""
        return f"{deal}War · Hello, {listed(self._wishes.names)}!", welcome.address if welcome else ""

    def way_out(self) -> Key:
        return Key("q", "quit", self.ui.exit)

    def _entries(self) -> list[Item]:
        ui, wishes = self.ui, self._wishes
        joinable = self._tables_to_join()
        watch = Menu(ui, "Watch a table", partial(tables_to_watch, ui), "Nobody is playing yet.")
        join = Menu(ui, "Join a table", self._tables_to_join, "No table has a free seat. Open one!")
        return [
            Item("Play now", partial(self._join, bots=0), "p"),
            Item("Play the computer", partial(self._join, bots=1), "c"),
            Item(
                "Join a table",
                partial(ui.open, join),
                "j",
                f"{listed([item.label for item in joinable])}: waiting" if joinable else "",
            ),
            Item(
                "Open a table", lambda: ui.open(TableForm(ui, self._preset.options)), "o", "choose the rules"
            ),
            Item("Watch", partial(ui.open, watch), "w"),
            *[Item("Cups", partial(ui.open, Menu(ui, "Cups", self._cups)), "k", "knockouts")]
            * self.session.server_can("cup"),
            Item(""),
            Item("What to play"),
            *(
                Item(
                    f"{'●' if p == self._preset else '○'} {p.title}",
                    partial(self._select, p),
                    str(n),
                    p.length,
                )
                for n, p in enumerate(self._presets, start=1)
            ),
            Item(""),
            Item(
                "Questions",
                self._choose_questions,
                "t",
                ASK_LABELS[wishes.ask] if wishes.ask else "the usual",
            ),
            Item("Add a player", self._add_player, "a", "at this keyboard"),
            Item("Someone else", self._leave, "n"),
            *grown_ups_item(ui),
        ]

    def _tables_to_join(self) -> list[Item]:
        return [
            Item(listed(table.players), partial(self._join, bots=0, table=table.name), detail=table.title)
            for table in self.session.others_waiting()
        ]

    def _cups(self) -> list[Item]:
        ui, lobby = self.ui, self.session.lobby
        items = [
            Item(
                f"Enter {cup.name}",
                partial(self.session.send, cup_entry(ui, cup.name)),
                detail=f"{cup.title}, {len(cup.players)} of {cup.size}",
            )
            for cup in (lobby.cups if lobby else [])
            if len(cup.players) < cup.size
        ]
        return [*items, Item("Open a cup", lambda: ui.open(CupForm(ui, self._preset.options)), "o")]

    def _leave(self) -> None:
        self._wishes.names = []

    def _select(self, preset: Preset) -> None:
        self._preset = preset

    def _join(self, bots: int, table: str | None = None) -> None:
        # Someone who picks a table from the list has chosen its game.
        join, options = self._wishes.join(), Options() if table else self._preset.options
        if self.session.knows_children:
            animals = self.ui.family.animals_for(join.names)
            if options != self._presets[0].options:
                join = replace(join, topic=None, focus=())
            join = replace(join, animals=animals, play_on=not self._wishes.says_what_to_play)
        self.session.send(replace(join, table=table, players=None, bots=bots, options=options, timed=True))

    def _choose_questions(self) -> None:
        def ask(wanted: Ask) -> None:
            self._wishes.ask = wanted

        choose(
            self.ui, "Questions", [Item(label, partial(ask, wanted)) for wanted, label in ASK_LABELS.items()]
        )

    def _add_player(self) -> None:
        ui, wishes = self.ui, self._wishes

        def add(child: Profile) -> None:
            if child.name not in wishes.names:
                wishes.names = [*wishes.names, child.name]

        if len(wishes.names) == MAX_PLAYERS:
            ui.notify(f"A table seats {MAX_PLAYERS} at most.")
        elif any(child.name not in wishes.names for child in ui.family.everyone):
            someone_else = Item("Someone else", partial(ui.open, new_player(ui, add)), "n")
            choose(ui, "Who else is playing at this keyboard?", [*family_items(ui, add), someone_else])
        else:
            ui.open(new_player(ui, add))
