"""Matching a class list to the children whose records there are."""

import re
from collections.abc import Sequence

from war_protocol.options import ListEntry
from war_protocol.text import distinct_name, fold, unaccented
from war_server.core.state import Child


def _words(name: str) -> str:
    """The same for 1. Holt, Mira as for Mira Holt, and for Zoe (new) as for Zoë."""
    bare = re.sub(r"^\W*(\d+[.):]?\s)?|\(new\)$", "", unaccented(name))
    return " ".join(sorted(re.findall(r"[^\s,]+", bare)))


def matched(names: Sequence[str], children: Sequence[Child]) -> list[Child | None]:
    """For each name, the child who was listed so, even if renamed since, or else who is called so."""
    found: list[Child | None] = [None] * len(names)
    for key in fold, _words:
        for spelling in "roster_name", "name":
            taken = {child.id for child in found if child}
            free = {key(text): c for c in children if (text := getattr(c, spelling)) and c.id not in taken}
            found = [child or free.pop(key(name), None) for name, child in zip(names, found, strict=True)]
    return found


def matched_in_format_1(entries: Sequence[ListEntry], children: Sequence[Child]) -> list[Child | None]:
    """The first release took some lists' names from one column alone. That shows if it fits most of them."""
    found = matched([entry.name for entry in entries], children)
    for column in range(min(len(entry.also) for entry in entries)):
        names: list[str] = []
        for entry in entries:
            names.append(distinct_name(entry.also[column], names))
        if 2 * sum(map(bool, by_column := matched(names, children))) > len(entries):
            taken = {child.id for child in found if child}
            found = [
                a or (b if b and b.id not in taken else None) for a, b in zip(found, by_column, strict=True)
            ]
    return found
