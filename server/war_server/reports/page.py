"""The reports that are self-contained pages, and print well."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple, cast

from war_protocol.languages import LANGUAGES, OWN_LANGUAGE
from war_protocol.phrases import phrase, plural, render
from war_protocol.signs import with_signs
from war_protocol.text import alphabetical
from war_server.learning.memory import WORDS
from war_server.learning.topics import TOPICS
from war_server.reports.facts import THE_WORDS
from war_server.reports.growth import growth_sentence
from war_server.reports.home import HomeSheet
from war_server.reports.model import LATEST_ANSWERS, Report, shared_need
from war_server.reports.trend import Trend

if TYPE_CHECKING:
    import jinja2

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


@cache
def _templates(language: str, signs: str) -> "jinja2.Environment":
    import jinja2

    def for_the_reader(value: object) -> object:
        is_text = isinstance(value, str) and not hasattr(value, "__html__")
        return with_signs(render(cast(str, value), language), signs, language) if is_text else value

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("war_server", "reports"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=for_the_reader,
    )
    environment.globals |= {"phrase": phrase, "plural": plural, "growth_sentence": growth_sentence}
    environment.globals |= {"language": language, "direction": LANGUAGES[language].direction}
    return environment


def _render(template: str, language: str = OWN_LANGUAGE, signs: str = "", **values: object) -> str:
    return _templates(language, signs or LANGUAGES[language].signs).get_template(template).render(**values)


def render_home(sheets: list[HomeSheet]) -> str:
    """Each sheet is in its child's own language."""
    from markupsafe import Markup

    written = [
        Markup(_render("home_sheet.html.jinja", sheet.language, sheet.signs, sheet=sheet))
        for sheet in sorted(sheets, key=lambda sheet: alphabetical(sheet.name))
    ]
    return _render("home.html.jinja", sheets=written)


def render_html(report: Report, signs: str = "") -> str:
    return _render(
        "page.html.jinja",
        signs=signs,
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
