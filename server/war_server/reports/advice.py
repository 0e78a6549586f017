"""What to play next: the game and the ranks that bring a child's weak facts up most often."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement

from war_protocol.cards import make_card
from war_protocol.options import Options, format_ranks
from war_protocol.text import listed
from war_server.reports.facts import FactRecord
from war_server.rules.ruleset import resolve

# In the order that children usually meet them.
_GAME_FOR = {
    "compare": "classic",
    "sum": "addition",
    "difference": "difference",
    "place-value": "place-value",
    "product": "product",
    "fraction": "fraction",
    "integer": "integer",
}
# Two ranks would be a deck of eight cards, over in a round or two.
_DECK_SIZES = (3, 4)


@dataclass(frozen=True)
class Advice:
    reason: str
    command: str


def advise(facts: list[FactRecord]) -> Advice:
    # The race cuts slower children off, so it only guides a child who has played nothing else.
    playable = [fact for fact in facts if fact.topic in _GAME_FOR]
    playable = [fact for fact in playable if not fact.race] or playable
    if not playable:
        return Advice("to start comparing", "war-client --game classic --ranks 1-5")
    for verdict in "needs practice", "getting there":
        if weak := [fact for fact in playable if fact.verdict == verdict]:
            return _practise(weak, "to practise")
    if missed := [fact for fact in playable if fact.verdict == "too few tries" and fact.right < fact.tries]:
        return _practise(missed, "to check")
    topics = Counter[str]()
    for fact in playable:
        topics[fact.topic] += fact.seen
    ladder = list(_GAME_FOR)
    hardest = max(topics, key=ladder.index)
    secure = [fact for fact in playable if fact.topic == hardest and fact.verdict == "secure"]
    if 2 * len(secure) < sum(fact.topic == hardest for fact in playable):
        return _practise(
            [fact for fact in playable if fact.topic == hardest and fact.verdict != "secure"],
            "to see more of",
        )
    following = ladder[min(ladder.index(hardest) + 1, len(ladder) - 1)]
    return Advice("nothing is weak, so move on", f"war-client --game {_GAME_FOR[following]}")


def _practise(weak: list[FactRecord], purpose: str) -> Advice:
    by_topic: defaultdict[str, list[FactRecord]] = defaultdict(list)
    for fact in weak:
        by_topic[fact.topic].append(fact)
    topic = max(by_topic, key=lambda topic: sum(map(_need, by_topic[topic])))
    rules = resolve(Options(game=_GAME_FOR[topic]))
    rank_of = {rules.values[make_card(rank, "S")]: rank for rank in reversed(rules.ranks)}

    def ranks(fact: FactRecord) -> tuple[int, ...]:
        # A value above the king's can only have been a high ace.
        return tuple(sorted(rank_of.get(abs(value or 1), 1) for value in (fact.small, fact.large)))

    need = defaultdict[tuple[int, ...], float](float)
    for fact in by_topic[topic]:
        need[ranks(fact)] += _need(fact)

    def merit(deck: tuple[int, ...]) -> tuple[float, int]:
        """How often two cards from this deck are a weak fact; then, how close together its ranks are."""
        pairs = combinations_with_replacement(deck, 2)
        hits = sum(need[pair] * (3 if pair[0] == pair[1] else 8) for pair in pairs if pair in need)
        cards = 4 * len(deck)
        return hits / (cards * (cards - 1)), deck[0] - deck[-1]

    deck = max((deck for size in _DECK_SIZES for deck in combinations(rules.ranks, size)), key=merit)
    covered = sorted(
        (fact for fact in by_topic[topic] if set(ranks(fact)) <= set(deck)), key=_need, reverse=True
    )
    names = listed(list(dict.fromkeys(fact.fact for fact in covered))[:3])
    return Advice(f"{purpose} {names}", f"war-client --game {rules.game} --ranks {format_ranks(deck)}")


def _need(fact: FactRecord) -> float:
    return 1 - fact.right / (fact.tries + 1)
