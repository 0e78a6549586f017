"""The reports that are self-contained pages, and print well."""

from typing import NamedTuple

from war_protocol.phrases import OWN_LANGUAGE, phrase, plural
from war_protocol.text import alphabetical
from war_server.learning.memory import WORDS
from war_server.learning.topics import TOPICS
from war_server.reports.facts import THE_WORDS
from war_server.reports.growth import growth_sentence
from war_server.reports.home import HomeSheet
from war_server.reports.model import LATEST_ANSWERS, Report, shared_need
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


def _render(template: str, **values: object) -> str:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("war_server", "reports"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"phrase": phrase, "plural": plural, "growth_sentence": growth_sentence}
    return environment.get_template(template).render(language=OWN_LANGUAGE, **values)


def render_home(sheets: list[HomeSheet]) -> str:
    return _render("home.html.jinja", sheets=sorted(sheets, key=lambda sheet: alphabetical(sheet.name)))


def render_html(report: Report) -> str:
    return _render(
        "page.html.jinja",
        report=report,
        latest_answers=LATEST_ANSWERS,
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
