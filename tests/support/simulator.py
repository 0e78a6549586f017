"""A seeded storm of faults against the core, with its invariants checked after every step.

python -m tests.support.simulator 10000      many seeds
python -m tests.support.simulator 1 --from 42    one again
"""

import argparse
import logging
from collections import Counter
from random import Random

import msgpack
from msgspec.structs import replace

from tests.support.arithmetic import right_answer
from tests.support.rig import Rig
from war_protocol import commands
from war_protocol.cards import RANK_NAMES
from war_protocol.options import ASKS, GAME_NAMES, TOPICS, ListEntry, Options
from war_protocol.teaching import School
from war_server.core.table.public import table_view

STORM_STEPS = 150
MAX_CALM_STEPS = 20_000
CARDS = {rank + suit for rank in RANK_NAMES for suit in "CDHS"}


class Faults(logging.Handler):
    """The core survives a fault by logging it. Here, that is a failure."""

    def emit(self, record):
        raise AssertionError(f"the core logged a fault: {record.getMessage()}") from record.exc_info[1]


class Simulation:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.rig = self.make_rig(seed)
        self.decks, self.sent = {}, []
        self.checked_frames, self.rounds_told = Counter(), {}
        self.open()

    def make_rig(self, seed):
        return Rig(seed=seed)

    def open(self):
        for table in ["den", "attic"][: self.rng.randint(1, 2)]:
            self.open_table(table)

    def open_table(self, table):
        rng = self.rng
        game, humans, bots = rng.choice(GAME_NAMES), rng.randint(1, 4), rng.choice([0, 0, 1, 2])
        options = Options(
            game=game,
            ranks=tuple(rng.sample(range(1, 10), rng.randint(2, 5))),
            pickup=rng.choice(["shuffled", "in-order"]),
            minutes=rng.choice([None, None, 0.5, 3]),
            rounds=rng.choice([None, None, 6]),
            down=rng.choice([None, 0, 1]),
            short=rng.choice([None, "last-card"]),
            spare=None if game in ("race", "practice") else rng.choice([None, 1, 2]),
            head_start=(game == "race" and rng.random() < 0.5) or None,
        )
        parties = [
            [f"{table}{n}{letter}" for letter in "ab"[: 1 + (n == 0 and rng.random() < 0.3)]]
            for n in range(humans)
        ]
        size = max(2, sum(map(len, parties)) + bots)
        for names in parties:
            join = commands.Join(names, table, size, size - sum(map(len, parties)), options, rng.choice(ASKS))
            topic = rng.choice([None, *TOPICS]) if game == "practice" else None
            self.rig.person(*names).send(replace(join, auto=rng.random() < 0.15, topic=topic))
        self.rig.watch(table)

    def run(self):
        self.check()
        for _ in range(STORM_STEPS):
            self.storm_step(self.rng.choice(self.rig.people))
            self.check()
        for person in self.rig.people:
            if person.client is None:
                person.connect()
        self.calm()

    def calm(self):
        for _ in range(MAX_CALM_STEPS):
            if all(table.over for table in self.rig.hall.tables.by_id.values()):
                return
            if not [self.reply(person, 1.0) for person in self.rig.people if person.prompt]:
                self.rig.wait(1)
            self.check()
        raise AssertionError("a match never ended")

    def storm_step(self, person):
        rng, rig, roll = self.rng, self.rig, self.rng.random()
        if person.client is None:
            person.connect()
        elif roll < 0.62:
            self.reply(person, 0.7)
        elif roll < 0.68:
            person.drop()
        elif roll < 0.70:
            person.session.online = False
            person.connect()  # The old socket is still half open.
        elif roll < 0.78 and self.sent:
            sender, command = rng.choice(self.sent[-8:])
            (sender if rng.random() < 0.7 else person).send(command)
        elif roll < 0.89:
            person.send(self.any_command(person))
        elif roll < 0.91:
            rig.restart(reconnect=rng.random() < 0.5)
        elif roll < 0.93:
            rig.wall += rng.uniform(-1e6, 1e6)
            rig.jump(rng.choice([31, 31, 31, 200, 700]))
        elif roll < 0.94:
            self.sleep(rng.choice([6, 600, 86_400]))
        else:
            rig.wait(rng.expovariate(0.5))

    def sleep(self, seconds):
        def clocks():
            playing = [table for table in self.rig.hall.tables.by_id.values() if table.play]
            return {table.state.id: table.play.clock.left(self.rig.now) for table in playing}

        before = clocks()
        self.rig.sleep(seconds)
        assert all(abs((left or 0) - (before[match] or 0)) < 1e-6 for match, left in clocks().items())

    def reply(self, person, skill):
        if (prompt := person.prompt) is None:
            return
        if prompt.question is None:
            command = commands.Flip(prompt.seat, prompt.step)
        elif prompt.kind == "choose" and self.rng.random() < skill:
            hand = self.rng.sample(person.view.reveal.cards[prompt.seat], person.view.reveal.keep)
            command = commands.Answer(prompt.seat, prompt.step, " ".join(hand))
        elif prompt.kind != "choose" and self.rng.random() < skill:
            command = commands.Answer(prompt.seat, prompt.step, right_answer(person.view, prompt.question))
        else:
            text = self.rng.choice(["3", "war", "twelv", person.view.seats[0].name])
            guess = commands.Answer(prompt.seat, prompt.step, text, self.rng.random())
            command = self.rng.choice([guess, commands.Help(prompt.seat, prompt.step)])
        self.sent.append((person, command))
        person.send(command)

    def any_command(self, person):
        rng = self.rng
        seat, step = rng.randint(-1, 4), (person.view.turn.step if person.view else 0) + rng.randint(-1, 2)
        usual = [
            commands.Flip(seat, step),
            commands.Answer(seat, step, "4"),
            commands.Help(seat, step),
            commands.SetAsk(seat, rng.choice(ASKS)),
            commands.MoveOn(step),
            commands.StandIn(),
            commands.AddComputer(),
            commands.Pause(),
            commands.ShowProgress("den0a"),
        ]
        return rng.choice(
            [commands.Leave(), commands.Stop(rng.random() < 0.7)] if rng.random() < 0.15 else usual
        )

    def check(self):
        tables = self.rig.hall.tables.by_id
        for match, table in tables.items():
            self.check_cards(match, table.state.match)
            self.check_viewers(table)
        for person in self.rig.people:
            for frame in person.frames[self.checked_frames[person] :]:
                self.check_frame(person, msgpack.unpackb(frame))
            self.checked_frames[person] = len(person.frames)

    def check_cards(self, number, match):
        places = *match.piles, *match.laid, match.pot, *match.offered.values(), *match.spares.values()
        cards = Counter(card for pile in places for card in pile)
        assert cards == self.decks.setdefault(number, cards), "cards were not conserved"

    def check_viewers(self, table):
        truth = table_view(table.state, table.play, self.rig.now)
        for person in self.rig.people:
            if person.client and self.rig.hall.tables.at.get(person.client) is table:
                assert replace(person.view, clock=truth.clock) == truth, "a viewer disagrees with the server"
                assert person.view.clock.running == truth.clock.running, "a viewer's clock disagrees"

    def check_frame(self, person, messages):
        for message in messages:
            kind = message["type"]
            shown = message["view"] if kind == "snapshot" else {kind: message, "outcome": message}
            allowed = [(shown.get("reveal") or {}).get("cards"), (shown.get("outcome") or {}).get("buried")]
            if reveal := shown.get("reveal"):
                person.offered = reveal["cards"] if "keep" in reveal else None
            if kind == "hint":
                allowed.append(getattr(person, "offered", None))
            if kind == "cup":
                allowed.append([tie.get("cards") for stage in message["stages"] for tie in stage])
            named = set(_strings(message)) & CARDS
            assert named <= set(_strings(allowed)), f"a hidden card leaked in {kind}"
            assert not any(text.startswith("key-") for text in _strings(message)), "a key leaked"
            if kind in ("question", "hint", "feedback", "praise"):
                assert message["seat"] in person.seats, f"{kind} went to another's seat"
            if kind == "reveal":
                sizes = {len(hand) for hand in message["cards"]}
                assert max(sizes) <= person.hand_size + 2 * ("keep" in message), (
                    "a reveal held more than the hands"
                )
                # One pot size is reached once in a round, so this names a reveal for ever, restarts or not.
                name = person.match, message["round"], message["pot"], message.get("keep")
                told = self.rounds_told.setdefault(name, message)
                assert told == message, "a reveal changed"
            if kind == "snapshot":
                person.match, person.hand_size = message["view"]["match"], message["view"]["hand_size"]
                person.seats = message["yours"]


