"""`wenzhen rank`."""

import argparse
import json

from wenzhen.cli import backend
from wenzhen.cli.lines import read_lines, write_json
from wenzhen.cli.qa import add_batch_arguments, add_question_arguments, verdict, warnings
from wenzhen.cli.running import Subparsers
from wenzhen.errors import InvalidInput

EXAMPLE = """example:
  echo '{"question": "宝宝发烧怎么办", "candidates": ["多喝水，注意体温", "骨折要固定"]}' | wenzhen rank
"""


def register(commands: Subparsers) -> None:
    rank = commands.add_parser("rank", help="rank candidate answers, a question a line", epilog=EXAMPLE)
    add_batch_arguments(rank)
    add_question_arguments(rank)
    rank.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    from wenzhen.v1.qa_pb2 import RankRequest, Stage

    number = 0
    async with backend.connect(args) as client:
        async for line in read_lines():
            number += 1
            if not line.strip():
                continue
            request = RankRequest(depth=args.depth, rerank_all=args.all, age_days=args.age_days)
            try:
                request.question, candidates = _read_rank_line(line)
                request.candidates.extend(candidates)
                response = await client.call(request)
            except (InvalidInput, UnicodeEncodeError) as error:
                raise InvalidInput(f"line {number}: {error}") from None
            placed = response.candidates
            stages = [Stage.Name(each.stage).removeprefix("STAGE_").lower() for each in placed]
            scores, truncated = [each.score for each in placed], [each.truncated for each in placed]
            if args.json:
                write_json({"scores": scores, "stages": stages, "truncated": truncated, **verdict(response)})
                continue
            print(request.question, *warnings(response), sep="\n")
            for place in sorted(range(len(placed)), key=lambda place: -scores[place]):
                print(f"  {scores[place]:6.2f}  {stages[place]:9}  {candidates[place]}", flush=True)


def _read_rank_line(line: str) -> tuple[str, list[str]]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    match record:
        case {"question": str(question), "candidates": list(texts)} if all(isinstance(t, str) for t in texts):
            return question, texts
    raise InvalidInput('expected JSON such as {"question": "...", "candidates": ["...", "..."]}')
