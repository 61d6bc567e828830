"""`wenzhen parse`."""

import argparse
from typing import TYPE_CHECKING, Any

from wenzhen.cli import backend
from wenzhen.cli.lines import read_lines, write_json
from wenzhen.cli.running import Subparsers, whole_number

if TYPE_CHECKING:
    from wenzhen.v1.dialogue_pb2 import ParseTextResponse

EXAMPLES = """examples:
  echo '一岁三个月，烧到39度2，没有咳嗽' | wenzhen parse
  wenzhen parse --json < complaints.txt
"""
MEASUREMENTS = ("age_days", "temperature_c", "duration_days", "breaths_per_minute")


def register(commands: Subparsers) -> None:
    parser = commands.add_parser(
        "parse", help="read findings and danger signs, a text a line", epilog=EXAMPLES
    )
    parser.add_argument("--json", action="store_true", help="write a record for each line")
    parser.add_argument(
        "--age-days", type=whole_number, metavar="N", help="the age, for texts that give none"
    )
    parser.add_argument("--encoding", help="of the concept file, such as gb18030")
    backend.add_arguments(parser)
    parser.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    from wenzhen.v1.common_pb2 import URGENCY_ROUTINE, Triage
    from wenzhen.v1.dialogue_pb2 import INTENT_DESCRIBING, ParseTextResponse

    # A blank line gets a record too, so that output and input stay in step.
    nothing = ParseTextResponse(intent=INTENT_DESCRIBING, triage=Triage(urgency=URGENCY_ROUTINE))
    async with backend.connect(args) as client:
        async for line in read_lines():
            record = _record(
                line, await client.parse(line, age_days=args.age_days) if line.strip() else nothing
            )
            if args.json:
                write_json(record)
            elif line.strip():
                print(_for_people(line, record), flush=True)


def _record(text: str, parse: "ParseTextResponse") -> dict[str, Any]:
    from wenzhen.common.enums import STATUS, URGENCY
    from wenzhen.v1.dialogue_pb2 import Intent

    findings = [
        {
            "name": mention.name,
            "status": STATUS.decode(mention.status),
            "start": mention.start,
            "end": mention.end,
            "text": text[mention.start : mention.end],
            "linked": mention.linked,
            "about_child": mention.about_child,
            "current": mention.current,
            "asked_about": mention.asked_about,
        }
        for mention in parse.mentions
    ]
    measured = {field.name: value for field, value in parse.measurements.ListFields()}
    return {
        "findings": findings,
        **{name: measured.get(name) for name in MEASUREMENTS},
        "urgency": URGENCY.decode(parse.triage.urgency),
        "alarms": [alarm.name for alarm in parse.triage.alarms],
        "intent": Intent.Name(parse.intent).removeprefix("INTENT_").lower(),
    }


def _for_people(text: str, record: dict[str, Any]) -> str:
    lines = [text]
    for finding in record["findings"]:
        remarks = {
            "someone else's": not finding["about_child"],
            "past": not finding["current"],
            "only asked about": finding["asked_about"],
            "no concept": not finding["linked"],
        }
        said = ", ".join([finding["status"], *(remark for remark, holds in remarks.items() if holds)])
        lines.append(f"  {finding['name']} ({finding['text']}): {said}")
    lines += [f"  {name}: {record[name]:g}" for name in MEASUREMENTS if record[name] is not None]
    lines.append(f"  urgency: {record['urgency']} {'、'.join(record['alarms'])}".rstrip())
    return "\n".join(lines)
