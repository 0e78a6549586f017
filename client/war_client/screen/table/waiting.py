"""A table with empty seats: who is here, and what the others should type."""

from functools import partial

from msgspec.structs import replace

from war_client.screen.kit import styles
from war_client.screen.kit.canvas import Box, Canvas
from war_client.screen.kit.ui import Key
from war_client.screen.kit.widgets import draw_lines
from war_client.screen.table.playing import AtTable
from war_client.wording import gone_sentence, waiting_sentence
from war_protocol import commands
from war_protocol.messages import TableSummary
from war_protocol.options import Options
from war_protocol.text import counted, listed, quoted


class WaitingScreen(AtTable):
    def keys(self) -> list[Key]:
        computer = Key("c", "add a computer player", partial(self.session.send, commands.AddComputer()))
        playing = [computer, *self.questions_key()] if self.session.yours else []
        if other := self._other_table():
            playing.insert(0, Key("j", "join them", partial(self._move_to, other)))
        return [*playing, self.rules_key(), Key("q", "lobby", self.leave)]

    def _other_table(self) -> TableSummary | None:
        looking = self.session.yours and not self.view.awaited
        return next(iter(self.session.others_waiting()), None) if looking else None

    def _move_to(self, table: TableSummary) -> None:
        self.session.send(
            replace(
                self.session.wishes.join(),
                names=self.view.names(self.session.yours),
                table=table.name,
                players=None,
                options=Options(),
            )
        )

    def draw(self, canvas: Canvas, box: Box) -> None:
        view, welcome = self.view, self.session.welcome
        assert welcome is not None
        here = [seat.name + ("" if seat.presence == "here" else " (away)") for seat in view.seats]
        if view.awaited:
            draw_lines(canvas, box, [(f"Waiting for {listed(view.awaited)} to play again", styles.BOLD)])
            return
        lines = [
            (f"Waiting for {counted(view.size - len(view.seats), 'more player')}", styles.BOLD),
            (f"Here: {listed(here)}", ""),
            (", ".join(view.house_rules), styles.QUIET),
            ("", ""),
            ("A friend types:", ""),
            (f"war-client {welcome.address} --table {quoted(view.name)}", styles.GOOD),
            ("", ""),
            ("or opens, on a tablet:", ""),
            (welcome.url, styles.GOOD),
        ]
        if view.gone:
            lines[:0] = [(gone_sentence(view), styles.MARKED), ("", "")]
        if self.session.wishes.code:
            lines.append(("They will be asked for the code.", ""))
        if other := self._other_table():
            lines += [("", ""), (f"{waiting_sentence(other)} Press j to join in.", styles.MARKED)]
        if self.session.yours:
            lines += [("", ""), ("Or press c to play the computer.", styles.BOLD)]
        draw_lines(canvas, box, lines)
