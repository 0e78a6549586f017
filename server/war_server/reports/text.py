"""The report for a terminal."""

import textwrap
from collections.abc import Iterator

from war_protocol.text import counted, listed
from war_server.reports.model import ChildReport, Report, Section

# For more children than this, every fact of each would bury what matters.
_MAX_IN_FULL = 4
# There are hundreds of ways to compare two hands, and most come up only once.
_MAX_LISTED = 30
_MAX_UNSEEN = 12


def render_text(report: Report) -> str:
    if not report.children:
        return f"No answers ({report.span}). Questions that people answer in a match will show here.\n"
    in_full = len(report.children) <= _MAX_IN_FULL
    lines = [f"War report, {report.span}", ""]
    for child in report.children:
        lines += [*textwrap.wrap(child.summary.replace(child.name, child.title, 1), 79), ""]
    lines.append("Right means right at the first try. Times are medians of those answers.")
    lines.append("After ten tries in a topic, a fact's verdict also weighs the facts like it.")
    if not in_full:
        lines.append("Only facts that need practice are listed; --player NAME lists every fact.")
    if report.shared_needs:
        shared = [f"{fact} ({children} children)" for fact, children in report.shared_needs]
        lines += ["", *textwrap.wrap(f"Hard for several: {listed(shared)}.", 79)]
    for child in report.children:
        lines += ["", *_child(child, in_full)]
    lines += ["", "What to play next"]
    for child in report.children:
        lines += [f"  {child.title}, {child.advice.reason}:", f"    {child.next_step}"]
    return "\n".join(lines) + "\n"


def _child(child: ChildReport, in_full: bool) -> Iterator[str]:
    yield child.title
    yield f"  Untimed: {child.untimed}. Races: {child.races}."
    yield f"  {child.trend.sentence}"
    for mistake in child.mistakes:
        yield f"  Mistake: {mistake.name}, {counted(mistake.cases, 'time')} ({mistake.example})."
    for section in child.sections:
        yield from _section(section, in_full)


def _section(section: Section, in_full: bool) -> Iterator[str]:
    if in_full and not section.numbers and len(section.facts) > _MAX_LISTED:
        in_full = False
        yield f"  {section.title}: {section.totals}. --format csv lists all {len(section.facts)}."
    facts = section.facts if in_full else section.weak
    if facts:
        yield f"  {section.title:<30} seen  tries  right    time"
    for fact in facts:
        time = "" if fact.median_seconds is None else f"{fact.median_seconds:.1f} s"
        yield f"    {fact.fact:<28}{fact.seen:>5}{fact.tries:>7}{fact.right:>7}{time:>8}  {fact.verdict}"
    if in_full and (unseen := section.not_seen):
        # Non-breaking spaces keep each fact on one line.
        words = ", ".join(fact.replace(" ", "\xa0") for fact in unseen[:_MAX_UNSEEN])
        if len(unseen) > _MAX_UNSEEN:
            words += f" and {len(unseen) - _MAX_UNSEEN} more"
        for line in textwrap.wrap(f"Not seen yet: {words}", 75, break_on_hyphens=False):
            yield "    " + line.replace("\xa0", " ")
