"""Whatever reaches one of our parsers is read, or refused in one line."""

import csv
import io
import json
import random
import zipfile
from contextlib import contextmanager, suppress

import openpyxl
import pytest
from google.protobuf.message import DecodeError

from tests.resilience.mutation import mutate
from tests.support.clinic import open_clinic
from tests.support.commands import CASES, ROOT
from tests.support.interviews import OPENING
from wenzhen.assembly import embedded
from wenzhen.common.limits import MAX_TEXT_CHARACTERS
from wenzhen.concepts import ConceptTable
from wenzhen.errors import WenzhenError
from wenzhen.inference import Repository
from wenzhen.policy.spec import SPEC_FILE, read_spec
from wenzhen.qa.entries import SAMPLE_BANK, read_entries
from wenzhen.rpc import decoding
from wenzhen.simulator.cases import read_cases
from wenzhen.simulator.records import read_records
from wenzhen.triage import Rules
from wenzhen.triage.loading import BUILT_IN
from wenzhen.v1 import dialogue_pb2, qa_pb2, simulator_pb2, staff_pb2
from wenzhen.web.json_messages import read_json, write_json

pytestmark = pytest.mark.parametrize("effort", [1, pytest.param(100, marks=pytest.mark.slow)])

FINDINGS = [{"name": "咳嗽", "status": 1}, {"name": "发烧", "status": 3}]
GOAL = {"condition": "肺炎", "explicit_findings": FINDINGS, "self_report": OPENING}
REQUESTS = [
    dialogue_pb2.StartInterviewRequest(text=OPENING, findings=FINDINGS, age_days=400, max_questions=3),
    dialogue_pb2.StartInterviewRequest(findings=FINDINGS, pack="dxy", visit_id="7", request_id="a"),
    dialogue_pb2.AnswerInterviewRequest(interview_id="0" * 32, text="抽搐了", revision=1),
    dialogue_pb2.ParseTextRequest(text=OPENING, age_days=20),
    staff_pb2.ListInterviewsRequest(min_urgency=2, page_size=3, page_token="1" * 20),
    qa_pb2.AskRequest(question="怎么办", min_confidence=0.5, depth=2),
    simulator_pb2.AskPatientRequest(goal=GOAL, symptom="咳嗽", patient=3, seed=5),
    simulator_pb2.JudgeInterviewsRequest(
        transcripts=[{"goal": GOAL, "questions": ["咳嗽"], "conditions": ["肺炎"]}]
    ),
]
BANK = b"".join(SAMPLE_BANK.read_bytes().splitlines(keepends=True)[:4])


@contextmanager
def read_or_refused(sample):
    try:
        yield
    except Exception as error:
        if not isinstance(error, WenzhenError) or error.status == "INTERNAL" or "\n" in str(error):
            error.add_note(f"on {sample[:3000]!r}")
            raise


def bank_rows():
    return list(csv.reader(io.StringIO(BANK.decode("utf-8-sig"))))


def bank_as_json_lines():
    header, *rows = bank_rows()
    return "\n".join(
        json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in rows
    ).encode()


def shipped(name):
    return (Repository.shipped().root / name).read_bytes()


def read_manifest(path):
    return Repository(path.parent).release(path.stem)


FILES = {
    "bank.csv": (read_entries, lambda: BANK, 40),
    "bank.jsonl": (read_entries, bank_as_json_lines, 40),
    "cases.json": (read_cases, CASES.read_bytes, 40),
    "records.csv": (read_records, "诊断,主诉症状,否认,腹泻\n肺炎,咳嗽、发热,呕吐,无\n".encode, 20),
    "concepts.csv": (
        ConceptTable.load,
        "name,kind,aliases,implies\n鸡咳,symptom,鸡鸣咳、顿咳,咳嗽\n".encode,
        5,
    ),
    "rules.yaml": (Rules.load, BUILT_IN.read_bytes, 1),
    "pack.json": (read_spec, lambda: Repository.shipped().release("dxy").asset(SPEC_FILE).read_bytes(), 20),
    "dxy.json": (read_manifest, lambda: shipped("dxy.json"), 20),
}


@pytest.mark.parametrize("name", FILES)
def test_damaged_files(tmp_path, name, effort):
    (read, make, count), path, chance = FILES[name], tmp_path / name, random.Random(name)
    path.write_bytes(sample := make())
    assert read(path)
    for _ in range(count * effort):
        path.write_bytes(damaged := mutate(chance, sample))
        with read_or_refused(damaged):
            read(path)


def test_damaged_workbooks(tmp_path, effort):
    workbook, path, chance = openpyxl.Workbook(), tmp_path / "bank.xlsx", random.Random(0)
    for row in bank_rows():
        workbook.active.append(row)
    workbook.save(path)
    whole = path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert len(read_entries(path)) == 3
    for _ in range(5 * effort):
        path.write_bytes(damaged := mutate(chance, whole))
        with read_or_refused(damaged):
            read_entries(path)
        victim = chance.choice(sorted(parts))
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in (parts | {victim: (damaged := mutate(chance, parts[victim]))}).items():
                archive.writestr(name, content)
        with read_or_refused(damaged):
            read_entries(path)


async def test_damaged_requests(effort):
    chance, answered = random.Random(0), 0
    async with open_clinic() as clinic:
        for request in REQUESTS * 10 * effort:
            route = clinic.pipeline.routes[type(request)]
            client = clinic.client("tester" if "Simulator" in route.service else "staff")
            for read, sample in (
                (decoding.decode, request.SerializeToString()),
                (read_json, write_json(request)),
            ):
                with read_or_refused(damaged := mutate(chance, sample)):
                    answered += bool(await client.call(read(route, damaged)))
    assert answered


def entries_in(message):
    """How many values its lists hold, at any depth."""
    lists = [value for field, value in message.ListFields() if field.is_repeated]
    nested = [
        each
        for field, value in message.ListFields()
        if field.message_type
        for each in (value if field.is_repeated else [value])
    ]
    return sum(map(len, lists)) + sum(map(entries_in, nested))


def test_the_count_of_tags_is_never_below_the_entries_that_protobuf_finds(effort):
    chance, request, parsed = random.Random(0), REQUESTS[-1], 0
    for _ in range(1000 * effort):
        damaged = mutate(chance, request.SerializeToString())
        with suppress(DecodeError):
            entries = entries_in(type(request).FromString(damaged))
            assert sum(map(damaged.count, decoding.TAG_BYTES)) >= entries, damaged
            parsed += bool(entries)
    assert parsed


async def test_damaged_conversations(effort):
    lines = (ROOT / "export/wenzhen_models/triage/development.tsv").read_text("utf-8").splitlines()[1:]
    texts = [line.rpartition("\t")[2] for line in lines] + [OPENING, "没有", "有一点", "刚才说错了"] * 200
    chance = random.Random(0)

    def message():
        text = mutate(chance, chance.choice(texts), chance.sample(texts, 2))[:MAX_TEXT_CHARACTERS]
        return text if text.strip() else OPENING

    async with embedded() as client:
        for _ in range(10 * effort):
            for mention in (await client.parse(text := message())).mentions:
                assert 0 <= mention.start < mention.end <= len(text), text
            interview = await client.start(text)
            for _ in range(4):
                peak, interview = interview.peak_urgency, await client.answer(interview, message())
                assert interview.reply and interview.peak_urgency >= peak, interview.turns
            if interview.HasField("question"):
                interview = await client.finish(interview)
            assert json.loads((await client.handoff(interview.id)).fhir_bundle)["entry"]
