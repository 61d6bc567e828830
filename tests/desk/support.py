"""What staff do, in few words."""

from contextlib import aclosing

from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.summary_pb2 import Section
from wenzhen.v1.visit_pb2 import AlarmVerdict, Diagnosis

KEEP_DAYS = 30
SEIZURE = "刚才抽搐了"


async def listed(client, **filters):
    """The visit ids of every page."""
    found, token = [], None
    while token != "":
        page = await client.call(pb.ListVisitsRequest(page_token=token, **filters))
        found, token = found + [visit.visit_id for visit in page.visits], page.next_page_token
    return found


async def alerts(client):
    async with aclosing(client.stream(pb.WatchAlertsRequest())) as stream:
        return list((await anext(stream)).alerts)


async def acknowledge(client, alert, **fields):
    return (await client.call(pb.AcknowledgeAlertRequest(alert_id=alert.id, **fields))).alert


async def move(client, interview, state, **fields):
    return (await client.call(pb.MoveVisitRequest(interview_id=interview.id, state=state, **fields))).visit


async def review(client, interview, revision=0, edits=(), diagnoses=(), verdicts=()):
    request = pb.ReviewVisitRequest(
        interview_id=interview.id,
        revision=revision,
        edits=[Section(title=title, text=text) for title, text in dict(edits).items()],
        diagnoses=[Diagnosis(name=name) for name in diagnoses],
        verdicts=[AlarmVerdict(rule=rule, right=right) for rule, right in dict(verdicts).items()],
    )
    return (await client.call(request)).note


async def notes(client, resume_token=""):
    """What the feed holds now, and the token to resume from."""
    found = []
    async with aclosing(client.stream(pb.WatchNotesRequest(resume_token=resume_token))) as stream:
        while (event := await anext(stream)).interview_id:
            found.append(event)
    return found, event.resume_token
