"""The family: each child who has played here is one key away from playing on."""

from collections.abc import Callable
from functools import partial

from war_client import identity
from war_client.family import FACES, with_animal
from war_client.screen.kit.progress import ProgressPage
from war_client.screen.kit.ui import Key, Ui
from war_client.screen.kit.widgets import Entry, Item, Menu, choose
from war_protocol import commands
from war_protocol.text import clean_name


def new_player(ui: Ui) -> Entry:
    def accept(text: str) -> None:
        identity.save_name(name := clean_name(text))
        ui.family.add(name)
        choose_animal(ui, name)

    return Entry(ui, "What is your name?", accept)


def choose_animal(ui: Ui, name: str) -> None:
    others = {animal for child, animal in ui.family.animals.items() if child != name}
    free = [animal for animal in FACES if animal not in others]
    choose(
        ui,
        f"Choose your animal, {name}",
        [Item(f"{FACES[a]} {a}", partial(ui.family.add, name, a)) for a in free],
    )


def family_items(ui: Ui, action: Callable[[str], None]) -> list[Item]:
    children = enumerate(ui.family.animals.items(), start=1)
    return [Item(with_animal(name, animal), partial(action, name), str(n)) for n, (name, animal) in children]


class Home(Menu):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, "", self._entries)
        ui.family.refresh()

    def heading(self) -> tuple[str, str]:
        return "War · Who is playing?", ""

    def way_out(self) -> Key:
        return Key("q", "quit", self.ui.exit)

    def _entries(self) -> list[Item]:
        ui, welcome = self.ui, self.session.welcome
        assert welcome is not None
        items = [child._replace(detail="play on") for child in family_items(ui, self._play_on)]
        items.append(Item(""))
        if len(ui.family.animals) > 1:
            items.append(
                Item("Two together", partial(self._ask_who, self._with_whom), "t", "at this keyboard")
            )
        return [
            *items,
            Item("More games", partial(self._ask_who, self._to_lobby), "m", "or join, or watch"),
            Item("Progress", partial(self._ask_who, lambda name: ui.open(ProgressPage(ui, name))), "g"),
            Item("New player", partial(ui.open, new_player(ui)), "n"),
            Item("Change a player", partial(self._ask_who, self._change), "c"),
            Item(""),
            Item(f"Others open {welcome.url}"),
            Item(f"or type war-client {welcome.address}"),
        ]

    def _ask_who(self, action: Callable[[str], None]) -> None:
        if len(self.ui.family.animals) == 1:
            action(*self.ui.family.animals)
        else:
            choose(self.ui, "Who?", family_items(self.ui, action))

    def _with_whom(self, first: str) -> None:
        others = zip(
            self.ui.family.animals, family_items(self.ui, partial(self._play_on, first)), strict=True
        )
        choose(self.ui, f"{first}, and who else?", [item for name, item in others if name != first])

    def _play_on(self, *names: str) -> None:
        animals = [self.ui.family.animals[name] for name in names]
        self.session.send(commands.Join(list(names), timed=True, animals=animals, play_on=True))

    def _to_lobby(self, name: str) -> None:
        self.session.wishes.names = [name]

    def _change(self, name: str) -> None:
        remove = Item("Take off this list", partial(self.ui.family.remove, name), detail="the record is kept")
        choose(self.ui, name, [Item("Another animal", partial(choose_animal, self.ui, name)), remove])
