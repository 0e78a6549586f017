"""Scripted pupils: how they answer, with or without a planted misconception."""

from tests.support.arithmetic import right_answer

MISCONCEPTIONS = {
    "off by one": "addition",
    "added instead of multiplied": "product",
    "the neighbouring row of the table": "product",
    "close numbers confused": "classic",
}


def first_answer(view, question, misconception, rng):
    """A misconception shows in half of the chances for it. Everyone also slips now and then."""
    right, hands = right_answer(view, question), view.reveal.values
    shows, slips = rng.random() < 0.5, rng.random() < 0.07
    if question.choices:
        close = 0 < abs(hands[0][0] - hands[1][0]) <= 2
        wrong = slips or (shows and close and misconception == "close numbers confused")
        return (
            rng.choice([choice.text for choice in question.choices if choice.text != right])
            if wrong
            else right
        )
    hand, score = hands[question.seat], int(right)
    if shows and misconception == "off by one":
        return str(score + rng.choice([-1, 1]))
    if shows and misconception == "added instead of multiplied":
        return str(sum(hand))
    if shows and misconception == "the neighbouring row of the table":
        return str(score + rng.choice([-1, 1]) * rng.choice(hand))
    return str(score + rng.choice([-1, 1]) * rng.randint(1, 9)) if slips else right
