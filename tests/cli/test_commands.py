import json
import os
import re
import signal
import subprocess
from functools import partial

import pytest

from deploy.local import free_port
from tests.support.commands import CASES, WENZHEN, records, wenzhen
from tests.support.interviews import OPENING

DENIALS = OPENING + "\n" + "没有\n" * 40


def test_chat_writes_a_record_a_message_and_saves_the_hand_off(tmp_path):
    note, fhir = tmp_path / "note.txt", tmp_path / "bundle.json"
    *questions, result = records("chat", "--note", note, "--fhir", fhir, stdin=DENIALS)
    assert {(record["kind"], record["urgency"]) for record in questions} == {("question", "routine")}
    assert (
        len({record["text"] for record in questions})
        == len(questions)
        == questions[-1]["progress"]["answered"] + 1
    )
    assert (result["kind"], result["stop_reason"] in ("confident", "policy", "question_limit")) == (
        "result",
        True,
    )
    assert result["conditions"][0]["name"] in note.read_text("utf-8")
    assert json.loads(fhir.read_bytes())["resourceType"] == "Bundle"


def test_symptom_is_null_for_age_and_for_a_question_asked_again():
    age, screen, first, again = records("chat", "--pack", "dxy", stdin="孩子咳嗽\n三岁\n没有\n阿巴阿巴\n")
    assert [record["symptom"] is None for record in (age, screen, first, again)] == [True, False, False, True]
    assert again["text"].endswith(first["text"])


def test_chat_for_people_shows_options_and_bars_and_leaves_markup_alone():
    done = wenzhen("chat", "--explain", stdin=OPENING + "[/bold]\n2\nc\n" + "没有\n" * 40)
    assert done.returncode == 0, done.stderr
    for expected in ("[/bold]", "1 有   2 没有", "有则", "█", "不是诊断", "【主诉】咳嗽2天"):
        assert expected in done.stdout


@pytest.mark.parametrize(
    ("opening", "shown", "never"),
    [
        ("5岁流鼻血", "[仅据知识表]", "小儿腹泻"),
        ("3岁抽搐了叫不醒", "未给出：出现危险信号", "█"),
        ("3岁咳嗽两天，有痰，流鼻涕", "支持：", " 0%"),
    ],
)
def test_the_terminal_gives_the_notes_ranking(tmp_path, opening, shown, never):
    note, heading = tmp_path / "note.txt", "【可能的疾病（供医生参考）】"
    terminal = wenzhen("chat", "--note", note, stdin=f"{opening}\n结束\n").stdout.partition(heading)[2]
    written = note.read_text("utf-8").partition(heading)[2].partition("\n\n")[0]
    assert shown in terminal and never not in terminal
    bars, numbers_and_codes = r"[█▏]", r"(?m)^\d\. | [A-Z]\d\d[.\d]*"
    assert re.sub(bars, "", terminal).split() == re.sub(numbers_and_codes, "", written).split()


def test_chat_answers_each_line_at_once_and_ctrl_c_ends_it_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen([*WENZHEN, "chat", "--json"], preexec_fn=as_in_a_terminal, **pipes) as chat:
        chat.stdin.write(f"{OPENING}\n".encode())
        chat.stdin.flush()
        assert json.loads(chat.stdout.readline())["kind"] == "question"
        chat.send_signal(signal.SIGINT)
        assert (chat.wait(30), chat.stderr.read()) == (130, b"")


def test_parse_reads_what_windows_saves_in_any_locale():
    text = "😷 一歲三個月，燒到３９度２，沒有咳嗽"
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    first, blank, last = records("parse", stdin=f"\ufeff{text}\r\n\r\n孩子叫不醒", env=ascii_locale)
    cough = next(finding for finding in first["findings"] if finding["name"] == "咳嗽")
    assert (text[cough["start"] : cough["end"]], cough["status"]) == ("咳嗽", "absent")
    assert (first["age_days"], first["temperature_c"]) == (455, 39.2)
    assert (blank["findings"], blank["age_days"]) == ([], None)
    assert last["urgency"] == "emergency"


def test_simulate_reports_metrics_and_results_in_the_files_order():
    (report,) = records("simulate", CASES, "--pack", "dxy", "--details")
    cases = json.loads(CASES.read_bytes())
    assert [result["id"] for result in report["results"]] == [case["pid"] for case in cases]
    right = [
        result["conditions"][0] == case["label"]
        for result, case in zip(report["results"], cases, strict=True)
    ]
    assert report["accuracy"] == pytest.approx(sum(right) / report["cases"])
    assert {"top3", "questions", "match_rate", "recall", "success_rate", "timeouts"} < report.keys()


@pytest.mark.parametrize(
    ("args", "stdin", "cause"),
    [
        (["chat", "--json"], "\n", "empty"),
        (["chat", "--pack", "nose"], "", "no pack 'nose'"),
        (["chat", "--models", "nowhere"], "", "no model repository"),
        (["chat", "--answers", "nothing.csv"], "", "nothing.csv"),
        (["chat", "--server", f"127.0.0.1:{free_port()}"], "", "cannot be reached"),
        (["parse"], "咳嗽".encode("gb18030"), "line 1 of the input is not UTF-8"),
        (["parse"], "咳" * 5000, "limit is 4,000"),
        (["simulate", __file__], "", "not valid UTF-8 JSON"),
        (["simulate", CASES, "--max-questions", "-1"], "", "whole number"),
    ],
    ids=range(9),
)
def test_bad_input_gives_one_line_and_status_2(args, stdin, cause):
    done = wenzhen(*args, stdin=stdin)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert cause in done.stderr
