"""What `wenzhen ask`, `rank` and `explain` share: their flags, and how they show the danger-sign verdict."""

import argparse
from typing import TYPE_CHECKING, Any

from wenzhen.cli import backend
from wenzhen.cli.running import whole_number

if TYPE_CHECKING:
    from wenzhen.v1.qa_pb2 import AskResponse, RankResponse


def add_batch_arguments(parser: argparse.ArgumentParser) -> None:
    """For the commands that read a question a line."""
    parser.add_argument("--json", action="store_true", help="write a record for each line")
    depth = parser.add_mutually_exclusive_group()
    depth.add_argument("--depth", type=whole_number, metavar="N", help="how many the matcher reranks")
    depth.add_argument("--all", action="store_true", help="rerank every candidate")


def add_question_arguments(parser: argparse.ArgumentParser) -> None:
    """The child's age, and where the service is."""
    parser.add_argument("--age-days", type=whole_number, metavar="N", help="the child's age")
    backend.add_arguments(parser)


def verdict(response: "RankResponse | AskResponse") -> dict[str, Any]:
    """The fields of a JSON record."""
    from wenzhen.common.enums import URGENCY

    return {
        "urgency": URGENCY.decode(response.triage.urgency),
        "advice": response.triage.advice if response.triage.alarms else None,
        "unavailable": response.unavailable or None,
    }


def warnings(response: "RankResponse | AskResponse") -> list[str]:
    """The lines to print."""
    return [f"  ！{response.triage.advice}"] if response.triage.alarms else []
