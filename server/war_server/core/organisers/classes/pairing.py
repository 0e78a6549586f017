"""Keeping every pupil in a match. It looks at the room afresh each time, so no event can be missed."""

from collections import defaultdict

from war_protocol.messages import Notice
from war_protocol.options import MIN_PLAYERS
from war_protocol.phrases import phrase
from war_server.core.organisers.classes.classroom import Classroom
from war_server.core.organisers.idling import IN_A_CLASS, pass_over_the_idle
from war_server.core.refusals import RefusedError
from war_server.core.state import Pupil, Seat
from war_server.core.table.tables import Tables, check_can_play
from war_server.core.world import World
from war_server.rules.ruleset import Rules

GATHER_SECONDS = 4.0
# Long enough to see how a match ended before the next one starts.
RESULT_SECONDS = 3.0
STAND_IN_SECONDS = 2.0
# A partner who has been gone this long is not waited for, if someone else is free.
PARTNER_GONE_SECONDS = 15.0


class Pairing:
    def __init__(self, world: World, tables: Tables, classroom: Classroom) -> None:
        self._world, self._tables, self._class = world, tables, classroom
        # By owner: since when a pupil has had no match, has been held up, gone or deserted.
        self._waiting: dict[str, float] = {}
        self._held_up: dict[str, float] = {}
        self._gone: dict[str, float] = {}
        self._deserted: dict[str, float] = {}

    def look_around(self) -> None:
        room, now = self._class, self._world.now
        picked = [pupil for pupil in room.pupils if pupil.owner]
        here = [pupil for pupil in picked if room.client(pupil)]
        self._gone = self._since(self._gone, [pupil for pupil in picked if not room.client(pupil)])
        for pupil in picked:
            if now - self._gone.get(pupil.owner, now) >= self._world.settings.limits.away_seconds:
                room.part_from_device(pupil)
        if room.taught.state != "open":
            self._waiting, self._held_up = {}, {}
            return
        self._stand_in_for_the_absent(here)
        for table in filter(None, dict.fromkeys(map(room.table, here))):
            pass_over_the_idle(self._tables, table, now, IN_A_CLASS)
        self._deserted = self._since(self._deserted, list(filter(self._is_deserted, here)))
        self._waiting = self._since(self._waiting, [pupil for pupil in here if self._needs_match(pupil)])
        by_rules: defaultdict[Rules, list[Pupil]] = defaultdict(list)
        for pupil in here:
            if pupil.owner in self._waiting or self._plays_computer(pupil):
                rules = room.assignment(pupil).rules
                if self._can_play(pupil, rules):
                    by_rules[rules].append(pupil)
        for rules, group in by_rules.items():
            self._pair_up(rules, group)

    def pair(self, pupil: Pupil, partner: Pupil) -> None:
        """At the teacher's word. Their old partners are left without a match, and so are paired in turn."""
        room = self._class
        if pupil is partner or not (room.client(pupil) and room.client(partner)):
            raise RefusedError("not_now", phrase("Choose two different pupils who are both here."))
        if room.taught.state != "open":
            raise RefusedError("not_now", phrase("Start or resume the lesson first."))
        rules = room.assignment(pupil).rules
        for each in pupil, partner:
            check_can_play(self._world.clients[each.owner], rules)
        self.seat([pupil, partner], rules)

    def seat(self, pupils: list[Pupil], rules: Rules) -> None:
        """Give these pupils a table of their own, stopping any match that they are in."""
        room, deal = self._class, self._world.settings.deal
        for pupil in pupils:
            if playing := room.table(pupil):
                self._tables.stop(playing)
            self._waiting.pop(pupil.owner, None)
        table = self._tables.open(None, rules, len(deal.piles) if deal else MIN_PLAYERS)
        table.state.in_class, table.state.class_id = True, room.taught.id
        seats = []
        for pupil, partner in zip(pupils, reversed(pupils), strict=True):
            child, pupil.last_partner = None if pupil.auto else pupil.child, partner.child
            seat = Seat(room.name(pupil), pupil.owner, child, pupil.auto, animal=room.animal(pupil))
            _, seat.ask, seat.topic, seat.focus = room.assignment(pupil, rules)
            seats.append(seat)
        self._tables.seat(table, seats, table.free_seats - len(seats))
        room.save()

    def _can_play(self, pupil: Pupil, rules: Rules) -> bool:
        """The teacher may have chosen a game that needs a newer client."""
        client = self._world.clients[pupil.owner]
        try:
            check_can_play(client, rules)
        except RefusedError as error:
            self._class.dismiss(pupil, error.refusal)
            return False
        return True

    def _since(self, before: dict[str, float], pupils: list[Pupil]) -> dict[str, float]:
        return {pupil.owner: before.get(pupil.owner, self._world.now) for pupil in pupils}

    def _stand_in_for_the_absent(self, here: list[Pupil]) -> None:
        held = [pupil for pupil in here if (table := self._class.table(pupil)) and table.away]
        self._held_up = self._since(self._held_up, held)
        for pupil in held:
            table = self._class.table(pupil)
            if table and table.away and self._world.now - self._held_up[pupil.owner] >= STAND_IN_SECONDS:
                self._tables.run(table, table.stand_in, table.away)

    def _needs_match(self, pupil: Pupil) -> bool:
        table = self._class.table(pupil)
        if table is None or table.play is None:
            return True
        return not any(at in table.play.match.still_in for at in table.state.seats_of(pupil.owner))

    def _plays_computer(self, pupil: Pupil) -> bool:
        table = self._class.table(pupil)
        deserted_for = self._world.now - self._deserted.get(pupil.owner, self._world.now)
        return table is not None and (table.owners == {pupil.owner} or deserted_for >= PARTNER_GONE_SECONDS)

    def _is_deserted(self, pupil: Pupil) -> bool:
        table = self._class.table(pupil)
        return table is not None and list(table.audience.players) == [pupil.owner]

    def _pair_up(self, rules: Rules, group: list[Pupil]) -> None:
        waited = {owner: self._world.now - since for owner, since in self._waiting.items()}
        with_computer = [pupil for pupil in group if pupil.owner not in waited]
        waiting = [pupil for pupil in group if pupil.owner in waited]
        if any(waited[pupil.owner] >= GATHER_SECONDS for pupil in waiting):
            at_a_table = self._tables.by_owner
            waiting = [p for p in waiting if waited[p.owner] >= RESULT_SECONDS or p.owner not in at_a_table]
        else:
            waiting = []
        # Those who have been playing the computer choose first, so that it is not always the same child.
        pool = with_computer + waiting
        while pool:
            pupil = pool.pop(0)
            if pool:
                partner = self._best_partner(pupil, pool)
                pool.remove(partner)
                self._reseat([pupil, partner], rules, with_computer)
            elif pupil in waiting:
                self._reseat([pupil], rules, with_computer)

    def _best_partner(self, pupil: Pupil, pool: list[Pupil]) -> Pupil:
        """Return someone new if there is anyone, and rather one with another animal."""
        animal = self._class.animal
        return min(
            pool, key=lambda other: (other.child == pupil.last_partner, animal(other) == animal(pupil))
        )

    def _reseat(self, pupils: list[Pupil], rules: Rules, with_computer: list[Pupil]) -> None:
        for pupil in pupils:
            if pupil not in with_computer:
                # One who was knocked out leaves quietly; the match goes on for the others.
                self._tables.leave(pupil.owner)
        self.seat(pupils, rules)
        for pupil in pupils:
            if pupil in with_computer and (client := self._class.client(pupil)):
                self._world.send(client, Notice(phrase("A partner is free, so here is a new match.")))
