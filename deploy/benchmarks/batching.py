"""What each kind of batching saves, by taking it away: typed turns from 32 callers, on Triton with Valkey."""

import argparse
import sys
import tempfile
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from google.protobuf import text_format
from tritonclient.grpc.model_config_pb2 import ModelConfig

from deploy.benchmarks import rig
from deploy.benchmarks.release import cost_of
from deploy.local import StoreServer, TritonServer
from wenzhen.client import AsyncClient

CALLERS, INTERVIEWS_A_SECOND = 32, 64
SHIPPED, NOT_IN_TRITON = "As shipped", "Without Triton's dynamic batching"
# The module whose batches are taken away.
IN_THE_SERVICE = {
    "Without the service's batches for Triton": "wenzhen.inference.triton",
    "Without the service's batches for Valkey": "wenzhen.store.redis",
}
SERVE_UNBATCHED = """
import runpy, {module} as module

class Alone:
    def __init__(self, run, limit):
        self.run = run

    async def submit(self, item):
        return (await self.run([item]))[0]

module.Batcher = Alone
runpy.run_module("wenzhen", run_name="__main__")
"""


async def measure(args: argparse.Namespace) -> None:
    """Print the processor time of a turn, in the service, Triton and the store together."""
    async with AsyncExitStack() as stack:
        folder, store = (
            Path(stack.enter_context(tempfile.TemporaryDirectory())),
            stack.enter_context(StoreServer()),
        )
        batched, plain = (rig.interview_models(args.models, args.pack, folder / name) for name in "ab")
        for path in plain.glob("*/config.pbtxt"):
            config = text_format.Parse(path.read_text(), ModelConfig())
            config.ClearField("dynamic_batching")
            path.write_text(text_format.MessageToString(config))
        tritons = {models: stack.enter_context(TritonServer(models)) for models in (batched, plain)}

        contenders, count = {}, round(INTERVIEWS_A_SECOND * args.seconds)
        for name in (SHIPPED, NOT_IN_TRITON, *IN_THE_SERVICE):
            models, module = plain if name == NOT_IN_TRITON else batched, IN_THE_SERVICE.get(name)
            program = [sys.executable, "-c", SERVE_UNBATCHED.format(module=module)] if module else None
            triton = tritons[models]
            dialogue = rig.service("dialogue", program, models=models, triton=triton.address, store=store.url)
            client = await stack.enter_async_context(AsyncClient(stack.enter_context(dialogue).address))
            patients = await rig.patients_of(client, args.pack, "everything")
            servers = {"dialogue": dialogue, "Triton": triton, "store": store}
            contenders[name] = partial(cost_of, client, servers, patients, count, CALLERS)
        results = await rig.interleave(contenders, args.rounds)

    totals = {name: [each.total_ms for each in costs] for name, costs in results.items()}
    rows = ([name, rig.spread(used, 1), rig.ratio(used, totals[SHIPPED])] for name, used in totals.items())
    rig.print_table(f"Processor time of a typed turn, {CALLERS} at once", ["", "ms", "/ as shipped"], rows)
