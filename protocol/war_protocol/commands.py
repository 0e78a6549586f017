"""Everything a client may send: one command a frame."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from war_protocol.options import MAX_PLAYERS, MIN_PLAYERS, Ask, Focus, Minutes, Options, Topic

MAX_SECRET_LENGTH = 200

Secret: TypeAlias = Annotated[str, Meta(max_length=MAX_SECRET_LENGTH)]


class _Command(Struct, tag_field="type", omit_defaults=True):
    pass


class Hello(_Command, tag="hello"):
    """Always first. A key that holds a seat takes it back."""

    key: Annotated[str, Meta(min_length=16, max_length=MAX_SECRET_LENGTH)]
    code: Secret = ""
    host_key: Secret = ""
    match: int | None = None
    can: list[str] = []


class Ping(_Command, tag="ping"):
    pass


class Browse(_Command, tag="browse"):
    after: int = 0
    follow: bool = False


class Join(_Command, tag="join"):
    """Sit down, opening the table if need be. In a class: pick a name."""

    names: Annotated[list[str], Meta(min_length=1, max_length=MAX_PLAYERS)]
    table: str | None = None
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | None = None
    bots: Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)] = 0
    options: Options = Options()
    ask: Ask | None = None
    auto: bool = False
    timed: bool = False
    fresh: bool = False
    topic: Topic | None = None
    focus: Focus = ()
    # By name. One that this server does not know is passed over.
    animals: list[str] = []
    # What is left out is as these children last had it, rather than the server's default.
    play_on: bool = False


class ShowProgress(_Command, tag="show_progress"):
    name: str


class Watch(_Command, tag="watch"):
    table: str | None = None
    match: int | None = None


class Leave(_Command, tag="leave"):
    pass


class Rematch(_Command, tag="rematch"):
    pass


class AddComputer(_Command, tag="add_computer"):
    pass


class Flip(_Command, tag="flip"):
    seat: int
    step: int


class Answer(_Command, tag="answer"):
    seat: int
    step: int
    text: str
    seconds: Annotated[float, Meta(ge=0, le=1e9)] | None = None


class Help(_Command, tag="help"):
    seat: int
    step: int


class SetAsk(_Command, tag="set_ask"):
    seat: int
    ask: Ask


class MoveOn(_Command, tag="move_on"):
    step: int


class StandIn(_Command, tag="stand_in"):
    pass


class Stop(_Command, tag="stop"):
    wanted: bool = True


class StartLesson(_Command, tag="start_lesson"):
    minutes: Minutes | None = None


class Pause(_Command, tag="pause"):
    paused: bool = True


class EndLesson(_Command, tag="end_lesson"):
    pass


class Assign(_Command, tag="assign"):
    """Set the game, the question or both, for one pupil or (with none named) for all."""

    pupil: int | None = None
    options: Options | None = None
    ask: Ask | None = None


class Pair(_Command, tag="pair"):
    pupil: int
    partner: int


class Rename(_Command, tag="rename"):
    """With `merge`, a record that has this name already is the same child's."""

    pupil: int
    name: str
    merge: bool = False


class Remove(_Command, tag="remove"):
    pupil: int


class Free(_Command, tag="free"):
    pupil: int


TableCommand: TypeAlias = Flip | Answer | Help | SetAsk | MoveOn | StandIn | Stop | AddComputer
TeacherCommand: TypeAlias = StartLesson | Pause | EndLesson | Assign | Pair | Rename | Remove | Free
Command: TypeAlias = (
    Hello | Ping | Browse | Join | Watch | Leave | Rematch | ShowProgress | TableCommand | TeacherCommand
)
