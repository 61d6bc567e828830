"""Limits on the calls in flight. Each kind of work has its own, so that none can crowd out another."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from google.protobuf.message import Message

from wenzhen.errors import Overloaded
from wenzhen.rpc.routes import Route
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest

DEFAULT_TURNS, DEFAULT_QA = 512, 16
MAX_LISTS, MAX_WATCHERS, MAX_RUNS, MAX_SIMULATOR_CALLS = 32, 256, 4, 64
MAX_DESK_CALLS = 64
# Long messages wait for one thread. In the dialogue's own lane they could leave no room for a tap.
LONG_BYTES, MAX_LONG_MESSAGES, MAX_LONG_MESSAGES_OF_A_CLIENT = 1_024, 128, 64
DIALOGUE = "wenzhen.v1.DialogueService"


@dataclass
class Lane:
    """Room for `limit` calls at once, and for `share` of one client's. One more is refused, never queued."""

    name: str
    limit: int
    share: int | None = None
    in_flight: int = 0
    _held: dict[Hashable, int] = field(default_factory=dict)

    def enter(self, client: Hashable = None) -> None:
        if self.in_flight >= self.limit:
            raise Overloaded(
                f"the server is at its limit of {self.limit} {self.name} calls; try again shortly"
            )
        if (held := self._held.get(client, 0)) == self.share:
            raise Overloaded(f"this client is at its limit of {held} {self.name} calls; try again shortly")
        self.in_flight += 1
        self._held[client] = held + 1

    def leave(self, client: Hashable = None) -> None:
        self.in_flight -= 1
        if held := self._held.pop(client) - 1:
            self._held[client] = held


class Lanes:
    """The lanes of one process."""

    def __init__(self, turns: int = DEFAULT_TURNS, qa: int = DEFAULT_QA) -> None:
        self.long_messages = Lane("long_message", MAX_LONG_MESSAGES, MAX_LONG_MESSAGES_OF_A_CLIENT)
        self._lanes = {
            (DIALOGUE, False): Lane("dialogue", turns),
            ("wenzhen.v1.QaService", False): Lane("qa", qa),
            ("wenzhen.v1.StaffService", False): Lane("list", MAX_LISTS),
            ("wenzhen.v1.StaffService", True): Lane("watch", MAX_WATCHERS),
            ("wenzhen.v1.DeskService", False): Lane("desk", MAX_DESK_CALLS),
            ("wenzhen.v1.DeskService", True): Lane("desk_watch", MAX_WATCHERS),
            ("wenzhen.v1.SimulatorService", False): Lane("simulator", MAX_SIMULATOR_CALLS),
            ("wenzhen.v1.SimulatorService", True): Lane("run", MAX_RUNS),
        }

    def of(self, route: Route, request: Message | None = None) -> Lane:
        """The lane that a route's calls take, or that this one does."""
        if request is not None and route.service == DIALOGUE and _is_long(request):
            return self.long_messages
        return self._lanes[route.service, route.streaming]


def _is_long(request: Message) -> bool:
    """A simulated patient's many findings are no text to read."""
    size = len(request.text.encode()) if isinstance(request, StartInterviewRequest) else request.ByteSize()
    return size > LONG_BYTES
