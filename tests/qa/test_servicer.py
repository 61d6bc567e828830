import asyncio
import math

import pytest

from deploy.local import TritonServer, free_port
from deploy.local.triton import unsupported_reason
from wenzhen.errors import InvalidInput, NotReady, Unavailable
from wenzhen.inference import Repository
from wenzhen.inference.triton import TritonInference
from wenzhen.qa.entries import SAMPLE_BANK, read_entries
from wenzhen.qa.servicer import QaServicer
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, URGENCY_ROUTINE
from wenzhen.v1.qa_pb2 import STAGE_MATCHER, STAGE_RETRIEVAL, AskRequest, ExplainRequest, RankRequest

ENTRIES = {entry.id: entry for entry in read_entries(SAMPLE_BANK)}
ANSWERS = [entry.answer for entry in ENTRIES.values()]
HONEY, EMERGENCY = ENTRIES["honey"], "孩子正在抽搐，叫不醒，怎么办"


def call(servicer, request):
    return getattr(servicer, type(request).__name__.removesuffix("Request"))(request)


def requests(question):
    return [
        RankRequest(question=question, candidates=ANSWERS[:2]),
        AskRequest(question=question),
        ExplainRequest(question=question, answer=ANSWERS[0]),
    ]


async def scores(servicer, candidates, **options):
    response = await servicer.Rank(RankRequest(question=HONEY.question, candidates=candidates, **options))
    return [each.score for each in response.candidates]


async def test_rank_puts_the_answer_first_and_says_which_stage_placed_each(serve):
    response = await serve().Rank(RankRequest(question=HONEY.question, candidates=ANSWERS, depth=5))
    ranked = sorted(zip(response.candidates, ANSWERS, strict=True), key=lambda pair: -pair[0].score)
    assert ranked[0][1] == HONEY.answer
    assert [each.stage for each, _ in ranked] == [STAGE_MATCHER] * 5 + [STAGE_RETRIEVAL] * (len(ANSWERS) - 5)
    assert (response.triage.urgency, response.model_version) == (URGENCY_ROUTINE, 1)


async def test_rank_can_rerank_every_candidate(serve):
    request = RankRequest(question=HONEY.question, candidates=ANSWERS, depth=1, rerank_all=True)
    assert {each.stage for each in (await serve().Rank(request)).candidates} == {STAGE_MATCHER}


async def test_order_repeats_and_memory_change_no_score(serve):
    servicer = serve()
    forward = await scores(servicer, ANSWERS)
    assert await scores(serve(), ANSWERS[::-1] + ANSWERS[:1]) == pytest.approx(forward[::-1] + forward[:1])
    assert await scores(servicer, ANSWERS) == pytest.approx(forward, abs=1e-4)


async def test_a_very_long_candidate_is_truncated_and_flagged(serve):
    request = RankRequest(question="发烧", candidates=["发烧多喝水。" * 100_000, "休息", "！"])
    response = await serve().Rank(request)
    assert [each.truncated for each in response.candidates] == [True, False, False]
    assert all(math.isfinite(each.score) for each in response.candidates)


async def test_ask_returns_the_entry_unchanged(serve, tmp_path):
    text = "满一歲才能吃蜂蜜，ＡＢＣ。\n" + "不要冲水。" * 200
    (tmp_path / "bank.csv").write_text(
        f'id,问题,回答,来源\nh,{HONEY.question},"{text}",儿保\nx,骨折,固定,\n', "utf-8"
    )
    response = await serve(tmp_path / "bank.csv").Ask(AskRequest(question=HONEY.question))
    (answer,) = response.answers
    assert (answer.text, answer.id, answer.source, answer.truncated) == (text, "h", "儿保", True)
    assert 0.5 <= answer.confidence <= 1


async def test_ask_withholds_what_is_not_good_enough(serve):
    servicer = serve()
    assert not (await servicer.Ask(AskRequest(question="推荐股票"))).answers
    everything = await servicer.Ask(AskRequest(question="推荐股票", min_confidence=0, max_answers=12))
    confidences = [answer.confidence for answer in everything.answers]
    assert len(confidences) == 12
    assert confidences == sorted(confidences, reverse=True)


