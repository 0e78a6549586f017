"""Every number that the model of a child, and the choice of a question, depend on.

Log-odds are the model's unit: 0 is an even chance, and each +1 multiplies the odds of a right answer by
about 2.7. A share or a chance runs from 0 to 1. After changing a number of the model, raise
`learner.VERSION`, so that stored learners are built again.
"""

from typing import NamedTuple

DAY_SECONDS = 86_400
# A longer gap between two answers counts as a later day.
NIGHT_SECONDS = 8 * 3600

# Beliefs


class Doubt(NamedTuple):
    """How unsure a kind of belief is, as a variance in log-odds. The more, the further an answer moves it."""

    at_first: float
    # Added by every answer, since children change: so recent answers count for more.
    drift: float


# A few answers place a new child in a topic. One fact's belief stays quick to move; its numbers' barely do.
CHILD_DOUBT = Doubt(at_first=1.0, drift=0.001)
TOPIC_DOUBT = Doubt(at_first=1.5, drift=0.006)
FAMILY_DOUBT = Doubt(at_first=0.1, drift=0.002)
FACT_DOUBT = Doubt(at_first=0.7, drift=0.1)
# Doubt pulls a chance towards even: at this variance, the log-odds shrink by the root of two.
DOUBT_THAT_TEMPERS = 5
# Log-odds for a child of whom nothing is known: in the first topic, and less for each later one.
FIRST_TOPIC_ODDS = 1.5
ODDS_LOST_A_LEVEL = 0.5

# Forgetting

# Log-odds lost, times the logarithm of the time away; and the most that can be lost.
FADE_ODDS = 0.5
MAX_FADE_ODDS = 1.2
# The time away is counted in spans of this many days. Each right answer in a row adds one more span.
FADE_DAYS = 10

# Knowing a fact

# The chance that a right answer must leave. A fact that has ever been missed needs the higher one.
KNOWN_CHANCE = 0.6
SECURE_CHANCE = 0.8
# Quick enough to have been recalled, and not counted out.
QUICK_SECONDS = 5.0
# A fact that is missed more often than this share is weak until it has been right once more than it was
# missed, in a row, or this many times.
WEAK_SHARE_MISSED = 0.25
MAX_STREAK_TO_MEND = 5

# Moving between topics

# A topic's `run` is its share of recent answers that were right. Each answer has this weight in it.
RUN_AT_FIRST = 0.3
RUN_WEIGHT = 0.15
# Three right in a row take a new topic's run past the first of these.
RUN_TO_MOVE_UP = 0.55
RUN_TO_MOVE_DOWN = 0.4
# The next topic is tried once the run, and the log-odds of a middling fact, reach these.
RUN_WHEN_READY = 0.65
ODDS_WHEN_READY = 1.3
# A beginner keeps to the first numbers for this many tries, and until their mean chance is this.
FIRST_NUMBERS_TRIES = 10
FIRST_NUMBERS_CHANCE = 0.85

# Choosing a question

# A child's `form` and `strain` are shares of about the last 16 questions, in any topic.
FORM_AT_FIRST = 0.8
FORM_WEIGHT = 0.06
# The form that there must be for a stretch. It is higher while the new facts are hard too.
FORM_FOR_A_WEAK_FACT = 0.63
FORM_FOR_A_NEW_FACT = 0.77
# Weak facts rest once they make up this share of questions. Those missed on an earlier day get more room.
MAX_STRAIN = 0.29
MAX_STRAIN_OVERNIGHT = 1.5 * MAX_STRAIN
# A fact with a lower chance is a stretch.
WITHIN_REACH_CHANCE = 0.72
# Other questions before a fact may come again, so that the answer is recalled and not just repeated.
QUESTIONS_OF_REST = 2
# Questions between two tastes of the next topic, by how many tastes were missed in a row.
QUESTIONS_BETWEEN_TASTES = 1, 3, 4, 5, 6, 9
# The share of stretches that are new facts, when there are weak ones too.
NEW_SHARE_OF_STRETCHES = 0.6
# Weak facts are worked on this many at a time, so that each comes round while it is still fresh.
WEAK_FACTS_AT_A_TIME = 6
# A weak fact that is built on a card on the table counts as having waited this many times as long.
ON_A_CARD_WEIGHT = 3
# The share of questions that may be about numbers which the deck lacks, such as 11 x 12.
BEYOND_THE_DECK_SHARE = 0.15
# Facts to go over are weighed this many at a time, drawn by lot, so that the order varies.
SHORTLIST = 4
# One that is right but slow counts as having waited this many times as long.
SLOW_WEIGHT = 1.5
# Added to a fact's difficulty, in log-odds, so that even the easiest has some weight.
DIFFICULTY_OFFSET = 3
# Up to this is added to each chance, by lot, so that an easy question is not always the same one.
EASY_QUESTION_JITTER = 0.25
