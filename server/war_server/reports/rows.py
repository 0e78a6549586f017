"""The report for other programs: one row for each child and fact, as CSV or JSON."""

import csv
import io
import json
import re
from typing import Any

from war_server.reports.model import Report

COLUMNS = (
    *("player", "fact", "seen", "right_first_try", "median_seconds"),
    *("mode", "topic", "tries", "helped", "hints", "verdict", "mistakes", "play_next"),
)
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet would run, or read as a number, a date or a truth value.
_NOT_TEXT = re.compile(rf"[-=+@＝＋－＠]|[\d.,($€£]|({_MONTHS})\w*[-/ .]*\d|(true|false)$", re.I)


def _rows(report: Report) -> list[dict[str, Any]]:
    rows = []
    for child in report.children:
        mistakes = "; ".join(mistake.name for mistake in child.mistakes)
        for fact in child.facts:
            seconds = None if fact.median_seconds is None else round(fact.median_seconds, 2)
            mode = "race" if fact.race else "untimed"
            values = (child.name, fact.fact, fact.seen, fact.right, seconds, mode, fact.topic, fact.tries)
            more = (fact.helped, fact.hints, fact.verdict, mistakes, child.advice.command)
            rows.append(dict(zip(COLUMNS, values + more, strict=True)))
    return rows


def render_json(report: Report) -> str:
    return "[" + ",\n ".join(map(json.dumps, _rows(report))) + "]\n"


def render_csv(report: Report) -> str:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    output = io.StringIO("\ufeff")
    output.seek(1)
    writer = csv.DictWriter(output, COLUMNS)
    writer.writeheader()
    for row in _rows(report):
        player = f"'{row['player']}" if _NOT_TEXT.match(row["player"]) else row["player"]
        writer.writerow(row | {"player": player, "fact": _in_words(row["fact"])})
    return output.getvalue()


def _in_words(fact: str) -> str:
    """A spreadsheet takes 7 - 3 and 3/4 for dates, and -3 + 5 for a formula."""
    return fact.replace(" - ", " minus ").replace("/", " over ").replace("-", "negative ")
