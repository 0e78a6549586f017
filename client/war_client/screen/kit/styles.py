"""Colours. Each also differs in weight, shape or words, and reads on a light or a dark background."""

BOLD = "bold"
QUIET = "italic fg:#808080"
BAR = "bg:#005f87 fg:#ffffff bold"
SELECTED = "reverse bold"
KEY = "reverse"
GOOD = "fg:#00875f bold"
ALERT = "bg:#d70000 fg:#ffffff bold"
GOLD = "fg:#d7af00"
PILE = "fg:#0087d7"
MARKED = "fg:#d75f00 bold"
BLACK_CARD = "bg:#ffffff fg:#000000"
RED_CARD = "bg:#ffffff fg:#d70000"
CHOSEN_CARD = "bg:#ffffaf"
CARD_BACK = "bg:#005f87 fg:#87d7ff"
LIT_PIP = "reverse bold bg:#000000 fg:#ffd700"
# Each sign has a colour of its own, so that a change of operation is noticed.
SIGNS = {"+": "fg:#00af5f bold", "-": "fg:#ff005f bold", "x": "fg:#0087ff bold", "÷": "fg:#d78700 bold"}
