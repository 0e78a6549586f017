"""Right answers worked out apart from the server's code, as a pupil would."""

import math
from fractions import Fraction

SCORES = {
    "classic": sum,
    "practice": sum,
    "addition": sum,
    "integer": sum,
    "product": math.prod,
    "race": math.prod,
    "difference": lambda hand: max(hand) - min(hand) if len(hand) == 2 else hand[0],
    "place-value": lambda hand: 10 * max(hand) + min(hand) if len(hand) == 2 else hand[0],
    "fraction": lambda hand: Fraction(min(hand), max(hand)) if len(hand) == 2 else Fraction(1, hand[0]),
}


FACTS = {
    "sum": lambda small, large: small + large,
    "difference": lambda small, large: large - small,
    "product": lambda small, large: small * large,
    "quotient": lambda small, large: Fraction(large, small),
}


def right_answer(view, question):
    if fact := question.fact:
        return str(FACTS[fact.topic](fact.small, fact.large))
    if question.kind == "choose":
        return " ".join(view.reveal.cards[question.seat][: view.reveal.keep])
    score, values = SCORES[view.game], view.reveal.values
    if question.kind == "race":
        return str(score([value for hand in values for value in hand]))
    if question.kind == "score":
        return str(score(values[question.seat]))
    scores = {
        choice.text: score(values[choice.seat]) for choice in question.choices if choice.seat is not None
    }
    leaders = [name for name in scores if scores[name] == max(scores.values())]
    return leaders[0] if len(leaders) == 1 else "war"