class ClassSimulation(Simulation):
    """The same storm in a lesson, with a teacher who gives commands at random."""

    PUPILS = "Ada", "Ben", "Cy", "Di", "Eve"

    def make_rig(self, seed):
        roster = tuple(map(ListEntry, self.PUPILS)) if self.rng.random() < 0.6 else None
        defaults = Options(ranks=(1, 2, 3, 4), minutes=self.rng.choice([None, 0.5]))
        return Rig(seed=seed, classroom=True, host_key="secret", roster=roster, defaults=defaults)

    def open(self):
        self.teacher = self.rig.person(host_key="secret")
        self.pupils = [self.rig.person() for _ in range(self.rng.randint(1, len(self.PUPILS)))]
        for pupil in self.pupils:
            self.pick(pupil)
        self.rig.wait(5)

    def pick(self, person):
        if names := person.session.roll.names or self.PUPILS:
            person.send(commands.Join([self.rng.choice(names)], auto=self.rng.random() < 0.1))

    def storm_step(self, person):
        if person is self.teacher and person.client and self.rng.random() < 0.5:
            person.send(self.teachers_command())
        elif person.client and person.session.roll and not person.session.roll.you:
            self.pick(person)
        else:
            super().storm_step(person)

    def teachers_command(self):
        rng, (pupil, other) = self.rng, (self.rng.randint(1, len(self.PUPILS)) for _ in range(2))
        some_class = rng.choice(self.teacher.got(School)[-1].classes).id
        return rng.choice(
            [
                commands.StartLesson(rng.choice([None, 1, 15])),
                commands.Pause(rng.random() < 0.4),
                commands.EndLesson() if rng.random() < 0.3 else commands.StartLesson(),
                commands.Assign(rng.choice([None, pupil]), Options(game=rng.choice(GAME_NAMES))),
                commands.Assign(rng.choice([None, pupil]), ask=rng.choice(ASKS)),
                commands.Pair(pupil, other),
                rng.choice([commands.Rename, commands.JoinRecords])(pupil, rng.choice(["Zed", *self.PUPILS])),
                commands.Remove(pupil),
                commands.Free(pupil),
                commands.Readmit(pupil),
                commands.AddPupil(rng.choice(["Zed", *self.PUPILS])),
                commands.SetTopic(rng.choice([None, pupil]), topic=rng.choice([None, *TOPICS])),
                commands.MoveSitting(rng.randint(2, 12), rng.choice([None, pupil])),
                commands.Enrol(
                    list(map(ListEntry, rng.sample(self.PUPILS, 3))), rng.choice([None, some_class]), "3B"
                ),
                commands.OpenClass(some_class),
                commands.MovePupil(pupil, some_class),
                commands.EraseClass(some_class, "3B"),
            ]
        )

    def calm(self):
        self.teacher.send(commands.StartLesson())
        self.rig.wait(10)
        self.check()
        for pupil in self.pupils:
            playing = pupil.view and pupil.session.yours
            assert playing or not pupil.session.roll.you, "a pupil was left without a match"
        self.teacher.send(commands.EndLesson())
        super().calm()

    def check(self):
        super().check()
        rig = self.rig
        names = dict(rig.store.db.execute("SELECT id, name FROM children"))
        here = [pupil for pupil in self.pupils if pupil.client and pupil.session.roll.you]
        assert len({pupil.session.roll.you for pupil in here}) == len(here), "two pupils hold one name"
        for pupil in here:
            if (table := rig.hall.tables.at.get(pupil.client)) and not table.over:
                for seat in (table.state.seats[at] for at in pupil.session.yours):
                    assert seat.auto or names[seat.child] == pupil.session.roll.you, "another child's seat"
        orphans = "SELECT count(*) FROM answers WHERE child NOT IN (SELECT id FROM children)"
        assert rig.store.db.execute(orphans).fetchone() == (0,), "an answer belongs to nobody"


