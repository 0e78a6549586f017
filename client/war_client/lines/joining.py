"""Getting a seat: by a name in open play or a cup, or from the roll of a class."""

from war_client import identity
from war_client.lines.dialogue import Dialogue
from war_protocol.command_line import FailureError, UsageError
from war_protocol.messages import Refusal, Roll
from war_protocol.text import clean_name, listed

_NAME_FREED = "Your name was freed while you were away."
_LESSON = {
    "open": "You are in the class. A match starts in a moment.",
    "paused": "Eyes on the teacher: the lesson is paused.",
    "ended": "The lesson has ended.",
}


def join_open_play(talk: Dialogue) -> None:
    wishes = talk.wishes
    wishes.names = wishes.names or [name for name in [identity.saved_name()] if name]
    if not wishes.names and talk.one_match:
        wishes.names = ["Player"]
    _join(talk, "What is your name?", save=True)


def _join(talk: Dialogue, question: str, save: bool) -> None:
    wishes = talk.wishes

    def named(text: str) -> None:
        try:
            wishes.names = [clean_name(text)]
        except ValueError as error:
            talk.notice(str(error))
        if save and wishes.names:
            identity.save_name(wishes.names[0])
        _join(talk, question, save)

    if wishes.names:
        talk.session.send(wishes.entry())
    elif talk.on_line is None:
        talk.ask("name", question, named)


class Pupil:
    def __init__(self, talk: Dialogue) -> None:
        self._talk, self._lesson_state = talk, ""
        # We have picked a name, so a repeated roll must not make us pick again.
        self.request_open = False

    def show(self, roll: Roll) -> None:
        talk, wishes, welcome = self._talk, self._talk.wishes, self._talk.session.welcome
        if roll.you:
            back_in_a_match = not self._lesson_state and welcome and welcome.seated
            if roll.state != self._lesson_state and not (back_in_a_match and roll.state == "open"):
                talk.notice(_LESSON[roll.state])
            self._lesson_state, self.request_open = roll.state, False
        elif self._lesson_state and roll.state == "ended":
            talk.notice(_LESSON["ended"])
            talk.leave()
        elif self._lesson_state:
            if talk.one_match:
                raise FailureError(f"{_NAME_FREED} Run the command again to pick it.")
            # Another child may be at this machine by now, so ask.
            talk.notice(_NAME_FREED)
            self._lesson_state, wishes.names = "", []
            self.show(roll)
        elif not self.request_open:
            if wishes.auto and not wishes.names:
                raise UsageError("This server has a class. Add --name with a pupil's name.")
            self.request_open = True
            choices = listed(roll.names, "or") if roll.names else "your name"
            _join(talk, f"Who are you? Type {choices}.", save=False)

    def gets_over(self, refusal: Refusal, roll: Roll) -> bool:
        """A person can wait for the teacher's leave, or pick another name."""
        talk = self._talk
        if roll.asked and talk.terminal:
            talk.notice(refusal.text)
            return True
        if self.request_open and not talk.one_match:
            talk.notice(refusal.text)
            self.request_open, talk.wishes.names = False, []
            self.show(roll)
            return True
        return False

    def between_matches(self) -> None:
        talk = self._talk
        while typed := talk.reader.peek():
            if typed.word == "quit":
                talk.leave()
            if talk.leaving or not talk.terminal:
                return
            talk.reader.take()
