"""`wenzhen chat`."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wenzhen.cli import backend
from wenzhen.cli.lines import read_lines, write_json
from wenzhen.cli.running import Subparsers, whole_number

if TYPE_CHECKING:
    from wenzhen.client import AsyncClient
    from wenzhen.v1.interview_pb2 import Interview

EXAMPLES = """examples:
  wenzhen chat
  wenzhen chat --note note.txt --fhir bundle.json
  printf '孩子三岁，咳嗽两天\\n没有\\n' | wenzhen chat --json --server 127.0.0.1:50051
"""


def register(commands: Subparsers) -> None:
    parser = commands.add_parser("chat", help="hold an interview in the terminal", epilog=EXAMPLES)
    parser.add_argument(
        "--json", action="store_true", help="read a message a line, and write a record for each"
    )
    parser.add_argument("--pack", default="", help="the interview to hold (default: paediatrics)")
    parser.add_argument(
        "--age-days", type=whole_number, metavar="N", help="the child's age, when it is known"
    )
    parser.add_argument("--sex", choices=["male", "female"], help="the child's sex, when it is known")
    parser.add_argument("--weight-kg", type=float, metavar="N", help="the child's weight, when it is known")
    parser.add_argument(
        "--setting", choices=["home", "waiting_room"], help="where the parent is (default: home)"
    )
    parser.add_argument("--visit-id", default="", metavar="ID", help="the clinic's own id for the visit")
    parser.add_argument(
        "--answers", type=Path, metavar="FILE_OR_INDEX", help="an answer bank for side questions"
    )
    parser.add_argument("--encoding", help="of the answer bank and concept files, such as gb18030")
    parser.add_argument("--explain", action="store_true", help="say why each question is asked")
    parser.add_argument("--note", type=Path, metavar="FILE", help="save the doctor's intake note at the end")
    parser.add_argument("--fhir", type=Path, metavar="FILE", help="save the FHIR R4 Bundle at the end")
    backend.add_arguments(parser)
    parser.set_defaults(run=run)


async def run(args: argparse.Namespace) -> None:
    from wenzhen.cli.handoff import save_handoff

    if args.answers and not args.server:
        args.answers.stat()  # a misspelt bank fails now, and not silently at the first side question
    for path in filter(None, (args.note, args.fhir)):
        path.parent.stat()  # and so does a misspelt folder
    async with backend.connect(args) as client:
        await client.pack(args.pack)
        interview = await (_chat_in_json if args.json else _chat_in_terminal)(client, args)
        if interview and (args.note or args.fhir):
            save_handoff(await client.handoff(interview.id), args.note, args.fhir)
        elif args.note or args.fhir:
            print("No interview was held, so no hand-off was written.", file=sys.stderr)
        if interview and args.server and not args.json:
            print(f"问诊编号：{interview.id}")


async def _start(client: "AsyncClient", text: str, args: argparse.Namespace) -> "Interview":
    from wenzhen.common.limits import check_text

    if not text.strip():
        check_text("message", text)  # or else it would open as a registration
    known = {name: getattr(args, name) for name in ("age_days", "sex", "weight_kg", "setting")}
    return await client.start(text, pack=args.pack, visit_id=args.visit_id, **known)


async def _chat_in_json(client: "AsyncClient", args: argparse.Namespace) -> "Interview | None":
    """Returns the interview as it stands when it or the input ends."""
    from google.protobuf.json_format import MessageToDict

    interview = None
    async for line in read_lines():
        interview = await (client.answer(interview, line) if interview else _start(client, line, args))
        record = _record(interview)
        if args.explain:
            reasons = await client.explain(interview.id)
            record["explanation"] = MessageToDict(reasons, preserving_proto_field_name=True)
        write_json(record)
        if interview.HasField("result"):
            break
    return interview


async def _chat_in_terminal(client: "AsyncClient", args: argparse.Namespace) -> "Interview | None":
    from wenzhen.cli.screen import Screen
    from wenzhen.cli.typed_answers import read_line
    from wenzhen.errors import Forbidden, InvalidInput, Unavailable

    screen, interview = Screen(), None
    screen.greet()
    async for line in read_lines():
        if not line.strip():
            if interview and interview.HasField("result"):
                return interview
            screen.prompt()
            continue
        screen.echo(line)
        try:
            if interview:
                interview = await client.answer(interview, read_line(interview, line))
            else:
                interview = await _start(client, line, args)
        except InvalidInput as error:
            if not screen.interactive:
                raise
            screen.complain(str(error))  # one slip of the keyboard should not lose the interview
            continue
        if interview.HasField("question"):
            screen.show_question(interview, await client.explain(interview.id) if args.explain else None)
            continue
        handoff = reasons = None
        with suppress(Forbidden, Unavailable):  # the advice is shown whatever becomes of the doctor's side
            handoff = await client.handoff(interview.id)
            reasons = await client.explain(interview.id)
        screen.show_ending(interview, handoff, reasons)
        if not screen.offer_correction(interview):
            return interview
    screen.leave()
    return interview


def _record(interview: "Interview") -> dict[str, Any]:
    from wenzhen.common.enums import STATUS, STOP_REASON, URGENCY
    from wenzhen.v1.form_pb2 import FieldKind
    from wenzhen.v1.interview_pb2 import QuestionKind

    question = interview.question
    record: dict[str, Any] = {
        "kind": "question" if interview.HasField("question") else "result",
        "text": interview.reply,
        "urgency": URGENCY.decode(interview.triage.urgency),
        "interview_id": interview.id,
        "alarms": [alarm.name for alarm in interview.triage.alarms],
        "findings": [
            {"name": each.name, "status": STATUS.decode(each.status)} for each in interview.findings
        ],
    }
    if interview.HasField("question"):
        return record | {
            "symptom": None if question.repeated else question.symptom or None,
            "question_kind": QuestionKind.Name(question.kind).removeprefix("QUESTION_KIND_").lower(),
            "options": [option.label for option in question.options],
            "fields": [
                {
                    "id": field.id,
                    "kind": FieldKind.Name(field.kind).removeprefix("FIELD_KIND_").lower(),
                    "label": field.label,
                    "choices": [choice.label for choice in field.choices],
                }
                for field in question.fields
            ],
            "progress": {"answered": interview.progress.answered, "remaining": interview.progress.remaining},
        }
    return record | {
        "conditions": [
            {"name": each.name, "probability": each.probability, "icd10": each.icd10}
            for each in interview.conditions
        ],
        "stop_reason": STOP_REASON.decode(interview.result.stop_reason),
        "chief_complaint": interview.chief_complaint,
        "department": interview.department,
        "ended_early": interview.result.ended_early,
        "policy_questions": interview.policy_questions,
        "safety_questions": interview.safety_questions,
    }
