"""Limits on the calls in flight. Each kind of work has its own, so that none can crowd out another."""

from dataclasses import dataclass

from wenzhen.errors import Overloaded
from wenzhen.rpc.routes import Route

DEFAULT_TURNS, DEFAULT_QA = 512, 16
MAX_LISTS, MAX_WATCHERS, MAX_RUNS, MAX_SIMULATOR_CALLS = 32, 256, 4, 64
MAX_DESK_CALLS = 64


@dataclass
class Lane:
    """Room for `limit` calls at once. One more is refused, never queued."""

    name: str
    limit: int
    in_flight: int = 0

    def enter(self) -> None:
        if self.in_flight >= self.limit:
            raise Overloaded(
                f"the server is at its limit of {self.limit} {self.name} calls; try again shortly"
            )
        self.in_flight += 1

    def leave(self) -> None:
        self.in_flight -= 1


class Lanes:
    """The lanes of one process."""

    def __init__(self, turns: int = DEFAULT_TURNS, qa: int = DEFAULT_QA) -> None:
        self._lanes = {
            ("wenzhen.v1.DialogueService", False): Lane("dialogue", turns),
            ("wenzhen.v1.QaService", False): Lane("qa", qa),
            ("wenzhen.v1.StaffService", False): Lane("list", MAX_LISTS),
            ("wenzhen.v1.StaffService", True): Lane("watch", MAX_WATCHERS),
            ("wenzhen.v1.DeskService", False): Lane("desk", MAX_DESK_CALLS),
            ("wenzhen.v1.DeskService", True): Lane("desk_watch", MAX_WATCHERS),
            ("wenzhen.v1.SimulatorService", False): Lane("simulator", MAX_SIMULATOR_CALLS),
            ("wenzhen.v1.SimulatorService", True): Lane("run", MAX_RUNS),
        }

    def of(self, route: Route) -> Lane:
        """The lane that a route's calls take."""
        return self._lanes[route.service, route.streaming]
