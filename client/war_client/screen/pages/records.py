"""The menus that put a child's record right. A teacher's console and Grown-ups share them."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from war_client.screen.kit.ui import Ui
from war_client.screen.kit.widgets import Confirm, Entry, Item, Menu, choose
from war_protocol import commands
from war_protocol.options import TOPIC_LABELS, parse_focus
from war_protocol.teaching import PupilView, SittingView
from war_protocol.text import clean_name, counted


def sending(ui: Ui, command: commands.Command) -> Callable[[], None]:
    return partial(ui.session.send, command)


def record_items(ui: Ui, child: PupilView) -> list[Item]:
    send = ui.session.send
    rename = Entry(
        ui, f"A new name for {child.name}:", lambda text: send(commands.Rename(child.id, clean_name(text)))
    )
    join = Entry(
        ui,
        f"Under which other name does {child.name} have a record?",
        lambda text: send(commands.JoinRecords(child.id, clean_name(text))),
        "The two become one, under that name.",
    )
    items = [
        Item("Rename", partial(ui.open, rename), "r"),
        Item("Join records", partial(ui.open, join), "j", "if one child has two"),
    ]
    if not ui.session.server_can("family"):
        return items
    erase = Entry(
        ui,
        f"To erase {child.name} and all their answers for good, type the name:",
        lambda text: send(commands.EraseChild(child.id, text)),
    )
    return [
        Item("Topic", partial(_choose_topic, ui, child), "p", topic_label(child)),
        *items,
        Item("Move answers", partial(_choose_sitting, ui, child), "m", "that someone else gave"),
        Item("Erase", partial(ui.open, erase)),
    ]


def topic_label(child: PupilView) -> str:
    if child.topic is None:
        return "own level"
    return " ".join([TOPIC_LABELS[child.topic], ", ".join(map(str, child.focus))]).strip()


def _choose_topic(ui: Ui, child: PupilView) -> None:
    tables = Entry(
        ui,
        "Which times tables?",
        lambda text: ui.session.send(commands.SetTopic(child.id, focus=parse_focus(text))),
        "Such as 7 or 2,5,10.",
    )
    items = [Item("own level", sending(ui, commands.SetTopic(child.id)), detail="Practice finds it")]
    for topic, label in TOPIC_LABELS.items():
        items.append(Item(label, sending(ui, commands.SetTopic(child.id, topic=topic))))
    choose(ui, f"The topic for {child.name}", [*items, Item("some times tables", partial(ui.open, tables))])


def _when(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%a %d %b %H:%M}"


def _answers(sitting: SittingView) -> str:
    return "the answers so far" if sitting.answers is None else counted(sitting.answers, "answer")


def _about(sitting: SittingView) -> str:
    moved = sitting.moved_from and f"played as {sitting.moved_from}"
    return ", ".join(filter(None, [_answers(sitting), sitting.title, moved]))


def _choose_sitting(ui: Ui, child: PupilView) -> None:
    sittings = ui.session.school.sittings if ui.session.school else []
    items = [
        Item(_when(each.began), partial(_choose_owner, ui, each), detail=_about(each))
        for each in sittings
        if each.pupil == child.id
    ]
    choose(ui, f"Which were not {child.name}'s?", items or [Item("There are no answers to move.")])


def _choose_owner(ui: Ui, sitting: SittingView) -> None:
    children = ui.session.room.pupils if ui.session.room else []
    items = [
        Item(child.name, sending(ui, commands.MoveSitting(sitting.id, child.id)))
        for child in children
        if child.id != sitting.pupil
    ]
    drop = Item("Nobody: drop them", sending(ui, commands.MoveSitting(sitting.id)))
    choose(ui, f"Who gave {_answers(sitting)}?", [*items, drop])


def can_undo(ui: Ui) -> bool:
    return bool(ui.session.school and ui.session.school.corrections)


def undo_items(ui: Ui) -> list[Item]:
    items = []
    for each in ui.session.school.corrections if ui.session.school else []:
        confirm = Confirm(ui, f"Undo this? {each.text}", sending(ui, commands.Undo(each.id)))
        items.append(Item(each.text, partial(ui.open, confirm), detail=_when(each.at)))
    return items


def show_code(ui: Ui, title: str) -> None:
    session = ui.session

    def lines() -> list[Item]:
        if not (session.invitation and session.welcome):
            return []
        code = session.invitation.code
        if session.school and session.server_can("family") and session.school.code != code:
            return [Item("That code has been used, or is too old.", ui.close)]
        return [
            Item(f"Open {session.welcome.url}teach and type this, within five minutes:"),
            Item(f"{code[:4]} {code[4:]}", ui.close),
        ]

    session.invitation = None
    session.send(commands.Invite())
    ui.open(Menu(ui, title, lines))
