"""The report as one self-contained page that prints well."""

from importlib.resources import files
from typing import NamedTuple

from war_protocol.phrases import OWN_LANGUAGE, phrase, plural
from war_server.learning.memory import WORDS
from war_server.learning.topics import TOPICS
from war_server.reports.facts import THE_WORDS
from war_server.reports.model import Report, shared_need
from war_server.reports.trend import Trend

_MARKS = {"quick": "★", "known": "✓", "learning": "!", "new": "·"}
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 345, 12, 108


class Chart(NamedTuple):
    points: list[tuple[float, float]]
    top_seconds: int


def _chart(trend: Trend) -> Chart:
    first, last = min(trend.weeks), max(trend.weeks)
    top = int(max(trend.weeks.values())) + 1
    points = [
        (
            round(_LEFT + (_RIGHT - _LEFT) * ((week - first) / (last - first)), 1),
            round(_BOTTOM - (_BOTTOM - _TOP) * seconds / top, 1),
        )
        for week, seconds in trend.weeks.items()
    ]
    return Chart(points, top)


def render_html(report: Report) -> str:
    import jinja2

    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string((files(__package__) / "page.html.jinja").read_text(encoding="utf-8"))
    return template.render(
        report=report,
        language=OWN_LANGUAGE,
        phrase=phrase,
        plural=plural,
        shared_need=shared_need,
        words=WORDS,
        the_words=THE_WORDS,
        marks=_MARKS,
        ladder=TOPICS,
        chart=_chart,
        left=_LEFT,
        right=_RIGHT,
        top=_TOP,
        bottom=_BOTTOM,
    )
