"""Release 0.1.0's written complaints, kept so that its figures can be compared with today's.

The complaints in `complaints.tsv` were written and labelled by a model. "Out of scope" means outside that
release's 11 conditions.
"""

import asyncio
import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wenzhen.assembly import embedded
from wenzhen.client import AsyncClient
from wenzhen.findings import Status
from wenzhen.v1.dialogue_pb2 import Simulation, StartInterviewRequest
from wenzhen.v1.interview_pb2 import STOP_REASON_OUT_OF_SCOPE, Interview
from wenzhen_models.diagnosis import tables
from wenzhen_models.diagnosis.bench.plan import Plan
from wenzhen_models.diagnosis.shipped import PAEDIATRICS

HALVES = ("development", "held out")


class Complaint(NamedTuple):
    """An opening, and the symptoms that the parent would confirm. Out of scope, it has no condition."""

    half: str
    condition: str | None
    text: str
    confirms: Sequence[str] = ()


def read_complaints() -> list[Complaint]:
    """The project's own complaints."""
    with Path(__file__).with_name("complaints.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    return [Complaint(half, name.strip("-") or None, text, yes.split("、")) for half, name, text, yes in rows]


async def consult(client: AsyncClient, complaint: Complaint) -> Interview:
    """The parent denies all that the complaint does not confirm. Danger-sign rules are off."""
    opening = StartInterviewRequest(
        text=complaint.text, pack=PAEDIATRICS, simulation=Simulation(triage=False)
    )
    interview: Interview = (await client.call(opening)).interview
    while interview.HasField("question"):
        confirmed = interview.question.symptom in complaint.confirms
        interview = await client.answer(interview, Status.PRESENT if confirmed else Status.ABSENT)
    return interview


def of_shipped_pack(plan: Plan) -> Iterator[str]:
    """The shipped `paediatrics` pack and tagger."""
    complaints = read_complaints()
    ended = list(zip(complaints, asyncio.run(_consult_all(complaints)), strict=True))
    columns = []
    for half in HALVES:
        inside = [(each, end) for each, end in ended if each.half == half and each.condition]
        outside = [end for each, end in ended if each.half == half and not each.condition]
        columns.append(
            [
                _count([_abstained(end) for end in outside]),
                _count([_abstained(end) for _, end in inside]),
                *(
                    _count([each.condition in [c.name for c in end.conditions[:top]] for each, end in inside])
                    for top in (1, 3)
                ),
            ]
        )
    titles = (
        "Out of scope, and abstains",
        "In scope, and wrongly abstains",
        "In scope, first",
        "In scope, in the top 3",
    )
    yield tables.table(("Complaints", *map(str.capitalize, HALVES)), zip(titles, *columns, strict=True))


async def _consult_all(complaints: Sequence[Complaint]) -> list[Interview]:
    async with embedded() as client:
        return [await consult(client, complaint) for complaint in complaints]


def _abstained(interview: Interview) -> bool:
    return interview.result.stop_reason == STOP_REASON_OUT_OF_SCOPE


def _count(events: Sequence[bool]) -> str:
    return f"{sum(events)} of {len(events)}: {tables.with_interval(sum(events) / len(events), len(events))}"
