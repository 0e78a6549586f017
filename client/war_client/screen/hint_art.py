"""Drawing the hints: pips that light up in turn, and rows of counters."""

from dataclasses import dataclass, field

from war_client.screen import styles
from war_client.screen.canvas import Box, Canvas, clip, width_of
from war_protocol.messages import Hint, Row

PIP_SECONDS = 0.7


@dataclass
class Counting:
    """How far a count has come: the lit pips by seat and card, and by seat the numbers said."""

    lit: dict[tuple[int, int], range] = field(default_factory=dict)
    said: dict[int, list[str]] = field(default_factory=dict)
    finished: bool = True


def counting_after(hint: Hint | None, seconds: float) -> Counting:
    counting, beats = Counting(), int(seconds / PIP_SECONDS) + 1
    for count in (hint.counts if hint else None) or ():
        if (shown := min(beats, len(count.labels))) > 0:
            counting.lit[count.seat, count.card] = range(count.start, count.start + shown)
            counting.said.setdefault(count.seat, []).extend(count.labels[:shown])
        beats -= len(count.labels)
    counting.finished = beats >= 0
    return counting


def draw_rows(canvas: Canvas, box: Box, hint: Hint, chosen: str | None) -> None:
    rows = hint.rows or []
    label_width = min(12, max(width_of(row.label) for row in rows))
    note_width = max(width_of(row.note) for row in rows)
    room = max(box.width - label_width - note_width - 4, 4)
    longest = max(row.solid + row.marked + row.hollow for row in rows)
    gap = " " if 2 * longest <= room else ""
    as_bars = hint.bars or longest > room
    length = min(room, 60) if as_bars else longest * (1 + len(gap))
    x = box.x + max(0, box.width - label_width - note_width - length - 2) // 2
    # The last rows of an array hold the answer, so a small window keeps those.
    for y, row in enumerate(rows[max(0, len(rows) - box.height) :], start=box.y):
        label = clip(row.label, label_width)
        canvas.text(
            x + label_width - width_of(label),
            y,
            label,
            styles.SELECTED if row.label == chosen else styles.BOLD,
        )
        at = x + label_width + 1
        for text, style in _bar(row, length, hint.bars, longest) if as_bars else _counters(row, gap):
            at = canvas.text(at, y, text, style)
        canvas.text(at + (not gap or as_bars), y, row.note, styles.BOLD)


def _counters(row: Row, gap: str) -> list[tuple[str, str]]:
    kinds = ("●", row.solid, styles.PILE), ("◆", row.marked, styles.MARKED), ("○", row.hollow, styles.MARKED)
    return [((symbol + gap) * count, style) for symbol, count, style in kinds]


def _bar(row: Row, length: int, in_parts: bool, longest: int) -> list[tuple[str, str]]:
    if not in_parts:
        kinds = (
            ("█", row.solid, styles.PILE),
            ("▒", row.marked, styles.MARKED),
            ("░", row.hollow, styles.MARKED),
        )
        return [(symbol * round(length * count / longest), style) for symbol, count, style in kinds]
    # Every whole is equally long, however many parts it is cut into.
    parts = row.solid + row.hollow
    edges = [round(length * part / parts) for part in range(parts + 1)]
    return [
        (("█" if part < row.solid else "░") * (edges[part + 1] - edges[part] - 1) + "│", styles.PILE)
        for part in range(parts)
    ]
