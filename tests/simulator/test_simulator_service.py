from collections import Counter
from pathlib import Path

import pytest

from wenzhen.assembly import embedded
from wenzhen.errors import InvalidInput, NotFound
from wenzhen.findings import Status
from wenzhen.simulator.cases import read_cases
from wenzhen.simulator.goals import goal_of
from wenzhen.simulator.patient import Patient, PatientKind
from wenzhen.v1 import simulator_pb2 as pb
from wenzhen.v1.interview_pb2 import STOP_REASON_DANGER_SIGN

GOALS = {case.id: goal_of(case) for case in read_cases(Path(__file__).with_name("cases.json"))}


@pytest.fixture
async def client():
    async with embedded() as client:
        yield client


async def run(client, goals=None, **options):
    events = [
        event async for event in client.stream(pb.RunCasesRequest(goals=goals or GOALS.values(), **options))
    ]
    return sorted((event.verdict for event in events[:-1]), key=lambda verdict: verdict.index), events[
        -1
    ].metrics


@pytest.mark.parametrize(
    ("symptom", "patient", "text"),
    [
        ("呕吐", pb.PATIENT_KIND_RECORDED, "有"),
        ("尿量减少", pb.PATIENT_KIND_DENYING, "可能有"),
        ("咳嗽", pb.PATIENT_KIND_UNSPECIFIED, "不清楚"),
        ("咳嗽", pb.PATIENT_KIND_DENYING, "没有"),
    ],
)
async def test_a_patient_answers_from_its_goal_under_any_alias(client, symptom, patient, text):
    assert (
        await client.call(pb.AskPatientRequest(goal=GOALS["loose"], symptom=symptom, patient=patient))
    ).text == text


def test_a_noisy_patient_errs_one_time_in_ten_and_always_alike():
    patient = Patient({}, PatientKind.NOISY, "seed")
    answers = [patient.answer(str(number)) for number in range(4000)]
    assert answers == [patient.answer(str(number)) for number in range(4000)]
    counts = Counter(answers)
    assert counts[Status.PRESENT] == pytest.approx(200, abs=45)
    assert counts[Status.UNSURE] == pytest.approx(200, abs=45)


async def test_the_metrics_are_as_worked_out_by_hand(client):
    transcripts = [
        pb.Transcript(goal=GOALS["sneezy"], questions=["发热", "咳嗽", "过敏"], conditions=["过敏性鼻炎"]),
        pb.Transcript(goal=GOALS["loose"], questions=["呕吐"], conditions=["小儿腹泻"], timed_out=True),
        pb.Transcript(
            goal=GOALS["spotty"], questions=["鼻塞"], conditions=["肺炎", "上呼吸道感染", "小儿手足口病"]
        ),
        pb.Transcript(goal=GOALS["chesty"]),
    ]
    judged = await client.call(pb.JudgeInterviewsRequest(transcripts=transcripts))
    assert [(verdict.rank, verdict.success) for verdict in judged.verdicts] == [
        (1, True),
        (1, False),
        (3, False),
        (0, False),
    ]
    assert judged.metrics == pb.Metrics(
        cases=4,
        accuracy=0.5,
        top3=0.75,
        questions=1.25,
        match_rate=0.6,
        recall=0.3,
        success_rate=0.25,
        timeouts=0.25,
    )


@pytest.mark.parametrize("pack", ["dxy", "paediatrics"])
@pytest.mark.parametrize("typed", [False, True])
async def test_any_pack_is_scored_on_any_file(client, pack, typed):
    verdicts, metrics = await run(client, pack=pack, open_with_text=typed)
    assert [verdict.index for verdict in verdicts] == list(range(len(GOALS)))
    assert all(1 <= verdict.rank <= 3 for verdict in verdicts[:3])
    assert verdicts[-1].rank == 0
    assert not any(verdict.safety_questions for verdict in verdicts)
    assert metrics.questions == pytest.approx(
        sum(len(verdict.questions) for verdict in verdicts) / len(GOALS)
    )


@pytest.mark.parametrize("limit", [0, 1])
async def test_the_question_limit_holds(client, limit):
    verdicts, metrics = await run(client, pack="dxy", max_questions=limit)
    assert max(len(verdict.questions) for verdict in verdicts) == limit
    assert metrics.timeouts > 0


async def test_the_rules_are_off_unless_asked_for(client):
    goal = pb.Goal(condition="小儿手足口病", explicit_findings=[{"name": "抽搐", "status": "STATUS_PRESENT"}])
    (alone,), _ = await run(client, [goal], pack="dxy")
    (triaged,), _ = await run(client, [goal], pack="dxy", triage=True)
    assert alone.rank > 0
    assert (triaged.rank, triaged.stop_reason) == (0, STOP_REASON_DANGER_SIGN)


async def test_a_run_that_cannot_start_says_why(client):
    with pytest.raises(NotFound, match="no pack 'nose'"):
        await run(client, pack="nose")
    with pytest.raises(InvalidInput, match="case 1 has no self_report"):
        await run(client, [pb.Goal(condition="肺炎")], open_with_text=True)
    with pytest.raises(InvalidInput, match="condition"):
        await run(client, [pb.Goal()])


async def test_the_whole_interview_is_played_with_lists_ticked_from_the_goal(client):
    verdicts, metrics = await run(client, history=True, patient=pb.PATIENT_KIND_DENYING)
    assert all(4 <= verdict.screens <= 14 and verdict.safety_questions for verdict in verdicts[:3])
    assert metrics.screens == pytest.approx(sum(verdict.screens for verdict in verdicts) / len(GOALS))
    assert metrics.recall > 0


async def test_a_patient_answers_any_question_of_an_interview(client):
    ticks = {
        "id": "s",
        "kind": "FIELD_KIND_SEVERAL",
        "choices": [{"id": "呕吐", "label": "吐"}, {"id": "咳嗽"}],
    }

    async def ask(**question):
        return await client.call(pb.AskPatientRequest(goal=GOALS["loose"], question=question))

    ticked = await ask(kind="QUESTION_KIND_SYMPTOM", fields=[ticks])
    assert (ticked.form.answers[0].choices, ticked.text) == (["呕吐"], "吐")
    assert (await ask(kind="QUESTION_KIND_SCREENING", signs=["convulsion"])).text == "没有"
    assert (await ask(kind="QUESTION_KIND_AGE", fields=[{"id": "age"}])).text == "不清楚"
