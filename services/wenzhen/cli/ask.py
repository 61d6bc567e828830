"""`wenzhen ask`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wenzhen.cli import backend
from wenzhen.cli.lines import read_lines, write_json
from wenzhen.cli.qa import add_batch_arguments, add_question_arguments, verdict, warnings
from wenzhen.cli.running import Subparsers, whole_number

if TYPE_CHECKING:
    from wenzhen.v1.qa_pb2 import AskResponse

EXAMPLES = """examples:
  echo '宝宝几个月能吃辅食' | wenzhen ask
  wenzhen ask --json --answers clinic.xlsx < questions.txt
"""
NO_ANSWER = "没有找到合适的回答，请咨询医生。"


def register(commands: Subparsers) -> None:
    ask = commands.add_parser("ask", help="answer from a bank, a question a line", epilog=EXAMPLES)
    ask.add_argument(
        "--answers", type=Path, metavar="FILE_OR_INDEX", help="the answer bank (default: the sample bank)"
    )
    ask.add_argument("--encoding", help="of the bank's file, such as gb18030 from Chinese Excel")
    ask.add_argument("--column", action="append", metavar="KEY=HEADER", help="such as question=问题描述")
    ask.add_argument("--top", type=whole_number, metavar="N", help="at most this many answers (default: 3)")
    ask.add_argument(
        "--min-confidence", type=float, metavar="P", help="withhold answers below it (default: 0.5)"
    )
    add_batch_arguments(ask)
    add_question_arguments(ask)
    ask.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    from wenzhen.qa.entries import SAMPLE_BANK
    from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, URGENCY_ROUTINE, Triage
    from wenzhen.v1.qa_pb2 import AskRequest, AskResponse

    if not args.server:
        args.answers = args.answers or SAMPLE_BANK
    options = {"depth": args.depth, "rerank_all": args.all, "age_days": args.age_days}
    options |= {"max_answers": args.top, "min_confidence": args.min_confidence}
    async with backend.connect(args) as client:
        async for line in read_lines():
            # A blank line gets a record too, so that output and input stay in step.
            response = AskResponse(triage=Triage(urgency=URGENCY_ROUTINE))
            if line.strip():
                response = await client.call(AskRequest(question=line, **options))
            if args.json:
                offered = [{"id": each.id, "question": each.question} for each in response.offered]
                write_json({"answers": _answers(response), "offered": offered, **verdict(response)})
            elif line.strip():
                found = [] if response.triage.urgency == URGENCY_EMERGENCY else _lines(response)
                print(line, *warnings(response), *found, sep="\n", flush=True)


def _lines(response: "AskResponse") -> list[str]:
    if response.offered:
        return [f"  您是想问“{each.question}”吗？" for each in response.offered]
    return [
        f"  [{a.confidence:4.0%}] " + "\n         ".join(filter(None, (a.question, a.text, a.source)))
        for a in response.answers
    ] or [f"  {response.unavailable or NO_ANSWER}"]


def _answers(response: "AskResponse") -> list[dict[str, Any]]:
    copied = ("source", "id", "question", "truncated")
    return [
        {"text": answer.text, "score": answer.confidence, **{name: getattr(answer, name) for name in copied}}
        for answer in response.answers
    ]
