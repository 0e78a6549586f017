"""war-server progress: the chance that each child gets each fact right now."""

import argparse
import json
import time
from collections.abc import Iterator

from war_protocol.phrases import listed
from war_protocol.text import alphabetical, printable
from war_server.cli.choosing_children import chosen
from war_server.cli.records import open_archive
from war_server.learning.facts import fact_at, facts_of
from war_server.learning.learner import Learner
from war_server.learning.progress import up_next
from war_server.learning.topics import TOPICS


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
            "topic": fact.topic.name,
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
    own = TOPICS[learner.working_on]
    following = listed([fact.text for fact in up_next(learner, learner.working_on, now)])
    yield f"{name} is working on {own.title}." + (f" Next: {following}." if following else "")
    for topic in TOPICS.values():
        facts, memory = facts_of(topic.name), learner.topics[topic.name]
        known = [fact for fact in facts if learner.knows(fact, now)]
        quick = sum(map(learner.is_quick, known))
        shown = f"{len(known)} of {len(facts)} shown to be known, {quick} of them quick"
        yield f"  {topic.title:<13}{shown if memory.tries else 'not asked'}"
    if with_grid:
        numbers = range(1, own.side + 1)
        yield f"\n  The chance of a right first try at {own.title}, in percent:"
        yield "     " + "".join(f"{b:>4}" for b in numbers)
        for a in numbers:
            chances = (learner.chance(fact_at(learner.working_on, a, b), now) for b in numbers)
            yield f"{a:>4} " + "".join(f"{100 * chance:>4.0f}" for chance in chances)
