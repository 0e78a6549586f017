"""The amounts that many sentences mention."""

from war_protocol.phrases import plural


def cards(count: int) -> str:
    return plural("{count} card", "{count} cards", count)


def rounds(count: int) -> str:
    return plural("{count} round", "{count} rounds", count)


def minutes(count: float) -> str:
    return plural("{count} minute", "{count} minutes", count)


def answers(count: int) -> str:
    return plural("{count} answer", "{count} answers", count)
