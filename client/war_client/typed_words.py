"""The words that can be typed. Each is taken in the reader's language, and always in English too."""

from war_protocol.phrases import phrase
from war_protocol.text import fold, unaccented

# For the sentences that name them.
TYPED = {
    "war": phrase("war"),
    "hint": phrase("hint"),
    "say": phrase("say"),
    "stop": phrase("stop"),
    "quit": phrase("quit"),
    "move_on": phrase("move on"),
    "stand_in": phrase("stand in"),
    "computer": phrase("computer"),
    "next": phrase("next"),
    "lead": phrase("lead"),
    "yes": phrase("yes"),
    "no": phrase("no"),
}
_IN_ENGLISH = {unaccented(word): name.replace("_", " ") for name, word in TYPED.items()}


def in_english(typed: str) -> str:
    """Return the English for one of these words, and any other text folded."""
    return _IN_ENGLISH.get(unaccented(typed), fold(typed))
