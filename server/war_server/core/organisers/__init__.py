"""Who sits where. Each way of deciding that is a file or a folder, and this file lists them."""

from dataclasses import dataclass

from war_protocol.messages import Cup
from war_server.core.changes import Saved
from war_server.core.organisers.classes.teaching import Teaching
from war_server.core.organisers.cups.cups import Cups
from war_server.core.organisers.family.first_screen import FirstScreen
from war_server.core.organisers.family.household import Household
from war_server.core.organisers.family.open_play import OpenPlay
from war_server.core.organisers.organiser import Floor
from war_server.core.organisers.reading import Readers
from war_server.core.organisers.register import Register
from war_server.core.organisers.spectating import Spectating
from war_server.core.world import Client

__all__ = ["Floor", "Organisers", "Teaching", "organise"]


@dataclass
class Organisers:
    """Those that the rest of the core has business with. The floor has all of them."""

    household: Household
    teaching: Teaching
    cups: Cups | None
    readers: Readers

    def register_of(self, adult: Client) -> Register:
        """Return the children that an adult's page is about."""
        lesson = self.teaching.lesson_of(adult)
        return lesson.register if lesson else self.household

    def newest_cups(self, count: int) -> list[Cup]:
        return self.cups.views(count) if self.cups else []


def organise(floor: Floor, saved: Saved) -> Organisers:
    """Put the organisers on the floor, in the order in which they are offered a command."""
    teaching = Teaching(floor, saved)
    cups = None if floor.world.settings.classroom else Cups(floor, saved)
    open_play = [FirstScreen(floor), OpenPlay(floor), cups] if cups else []
    readers = Readers(floor, teaching.timetable)
    floor.organisers += [teaching, *open_play, Spectating(floor), readers]
    return Organisers(Household(floor), teaching, cups, readers)