class CupSimulation(Simulation):
    """The same storm in a cup, which must still find its champion."""

    def open(self):
        rng = self.rng
        people, bots = rng.randint(2, 6), rng.randint(1, 3)
        options = Options(ranks=(1, 2, 3), rounds=rng.choice([2, 4]), spare=rng.choice([None, 1]))
        for n in range(people):
            entry = commands.JoinCup(f"P{n}", "friday", people + bots, bots, options, auto=rng.random() < 0.2)
            self.rig.person(f"P{n}").send(entry)
        self.rig.wait(1)

    def calm(self):
        for _ in range(MAX_CALM_STEPS):
            if all(cup.champion is not None for cup in self.rig.store.load().cups):
                told = [person.session.cup for person in self.rig.people if person.session.cup]
                assert all(cup.champion for cup in told), "a player was not told who the champion is"
                return
            if not [self.reply(person, 1.0) for person in self.rig.people if person.prompt]:
                self.rig.wait(1)
            self.check()
        raise AssertionError("a cup never ended")


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def simulate(seed):
    logger, faults = logging.getLogger("war_server"), Faults(logging.ERROR)
    logger.addHandler(faults)
    try:
        (ClassSimulation if seed % 3 == 2 else CupSimulation if seed % 6 == 4 else Simulation)(seed).run()
    except Exception as error:
        raise AssertionError(f"seed {seed}: {error}") from error
    finally:
        logger.removeHandler(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int)
    parser.add_argument("--from", dest="first", type=int, default=0)
    flags = parser.parse_args()
    for seed in range(flags.first, flags.first + flags.seeds):
        simulate(seed)
    print(f"{flags.seeds} seeds, no invariant broken")
