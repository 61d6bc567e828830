"""`wenzhen explain`."""

import argparse
from pathlib import Path

from wenzhen.cli import backend
from wenzhen.cli.qa import add_question_arguments, warnings
from wenzhen.cli.running import Subparsers
from wenzhen.common.files import write_atomically
from wenzhen.errors import InvalidInput, Unavailable

EXAMPLE = """example:
  wenzhen explain 宝宝拉肚子怎么办 腹泻时要少量多次补水 --out map.svg
"""


def register(commands: Subparsers) -> None:
    explain = commands.add_parser("explain", help="draw the matcher's attention map", epilog=EXAMPLE)
    explain.add_argument("question")
    explain.add_argument("answer")
    explain.add_argument("--out", type=Path, default=Path("attention.svg"), help="default: attention.svg")
    add_question_arguments(explain)
    explain.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    from wenzhen.qa.heatmap import heat_map
    from wenzhen.v1.qa_pb2 import ExplainRequest

    if args.out.suffix.lower() != ".svg":
        raise InvalidInput(f"the heat map is an SVG picture; name it {args.out.stem}.svg")
    try:
        request = ExplainRequest(question=args.question, answer=args.answer, age_days=args.age_days)
    except UnicodeEncodeError:
        raise InvalidInput("the question and the answer must be UTF-8") from None
    async with backend.connect(args) as client:
        response = await client.call(request)
    for warning in warnings(response):
        print(warning)
    if response.unavailable:
        raise Unavailable(response.unavailable)
    width = len(response.answer_tokens)
    rows = [
        response.attention[row * width : (row + 1) * width] for row in range(len(response.question_tokens))
    ]
    write_atomically(args.out, heat_map(response.question_tokens, response.answer_tokens, rows).encode())
    print(f"Score {response.score:.3f}{', on the start of the text' * response.truncated}. Saved {args.out}")
