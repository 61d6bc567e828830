"""Packs from a knowledge table, and a clinic's loop: export, sharpen, compare."""

import asyncio
import random

import pytest
import torch

from tests.support.commands import records, wenzhen
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.policy import Basis, Evidence, Observation
from wenzhen.policy.vocabulary import Vocabulary
from wenzhen_models.checkpoint import load_checkpoint, shipped_checkpoints
from wenzhen_models.cli import main
from wenzhen_models.diagnosis.cohort import encode
from wenzhen_models.diagnosis.knowledge.patients import draw_patients
from wenzhen_models.diagnosis.knowledge.spec import table_spec
from wenzhen_models.diagnosis.knowledge.table import SHIPPED_TABLE, read_knowledge
from wenzhen_models.diagnosis.knowledge.training import load_start
from wenzhen_models.diagnosis.packs import TrainedPack
from wenzhen_models.diagnosis.recipes import KnowledgeRecipe
from wenzhen_models.diagnosis.served import policy_of

TABLE = """\
name,icd10,not_to_be_missed,sex,newborn,infant,toddler,preschool,school,adolescent,\
almost_always,usually,often,sometimes,wordings,red_flags
上呼吸道感染,J06.9,,,rare,common,common,common,common,common,鼻流涕,咳嗽、发热,鼻塞,,着凉,
支气管炎,J20.9,,,rare,common,common,common,common,common,咳嗽,痰,发热,喘息,,
肠胃炎,A09.9,,,rare,common,common,common,common,common,腹泻,呕吐,发热、腹痛,,吃坏肚子,血便 ＋ Weeks
水痘,B01.9,,,never,rare,rare,rare,rare,rare,疱疹、皮疹,瘙痒,发热,瘀点,,
睾丸扭转,N44,yes,male,never,never,rare,rare,rare,rare,腹痛,呕吐,,,,
其他,,,,,,,,,,,,,,骨折,瘀点
"""
QUICK = ("drawn_per_condition=150", "table_steps=60", "records_steps=100", "hidden=16", "demonstrations=256")
QUICK += ("imitation_steps=30", "tuning_steps=2", "budget=2")
SETTINGS = [word for setting in QUICK for word in ("--set", setting)]
# This clinic calls a cough with a runny nose bronchitis, and sees a condition that the table lacks.
VISITS = {
    "1.急性支气管炎(J20.900) 2.急性咽炎(J02.900)": (
        "咳嗽流涕{}天",
        "患儿{}天前出现咳嗽，伴流涕，无发热、呕吐。",
    ),
    "感染性腹泻病(A09.901)": ("腹泻{}天", "患儿{}天前出现腹泻，伴呕吐，无咳嗽。"),
    "急性中耳炎(H66.900)": ("耳痛{}天", "患儿{}天前出现耳痛，伴发热，未见皮疹。"),
}


def run(*args):
    assert main([*map(str, args)]) == 0


def told(*names, **rest):
    return Evidence([Observation(name, Status.PRESENT) for name in names], **rest)


def write_export(path, count):
    chance, lines = random.Random(0), ["就诊号,性别,年龄,主诉,现病史,过敏史,诊断"]
    for number in range(count):
        diagnosis, texts = chance.choice(list(VISITS.items()))
        complaint, illness = (each.format(chance.randint(1, 5)) for each in texts)
        child = f"{chance.choice('男女')},{chance.randint(1, 9)}岁3月"
        lines.append(f"MZ{number},{child},{complaint},{illness},无,{diagnosis}")
    path.write_text("\n".join(lines), "utf-8")
    return path


