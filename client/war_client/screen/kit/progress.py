"""A child's grid of facts, filling up."""

from war_client.screen.kit import styles
from war_client.screen.kit.canvas import Box, Canvas
from war_client.screen.kit.ui import Key, Screen, Ui
from war_protocol.messages import Progress
from war_protocol.phrases import phrase
from war_protocol.text import tidy

_SQUARES = ("·", styles.QUIET), ("●", styles.PILE), ("★", styles.GOOD)


def grid_width(progress: Progress, cell: int) -> int:
    return 3 + cell * len(progress.grid)


def draw_grid(canvas: Canvas, x: int, y: int, progress: Progress, cell: int) -> None:
    """Narrow cells have no room for the numbers along the top."""
    for a, row in enumerate(progress.grid, start=1):
        canvas.text(x, y + a, f"{a:>2}", styles.QUIET)
        canvas.text(x + cell * a, y, f"{a:>3}" if cell > 2 else "", styles.QUIET)
        for b, square in enumerate(row, start=1):
            canvas.text(x + 2 + cell * b, y + a, *_SQUARES[square])


class ProgressPage(Screen):
    def __init__(self, ui: Ui, name: str) -> None:
        super().__init__(ui)
        self._name = tidy(name)
        ui.session.ask_for_progress([self._name])

    def heading(self) -> tuple[str, str]:
        return phrase("What {name} knows", name=self._name), ""

    def keys(self) -> list[Key]:
        return [Key("escape", phrase("back"), self.ui.close, phrase("any key"))]

    def press(self, key: str) -> None:
        self.ui.close()

    def draw(self, canvas: Canvas, box: Box) -> None:
        if progress := self.session.progress.get(self._name):
            side = len(progress.grid)
            top = max(0, box.height - side - 6) // 2
            canvas.centre(box.row(top), progress.text, styles.GOOD)
            canvas.centre(box.row(top + 1), progress.next)
            draw_grid(canvas, max(0, box.width - grid_width(progress, 3)) // 2, box.y + top + 3, progress, 3)
            canvas.centre(box.row(top + side + 5), phrase("● known   ★ known, and quick"), styles.QUIET)
