import re

import pytest
from openpyxl import Workbook

from wenzhen.errors import InvalidInput
from wenzhen.qa.entries import SAMPLE_BANK, Entry, read_entries, updated

EXPECTED = [("发烧怎么办", "多喝水，多休息"), ("咳嗽怎么办", "保持空气湿润")]


def read(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return read_entries(folder / name, encoding)


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", "question,answer\n发烧怎么办,多喝水，多休息\n咳嗽怎么办,保持空气湿润\n", "utf-8"),
        (
            "a.csv",
            "问答表\r\n\r\n答案;问题\r\n多喝水，多休息;发烧怎么办\r\n;\r\n保持空气湿润;咳嗽怎么办",
            "gb18030",
        ),
        (
            "a.jsonl",
            '{"问题":"发烧怎么办","回答":"多喝水，多休息"}\n{"问题":"咳嗽怎么办","回答":"保持空气湿润"}',
            "utf-8",
        ),
    ],
)
def test_files_as_clinics_save_them_give_the_same_entries(tmp_path, name, text, encoding):
    assert [(entry.question, entry.answer) for entry in read(tmp_path, name, text, encoding)] == EXPECTED


def test_a_workbook_with_ids_and_sources(tmp_path):
    book = Workbook()
    for row in (["编号", "问题", "回答", "来源"], [7, *EXPECTED[0], "儿科"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (entry,) = read_entries(tmp_path / "a.xlsx")
    assert (entry.id, entry.answer, entry.source) == ("7", "多喝水，多休息", "儿科")


def test_an_entry_without_an_id_keeps_its_name_wherever_its_row_is(tmp_path):
    first, second = (
        read(tmp_path, "a.csv", "answer\n甲\n乙\n甲\n"),
        read(tmp_path, "b.csv", "answer\n乙\n甲\n"),
    )
    assert first == second[::-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("question,answer\n", "no answers"),
        ("question,note\n甲,乙\n", "no column for 'answer'"),
        ("question,answer\n甲,乙\n丙,\n", "row 3: the answer is empty"),
        ("id,answer\n1,甲\n1,乙\n", "row 3: the id '1' is already that of row 2"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, "a.csv", text)


def test_a_decoding_error_names_the_flag(tmp_path):
    (tmp_path / "a.csv").write_bytes("问题,回答\n甲,乙\n".encode("gb18030"))
    with pytest.raises(InvalidInput, match="--encoding"):
        read_entries(tmp_path / "a.csv")


def test_the_sample_bank_is_marked_as_model_written_and_gives_no_doses():
    for entry in read_entries(SAMPLE_BANK):
        assert "语言模型编写" in entry.source
        assert not re.search(r"毫克|毫升|mg|ml|单位|[\d一二两三半](片|粒|滴|袋|克)", entry.answer)


def test_row_numbers_are_no_ids_and_unfilled_rows_are_skipped(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text("序号,常见问题,回答,参考来源\n1,哪里开发票,到一楼。,门诊部\n2,,,\n", encoding="utf-8")
    (entry,) = read_entries(path)
    assert (entry.question, entry.source) == ("哪里开发票", "门诊部")
    assert entry.id != "1"


def test_a_spreadsheets_error_is_no_answer(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text("问题,回答\n哪里开发票,#N/A\n", encoding="utf-8")
    with pytest.raises(InvalidInput, match="spreadsheet error"):
        read_entries(path)


@pytest.mark.parametrize(
    "header",
    ["标准问题,回答", "问题描述,回答", "問題,答案", "问题（必填）,回答（必填）", "常见问题,标准答案"],
)
def test_the_questions_are_found_under_their_usual_headers(tmp_path, header):
    (entry,) = read(tmp_path, "a.csv", f"{header}\n甲,乙\n")
    assert (entry.question, entry.answer) == ("甲", "乙")


def test_an_unknown_question_column_is_reported_and_can_be_named(tmp_path, caplog):
    assert read(tmp_path, "a.csv", "题目,回答\n甲,乙\n")[0].question == ""
    assert "--column question=HEADER: 题目" in caplog.text
    assert read_entries(tmp_path / "a.csv", headers={"question": "题目"})[0].question == "甲"


def test_other_wordings_come_from_one_cell_or_from_numbered_columns(tmp_path, caplog):
    (entry,) = read(tmp_path, "a.csv", "问题,回答,相似问法,相似问法2\n甲,答,乙？丙|甲,丁\n")
    assert entry.wordings == ("乙？", "丙", "丁")
    assert not caplog.text


def test_rows_out_of_use_and_unused_columns_are_left_out_and_named(tmp_path, caplog):
    entries = read(tmp_path, "a.csv", "回答,状态,备注\n甲,启用,\n乙,停用,过期\n丙,,\n")
    assert [entry.answer for entry in entries] == ["甲", "丙"]
    assert "启用 or blank: 3" in caplog.text
    assert "not used: 备注" in caplog.text


@pytest.mark.parametrize("row", ["1.0,在哪开发票,二楼", ",哪里开发票？,二楼"])
def test_a_correction_replaces_the_old_answer(tmp_path, row):
    known = {"1": Entry("1", "哪里开发票", "一楼"), "2": Entry("2", "几点开门", "八点")}
    after = updated(known, read(tmp_path, "a.csv", f"id,问题,回答\n{row}\n"))
    assert {key: entry.answer for key, entry in after.items()} == {"1": "二楼", "2": "八点"}
