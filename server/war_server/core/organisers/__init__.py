"""Who sits where. Each way of deciding that is a file or a folder."""

from war_server.core.changes import Saved
from war_server.core.children import Children
from war_server.core.organisers.classes.teaching import Teaching
from war_server.core.organisers.open_play import OpenPlay
from war_server.core.organisers.organiser import Organiser
from war_server.core.table.tables import Tables
from war_server.core.world import World


def organise(world: World, tables: Tables, saved: Saved) -> Organiser:
    kind = Teaching if world.settings.classroom else OpenPlay
    return kind(world, tables, Children(world, saved), saved)
