"""A class: who the pupils are, which laptop each is at, and how far the lesson has come."""

import logging

from war_protocol.commands import Join
from war_protocol.messages import Left, Notice, Refusal, Roll
from war_protocol.options import Ask, Options
from war_protocol.text import alphabetical, distinct_name
from war_server.core.children import Children
from war_server.core.gate import hash_key
from war_server.core.refusals import RefusedError, checked_name
from war_server.core.state import AnswerRecord, Lesson, Pupil
from war_server.core.table.table import Table
from war_server.core.table.tables import Tables, check_can_play
from war_server.core.world import Client, World
from war_server.rules.ruleset import Rules

log = logging.getLogger(__name__)

# A server that was off for longer than this is starting another lesson, with laptops in other hands.
RESUME_SECONDS = 45 * 60
RECENT_ANSWERS = 10
_SAVE_SECONDS = 5


class Classroom:
    def __init__(self, world: World, tables: Tables, children: Children, saved: Lesson | None) -> None:
        self._world, self._tables, self.children = world, tables, children
        roster = world.settings.roster
        digest = hash_key(repr(roster).replace(", decks=None, down=None, short=None", ""))
        if saved and saved.roster_digest == digest and abs(world.wall - saved.saved_at) < RESUME_SECONDS:
            self.lesson = saved
            if saved.state == "ended":
                # Whoever starts the server again after the end of a lesson wants the next one.
                saved.state = "open"
        else:
            self.lesson = Lesson(digest)
            self._enrol()
            self._dismiss()
        self._by_owner = {pupil.owner: pupil for pupil in self.lesson.pupils if pupil.owner}
        self._counted_to = world.now
        self._free_names_sent: list[str] | None = None
        self.save()

    def _enrol(self) -> None:
        """Make the class list afresh. Only a task that was set for one pupil carries over."""
        kept = {pupil.child: pupil for pupil in self.lesson.pupils if _has_own_task(pupil)}
        if (roster := self._world.settings.roster) is None:
            self.lesson.pupils = list(kept.values())
            return
        children = self.children.on_roster([entry.name for entry in roster])
        self.lesson.pupils = [
            kept.get(child.id) or Pupil(child.id, ask=entry.ask, options=entry.options)
            for child, entry in zip(children, roster, strict=True)
        ]

    def save(self) -> None:
        self.lesson.saved_at = self._world.wall
        self._world.effects.changes.lesson = self.lesson

    # Looking pupils up

    def name(self, pupil: Pupil) -> str:
        return self.children.name(pupil.child)

    def pupil_at(self, owner: str) -> Pupil | None:
        return self._by_owner.get(owner)

    def pupil_named(self, name: str) -> Pupil | None:
        child = self.children.find(name)
        return next((pupil for pupil in self.lesson.pupils if child and pupil.child == child.id), None)

    def client(self, pupil: Pupil) -> Client | None:
        return self._world.clients.get(pupil.owner)

    def table(self, pupil: Pupil) -> Table | None:
        """Where the pupil is in a match that is still going on."""
        table = self._tables.by_owner.get(pupil.owner)
        return None if table is None or table.over else table

    def rules(self, pupil: Pupil | None = None) -> Rules:
        layers = [self.lesson.options, pupil.options if pupil else Options()]
        # A stored choice may not fit the flags that the server was restarted with.
        while not self._world.settings.allows(*layers):
            layers.pop()
        return self._world.settings.rules(*layers)

    def ask(self, pupil: Pupil, rules: Rules) -> Ask:
        return "none" if pupil.auto else pupil.ask or self.lesson.ask or pupil.own_ask or rules.default_ask

    # Picking a name, and losing it

    def pick(self, client: Client, join: Join) -> None:
        if self.pupil_at(client.owner) or self._tables.is_playing(client):
            raise RefusedError("not_now", "You have picked a name already.")
        if len(join.names) > 1:
            raise RefusedError("bad_name", "In a class, each pupil has a screen. Give one name.")
        check_can_play(client, self.rules(self.pupil_named(join.names[0])))
        pupil = self._claim(checked_name(join.names[0]))
        if client.watching:
            self._tables.step_away(client)
            self._world.send(client, Left())
        pupil.auto, pupil.own_ask = join.auto, join.ask
        kept_seat = self._tables.by_owner.get(_placeholder(pupil))
        pupil.owner, self._by_owner[client.owner] = client.owner, pupil
        self.save()
        self.send_roll(client)
        if kept_seat and not kept_seat.over:
            self._tables.leave(client.owner)
            self._tables.hand_over(_placeholder(pupil), client.owner)
            self._tables.run(kept_seat, kept_seat.attach, client)
        else:
            self._tables.leave(_placeholder(pupil))
        if join.options != Options() or join.table or join.bots:
            self._world.send(client, Notice("In a class, the teacher chooses the game and your partner."))
        log.info("class: %s is here", self.name(pupil))

    def _claim(self, name: str) -> Pupil:
        pupil = self.pupil_named(name)
        if pupil and not pupil.owner:
            return pupil
        if self._world.settings.roster is not None:
            if pupil is None:
                raise RefusedError("bad_name", f"{name} is not on the class list. Pick a name from the list.")
            raise RefusedError("name_taken", f"{name} is taken. If that is you, ask the teacher to free it.")
        taken = [self.name(other) for other in self.lesson.pupils if other.owner]
        name = distinct_name(name, taken)
        if pupil := self.pupil_named(name):
            return pupil
        if len(self.lesson.pupils) >= self._world.settings.limits.pupils or not self.children.has_room_for(
            name
        ):
            raise RefusedError("server_full", "The class is full. Ask the teacher to make room.")
        self.lesson.pupils.append(Pupil(self.children.named(name).id))
        return self.lesson.pupils[-1]

    def unpick(self, pupil: Pupil) -> None:
        self._by_owner.pop(pupil.owner, None)
        pupil.owner = ""
        self.save()

    def leave(self, pupil: Pupil) -> None:
        self.unpick(pupil)
        if self._world.settings.roster is None and not _has_own_task(pupil):
            self.lesson.pupils.remove(pupil)

    def free(self, pupil: Pupil) -> None:
        """Part a name from its laptop, keeping the pupil's cards for whichever picks it next."""
        owner, client, table = pupil.owner, self.client(pupil), self.table(pupil)
        if table:
            if client:
                table.release(client)
            self._tables.run(table, table.mark_away, owner)
            self._tables.hand_over(owner, _placeholder(pupil))
        else:
            self._tables.leave(owner)
        self.unpick(pupil)
        self._turn_away(client, "The teacher has freed your name. Pick it again to play.")

    def remove(self, pupil: Pupil) -> None:
        client = self.client(pupil)
        self._tables.leave(pupil.owner or _placeholder(pupil))
        self.unpick(pupil)
        self.lesson.pupils.remove(pupil)
        self._turn_away(client, "The teacher has taken this name out of the class.")

    def _turn_away(self, client: Client | None, why: str) -> None:
        if client:
            self._world.send(client, Refusal("removed", why), Left())
            self.send_roll(client)

    def rename(self, pupil: Pupil, name: str, merge: bool) -> None:
        if self.pupil_named(name) not in (None, pupil):
            raise RefusedError("name_taken", f"{name} is in the class already. Add an initial.")
        if not merge and (other := self.children.find(name)) and other.id != pupil.child:
            text = (
                f"{name} has a record already. Add an initial, or if it is the same child, join the records."
            )
            raise RefusedError("name_taken", text)
        holder = pupil.owner or _placeholder(pupil)
        before, pupil.child = pupil.child, self.children.rename(pupil.child, name).id
        if (table := self._tables.by_owner.get(holder)) and not pupil.owner:
            self._tables.hand_over(holder, _placeholder(pupil))
        if table:
            self._tables.run(table, table.rename, before, pupil.child, name)
        if client := self.client(pupil):
            self.send_roll(client)

    # The lesson

    def end_lesson(self) -> None:
        self._dismiss()
        for pupil in self.lesson.pupils:
            self.unpick(pupil)
            self._tables.leave(_placeholder(pupil))
        self._enrol()
        self.lesson.state, self.lesson.seconds_left = "ended", None
        self.tell_everyone()
        log.info("class: the lesson ended")

    def _dismiss(self) -> None:
        for table in list(self._tables.by_id.values()):
            if table.state.in_class:
                self._tables.stop(table)

    def begin_lesson(self, minutes: float | None) -> None:
        self.lesson.seconds_left, self._counted_to = minutes and minutes * 60, self._world.now
        self.pause(False)
        log.info("class: the lesson began")

    def pause(self, paused: bool) -> None:
        self.lesson.state = "paused" if paused else "open"
        for table in list(self._tables.by_id.values()):
            if table.state.in_class and table.state.paused != paused:
                self._tables.run(table, table.pause, paused)
        self.tell_everyone()

    def keep_time(self) -> None:
        lesson, now = self.lesson, self._world.now
        if lesson.state == "open" and lesson.seconds_left is not None:
            lesson.seconds_left -= now - self._counted_to
            if lesson.seconds_left <= 0:
                self.end_lesson()
        self._counted_to = now
        in_use = self._by_owner or lesson.seconds_left is not None
        if in_use and abs(self._world.wall - lesson.saved_at) >= _SAVE_SECONDS:
            self.save()

    def note_answers(self, answers: list[AnswerRecord]) -> None:
        by_child = {pupil.child: pupil for pupil in self.lesson.pupils}
        for answer in answers:
            if (pupil := by_child.get(answer.child)) and (answer.given or answer.hints):
                pupil.recent = [*pupil.recent, answer.first_right][-RECENT_ANSWERS:]
                self.save()

    # Telling the pupils

    def send_roll(self, client: Client) -> None:
        pupil = self.pupil_at(client.owner)
        you = self.name(pupil) if pupil else None
        self._world.send(client, Roll(self.lesson.state, you, None if pupil else self._free_names()))

    def tell_everyone(self) -> None:
        self.save()
        for client in self._world.clients.values():
            if not client.is_host:
                self.send_roll(client)

    def offer_free_names(self) -> None:
        if (names := self._free_names()) != self._free_names_sent:
            self._free_names_sent = names
            clients = self._world.clients.values()
            choosing = [client for client in clients if not (client.is_host or self.pupil_at(client.owner))]
            self._world.send_all(choosing, Roll(self.lesson.state, None, names))

    def _free_names(self) -> list[str] | None:
        if self._world.settings.roster is None:
            return None
        return sorted((self.name(pupil) for pupil in self.lesson.pupils if not pupil.owner), key=alphabetical)


def _has_own_task(pupil: Pupil) -> bool:
    return pupil.ask is not None or pupil.options != Options()


def _placeholder(pupil: Pupil) -> str:
    """Holds a freed pupil's seat. No key hashes to this."""
    return f"pupil {pupil.child}"
