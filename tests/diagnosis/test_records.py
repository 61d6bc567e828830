import subprocess
import sys
from dataclasses import replace

import openpyxl
import pytest

from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.simulator.cases import Case
from wenzhen.simulator.records import read_records
from wenzhen_models.datasets.audit import audit

YES, NO, UNSURE = Status.PRESENT, Status.ABSENT, Status.UNSURE
CLEAN = [("肺炎", {"咳嗽": YES, "发热": YES, "腹泻": NO}), ("肠炎", {"发热": UNSURE, "腹泻": YES})]


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "records.csv"
    path.write_text(text, encoding=encoding)
    return read_records(path, encoding)


def content(cases):
    return [(case.condition, {**case.explicit, **case.implicit}) for case in cases]


@pytest.mark.parametrize(
    "text",
    [
        "诊断,咳嗽,发热,腹泻\n肺炎,有,有,无\n肠炎,,不确定,有\n",
        "咳嗽;发热;腹泻;Diagnosis\nYes;TRUE;no;肺炎\nN/A;unknown;y;肠炎\n",
        "门诊记录\n\n序号,性别,年龄(岁),疾病,咳嗽,发热,腹泻\n1,1,1,肺炎,１,1.0,0\n2,0,1,肠炎,-,？,1\n合计,,,,1,1,1\n",
        "label,咳嗽,发热,腹泻\n肺炎,✓,是,-\n肠炎,/,不清楚,+\n",
        "诊断,症状,阴性症状,不确定症状\n肺炎,咳嗽、发热,腹泻,无\n肠炎,腹泻,,发热\n",
        "诊断,症状,发热\n肺炎,咳嗽 无腹泻,有\n肠炎,腹泻,不详\n",
        "诊断,咳嗽（有/无）,是否发热,有无腹泻,是否输液\n肺炎,有,是,无,是\n肠炎,,不确定,有,否\n",
        "诊断,症状,发热\n肺炎,咳嗽(+)、腹泻（-）,有\n肠炎,腹泻,不详\n",
    ],
    ids=["chinese", "english", "numbers", "marks", "lists", "mixed", "worded headers", "signs"],
)
def test_every_way_of_keeping_records_gives_the_same_cases(tmp_path, text):
    assert content(read(tmp_path, text)) == CLEAN


def test_a_denial_reaches_over_names_that_run_together(tmp_path):
    assert content(read(tmp_path, "诊断,症状\n肺炎,咳嗽、无呕吐腹泻\n")) == [
        ("肺炎", {"咳嗽": YES, "呕吐": NO, "腹泻": NO})
    ]


def test_two_columns_for_one_concept_that_disagree_are_both_named(tmp_path):
    with pytest.raises(InvalidInput, match=r"呕吐 is .*吐奶 is the same concept.*--concepts"):
        read(tmp_path, "呕吐,吐奶,诊断\n无,有,反流\n")


@pytest.mark.parametrize(
    ("cell", "name", "code"),
    [
        *((f"肺炎{separator}鼻炎", "肺炎", "") for separator in "、，/； "),
        ("急性胃肠炎(K52.905)", "急性胃肠炎", "K52.905"),
        ("1.支气管哮喘(J45.900) 2.急性咽炎(J02.900)", "支气管哮喘", "J45.900"),
        ("1、肺炎2、贫血", "肺炎", ""),
        ("①肺炎②贫血", "肺炎", ""),
        ("J06.900x001 急性上呼吸道感染", "急性上呼吸道感染", "J06.900x001"),
        ("肺炎（Ｊ１８．９）", "肺炎", "J18.9"),
        ("支气管炎？", "支气管炎", ""),
        ("肺炎待排；支气管炎", "支气管炎", ""),
        ("肺炎（右侧，重症）", "肺炎(右侧,重症)", ""),
        ("维生素B12缺乏", "维生素B12缺乏", ""),
        ("1型糖尿病", "1型糖尿病", ""),
        ("J18.9", "J18.9", "J18.9"),
    ],
)
def test_the_main_diagnosis_is_the_first_that_is_not_in_doubt(tmp_path, cell, name, code):
    (case,) = read(tmp_path, f"诊断,咳嗽\n{cell},有\n")
    assert (case.condition, case.icd10) == (name, code)


