"""war-server progress: the chance that each child gets each fact right now."""

import argparse
import json
import time
from collections.abc import Iterator

from war_protocol.options import TOPICS
from war_protocol.text import alphabetical, listed, printable
from war_server.cli.choosing_children import chosen
from war_server.cli.records import open_archive
from war_server.learning.ladder import SIDES, TITLES, fact_at, facts_of
from war_server.learning.learner import Learner
from war_server.learning.progress import up_next


def progress(flags: argparse.Namespace) -> None:
    with open_archive(flags.data_dir) as archive:
        children = chosen(archive.children(), flags.player, flags.class_name)
        learners = [(child, archive.learner(child.id)) for child in children]
    if not (learners or flags.json):
        print(f"Nobody has played with the records in {flags.data_dir} yet.")
    now = time.time()
    for child, learner in sorted(learners, key=lambda entry: alphabetical(entry[0].name)):
        name = child.name
        if flags.json:
            print(
                json.dumps(
                    {
                        "player": name,
                        "class": child.class_name,
                        "topic": learner.working_on,
                        "facts": _facts(learner, now),
                    }
                )
            )
        else:
            print(
                *_lines(
                    printable(f"{name} ({child.class_name})" if child.class_name else name),
                    learner,
                    now,
                    with_grid=len(learners) == 1,
                ),
                "",
                sep="\n",
            )


def _facts(learner: Learner, now: float) -> list[dict[str, object]]:
    return [
        {
            "topic": fact.topic,
            "small": fact.small,
            "large": fact.large,
            "chance": round(learner.chance(fact, now), 4),
            "tries": own.tries if (own := learner.facts.get(fact.key)) else 0,
            "known": learner.knows(fact, now),
            "quick": learner.is_quick(fact),
        }
        for topic in TOPICS
        for fact in facts_of(topic)
    ]


def _lines(name: str, learner: Learner, now: float, with_grid: bool) -> Iterator[str]:
    following = listed([str(fact) for fact in up_next(learner, learner.working_on, now)])
    yield f"{name} is working on {TITLES[learner.working_on]}." + (
        f" Next: {following}." if following else ""
    )
    for topic, memory in zip(TOPICS, learner.topics, strict=True):
        facts = facts_of(topic)
        known = [fact for fact in facts if learner.knows(fact, now)]
        quick = sum(map(learner.is_quick, known))
        shown = f"{len(known)} of {len(facts)} shown to be known, {quick} of them quick"
        yield f"  {TITLES[topic]:<13}{shown if memory.tries else 'not asked'}"
    if with_grid:
        numbers = range(1, SIDES[learner.working_on] + 1)
        yield f"\n  The chance of a right first try at {TITLES[learner.working_on]}, in percent:"
        yield "     " + "".join(f"{b:>4}" for b in numbers)
        for a in numbers:
            chances = (learner.chance(fact_at(learner.working_on, a, b), now) for b in numbers)
            yield f"{a:>4} " + "".join(f"{100 * chance:>4.0f}" for chance in chances)
