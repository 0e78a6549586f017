"""A storm of wrong names and adults' corrections, with full disks and kills.

Its invariant: every answer given is stored once, under the child that the adults last said.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

from tests.support.rig import Rig
from tests.support.storm import Simulation
from war_protocol import commands
from war_protocol.options import ListEntry, Options

NAMES = "Ada", "Ben", "Cy", "Di"


@dataclass
class Truth:
    """Kept apart from the server, from nothing but the answers as they were given and what the adult said."""

    # For each answer, by its place in the rig's list: its child, and whether it is dropped.
    owners: dict = field(default_factory=dict)
    # For each correction: the answers that it changed, as they were.
    before: dict = field(default_factory=dict)


class RecordSimulation(Simulation):
    def make_rig(self, seed):
        self.in_class = self.rng.random() < 0.5
        roster = tuple(map(ListEntry, NAMES)) if self.in_class and self.rng.random() < 0.7 else None
        defaults = Options(ranks=(1, 2, 3, 4), rounds=4)
        return Rig(seed=seed, classroom=self.in_class, host_key="secret", roster=roster, defaults=defaults)

    def open(self):
        self.adult = self.rig.person(host_key="secret")
        self.devices = [self.rig.person() for _ in range(3)]
        self.truth, self.stored, self.answers_noted = Truth(), Truth(), 0

    def storm_step(self, person):
        rng, rig, roll = self.rng, self.rig, self.rng.random()
        if person.client is None:
            person.connect()
        elif roll < 0.04:
            rig.fill_the_disk(not rig.saver.is_behind)
        elif roll < 0.07:
            self.kill()
        elif roll < 0.12 and rig.store.is_erasing:
            rig.store.erase_a_little()
        elif person is self.adult:
            self.correct()
        elif person.prompt:
            for _ in range(rng.randint(1, 4)):
                self.reply(person, 0.7)
        elif person.view and roll < 0.3:
            person.send(commands.Leave())
        elif not person.view or (person.view.result and not self.in_class):
            person.send(commands.Join([rng.choice(NAMES)], bots=int(not self.in_class)))
            rig.wait(5)
        else:
            rig.wait(2)

    def kill(self):
        """What could not be saved is lost, as the host was warned."""
        self.note_new_answers()
        if self.rig.saver.is_behind:
            self.truth = deepcopy(self.stored)
        self.rig.store.db.execute("PRAGMA query_only = OFF")
        self.rig.restart()

    def correct(self):
        self.rig.wait(1)
        rng, room, school = self.rng, self.adult.session.room, self.adult.session.school
        if not (room.pupils and school.sittings):
            return
        child, other, sitting = rng.choice(room.pupils), rng.choice(room.pupils), rng.choice(school.sittings)
        undoable = [each.id for each in school.corrections]
        command = rng.choice(
            [
                *[commands.MoveSitting(sitting.id, rng.choice([other.id, other.id, None]))] * 4,
                *[commands.JoinRecords(child.id, other.name)] * 2,
                *[commands.Undo(rng.choice(undoable or [0]))] * 4,
                commands.Free(child.id),
                commands.EraseChild(child.id, child.name) if rng.random() < 0.3 else commands.Ping(),
            ]
        )
        refusals = len(self.adult.refusals)
        self.adult.send(command)
        self.note_new_answers()
        if len(self.adult.refusals) == refusals:
            self.take_at_their_word(command, other.id)

    def take_at_their_word(self, command, other):
        owners, answers = self.truth.owners, self.rig.answers
        match command:
            case commands.MoveSitting(sitting, to):
                theirs = [at for at in owners if answers[at].sitting == sitting]
                self.change({at: (to, False) if to else (owners[at][0], True) for at in theirs})
            case commands.JoinRecords(merged):
                self.change(
                    {at: (other, dropped) for at, (child, dropped) in owners.items() if child == merged}
                )
            case commands.Undo(correction):
                owners.update(self.truth.before.pop(correction))
            case commands.EraseChild(erased):
                self.truth.owners = {at: owner for at, owner in owners.items() if owner[0] != erased}

    def change(self, owners):
        correction = self.adult.session.school.corrections[0].id
        self.truth.before[correction] = {at: self.truth.owners[at] for at in owners}
        self.truth.owners.update(owners)

    def note_new_answers(self):
        for at in range(self.answers_noted, len(self.rig.answers)):
            self.truth.owners[at] = self.rig.answers[at].child, False
        self.answers_noted = len(self.rig.answers)

    def calm(self):
        self.rig.fill_the_disk(False)
        self.check()

    def check(self):
        self.note_new_answers()
        if self.rig.saver.is_behind:
            return
        self.stored = deepcopy(self.truth)
        said = Counter(
            (child, self.rig.answers[at].at, self.rig.answers[at].match, self.rig.answers[at].fact)
            for at, (child, dropped) in self.truth.owners.items()
            if not dropped
        )
        query = "SELECT child, at, match, fact FROM answers JOIN children c ON c.id = child WHERE NOT erased"
        stored = Counter(self.rig.store.db.execute(query))
        assert stored == said, "an answer is not stored once, under the child that the adults last said"
