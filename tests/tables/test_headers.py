import pytest

from wenzhen.errors import InvalidInput
from wenzhen.tables import Column, named_headers, read_table, with_headers

COLUMNS = (Column("question", ("问题",), otherwise=("标准问题",)), Column("answer", ("答案",), required=True))


def read(tmp_path, text, *flags):
    (path := tmp_path / "table.csv").write_text(text, "utf-8")
    return read_table(path, with_headers(COLUMNS, named_headers(flags)))


@pytest.mark.parametrize("header", ["問題", "问题（必填）", "问题 [可选]", "标准问题", "標準問題(必填)"])
def test_a_header_is_known_in_either_script_and_with_a_remark(tmp_path, header):
    assert read(tmp_path, f"{header},答案\n甲,一\n").rows[0]["question"] == "甲"


def test_a_usual_header_beats_a_less_usual_one(tmp_path):
    table = read(tmp_path, "标准问题,问题,答案\n甲,乙,一\n")
    assert (table.rows[0]["question"], table.others) == ("乙", ("标准问题",))


def test_a_named_header_replaces_the_usual_ones(tmp_path):
    table = read(tmp_path, "question,题目,内容\n甲,乙,一\n", "question=题目", "answer=内容")
    assert (table.rows[0]["question"], table.rows[0]["answer"]) == ("乙", "一")


@pytest.mark.parametrize(
    ("flag", "cause"),
    [("题目", "takes KEY=HEADER"), ("title=题目", "choose from question, answer"), ("question=题目", "题目")],
)
def test_a_wrong_flag_is_refused(tmp_path, flag, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, "问题,答案\n甲,一\n", flag)


def test_only_filled_columns_are_called_unused(tmp_path, caplog):
    read(tmp_path, "答案,备注,空\n一,旧,\n").warn_of_others(tmp_path)
    assert caplog.text.strip().endswith("these columns are not used: 备注")
