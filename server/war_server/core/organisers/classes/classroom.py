"""The class that is in a lesson: which device each pupil is at, and how far the lesson has come."""

import logging

from war_protocol.commands import Join
from war_protocol.messages import Classmate, Left, Notice, Refusal, Roll, Together
from war_protocol.options import Ask, Options, Topic
from war_protocol.text import alphabetical, distinct_name
from war_server.core.children import Children
from war_server.core.organisers.classes.ledger import Ledger
from war_server.core.organisers.classes.school import School
from war_server.core.refusals import RefusedError, checked_name, checked_topic
from war_server.core.state import Pupil, SchoolClass
from war_server.core.table.table import Table
from war_server.core.table.tables import Tables, check_can_play
from war_server.core.world import Client, World
from war_server.rules.presets import PRACTICE
from war_server.rules.ruleset import Rules

log = logging.getLogger(__name__)

# After this long asleep, off or unused, the devices are in other hands.
RESUME_SECONDS = 45 * 60
_SAVE_SECONDS = 5


class Classroom:
    def __init__(
        self, world: World, tables: Tables, children: Children, school: School, taught: SchoolClass
    ) -> None:
        self._world, self._tables, self.children, self._school = world, tables, children, school
        self.taught, self.ledger = taught, Ledger(world, school.state, taught)
        self._by_owner = {pupil.owner: pupil for pupil in taught.pupils if pupil.owner}
        # Who has asked for a name that another device holds, and how they would join.
        self.requests: dict[Client, tuple[Pupil, Join]] = {}
        self._counted_to = world.now
        self._list_sent: Roll | None = None
        self._together_sent: Together | None = None
        if taught.state == "ended":
            # Whoever opens a class after the end of a lesson wants the next one.
            taught.state = "open"
        self._clear_other_tables()
        self.let_go_of_leavers()
        self.keep_time()

    def save(self) -> None:
        self._school.save(self.taught)

    def note_use(self) -> None:
        self.taught.used_at = self._world.wall

    # Looking pupils up

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in self.taught.pupils if not pupil.out]

    def name(self, pupil: Pupil) -> str:
        return self.children[pupil.child].name

    def pupil_at(self, owner: str) -> Pupil | None:
        return self._by_owner.get(owner)

    def pupil_named(self, name: str) -> Pupil | None:
        child = self.children.find(name, self.taught.id)
        return next((pupil for pupil in self.taught.pupils if child and pupil.child == child.id), None)

    def client(self, pupil: Pupil) -> Client | None:
        return self._world.clients.get(pupil.owner)

    def table(self, pupil: Pupil) -> Table | None:
        """Where the pupil is in a match that is still going on."""
        table = self._tables.by_owner.get(pupil.owner)
        return None if table is None or table.over else table

    def rules(self, pupil: Pupil | None = None) -> Rules:
        layers = [self.taught.options]
        if pupil and not pupil.game_aside:
            layers += [Options(game=PRACTICE.game)] * bool(pupil.topic or pupil.focus) + [pupil.options]
        # A stored choice may not fit the flags that the server was restarted with.
        while not self._world.settings.allows(*layers):
            layers.pop()
        return self._world.settings.rules(*layers)

    def ask(self, pupil: Pupil, rules: Rules) -> Ask:
        own = None if pupil.ask_aside else pupil.ask
        return "none" if pupil.auto else own or self.taught.ask or pupil.own_ask or rules.default_ask

    def topic(self, pupil: Pupil) -> tuple[Topic | None, tuple[int, ...]]:
        if (pupil.topic or pupil.focus) and not pupil.game_aside:
            return checked_topic(pupil.topic, pupil.focus), pupil.focus
        return pupil.own_topic, pupil.own_focus

    # Picking a name, and losing it

    def pick(self, client: Client, join: Join) -> None:
        if self.pupil_at(client.owner):
            raise RefusedError("not_now", "You have picked a name already.")
        if len(join.names) > 1:
            raise RefusedError("bad_name", "In a class, each pupil has a screen. Give one name.")
        name, own_topic = checked_name(join.names[0]), checked_topic(join.topic, join.focus)
        check_can_play(client, self.rules(self.pupil_named(name)))
        self.requests.pop(client, None)
        pupil = self._claim(client, join, name)
        if client in self._tables.at:
            self._tables.step_away(client)
            self._world.send(client, Left())
        pupil.auto, pupil.own_ask = join.auto, join.ask
        pupil.own_topic, pupil.own_focus = own_topic, join.focus
        kept_seat = self._tables.by_owner.get(placeholder(pupil))
        pupil.owner, self._by_owner[client.owner] = client.owner, pupil
        self.ledger.sat_down(pupil.child)
        self.note_use()
        self.save()
        self.send_roll(client)
        if kept_seat and not kept_seat.over:
            self._tables.leave(client.owner)
            self._tables.hand_over(placeholder(pupil), client.owner)
            self._tables.run(kept_seat, kept_seat.attach, client)
        else:
            self._tables.leave(placeholder(pupil))
        if join.options != Options() or join.table or join.bots:
            self._world.send(client, Notice("In a class, the teacher chooses the game and your partner."))
        log.info("class: %s is here", self.name(pupil))

    def _claim(self, client: Client, join: Join, name: str) -> Pupil:
        taught, pupil = self.taught, self.pupil_named(name)
        # With no list, a second Sam is another child, unless the first one's device has dropped out.
        if pupil and not taught.has_list and self.client(pupil):
            name = distinct_name(name, [self.name(other) for other in taught.pupils if other.owner])
            pupil = self.pupil_named(name)
        if pupil and pupil.owner:
            self.requests[client] = pupil, join
            self.send_roll(client)
            another = "Otherwise pick your own." if taught.has_list else "If you are another, add an initial."
            raise RefusedError(
                "name_taken", f"{name} is in use. If that is you, wait for the teacher. {another}"
            )
        if (pupil and pupil.out) or (taught.has_list and pupil is None):
            way_out = "Pick a name from the list." if taught.has_list else "Type your own name."
            raise RefusedError(
                "bad_name",
                f"{name} is not {'on the class list' if taught.has_list else 'in the class'}. {way_out}",
            )
        if pupil:
            return pupil
        if len(self._by_owner) >= self._world.settings.limits.pupils or not self.children.has_room_for(
            name, taught.id
        ):
            raise RefusedError("server_full", "The class is full. Ask the teacher to make room.")
        return self._school.admit(taught, self.children.named(name, taught.id))

    def unpick(self, pupil: Pupil) -> None:
        self._by_owner.pop(pupil.owner, None)
        pupil.owner = ""
        self.ledger.stood_up(pupil.child)
        self.save()

    def free(
        self, pupil: Pupil, why: str = "The teacher has freed your name. Pick it again to play."
    ) -> None:
        """Part a name from its device, keeping the pupil's cards for whichever picks it next."""
        owner, client, table = pupil.owner, self.client(pupil), self.table(pupil)
        if table:
            if client:
                table.release(client)
            self._tables.run(table, table.mark_away, owner)
            self._tables.hand_over(owner, placeholder(pupil))
        self._send_away(pupil, Refusal("removed", why))

    def dismiss(self, pupil: Pupil, why: Refusal | Notice) -> None:
        """Part a name from its device, and from its cards."""
        self._tables.leave(placeholder(pupil))
        self._send_away(pupil, why)

    def _send_away(self, pupil: Pupil, why: Refusal | Notice) -> None:
        client = self.client(pupil)
        self._tables.leave(pupil.owner)
        self.unpick(pupil)
        if client:
            self._world.send(client, why, Left())
            self.send_roll(client)

    def let_go_of_leavers(self) -> None:
        for pupil in self.taught.pupils:
            if pupil.out and (pupil.owner or placeholder(pupil) in self._tables.by_owner):
                where = "this lesson" if pupil.out == "lesson" else "the class"
                self.dismiss(pupil, Refusal("removed", f"The teacher has taken this name out of {where}."))

    # The lesson

    def begin_lesson(self, minutes: float | None) -> None:
        self.taught.seconds_left, self._counted_to = minutes and minutes * 60, self._world.now
        self.pause(False)
        log.info("class: the lesson began")

    def pause(self, paused: bool) -> None:
        self.taught.state = "paused" if paused else "open"
        for table in list(self._tables.by_id.values()):
            if table.state.paused != paused:
                self._tables.run(table, table.pause, paused)
        self.tell_everyone()

    def end_lesson(self, why: Notice | None = None) -> None:
        """Pupils are left looking at their result or, with a reason, sent back to the names."""
        self.taught.state, self.taught.seconds_left, self.requests = "ended", None, {}
        for table in list(self._tables.by_id.values()):
            self._tables.stop(table)
        for pupil in self.taught.pupils:
            self._tables.leave(placeholder(pupil))
            self.unpick(pupil)
            pupil.game_aside = pupil.ask_aside = False
            pupil.out = None if pupil.out == "lesson" else pupil.out
        self.ledger.close_lesson()
        if why:
            self.taught.state = "open"
            for owner in list(self._tables.by_owner):
                self._tables.leave(owner)
                if client := self._world.clients.get(owner):
                    self._world.send(client, why, Left())
        self.tell_everyone()
        log.info("class: the lesson ended")

    def _clear_other_tables(self) -> None:
        """A seat left from open play, or from another class, must not keep a pupil from their name."""
        ours = {holder for pupil in self.taught.pupils for holder in (pupil.owner, placeholder(pupil))}
        for table in list(self._tables.by_id.values()):
            if not (table.state.in_class and table.owners & ours):
                self._tables.stop(table)
                for owner in table.owners:
                    self._tables.leave(owner)

    def keep_time(self) -> None:
        taught, world = self.taught, self._world
        under_way = (
            self._by_owner or taught.seconds_left is not None or taught.state == "paused" or taught.tallies
        )
        if under_way and abs(world.wall - taught.used_at) >= RESUME_SECONDS:
            self.end_lesson(Notice("It has been a while, so everyone picks their name again."))
        if taught.state == "open" and taught.seconds_left is not None:
            taught.seconds_left -= world.now - self._counted_to
            if taught.seconds_left <= 0:
                self.end_lesson()
        self._counted_to = world.now
        if not taught.has_list:
            taught.pupils = list(filter(self._is_worth_keeping, taught.pupils))
        if under_way and abs(world.wall - taught.saved_at) >= _SAVE_SECONDS:
            self.save()

    def _is_worth_keeping(self, pupil: Pupil) -> bool:
        """With no list, a name that nobody holds would only fill the class. Its record stays.

        One that has just been played under stays a while, in case its answers are another child's.
        """
        if self.ledger.answered_since(pupil.child, self._world.wall - RESUME_SECONDS):
            return True
        own_topic = (pupil.topic, pupil.focus) not in ((None, ()), (self.taught.topic, self.taught.focus))
        has_task = pupil.ask or pupil.options != Options() or own_topic or pupil.group
        return bool(pupil.owner or pupil.out or has_task or placeholder(pupil) in self._tables.by_owner)

    # Telling the pupils

    def send_roll(self, client: Client) -> None:
        if pupil := self.pupil_at(client.owner):
            child = self.children[pupil.child]
            self._world.send(client, Roll(self.taught.state, child.name, None, animal=child.animal))
        else:
            roll = self._list()
            roll.asked = self.name(self.requests[client][0]) if client in self.requests else None
            self._world.send(client, roll, self.ledger.together())

    def tell_everyone(self) -> None:
        self.save()
        for client in self._world.clients.values():
            if not client.is_teacher:
                self.send_roll(client)

    def offer_names(self) -> None:
        self.requests = {client: request for client, request in self.requests.items() if not client.gone}
        choosing = [c for c in self._world.clients.values() if not (c.is_teacher or self.pupil_at(c.owner))]
        if (together := self.ledger.together()) != self._together_sent:
            self._together_sent = together
            self._world.send_all(choosing, together)
        if (roll := self._list()) != self._list_sent:
            self._list_sent = roll
            self._world.send_all([client for client in choosing if client not in self.requests], roll)
            for client in self.requests:
                self.send_roll(client)

    def _list(self) -> Roll:
        if not self.taught.has_list:
            return Roll(self.taught.state, None, None)
        pupils = [Classmate(self.name(p), self.children[p.child].animal, not p.owner) for p in self.pupils]
        pupils.sort(key=lambda pupil: alphabetical(pupil.name))
        return Roll(self.taught.state, None, [pupil.name for pupil in pupils if pupil.free], pupils)


def placeholder(pupil: Pupil) -> str:
    """Holds a freed pupil's seat. No key hashes to this."""
    return f"pupil {pupil.child}"
