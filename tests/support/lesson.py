"""A class on the rig, with its teacher's console."""

from tests.support.rig import Rig
from war_protocol import commands
from war_protocol.options import ListEntry

ROSTER = tuple(map(ListEntry, ["Ada", "Ben", "Cy", "Di", "Sam", "Sam 2"]))


class Lesson:
    def __init__(self, folder, *names, roster=ROSTER, **settings):
        self.rig = Rig(folder, classroom=True, roster=roster, host_key="secret", **settings)
        self.teacher = self.rig.person(host_key="secret")
        self.pupils = [self.arrive(name) for name in names]
        self.rig.wait(5)

    def arrive(self, name):
        pupil = self.rig.person()
        pupil.send(commands.Join([name]))
        return pupil

    def seen(self, name):
        return next(pupil for pupil in self.teacher.session.room.pupils if pupil.name == name)


def table_of(pupil):
    return sorted(seat.name for seat in pupil.view.seats)
