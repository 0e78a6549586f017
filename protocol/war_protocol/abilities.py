"""What has been added since version 1. Each side says what it can do: in `hello`, and in `welcome`.

A client's abilities are those that some tables need. A server's are the fields and commands that it has,
since it passes over one that it does not know.
"""

from msgspec import Struct, to_builtins

from war_protocol.commands import Join
from war_protocol.options import Options

CLIENT_CAN = ["practice", "spare", "family", "skills"]
# A person can take questions while a partner thinks. A script's lines would go out of step.
PERSON_CAN = [*CLIENT_CAN, "extras"]
# A screen shows a cup's bracket to an outsider, takes time over each round, and draws numbers to pick.
SCREEN_CAN = [*PERSON_CAN, "bracket", "paced", "options"]
# It can ask a person which class they mean.
ASKS_THE_CLASS = "classes"
# Its player has only two keys, so every number is picked from three.
SWITCHES = "switches"
RIGHT_TO_LEFT = "right-to-left"

_VERSION_1 = {
    *("names", "table", "players", "bots", "options", "ask", "auto", "timed", "fresh"),
    *("game", "no_faces", "ranks", "ace_high", "pickup", "minutes", "rounds"),
    *("race_op", "head_start", "pace"),
}
SERVER_CAN = [
    field for field in (*Join.__struct_fields__, *Options.__struct_fields__) if field not in _VERSION_1
] + [
    "cup",
    "describe",
    "replay",
    "progress",
    "family",
    "list_matches",
    "set_speed",
    "classes",
    "languages",
    "hosting",
]


def would_be_ignored(join: Join, server_can: list[str]) -> list[str]:
    parts: tuple[Struct, ...] = join, join.options
    asked = [field for part in parts for field in to_builtins(part) if field != "type"]
    return [field for field in asked if field not in _VERSION_1 and field not in server_can]