def test_a_hospitals_export_is_read_as_it_comes(tmp_path, caplog):
    first, second = read(
        tmp_path,
        "就诊号,就诊日期,性别,年龄,主诉,现病史,过敏史,诊断\n"
        "MZ001,2026-11-04,男,2岁9月,腹泻2天,患儿2天前无明显诱因出现腹泻，伴呕吐，无血便、咳嗽。,无,急性胃肠炎(K52.905)\n"
        "MZ002,2026-11-15,女,很小,咳嗽3天,患儿3天前出现咳嗽，未见皮疹，不伴发热，外院诊断肺炎。,"
        "青霉素过敏,1.支气管哮喘 2.急性咽炎\n"
        "MZ003,2026-11-15,女,5岁,开药,,无,\n",
    )
    implicit = {"呕吐": YES, "血便": NO, "咳嗽": NO}
    assert first == Case(
        "MZ001", "急性胃肠炎", {"腹泻": YES}, implicit, "腹泻2天", 1000, "male", 2, "K52.905"
    )
    assert (second.condition, second.implicit) == ("支气管哮喘", {"皮疹": NO, "发热": NO})
    assert "no diagnosis, and are left out (row 4)" in caplog.text
    assert "cannot be read, and are used without it (row 3)" in caplog.text


def test_a_complaint_and_a_code_in_its_own_column_are_enough(tmp_path):
    (case,) = read(tmp_path, "主诉,诊断,诊断编码\n咳嗽3天，不发烧,肺炎,J18.900\n")
    assert (case.explicit, case.icd10) == ({"咳嗽": YES, "发热": NO}, "J18.900")


@pytest.mark.parametrize(
    ("header", "cells", "days"),
    [
        ("年龄", "1岁半", 547.5),
        ("年龄", "3", 1095),
        ("年龄", "1Y2M", 425),
        ("年龄", "2月10天", 70),
        ("月龄", "8", 240),
        ("出生日期,就诊日期", "2026/1/2,2026-01-30 09:15", 28),
    ],
)
def test_ages_as_systems_write_them(tmp_path, header, cells, days):
    assert read(tmp_path, f"诊断,咳嗽,{header}\n肺炎,有,{cells}\n")[0].age_days == days


@pytest.mark.parametrize(
    ("cell", "findings"),
    [
        ("无发热、呕吐、腹泻", {"发热": NO, "呕吐": NO, "腹泻": NO}),
        ("未见皮疹，咳嗽", {"皮疹": NO, "咳嗽": YES}),
        ("无发热、咳嗽3天、伴呕吐", {"发热": NO, "咳嗽": YES, "呕吐": YES}),
        ("发热(-)、咳嗽", {"发热": NO, "咳嗽": YES}),
    ],
)
def test_a_list_is_read_as_a_doctor_means_it(tmp_path, cell, findings):
    assert content(read(tmp_path, f"诊断,症状\n肺炎,{cell}\n")) == [("肺炎", findings)]


def test_a_workbook_and_a_named_encoding(tmp_path):
    book = openpyxl.Workbook()
    for row in [["诊断", "咳嗽", "发热", "腹泻"], ["肺炎", 1, True, 0.0], ["肠炎", None, "不确定", "是"]]:
        book.active.append(row)
    book.save(tmp_path / "records.xlsx")
    assert content(read_records(tmp_path / "records.xlsx")) == CLEAN
    assert content(read(tmp_path, "诊断,咳嗽\n肺炎,有\n", "gb18030")) == [("肺炎", {"咳嗽": YES})]


def test_what_counts_as_volunteered(tmp_path):
    (listed,) = read(tmp_path, "编号,诊断,主诉症状,发热,咳嗽\nA1,肺炎,咳嗽,有,有\n")
    assert listed == Case("A1", "肺炎", {"咳嗽": YES}, {"发热": YES})
    (named,) = read(tmp_path, "诊断,主诉,发热,咳嗽\n肺炎,发烧两天,有,有\n")
    assert named == Case("row-2", "肺炎", {"发热": YES}, {"咳嗽": YES}, "发烧两天")
    (neither,) = read(tmp_path, "诊断,发热,咳嗽,腹泻\n肺炎,有,有,无\n")
    assert list(neither.explicit.values()) == [YES]


def test_letter_case_does_not_split_a_name(tmp_path):
    cases = read(tmp_path, "diagnosis,symptoms\nFlu,Sore throat\nflu,sore throat\n")
    assert content(cases) == [("Flu", {"Sore throat": YES})] * 2


