"""Running cups: entries, each stage's tables and stand-ins.

Results are taken in as they happen. All else is put right once a second, from the stored state alone,
so a restart needs no case of its own.
"""

from itertools import product

from msgspec.structs import replace

from war_protocol.commands import JoinCup
from war_protocol.messages import PROMPT_WORDS, Cup, Notice
from war_protocol.options import ANIMALS, CUP_MINUTES, MIN_ENTRANTS
from war_protocol.text import distinct_name, fold
from war_server.core.changes import Finished, Saved
from war_server.core.children import Children
from war_server.core.organisers.cups import bracket
from war_server.core.organisers.cups.stands import Stands
from war_server.core.organisers.idling import IN_A_CUP, pass_over_the_idle
from war_server.core.refusals import RefusedError, checked_name
from war_server.core.state import CupState, Seat, TieState
from war_server.core.table.table import COMPUTER_NAME, Table
from war_server.core.table.tables import Tables, check_can_play
from war_server.core.world import Client, World

USUAL_SIZE, MAX_CUPS = 4, 16
STAND_IN_SECONDS = 30
# Time to look at the bracket before each match, and how long a finished cup waits for its absent players.
BREAK_SECONDS, KEPT_SECONDS = 6, 3600


class Cups:
    def __init__(self, world: World, tables: Tables, children: Children, saved: Saved) -> None:
        self._world, self._tables, self._children = world, tables, children
        self._cups = {cup.id: cup for cup in saved.cups}
        self._changed_at = dict.fromkeys(self._cups, world.now)
        self._away_since: dict[str, float] = {}
        self._tended_at, self._stands = world.now, Stands(world, tables)

    def views(self, newest: int) -> list[Cup]:
        return [bracket.cup_view(cup) for cup in list(self._cups.values())[-newest:]]

    def entry_of(self, owner: str) -> tuple[CupState, Seat] | None:
        entries = ((cup, seat) for cup in self._cups.values() for seat in cup.entrants)
        return next((each for each in entries if each[1].owner == owner and each[1].presence != "left"), None)

    def _running(self, name: str) -> CupState | None:
        running = (cup for cup in self._cups.values() if cup.champion is None)
        return next((cup for cup in running if fold(cup.name) == fold(name)), None)

    # What people ask for

    def table_to_watch(self, name: str) -> Table | None:
        if (cup := self._running(name)) is None:
            return None
        if not (live := self._live_tables(cup)):
            raise RefusedError(
                "no_such_table", f"The cup {cup.name} has no match on yet. Try again in a moment."
            )
        return live[0]

    def join(self, client: Client, join: JoinCup) -> None:
        name, wanted = checked_name(join.name), checked_name(join.cup)
        cup = self._running(wanted)
        if (entry := self.entry_of(client.owner)) and entry[0] is cup:
            self.greet(client)
            return
        cup = cup or self._new(wanted, join)
        if len(cup.entrants) == cup.size:
            raise RefusedError("table_full", f"The cup {cup.name} has begun. Watch it, or open another.")
        check_can_play(client, cup.rules)
        self.quit(client.owner)
        self._tables.step_away(client)
        ask = "none" if join.auto else join.ask or cup.rules.default_ask
        seat = Seat(
            name,
            client.owner,
            auto=join.auto,
            ask=ask,
            animal=join.animal if join.animal in ANIMALS else None,
        )
        self._children.link(self._enter(cup, seat))
        for _ in range(join.bots if cup.id not in self._cups else 0):
            self._enter(cup, Seat(COMPUTER_NAME))
        self._cups[cup.id] = cup
        self._changed(cup)
        if not (cup.rules.satisfies(join.options) and join.players in (None, cup.size)):
            self._world.send(client, Notice(f"The cup {cup.name} was open already, with its own rules."))

    def add_computer(self, client: Client) -> bool:
        """False if this client is in no cup that has room."""
        if (entry := self.entry_of(client.owner)) is None or len(entry[0].entrants) == entry[0].size:
            return False
        self._enter(entry[0], Seat(COMPUTER_NAME))
        self._changed(entry[0])
        return True

    def quit(self, owner: str) -> None:
        if entry := self.entry_of(owner):
            cup, seat = entry
            seat.presence = "left"
            if not cup.stages:
                cup.entrants.remove(seat)
                self._changed(cup)
            self._world.effects.changes.cups[cup.id] = cup

    def greet(self, client: Client) -> None:
        if entry := self.entry_of(client.owner):
            self._world.send(client, bracket.cup_view(entry[0], entry[1].name))

    def _new(self, name: str, join: JoinCup) -> CupState:
        size = join.players or (max(MIN_ENTRANTS, join.bots + 1) if join.bots else USUAL_SIZE)
        if join.bots >= size:
            raise RefusedError(
                "bad_rules",
                f"You and the computers need {join.bots + 1} places, but the cup has {size}. Use fewer.",
            )
        if sum(cup.champion is None for cup in self._cups.values()) >= MAX_CUPS:
            raise RefusedError("too_many_tables", "The server has no room for another cup. Join an open one.")
        rules = self._world.settings.limited_rules(join.options, CUP_MINUTES)
        return CupState(max(self._cups, default=0) + 1, name, rules, size)

    @staticmethod
    def _enter(cup: CupState, seat: Seat) -> Seat:
        seat.name = distinct_name(seat.name, [*PROMPT_WORDS, *(other.name for other in cup.entrants)])
        cup.entrants.append(seat)
        return seat

    # What happens by itself

    def finished(self, finished: Finished) -> None:
        table, result, _ = finished
        for cup in self._cups.values():
            for tie in self._undecided(cup):
                if tie.match == table.id:
                    for entrant, seat in product(cup.entrants, table.seats):
                        entrant.ask = seat.ask if seat.name == entrant.name else entrant.ask
                    stayed = [seat for seat in table.seats if seat.presence != "left"]
                    ahead = {seat.name for seat in [table.seats[at] for at in result.winners] or stayed}
                    self._decide(cup, tie, [at for at in tie.players if cup.entrants[at].name in ahead])
                    self._changed(cup)

    def next_deadline(self) -> float | None:
        return self._tended_at + 1 if self._cups else None

    def wake(self) -> None:
        now = self._world.now
        if (due := self.next_deadline()) is None or now < due:
            return
        owners = {seat.owner for cup in self._cups.values() for seat in cup.entrants if seat.owner}
        self._away_since = {
            key: self._away_since.get(key, now) for key in owners if key not in self._world.clients
        }
        self._tended_at = now
        for cup in list(self._cups.values()):
            self._tend(cup)

    def _tend(self, cup: CupState) -> None:
        people = [seat for seat in cup.entrants if seat.owner and seat.presence != "left"]
        quiet_for = self._world.now - self._changed_at[cup.id]
        rested = quiet_for >= BREAK_SECONDS or all(seat.auto for seat in people)
        if cup.champion is not None:
            if quiet_for >= (KEPT_SECONDS if people else BREAK_SECONDS * 10):
                self._put_away(cup)
        elif len(cup.entrants) < cup.size:
            for seat in people:
                if self._away_for(seat) >= self._world.settings.limits.away_seconds:
                    self.quit(seat.owner)
            if not people:
                self._put_away(cup)
        elif live := self._live_tables(cup):
            for table in live:
                if absent := [
                    at for at in table.away if self._away_for(table.state.seats[at]) >= STAND_IN_SECONDS
                ]:
                    self._tables.run(table, table.stand_in, absent)
                pass_over_the_idle(self._tables, table, self._world.now, IN_A_CUP)
            if rested:
                self._stands.fill(cup, live[0])
        elif not self._undecided(cup):
            self._draw_stage(cup)
        elif rested:
            self._open_tables(cup)

    @staticmethod
    def _undecided(cup: CupState) -> list[TieState]:
        return [tie for stage in cup.stages[-1:] for tie in stage if tie.winner is None]

    def _live_tables(self, cup: CupState) -> list[Table]:
        live = []
        for tie in self._undecided(cup):
            if (table := self._tables.by_id.get(tie.match or 0)) and table.state.in_cup:
                live.append(table)
                self._stands.note(cup, table)
            elif tie.match:  # A fault, or a server with a class, has closed its table.
                self._decide(cup, tie, tie.players)
                self._changed(cup)
        return live

    def _draw_stage(self, cup: CupState) -> None:
        if cup.champion is None:
            cup.stages.append(bracket.next_stage(cup, self._world.rng))
            self._give_walkovers(cup)
            self._changed(cup)

    def _give_walkovers(self, cup: CupState) -> None:
        for tie in self._undecided(cup):
            present = [at for at in tie.players if cup.entrants[at].presence != "left"]
            if len(present) < 2:
                self._decide(cup, tie, present or tie.players)

    def _open_tables(self, cup: CupState) -> None:
        self._give_walkovers(cup)
        for tie in self._undecided(cup):
            # Named after the cup, so that its name is enough to watch it.
            table = self._tables.open(cup.name, cup.rules, 2)
            table.state.in_cup, tie.match = True, table.state.id
            self._stands.note(cup, table)
            self._tables.seat(table, [self._seat_for(cup.entrants[at]) for at in tie.players], 0)
        self._changed(cup)

    def _seat_for(self, entrant: Seat) -> Seat:
        away = entrant.owner and entrant.owner not in self._world.clients
        return replace(entrant.afresh(), owner=entrant.owner, presence="away" if away else "here")

    def _decide(self, cup: CupState, tie: TieState, best: list[int]) -> None:
        if len(best) == 1:
            tie.winner = best[0]
        else:
            bracket.decide_by_cards(tie, cup.rules, self._world.rng)

    def _away_for(self, seat: Seat) -> float:
        return self._world.now - self._away_since.get(seat.owner, self._world.now)

    def _changed(self, cup: CupState) -> None:
        self._world.effects.changes.cups[cup.id], self._changed_at[cup.id] = cup, self._world.now
        for seat in cup.entrants:
            if seat.presence != "left" and (client := self._world.clients.get(seat.owner)):
                self._world.send(client, bracket.cup_view(cup, seat.name))
        if cup.champion is not None:
            self._stands.close(cup, cup.entrants[cup.champion].name)

    def _put_away(self, cup: CupState) -> None:
        del self._cups[cup.id], self._changed_at[cup.id]
        self._world.effects.changes.cups[cup.id] = None
