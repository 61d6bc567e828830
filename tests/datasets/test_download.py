import gzip
import hashlib
import io
import json
import pickle
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from openpyxl import Workbook

from wenzhen.errors import InvalidInput, Unavailable
from wenzhen.simulator.cases import read_cases
from wenzhen_models.cli import main
from wenzhen_models.datasets import download as downloading
from wenzhen_models.datasets import download_formats as formats
from wenzhen_models.datasets import sources
from wenzhen_models.datasets.download import Source, download
from wenzhen_models.datasets.nlu import read_imcs
from wenzhen_models.matcher.verifier.pairs import QuestionPair, read_pairs

GOAL = {
    "consult_id": 7,
    "disease_tag": "肺炎",
    "goal": {"explicit_inform_slots": {"咳嗽": True}, "implicit_inform_slots": {"发热": False}},
}
CASE = {"pid": "7", "exp_sxs": {"咳嗽": "1"}, "imp_sxs": {"发热": "0"}, "label": "肺炎"}
CASES = json.dumps([CASE]).encode()
COPIED = Source("copied", "", "a/b", "c0", "x", {"set.json": hashlib.sha256(CASES).hexdigest()}, exact=True)
PICKLED = Source(
    *("pickled", "", "a/b", "c0", "goals.p"),
    checksums=dict.fromkeys(["train_set.json", "test_set.json"], formats.content_checksum(".json", CASES)),
    convert=formats.muzhi,
)


