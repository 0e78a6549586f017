"""A table with empty seats: who is here, and what the others should type."""

from functools import partial

from war_client.lines.wording import quoted
from war_client.screen import styles
from war_client.screen.canvas import Box, Canvas
from war_client.screen.table import AtTable
from war_client.screen.ui import Key
from war_client.screen.widgets import draw_lines
from war_protocol import commands
from war_protocol.text import counted, listed


class WaitingScreen(AtTable):
    def keys(self) -> list[Key]:
        computer = Key("c", "add a computer player", partial(self.session.send, commands.AddComputer()))
        playing = [computer, *self.questions_key()] if self.session.yours else []
        return [*playing, self.rules_key(), Key("q", "lobby", self.leave)]

    def draw(self, canvas: Canvas, box: Box) -> None:
        view, welcome = self.view, self.session.welcome
        assert welcome is not None
        here = [seat.name + ("" if seat.presence == "here" else " (away)") for seat in view.seats]
        lines = [
            (f"Waiting for {counted(view.size - len(view.seats), 'more player')}", styles.BOLD),
            (f"Here: {listed(here)}", ""),
            ("", ""),
            ("A friend types:", ""),
            (f"war-client {welcome.address} --table {quoted(view.name)}", styles.GOOD),
            ("", ""),
            ("or opens, on a tablet:", ""),
            (welcome.url, styles.GOOD),
        ]
        if self.session.wishes.code:
            lines.append(("They will be asked for the code.", ""))
        if self.session.yours:
            lines += [("", ""), ("Or press c to play the computer.", styles.BOLD)]
        draw_lines(canvas, box, lines)