async def test_explain_has_a_cell_for_each_pair_of_tokens(serve):
    response = await serve().Explain(ExplainRequest(question="孩子發燒", answer="多喝水发烧"))
    assert (response.question_tokens, response.answer_tokens) == (list("孩子发烧"), list("多喝水发烧"))
    row = response.attention[3 * 5 :]
    assert len(row) == 5
    assert row[4] > max(row[:3])  # 烧 attends to 烧; a random backbone also likes the same place


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (RankRequest(question=" ", candidates=["甲"]), "question is empty"),
        (RankRequest(question="甲" * 4001, candidates=["甲"]), "too many characters"),
        (RankRequest(question="甲"), "number of candidates"),
        (RankRequest(question="甲", candidates=["乙"] * 1001), "number of candidates"),
        (RankRequest(question="甲", candidates=["乙", ""]), "candidate 2 is empty"),
        (RankRequest(question="甲", candidates=["乙"], depth=-1), "depth"),
        (AskRequest(question="甲", min_confidence=math.nan), "min_confidence"),
        (AskRequest(question="甲", max_answers=-1), "max_answers"),
        (AskRequest(question="甲", age_days=-1), "age_days"),
        (ExplainRequest(question="甲"), "answer is empty"),
    ],
)
async def test_a_bad_request_names_its_fault(serve, request_, cause):
    with pytest.raises(InvalidInput, match=cause):
        await call(serve(), request_)


async def test_what_is_missing_is_named(serve, tmp_path, qa_inference, qa_rules):
    with pytest.raises(NotReady, match="--answers"):
        await serve(None).Ask(AskRequest(question="发烧"))
    unbuilt = QaServicer(Repository(tmp_path), qa_inference, qa_rules, SAMPLE_BANK)
    assert not await unbuilt.ready()
    for request in requests("发烧"):
        with pytest.raises(NotReady, match="make export"):
            await call(unbuilt, request)


async def test_the_age_reaches_the_rules(serve):
    asked = [await serve().Ask(AskRequest(question="发烧38.5度", age_days=days)) for days in (20, 1500)]
    assert [response.triage.urgency for response in asked] == [URGENCY_EMERGENCY, URGENCY_ROUTINE]


async def test_only_an_emergency_is_answered_without_triton(qa_repository, qa_rules):
    inference = TritonInference(f"127.0.0.1:{free_port()}")
    servicer = QaServicer(qa_repository, inference, qa_rules, SAMPLE_BANK)
    for urgent, ordinary in zip(requests(EMERGENCY), requests(HONEY.question), strict=True):
        response = await call(servicer, urgent)
        assert response.triage.urgency == URGENCY_EMERGENCY
        assert isinstance(urgent, AskRequest) or "unavailable" in response.unavailable  # Ask does not search
        with pytest.raises(Unavailable):
            await call(servicer, ordinary)
    await inference.close()


@pytest.mark.skipif(bool(unsupported_reason()), reason=unsupported_reason() or "")
async def test_real_triton_agrees_and_batches_callers_of_unequal_lengths(serve, qa_repository, qa_rules):
    with TritonServer(qa_repository.root) as triton:
        inference = TritonInference(triton.address, timeout=60)
        servicer = QaServicer(qa_repository, inference, qa_rules, SAMPLE_BANK)
        assert await servicer.ready()
        assert await scores(servicer, ANSWERS) == pytest.approx(await scores(serve(), ANSWERS), abs=1e-3)
        asked = [RankRequest(question="发烧" + "了" * (n % 12), candidates=ANSWERS[:1]) for n in range(96)]
        await asyncio.gather(*map(servicer.Rank, asked))
        await inference.close()
        assert 0 < triton.metric("nv_inference_exec_count", model="qa_encoder") < len(asked) / 2
