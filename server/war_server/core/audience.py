"""Who is at a table, and the two ways to speak to them: aloud, or to one seat."""

from war_protocol.events import Event, Story
from war_protocol.messages import Message
from war_server.core.world import Client, World


class Audience:
    __slots__ = ("_everyone", "_parcel", "_story", "_world", "players", "spectators")

    def __init__(self, world: World) -> None:
        self._world = world
        self.players: dict[str, Client] = {}
        self.spectators: list[Client] = []
        self._everyone: tuple[Client, ...] = ()
        self._parcel: list[Message] | None = None
        self._story: list[Story] = []

    def add(self, client: Client) -> None:
        if client.watching:
            self.spectators.append(client)
        else:
            self.players[client.owner] = client
        self._regroup()

    def remove(self, client: Client) -> None:
        if client.watching:
            self.spectators.remove(client)
        else:
            del self.players[client.owner]
        self._regroup()

    def tell(self, event: Event) -> None:
        """Tell everyone. Events in a row share a frame."""
        if self._parcel is None:
            self._parcel = []
            self._world.effects.parcels.append((self._everyone, self._parcel))
        self._parcel.append(event)

    def narrate(self, event: Story) -> None:
        """Tell everyone, and keep it for replay."""
        self.tell(event)
        self._story.append(event)

    def whisper(self, owner: str, *messages: Message) -> None:
        if client := self.players.get(owner):
            self._world.send(client, *messages)

    def show_spectators(self, message: Message) -> None:
        self.seal()
        self._world.send_all(tuple(self.spectators), message)

    def seal(self) -> None:
        """Start a new frame, so that later events cannot overtake a message sent in between."""
        self._parcel = None

    def take_story(self) -> list[Story]:
        story, self._story, self._parcel = self._story, [], None
        return story

    def _regroup(self) -> None:
        self._everyone = (*self.players.values(), *self.spectators)
        self.seal()