async def test_a_table_alone_makes_a_pack_that_a_clinics_visits_then_sharpen(tmp_path, capsys):
    table, visits = tmp_path / "table.csv", write_export(tmp_path / "visits.csv", 200)
    table.write_text(TABLE, "utf-8")
    train = ("train", "diagnosis", "--knowledge", table, "--out", tmp_path, *SETTINGS)
    run(*train, "--name", "table")
    run(
        *train[:2],
        visits,
        *train[2:],
        "--name",
        "clinic",
        "--start-from",
        tmp_path / "table",
        "--set",
        "anchor=20",
    )
    before, after = (TrainedPack.load(load_checkpoint(tmp_path / name)) for name in ("table", "clinic"))

    assert {each.basis for each in before.spec.conditions} == {Basis.TABLE}
    on_records = {each.name: each.icd10 for each in after.spec.conditions if each.basis is Basis.RECORDS}
    assert on_records == {"支气管炎": "J20.9", "肠胃炎": "A09.9", "急性中耳炎": "H66.9"}
    assert "40 held-out cases" in (tmp_path / "clinic/MODEL_CARD.md").read_text("utf-8")

    async with policy_of(after) as policy:
        assert (await policy.rank(told("耳痛", "发热"))).conditions[0].name == "急性中耳炎"
        assert (await policy.rank(told("疱疹", "皮疹"))).conditions[0].name == "水痘"
        boy, girl = [await policy.rank(told("腹痛", "呕吐", "腹泻", sex=sex)) for sex in ("male", "female")]
        flagged = [
            "肠胃炎" not in dict((await policy.rank(told(*names, duration_days=days))).conditions)
            for names, days in ((("腹泻", "血便"), 60), (("腹泻", "血便"), 2), (("腹泻",), 60))
        ]
    assert boy.conditions[0].name == "肠胃炎" and boy.not_to_be_missed == ["睾丸扭转"]
    assert flagged == [True, False, False]
    assert "睾丸扭转" not in dict(girl.conditions) and not girl.not_to_be_missed

    run("export", "--checkpoints", tmp_path / "clinic", "--out", tmp_path / "models")
    capsys.readouterr()
    await asyncio.to_thread(
        run,
        "compare",
        visits,
        "--current",
        tmp_path / "table",
        "--new",
        "clinic",
        "--models",
        tmp_path / "models",
    )
    report = capsys.readouterr().out
    assert "40 visits of 200; 160 were trained on" in report
    assert "The new pack is better" in report


def test_records_never_move_a_condition_that_has_none():
    pack = TrainedPack.load(load_checkpoint(shipped_checkpoints() / "paediatrics"))
    concepts, engine = ConceptTable.load(), pack.interviewer.engine
    drawn = draw_patients(read_knowledge(SHIPPED_TABLE, concepts), concepts, 200, seed=5)
    cohort = encode([each.case for each in drawn], Vocabulary(pack.spec), [each.opening for each in drawn])
    whole, table = (each(cohort.opening(), cohort.grams).softmax(1) for each in (engine, engine.table))
    assert torch.allclose(whole[:, ~engine.recorded], table[:, ~engine.recorded], atol=1e-4)
    assert not torch.allclose(whole, table, atol=0.05)


def test_simulate_reads_a_hospitals_export(tmp_path):
    *_, metrics = records(
        "simulate", write_export(tmp_path / "visits.csv", 12), "--text", "--patient", "denying"
    )
    assert metrics["cases"] == 12 and metrics["top3"] > 0.6


def test_simulate_refuses_cases_of_which_the_pack_knows_none(tmp_path):
    (tmp_path / "visits.csv").write_text("主要问题,结论\n咳嗽2天,某某病\n", "utf-8")
    done = wenzhen(
        "simulate", tmp_path / "visits.csv", "--column", "diagnosis=结论", "--column", "complaint=主要问题"
    )
    assert done.returncode != 0 and "none of these cases' conditions, such as 某某病" in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("J20.9", "支气管", "row 3: icd10 is"),
        ("never,rare", "never,seldom", "row 5: infant is 'seldom'"),
        ("瘙痒", "浑身不得劲儿呀", "row 5: 浑身不得劲儿呀 is not in the concept table"),
        ("水痘", "肠胃炎", "row 5: 肠胃炎 already stands in row 4"),
        ("咳嗽,痰", "咳嗽,咳嗽", "row 3: 咳嗽 stands in two columns"),
        ("Weeks", "", "row 4: the red flag 血便\\+ is incomplete"),
        ("Weeks", "fortnight", "row 4: fortnight is not in the concept table"),
        ("血便 ＋ Weeks", "发烧", "row 4: 发热 is both a finding and a red flag"),
    ],
)
def test_a_fault_in_the_table_is_named_by_row(tmp_path, old, new, cause):
    (tmp_path / "table.csv").write_text(TABLE.replace(old, new, 1), "utf-8")
    with pytest.raises(InvalidInput, match=cause):
        read_knowledge(tmp_path / "table.csv", ConceptTable.load())


def test_a_red_flag_for_all_spares_dangerous_conditions_and_those_that_bring_it(tmp_path):
    (tmp_path / "table.csv").write_text(TABLE, "utf-8")
    concepts = ConceptTable.load()
    spec = table_spec(read_knowledge(tmp_path / "table.csv", concepts), concepts, KnowledgeRecipe())
    flags = {each.name: each.red_flags for each in spec.conditions}
    assert flags["肠胃炎"] == (("血便", "weeks"), ("瘀点",))
    assert flags["水痘"] == flags["睾丸扭转"] == ()


def test_only_a_pack_with_a_table_can_be_started_from():
    with pytest.raises(InvalidInput, match="not trained with a knowledge table"):
        load_start(shipped_checkpoints() / "dxy")
