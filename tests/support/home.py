"""A family on the rig, with a parent at Grown-ups."""

from tests.support.arithmetic import right_answer
from tests.support.rig import Rig
from war_protocol import commands
from war_protocol.messages import Family, Newcomer
from war_protocol.options import Options, Profile


class Adult:
    """What a parent and a teacher both do."""

    def __init__(self, rig, host_key="secret"):
        self.rig, self.person = rig, rig.person(host_key=host_key)
        self.send = self.person.send

    @property
    def school(self):
        self.rig.wait(1)
        return self.person.session.school

    def id_of(self, name):
        self.rig.wait(1)
        return next(child.id for child in self.person.session.room.pupils if child.name == name)

    def sittings_of(self, name):
        child = self.id_of(name)
        return [sitting for sitting in self.school.sittings if sitting.pupil == child]

    def move(self, sitting, to):
        self.send(commands.MoveSitting(sitting.id, to and self.id_of(to)))

    def undo(self, back=0):
        self.send(commands.Undo(self.school.corrections[back].id))


class Home:
    def __init__(self, folder=None, **settings):
        self.rig = Rig(folder, host_key="secret", **settings)
        self.parent = Adult(self.rig)

    def first_screen(self, *profiles, page=0):
        device = self.rig.person()
        device.send(commands.FollowFamily([Profile(*each) for each in profiles], page))
        return device.got(Family)[-1]

    def introduce(self, name="", animal=None, sure=False):
        device = self.rig.person()
        device.send(commands.NewChild(name, animal, sure))
        return device.got(Newcomer)[-1]

    def plays(self, name, answers, table=None):
        """A match against the computer, on a device of its own."""
        device = self.rig.person()
        device.send(commands.Join([name], table, bots=1, options=Options(decks=8)))
        play([device], answers)
        device.send(commands.Leave())
        self.rig.people.remove(device)
        self.rig.wait(60)


def play(people, rounds=1):
    for _ in range(rounds):
        for person in people:
            person.flip()
        for person in people:
            person.answer(right_answer(person.view, person.prompt.question))


def answers_by_name(rig):
    """Those that were attempted, as they are stored."""
    query = """
        SELECT name, count(*) FROM answers JOIN children ON child = children.id
        WHERE length(given) > 2 OR hints GROUP BY child
    """
    return dict(rig.store.db.execute(query))
