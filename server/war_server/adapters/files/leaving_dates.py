"""Whether a cell under a heading like "Leaving date" means that the pupil has gone."""

import re
import warnings
from datetime import date, datetime

import dateutil.parser

from war_protocol.text import fold

_NOT_LEFT = "", "no", "n", "false", "0", "non", "nein"


def has_left(cell: str, today: date) -> bool | None:
    """Return None if that depends on how the date is read, as 03/04/2027 may be March or April."""
    if fold(cell) in _NOT_LEFT:
        return False
    if not re.search(r"\d{2}", cell):
        return True
    # The year comes first only in ISO dates, whose order is never in doubt.
    orders = [False] if re.match(r"\d{4}", cell) else [True, False]
    last_day = datetime(today.year, 12, 31)
    try:
        with warnings.catch_warnings(action="ignore"):
            days = [dateutil.parser.parse(cell, default=last_day, dayfirst=order).date() for order in orders]
    except (ValueError, OverflowError):  # Such as a month's name in another language.
        years = [int(year) for year in re.findall(r"\b\d{4}\b", cell)]
        return None if not years or today.year in years else max(years) < today.year
    verdicts = {day < today for day in days}
    return verdicts.pop() if len(verdicts) == 1 else None
