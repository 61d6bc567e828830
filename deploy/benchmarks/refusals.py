"""What it costs a server to refuse the largest requests that it will receive."""

import argparse
import time
from contextlib import suppress

import grpc

from deploy.benchmarks import rig
from wenzhen.common.limits import MAX_CASES, MAX_MESSAGE_BYTES
from wenzhen.errors import WenzhenError
from wenzhen.v1.dialogue_pb2 import StartInterviewRequest
from wenzhen.v1.interview_pb2 import Finding
from wenzhen.v1.qa_pb2 import RankRequest
from wenzhen.v1.simulator_pb2 import Goal, RunCasesRequest

START, RANK, RUN = "DialogueService/StartInterview", "QaService/Rank", "SimulatorService/RunCases"
# Each request is repeated on the wire, which adds to its lists, up to the largest message.
FLOODS = {
    "Text": (START, StartInterviewRequest(text="咳" * 1_000_000)),
    "Empty candidates": (RANK, RankRequest(candidates=[""])),
    "Empty cases": (RUN, RunCasesRequest(goals=[Goal()])),
    "Cases of one finding": (RUN, RunCasesRequest(goals=[Goal(explicit_findings=[Finding()])])),
    "Cases of 200 findings": (RUN, RunCasesRequest(goals=[Goal(explicit_findings=[Finding()] * 200)])),
}


async def measure(args: argparse.Namespace) -> None:
    """Print the time from sending each request to its refusal."""
    payloads = {
        f"{name}, 16 MiB": (rpc, request.SerializeToString() * (MAX_MESSAGE_BYTES // request.ByteSize()))
        for name, (rpc, request) in FLOODS.items()
    }
    one_too_many = RunCasesRequest(
        goals=[Goal(explicit_findings=[Finding(name="咳嗽")] * 15)] * (MAX_CASES + 1)
    )
    payloads[f"{MAX_CASES + 1:,} cases of 15 findings"] = RUN, one_too_many.SerializeToString()
    with rig.service(None, models=args.models, store="memory") as server:
        async with grpc.aio.insecure_channel(server.address) as channel:
            rows = [
                [name, rig.spread([await _refusal_seconds(channel, *sent) for _ in range(args.rounds)])]
                for name, sent in payloads.items()
            ]
    rig.print_table("Refusals", ["Request", "Seconds"], rows)


async def _refusal_seconds(channel: grpc.aio.Channel, rpc: str, payload: bytes) -> float:
    started = time.perf_counter()
    call = channel.unary_stream(f"/wenzhen.v1.{rpc}")(payload)
    with suppress(grpc.aio.AioRpcError):
        await call.read()
    if await call.code() is not grpc.StatusCode.INVALID_ARGUMENT:
        raise WenzhenError(f"{rpc} did not refuse a request past its limits")
    return time.perf_counter() - started