def test_a_column_of_something_else_is_left_out_with_a_warning(tmp_path, caplog):
    assert content(read(tmp_path, "诊断,咳嗽,用药\n肺炎,有,头孢\n")) == [("肺炎", {"咳嗽": YES})]
    assert "not used: 用药" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("诊断,咳嗽\n肺炎,有\n,有\n肺炎,偶尔\n", "row 3: the diagnosis is empty; row 4: 咳嗽 is '偶尔'"),
        ("诊断,咳嗽\n肺炎,1\n肺炎,2\n", "row 3: 咳嗽 is '2'"),
        ("诊断,发热\n肺炎,38.5\n", "row 2: 发热 is '38.5'"),
        ("诊断,发烧,发热\n肺炎,有,无\n", "row 2: 发烧 is recorded as both present and absent"),
        ("诊断,咳嗽\n" + ",有\n" * 9, "row 6: the diagnosis is empty; and 4 more rows"),
        ("结论,咳嗽\n肺炎,有\n", "no column for 'diagnosis'"),
        ("诊断,咳嗽\n", "no consultations"),
        ("诊断,主诉\n肺炎,复诊\n", "no symptoms"),
    ],
)
def test_what_cannot_be_read_is_named_by_row_and_cause(tmp_path, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, text)


def cohort(extra=lambda condition, number: {}, sizes=(("肺炎", 30), ("肠炎", 30))):
    return [
        Case("", condition, {"发热": YES if number % 2 else NO}, extra(condition, number), f"{number}")
        for condition, size in sizes
        for number in range(size)
    ]


def test_sound_records_get_no_warning():
    assert audit(cohort()) == []
    presenting = [
        replace(case, explicit={"咳嗽" if case.condition == "肺炎" else "腹泻": YES}) for case in cohort()
    ]
    assert audit(presenting) == []
    assert audit(cohort(lambda *_: {"咳嗽": YES}, sizes=[("肺炎", 980), ("肠炎", 20)])) == []


@pytest.mark.parametrize(
    ("cases", "warning"),
    [
        (cohort(sizes=[("肺炎", 30), ("肠炎", 30), ("麻疹", 3)]), "fewer than 20 cases: 麻疹 (3)"),
        (cohort(lambda label, _: {"喘息": YES if label == "肺炎" else NO}), "30 of 30 cases of 肺炎"),
        (cohort(lambda label, n: {"喘息": NO if n % 2 else YES} if label == "肺炎" else {}), "only for 肺炎"),
        (cohort(lambda _, n: {"肺炎": YES} if n == 1 else {}), "also the name of a condition"),
        (
            cohort(lambda _, n: {"肺部阴影": YES} if n == 1 else {}),
            "these diagnoses and tests: 肺部阴影",
        ),
        (cohort() * 2, "60 of 120 cases repeat"),
        (cohort(lambda _, n: {"住院史": YES} if n == 1 else {}), "check that they are symptoms: 住院史"),
    ],
    ids=["rare", "present", "recorded", "named", "test", "copies", "unlisted"],
)
def test_each_problem_gets_one_warning(cases, warning):
    (line,) = audit(cases)
    assert warning in line


def test_an_export_of_50000_rows_is_read_in_under_1_gb(tmp_path):
    pytest.importorskip("resource")
    illness = "患儿{}天前无明显诱因出现腹泻，伴呕吐，无血便、咳嗽，自服“蒙脱石散”后未见好转，精神可。" * 3
    rows = (
        f"MZ{number},男,2岁9月,腹泻{number % 9 + 1}天,{illness.format(1, 2, number % 90)},急性胃肠炎(K52.905)"
        for number in range(50_000)
    )
    path = tmp_path / "export.csv"
    path.write_text("就诊号,性别,年龄,主诉,现病史,诊断\n" + "\n".join(rows), "utf-8")
    program = (
        "import pathlib, resource, sys; from wenzhen.simulator.records import read_records; "
        "print(len(read_records(pathlib.Path(sys.argv[1]))), resource.getrusage(0).ru_maxrss)"
    )
    # Through a shell that forks, since a child that Python starts inherits this process's own peak.
    command = ["sh", "-c", '"$@"; :', "sh", sys.executable, "-c", program, path]
    count, peak = map(int, subprocess.run(command, capture_output=True, check=True).stdout.split())
    assert count == 50_000
    assert peak * (1 if sys.platform == "darwin" else 1024) < 2**30, peak
