"""The line modes from start to finish: connect, sit down or watch, tell the match, and leave."""

import asyncio
import sys
from collections.abc import Callable

from war_client import identity, wording
from war_client.dialing import ConnectError
from war_client.lines.answering import TABLE_WAIT_SECONDS, Answering
from war_client.lines.reader import Reader
from war_client.link import Link
from war_client.session import Session
from war_client.wishes import Wishes
from war_protocol import commands, events, messages
from war_protocol.command_line import FailureError, UsageError, with_flag
from war_protocol.lines import Line, story_line
from war_protocol.messages import Message
from war_protocol.text import clean_name, fold, listed, quoted
from war_protocol.view import TableView

_GOODBYE_SECONDS = 2.0
_WHILE_AWAY = "You can wait, or type stand in (the computer plays for them) or stop."
_NAME_FREED = "Your name was freed while you were away."
_LESSON = {
    "open": "You are in the class. A match starts in a moment.",
    "paused": "Eyes on the teacher: the lesson is paused.",
    "ended": "The lesson has ended.",
}


class LineMode:
    def __init__(self, link: Link, wishes: Wishes, as_json: bool) -> None:
        self._link, self._wishes, self._as_json = link, wishes, as_json
        self._session = Session(wishes, link.send)
        self._terminal = sys.stdin.isatty()
        self._reads_input = not (wishes.auto or wishes.watching or wishes.listing or wishes.replay)
        self._one_match = wishes.auto or not self._terminal
        self._leaving = self._result_told = self._listed_any = self._cup_is_overdue = False
        # We have asked to pick a name or to watch, so a repeated list must not make us ask again.
        self._request_open = False
        self._lesson_state = ""
        self._feedback_told: list[messages.Feedback] = []
        self._tables_told: set[int] = set()
        # What to do with the next line, when it is for something other than a seat's prompt.
        self._on_line: Callable[[str], None] | None = None
        self._reminder: asyncio.TimerHandle | None = None

    async def run(self) -> int:
        self._done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._reader = Reader(lambda: self._guarded(self._pump))
        self._answering = Answering(self._session, self._reader, self._say, self._leave, self._terminal)
        if self._reads_input:
            self._reader.start()
        link = asyncio.create_task(self._link.run(self._session.hello, self._received, self._lost))
        try:
            finished, _ = await asyncio.wait([link, self._done], return_when=asyncio.FIRST_COMPLETED)
            for future in finished:
                future.result()
        except ConnectError as error:
            if error.code == "wrong_code":
                raise FailureError(f"{error} Give it with --code.") from None
            raise
        finally:
            link.cancel()
            self._finish()
        return 0

    def _say(self, line: Line) -> None:
        # The result is the last line.
        if not (self._result_told and self._one_match):
            print(line.render(self._as_json), flush=True)

    def _guarded(self, action: Callable[[], None]) -> None:
        """A callback's failure must end the program, not vanish into the event loop's log."""
        try:
            if not self._done.done():
                action()
        except Exception as error:
            self._done.set_exception(error)

    def _finish(self) -> None:
        if not self._done.done():
            self._done.set_result(None)

    def _leave(self) -> None:
        if not self._leaving:
            self._leaving = True
            self._link.send(commands.Leave())
            asyncio.get_running_loop().call_later(_GOODBYE_SECONDS, self._finish)

    # From the server

    def _lost(self) -> None:
        self._session.online = self._request_open = False
        self._say(wording.notice("The connection is lost. Trying again..."))

    def _received(self, batch: list[Message]) -> None:
        for message in batch:
            before = self._session.view
            self._session.apply(message)
            # A program in a cup is told only of its own matches, so that every result is its own.
            onlooker = self._as_json and self._wishes.cup and not self._session.yours
            if (view := self._session.view) and not onlooker:
                self._tell(message, view)
            self._react(message, before)
        self._pump()

    def _tell(self, message: Message, view: TableView) -> None:
        session = self._session
        if not self._as_json and session.feedback is not self._feedback_told:
            self._feedback_told = session.feedback
            for feedback in session.feedback:
                self._say(wording.private_line(feedback, view))
        match message:
            case messages.Snapshot() if session.welcome:
                if message.arrived:
                    self._result_told = False
                    self._answering.start_over()
                    for line in wording.arrival(view, session.yours):
                        self._say(line)
                if view.phase == "waiting" and self._reads_input:
                    asyncio.get_running_loop().call_later(TABLE_WAIT_SECONDS + 0.1, self._guarded, self._pump)
                if view.phase == "waiting" and message.arrived and session.yours and not self._wishes.table:
                    self._link.send(commands.Browse(follow=True))
                if view.turn.step == 0 and not self._leaving:
                    self._say(wording.seating(view, session.welcome))
                if view.result:
                    self._tell(view.result, view)
                for at in view.away():
                    seat = view.seats[at]
                    self._tell(events.SeatChanged(at, seat.presence, seat.ask, seat.wants_stop), view)
            case messages.Feedback() if not self._as_json:
                pass
            case messages.Feedback() | messages.Hint() | messages.Praise():
                self._say(wording.private_line(message, view))
            case events.Result():
                self._say(story_line(message, wording.seat_names(view)))
                if not self._one_match:
                    session.ask_for_progress(view.names(session.yours))
                self._match_ended()
            case events.Reveal() | events.War() | events.Out() | events.Taken() | events.SeatChanged():
                if not view.result:
                    self._say(story_line(message, wording.seat_names(view)))
                if (
                    isinstance(message, events.SeatChanged)
                    and message.seat in view.away()
                    and self._reads_input
                ):
                    self._say(wording.notice(_WHILE_AWAY))
            case events.Turn() if self._reads_input:
                self._remind_later()

    def _react(self, message: Message, view_before: TableView | None) -> None:
        match message:
            case messages.Welcome():
                self._welcomed(message, view_before)
            case messages.Lobby() if self._session.yours:
                self._tell_who_else_waits()
            case messages.Lobby():
                self._show_lobby(message)
            case messages.Roll():
                self._show_roll(message)
            case messages.Cup() if self._wishes.cup and not self._leaving:
                self._show_cup(message)
            case messages.Recording(view, story):
                for line in (
                    *wording.arrival(view, []),
                    *(story_line(e, wording.seat_names(view)) for e in story),
                ):
                    self._say(line)
                self._finish()
            case messages.Left():
                if self._session.roll and not (self._leaving or self._wishes.watching):
                    return  # The roll that follows says why.
                if not self._leaving:
                    raise FailureError("That table has been closed. Run the command again for another.")
                self._finish()
            case messages.Pong():
                self._answering.start_over()
            case messages.Notice():
                self._say(wording.notice(with_flag(message.text, message.field)))
            case messages.Progress():
                self._say(wording.progress_line(message))
            case messages.Refusal():
                self._refused(message)

    def _welcomed(self, welcome: messages.Welcome, view_before: TableView | None) -> None:
        wishes = self._wishes
        if self._leaving:
            self._link.send(commands.Leave())
        elif wishes.replay:
            self._link.send(commands.Replay(wishes.replay))
        elif wishes.listing or (wishes.watching and view_before is None and not wishes.table):
            self._link.send(commands.Browse(follow=wishes.watching))
        elif wishes.watching:
            if view_before is None:
                self._link.send(commands.Watch(wishes.table))
        elif not welcome.seated and (wishes.cup or not welcome.classroom):
            if view_before and not (view_before.result or wishes.cup):
                raise FailureError(
                    "The match was put away while you were gone. Run the command again for a new one."
                )
            wishes.names = wishes.names or [name for name in [identity.saved_name()] if name]
            if not wishes.names and (wishes.auto or not self._terminal):
                wishes.names = ["Player"]
            self._join("What is your name?", save=True)

    def _join(self, question: str, save: bool) -> None:
        def named(text: str) -> None:
            try:
                self._wishes.names = [clean_name(text)]
            except ValueError as error:
                self._say(wording.notice(str(error)))
            if save and self._wishes.names:
                identity.save_name(self._wishes.names[0])
            self._join(question, save)

        if self._wishes.names:
            self._link.send(self._wishes.entry())
        elif self._on_line is None:
            self._say(Line({"type": "prompt", "for": "name", "text": question}, question))
            self._on_line = named

    def _tell_who_else_waits(self) -> None:
        view = self._session.view
        for table in self._session.others_waiting()[:1] if view and view.phase == "waiting" else ():
            if table.match not in self._tables_told:
                self._tables_told.add(table.match)
                way = f"To join in, quit and run this with --table {quoted(table.name)}"
                self._say(wording.notice(f"{wording.waiting_sentence(table)} {way}"))

    def _show_lobby(self, lobby: messages.Lobby) -> None:
        if self._wishes.watching:
            if self._session.view is None and lobby.tables and not self._request_open:
                self._request_open = True
                self._link.send(commands.Watch())
            elif not self._listed_any:
                self._say(wording.notice("Nobody is playing yet. Waiting for a table to open..."))
            self._listed_any = True
            return
        if not self._wishes.listing:
            return
        for table in lobby.tables:
            self._listed_any = True
            self._say(wording.table_line(table))
        for cup in (cup for cup in lobby.cups if not cup.champion):
            self._listed_any = True
            self._say(wording.cup_line(cup))
        if lobby.more:
            self._link.send(commands.Browse(after=lobby.tables[-1].match))
            return
        if not (self._listed_any or self._as_json):
            self._say(wording.notice("No tables are open."))
        self._finish()

    def _show_cup(self, cup: messages.Cup) -> None:
        def overdue() -> None:
            if self._session.cup is cup:
                self._cup_is_overdue = True
                self._pump()

        # News of the other matches would bury a person's prompt.
        if self._as_json or not self._in_own_match:
            self._say(wording.cup_line(cup))
        self._cup_is_overdue = False
        if cup.champion:
            self._result_told = self._one_match = True
            self._leave()
        elif len(cup.players) < cup.size:
            asyncio.get_running_loop().call_later(TABLE_WAIT_SECONDS, self._guarded, overdue)

    @property
    def _in_own_match(self) -> bool:
        view = self._session.view
        return bool(view and self._session.yours and not view.result)

    def _show_roll(self, roll: messages.Roll) -> None:
        wishes = self._wishes
        if wishes.watching or wishes.listing or wishes.cup or wishes.replay or self._leaving:
            return
        if roll.you:
            back_in_a_match = (
                not self._lesson_state and self._session.welcome and self._session.welcome.seated
            )
            if roll.state != self._lesson_state and not (back_in_a_match and roll.state == "open"):
                self._say(wording.notice(_LESSON[roll.state]))
            self._lesson_state, self._request_open = roll.state, False
        elif self._lesson_state and roll.state == "ended":
            self._say(wording.notice(_LESSON["ended"]))
            self._leave()
        elif self._lesson_state:
            if not (self._terminal and self._reads_input):
                raise FailureError(f"{_NAME_FREED} Run the command again to pick it.")
            # Another child may be at this machine by now, so ask.
            self._say(wording.notice(_NAME_FREED))
            self._lesson_state, wishes.names = "", []
            self._show_roll(roll)
        elif not self._request_open:
            if wishes.auto and not wishes.names:
                raise UsageError("This server has a class. Add --name with a pupil's name.")
            self._request_open = True
            self._join(
                f"Who are you? Type {listed(roll.names, 'or') if roll.names else 'your name'}.", save=False
            )

    def _refused(self, refusal: messages.Refusal) -> None:
        if refusal.code == "stale" or self._leaving:
            return
        if self._session.roll and self._session.roll.asked and self._terminal:
            self._say(wording.notice(refusal.text))
            return
        if self._request_open and self._terminal and self._reads_input and self._session.roll:
            self._say(wording.notice(refusal.text))
            self._request_open, self._wishes.names = False, []
            self._show_roll(self._session.roll)
            return
        if (self._session.view is None and not self._session.cup) or refusal.code in ("removed", "upgrade"):
            raise (UsageError if refusal.code in ("bad_rules", "bad_name") else FailureError)(
                with_flag(refusal.text, refusal.field)
            )
        if refusal.code == "not_an_answer":
            self._answering.start_over()
        self._say(Line({"type": "refusal", "code": refusal.code, "text": refusal.text}, refusal.text))

    def _match_ended(self) -> None:
        if self._wishes.cup:
            return
        self._result_told = True
        if self._one_match:
            self._leave()
        elif self._reads_input and not self._session.roll and not self._leaving:
            text = "Press Enter for a rematch, or type quit."
            self._say(Line({"type": "prompt", "for": "rematch", "text": text}, text))
            self._on_line = lambda _: self._link.send(commands.Rematch())

    def _remind_later(self) -> None:
        def remind() -> None:
            if self._session.move_on_in() == 0 and not self._session.prompts():
                self._say(wording.notice("Still waiting. You can type move on."))
                self._pump()

        if self._reminder:
            self._reminder.cancel()
        if (wait := self._session.move_on_in()) is not None:
            self._reminder = asyncio.get_running_loop().call_later(wait + 0.1, self._guarded, remind)

    # From the keyboard

    def _pump(self) -> None:
        session = self._session
        while self._on_line and not self._leaving and (typed := self._reader.peek()):
            self._reader.take()
            on_line, self._on_line = self._on_line, None
            if typed.text is None or fold(typed.text) == "quit":
                self._leave()
            else:
                on_line(typed.text)
        if self._leaving:
            return
        if session.cup and not self._in_own_match:
            self._between_cup_matches()
        elif session.view is None or session.view.result:
            if session.roll and session.roll.you:
                self._between_class_matches()
        elif self._wishes.auto:
            for prompt in session.prompts():
                if prompt.question is None:
                    session.flip(prompt)
        elif self._reads_input:
            self._answering.pump(session.view)

    def _between_cup_matches(self) -> None:
        """From a pipe, any other line is kept for the next match."""
        while self._reads_input and (typed := self._reader.peek()):
            word = "quit" if typed.text is None else fold(typed.text)
            if word == "computer":
                self._link.send(commands.AddComputer())
            elif not (self._terminal or (self._cup_is_overdue and word == "quit")):
                return
            elif word == "quit":
                self._leave()
                return
            self._reader.take()

    def _between_class_matches(self) -> None:
        while typed := self._reader.peek():
            if typed.text is None or fold(typed.text) == "quit":
                self._leave()
            if self._leaving or not self._terminal:
                return
            self._reader.take()
