"""`wenzhen-models export`."""

import argparse
import shutil
import subprocess
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen_models.cli import Commands

EXAMPLES = """examples:
  wenzhen-models export --checkpoints export/checkpoints --out model_repository
  wenzhen-models export --checkpoints export/checkpoints --out model_repository --device cuda
"""


def register(commands: Commands) -> None:
    parser = commands.top.add_parser("export", help="add checkpoints to a model repository", epilog=EXAMPLES)
    parser.add_argument(
        "--checkpoints", type=Path, help="a checkpoint, or a folder of them (default: the shipped ones)"
    )
    parser.add_argument("--out", type=Path, required=True, help="the model repository")
    parser.add_argument("--backbone", help="a local copy or a mirror's name for the QA backbone")
    parser.add_argument(
        "--precision",
        choices=["int8", "fp16", "fp32"],
        help="of the QA graphs (default: fp16 for a GPU, which cannot run the int8 ones, and int8 for a CPU)",
    )
    parser.add_argument(
        "--device", choices=["auto", "cpu", "cuda"], default="auto", help="that will serve (default: as here)"
    )
    parser.add_argument(
        "--deep",
        action=argparse.BooleanOptionalAction,
        help="add the deep QA stage from a folder of checkpoints (default: only for a GPU)",
    )
    parser.add_argument("--stage", action="store_true", help="add new versions without making them current")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from wenzhen_models.checkpoint import find_checkpoints, shipped_checkpoints
    from wenzhen_models.exporting import ExportOptions
    from wenzhen_models.exporting.publish import publish
    from wenzhen_models.families import build_bundle

    for_gpu = args.device == "cuda" or (args.device == "auto" and _has_gpu())
    if args.device == "cuda" and args.precision == "int8":
        raise InvalidInput("CUDA has no kernel for the int8 graphs' products; use --precision fp16 or fp32")
    options = ExportOptions(args.backbone, args.precision or ("fp16" if for_gpu else "int8"))
    checkpoints = find_checkpoints(args.checkpoints or shipped_checkpoints())
    if len(checkpoints) > 1 and not (for_gpu if args.deep is None else args.deep):
        checkpoints = [checkpoint for checkpoint in checkpoints if checkpoint.kind != "qa-deep"]
    for result in publish(checkpoints, args.out, build_bundle, options, not args.stage):
        print(f"{result.bundle}: {'added' if result.added else 'unchanged at'} version {result.version}")


def _has_gpu() -> bool:
    """Asks the driver, since the torch that exports may be a CPU build on a machine that serves with CUDA."""
    if (tool := shutil.which("nvidia-smi")) is None:
        return False
    return subprocess.run([tool, "--list-gpus"], capture_output=True, check=False).stdout.startswith(b"GPU")