class Publisher:
    """A loopback server with GitHub's addresses."""

    def __init__(self, root, url):
        self.root, self.url = root, url

    def put(self, path, content):
        (self.root / "a/b" / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / "a/b" / path).write_bytes(content)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Publisher(tmp_path / "site", f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


def test_the_command_goes_on_past_a_failure_and_resumes(publisher, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sources, "SOURCES", {"copied": COPIED, "pickled": PICKLED})
    command = ["data", "--out", str(tmp_path / "data"), "--mirror", publisher.url]
    publisher.put("raw/c0/goals.p", pickle.dumps({"train": [GOAL], "test": [GOAL]}))
    assert main(command) == 2
    assert "copied: cannot download" in capsys.readouterr().err
    assert json.loads((tmp_path / "data/pickled/test_set.json").read_bytes()) == [CASE]

    publisher.put("raw/c0/x/set.json", CASES)
    assert main(command) == 0
    assert "pickled: already there" in capsys.readouterr().out
    (tmp_path / "data/pickled/test_set.json").write_text("damaged")
    assert main(command) == 0
    assert read_cases(tmp_path / "data/pickled/test_set.json")[0].condition == "肺炎"


def test_changed_content_is_not_kept(publisher, tmp_path):
    publisher.put("raw/c0/x/set.json", CASES + b" ")
    publisher.put("raw/c0/goals.p", pickle.dumps({"train": [GOAL], "test": [GOAL | {"disease_tag": "感冒"}]}))
    for source in (COPIED, PICKLED):
        with pytest.raises(InvalidInput, match="does not match its checksum"):
            download(source, tmp_path / "data", publisher.url)
    assert not (tmp_path / "data").exists()


def test_a_pickle_runs_nothing(publisher, tmp_path):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    publisher.put("raw/c0/goals.p", pickle.dumps(Touch()))
    with pytest.raises(InvalidInput, match="only plain data"):
        download(PICKLED, tmp_path / "data", publisher.url)
    assert not (tmp_path / "ran").exists()


def test_missing_and_oversized_files_and_a_bad_mirror(publisher, tmp_path, monkeypatch):
    with pytest.raises(Unavailable, match="404"):
        download(COPIED, tmp_path, publisher.url)
    with pytest.raises(InvalidInput, match="http or https"):
        download(COPIED, tmp_path, tmp_path.as_uri())
    publisher.put("raw/c0/x/set.json", CASES)
    monkeypatch.setattr(downloading, "MAX_DOWNLOAD_BYTES", 10)
    with pytest.raises(InvalidInput, match="larger than the limit"):
        download(COPIED, tmp_path, publisher.url)


def cmdd_member(dialogue):
    """Where ChineseBLUE's archive keeps a dialogue."""
    return f"ChineseBLUE-c0/data/CMDD/{dialogue['data-split']}/{dialogue['example-id']}.json"


def test_dialogues_come_out_of_a_repository_archive_in_order(publisher, tmp_path):
    dialogues = [{"data-split": "train", "example-id": str(number)} for number in (2, 10)]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for each in [*reversed(dialogues), {"data-split": "test", "example-id": "3"}]:
            files.writestr(cmdd_member(each), json.dumps(each, indent=1))
    publisher.put("archive/c0.zip", archive.getvalue())
    checksums = {"train.jsonl.gz": formats.content_checksum(".json", json.dumps(dialogues).encode())}
    download(replace(PICKLED, path="", checksums=checksums, convert=formats.cmdd), tmp_path, publisher.url)
    lines = gzip.decompress((tmp_path / "pickled/train.jsonl.gz").read_bytes()).splitlines()
    assert list(map(json.loads, lines)) == dialogues


def test_an_archive_with_another_layout_is_named_as_such():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("b-c0/data/CMDD/train.json", "[]")
    with pytest.raises(ValueError, match="nothing in data/CMDD/train"):
        formats.cmdd(archive.getvalue())


def test_opening_texts_come_out_of_a_python_literal_and_code_does_not():
    goal = GOAL | {"report": " 夜里咳得厉害\n", "marked": ["咳"], "turns": ["夜里咳得厉害", "发烧吗？"]}
    (case,) = json.loads(formats.dxy_text(f"train@{[goal]}\ntest@[]\n".encode())["train_set.json"])
    assert case == CASE | {"pid": "train-1", "self_report": "夜里咳得厉害", "self_report_phrases": ["咳"]}
    with pytest.raises(ValueError, match="malformed"):
        formats.dxy_text(b"train@[print(1)]")


def test_a_content_checksum_sees_labels_and_lengths_but_not_masking_or_order():
    def checksum(*rows):
        return formats.content_checksum("answer.csv", "\n".join(["ans_id,content", *rows]).encode())

    assert checksum("1,王医生", "2,好") == checksum("2,好", "1,某医生")
    assert checksum("1,王医生") not in {checksum("2,王医生"), checksum("1,医生")}


@pytest.mark.parametrize("name", sources.SOURCES)
def test_the_pinned_checksums_match_the_data_in_use(name, data_dir):
    assert sources.SOURCES[name].is_in(data_dir)


def test_cmdd_in_its_publishers_layout_gives_the_pinned_checksums(data_dir):
    source, archive = sources.SOURCES["cmdd"], io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name in source.checksums:
            for line in gzip.decompress((data_dir / source.folder / name).read_bytes()).splitlines():
                files.writestr(cmdd_member(json.loads(line)), line)
    converted = source.convert(archive.getvalue())
    assert all(source.matches(name, converted[name]) for name in source.checksums)


def test_dxy_in_its_publishers_layout_gives_the_pinned_checksum(data_dir):
    source = sources.SOURCES["dxy-text"]
    goals = [
        {
            "disease_tag": case["label"],
            "text": case["self_report"] + " \n",
            "phrases": case["self_report_phrases"],
            "goal": {
                f"{kind}_inform_slots": {name: value == "1" for name, value in case[key].items()}
                for kind, key in (("explicit", "exp_sxs"), ("implicit", "imp_sxs"))
            },
        }
        for case in json.loads((data_dir / source.folder / "train_set.json").read_bytes())
    ]
    converted = source.convert(f"train@{goals}\ntest@[]\n".encode())
    assert source.matches("train_set.json", converted["train_set.json"])


def test_imcs21_is_pinned_by_its_git_ids_and_read_as_published(publisher, tmp_path):
    turn = {"sentence_id": "1", "speaker": "患者", "sentence": "吃了美林", "BIO_label": "O O B-Drug I-Drug"}
    published = json.dumps({"7": {"diagnosis": "", "dialogue": [turn | {"dialogue_act": "Other"}]}}, indent=4)
    for name in ("train.json", "dev.json"):
        publisher.put(f"raw/c0/dataset/{name}", published.encode())
    blob = hashlib.sha1(f"blob {len(published)}\0{published}".encode()).hexdigest()
    source = replace(sources.SOURCES["imcs21"], repository="a/b", commit="c0")
    with pytest.raises(InvalidInput, match="does not match its checksum"):
        download(source, tmp_path, publisher.url)
    download(replace(source, checksums=dict.fromkeys(source.checksums, f"0 {blob}")), tmp_path, publisher.url)
    (sentence,) = read_imcs(tmp_path, "dev")
    assert [(tag.start, tag.end, tag.name) for tag in sentence.tags] == [(2, 4, "Drug")]


def test_childrens_complaints_come_out_of_the_contests_workbooks(publisher, tmp_path, monkeypatch):
    header = ["id", "age", "diseaseName", "conditionDesc", "title", "hopeHelp"]
    rows = [[1, "0+", "发烧", "两天了"], [2, "30+", "头痛", "一年了"], [3, "10+", "咳嗽", None]]
    for name in ("data_train.xlsx", "data_test.xlsx"):
        workbook, content = Workbook(), io.BytesIO()
        for row in (header, *rows):
            workbook.active.append(row)
        workbook.save(content)
        publisher.put(f"raw/c0/data/{name}", content.getvalue())
    source = replace(sources.SOURCES["complaints"], repository="a/b", commit="c0")
    with pytest.raises(InvalidInput, match="does not match its checksum"):
        download(source, tmp_path, publisher.url)
    monkeypatch.setattr(formats, "labelled_ids", lambda: ["test-1"])
    checksum = hashlib.sha256(b'[["test-1", [2, 3]]]').hexdigest()
    download(replace(source, checksums=dict.fromkeys(source.checksums, checksum)), tmp_path, publisher.url)
    lines = gzip.decompress((tmp_path / "consultations/haodf-children.jsonl.gz").read_bytes()).splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["train-1", "test-1"]


def test_cmedqq_is_fetched_from_its_publishers_folder_for_the_verifier(publisher, tmp_path):
    def publish(text):
        for name in ("train.txt", "dev.txt"):
            publisher.put(f"raw/c0/data/cMedQQ/{name}", text.encode())

    masked = '1\t某医生在吗\t"医生在不在\n0\t咳嗽\t发烧了\n'
    source = replace(sources.SOURCES["cmedqq"], repository="a/b", commit="c0")
    pinned = formats.pairs_checksum("", masked.encode())
    source = replace(source, checksums=dict.fromkeys(source.checksums, pinned))
    for changed in (masked.replace("0", "1"), masked.replace("了", ""), "咳嗽\t7\t发烧了\n", "<html>"):
        publish(changed)
        with pytest.raises(InvalidInput, match="does not match its checksum"):
            download(source, tmp_path, publisher.url)
    publish(masked.replace("某", "王").replace("\n", "\r\n"))
    download(source, tmp_path, publisher.url)
    expected = [QuestionPair("王医生在吗", '"医生在不在', True), QuestionPair("咳嗽", "发烧了", False)]
    assert [read_pairs(tmp_path / "qa/cmedqq" / name) for name in ("train.txt", "dev.txt")] == [expected] * 2
