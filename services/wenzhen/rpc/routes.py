"""The RPCs that a set of servicers answers, read from the protos."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from wenzhen.v1 import desk_pb2, dialogue_pb2, qa_pb2, simulator_pb2, staff_pb2

SERVICES = {
    name: service
    for module in (desk_pb2, dialogue_pb2, qa_pb2, simulator_pb2, staff_pb2)
    for name, service in module.DESCRIPTOR.services_by_name.items()
}


@dataclass(frozen=True)
class Route:
    """One RPC, and the servicer's method that answers it."""

    service: str  # wenzhen.v1.DialogueService
    method: str  # StartInterview
    name: str  # DialogueService/StartInterview
    request_type: type[Message]
    response_type: type[Message]
    streaming: bool
    handler: Callable[[Any], Any]


def routes_of(servicers: Mapping[str, object]) -> dict[type[Message], Route]:
    """The routes of servicers named as `DialogueService` is, by request type."""
    routes = [
        Route(
            service=SERVICES[service].full_name,
            method=method.name,
            name=f"{service}/{method.name}",
            request_type=GetMessageClass(method.input_type),
            response_type=GetMessageClass(method.output_type),
            streaming=method.server_streaming,
            handler=getattr(servicer, method.name),
        )
        for service, servicer in servicers.items()
        for method in SERVICES[service].methods
    ]
    return {route.request_type: route for route in routes}
