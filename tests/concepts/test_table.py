import re

import openpyxl
import pytest

from wenzhen.concepts import ConceptTable, Kind
from wenzhen.errors import InvalidInput
from wenzhen.reader import Reader

TABLE = ConceptTable.load()


def extended(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "concepts.csv"
    path.write_text(text, encoding=encoding)
    return ConceptTable.load(path, encoding=encoding)


def test_a_concept_is_found_by_any_spelling_of_any_wording():
    assert {TABLE.canonical(name) for name in ("发热", "发烧", "發燒", " 发烧 ")} == {"发热"}
    assert TABLE.canonical("ｅｂ病毒感染") == "EB病毒感染"
    assert TABLE.find("没有这个词") is None
    assert TABLE.canonical("没有这个词") == "没有这个词"


def test_implications_are_followed_to_the_end():
    assert TABLE.broader("高烧") == ("发热",)
    assert TABLE.broader("热惊厥") == ("惊厥", "抽搐")
    assert TABLE.broader("发热") == TABLE.broader("没有这个词") == ()
    assert TABLE.near("有痰") == ("咳痰",)


def test_only_symptoms_are_asked_about_and_no_question_asks_for_a_lack():
    for concept in TABLE:
        if concept.question:
            assert concept.kind is Kind.SYMPTOM
            assert re.fullmatch("[^？]*有没有(?![不没])[^？]+？", concept.question), concept.question


@pytest.mark.parametrize(
    ("condition", "icd10"),
    [
        ("上呼吸道感染", "J06.9"),
        ("小儿手足口病", "B08.4"),
        ("小儿支气管肺炎", "J18.0"),
        ("小儿腹泻", "A09.9"),
        ("普通感冒", "J00"),
    ],
)
def test_conditions_carry_their_codes(condition, icd10):
    concept = TABLE.find(condition)
    assert (concept.kind, concept.icd10) == (Kind.DIAGNOSIS, icd10)


def test_every_wording_alone_is_parsed_as_its_concept():
    reader = Reader(TABLE)
    for concept in TABLE:
        for wording in concept.wordings:
            if not wording.startswith("小儿") and wording != "过敏史":  # read as an allergy
                mentions = reader.read(wording).findings
                assert [(m.name, m.status) for m in mentions] == [(concept.name, "present")], wording


def test_a_clinic_adds_concepts_and_wordings_and_overrides_cells(tmp_path):
    table = extended(
        tmp_path,
        "本院词表\n\n名称;别名;类型;问题;上位概念;ICD10\n"
        "发烧;打摆子 身子烫;;娃娃有没有发烧？;;\n"
        "夜间咳嗽;夜咳/半夜咳;症状;夜里有没有咳？;咳;R05\n肺炎;;;;;J18.901\n",
        encoding="gb18030",
    )
    fever = table.find("打摆子")
    assert (fever.name, fever.question, fever.hpo) == ("发热", "娃娃有没有发烧？", "HP:0001945")
    assert table.canonical("夜咳") == "夜间咳嗽"
    assert table.broader("半夜咳") == ("咳嗽",)
    assert table.find("肺炎").icd10 == "J18.901"
    assert len(table) == len(TABLE) + 1
    assert TABLE.canonical("夜咳") == "咳嗽"
    assert [m.name for m in Reader(table).read("娃儿身子很烫").mentions] == ["发热"]


def test_a_table_older_than_the_shipped_concepts_keeps_its_meaning(tmp_path):
    table = extended(
        tmp_path,
        "name,id,俗称,question,implies\n"
        "皮疹,,风团,,\n"
        "睾丸痛,wheals,,有没有睾丸痛？,\n"
        "耳朵响,tinnitus,,,\n"
        "肥胖症,,,孩子有没有很胖？,\n"
        "腹痛,,上腹痛,,\n",
    )
    assert table.canonical("风团") == "皮疹"
    assert (table.find("睾丸痛").name, table.find("睾丸痛").id) == ("睾丸痛", "wheals")
    assert table.find("耳朵响").id == "tinnitus" != table.find("耳鸣").id
    assert table.find("肥胖症").kind is Kind.SYMPTOM


def test_a_symptom_has_the_doctors_word_the_parents_and_the_children_it_fits():
    nose, testis = TABLE.find("流鼻涕"), TABLE.find("蛋蛋疼")
    assert (nose.term, nose.label) == ("流涕", "流鼻涕")
    assert testis.fits(None) and testis.fits(3000, "male") and not testis.fits(3000, "female")
    assert [TABLE.find("前囟隆起").fits(days) for days in (100, 3000)] == [True, False]
    assert [TABLE.find("头痛").fits(days) for days in (100, 3000)] == [False, True]
    assert all(concept.group for concept in TABLE if concept.kind is Kind.SYMPTOM)


def test_a_workbook_extends_the_table_too(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Name", "Aliases", "SNOMED"], ["腹痛", "肚肚痛", 21522001]):
        workbook.active.append(row)
    workbook.save(tmp_path / "concepts.xlsx")
    assert ConceptTable.load(tmp_path / "concepts.xlsx").find("肚肚痛").snomed == "21522001"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,kind\n甲,药物", "row 2: the kind"),
        ("name,question\n肺炎,有没有肺炎？", "row 2: .*only about symptoms"),
        ("name,aliases\n甲,丙\n乙,丙", "row 3: .*already an alias of 甲"),
        ("name,aliases\n甲,咳嗽", "stands for both"),
        ("name,aliases\n,丙", "row 2: a name"),
        ("name,id\n甲,fever", "stands for both"),
        ("name,implies\n甲,乙", "not in the concept table"),
        ("name,implies\n发热,高热", "imply each other"),
        ("name,format\n甲,3", "row 2: .*format 2"),
        ("name,sex\n甲,男女", "row 2: the sex"),
        ("name,最小日龄\n甲,3岁", "row 2: .*whole number of days"),
        ("aliases\n丙", "no column for 'name'"),
    ],
)
def test_a_faulty_extension_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InvalidInput, match=f"concepts.csv: .*{cause}"):
        extended(tmp_path, text)
