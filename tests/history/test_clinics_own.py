import re
from pathlib import Path

import pytest

from wenzhen.errors import InvalidInput
from wenzhen.findings import Urgency
from wenzhen.history import Departments, Protocols

MANUAL = Path(__file__).parents[2] / "docs" / "history.md"
OWN = re.search(r"```yaml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "ours.yaml").write_bytes(text.encode(encoding))
    return Protocols.load(tmp_path / "ours.yaml")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_the_manuals_protocol_replaces_the_shipped_one(tmp_path, take, protocols, encoding, newline):
    own = load(tmp_path, OWN.replace("\n", newline), encoding)
    taking = take("6岁，流鼻血两天", own)
    taking.say("左边，一天三次", taking.screen())
    assert taking.record["现病史"] == "患儿2天前出现鼻出血，左侧，每日3次。"
    assert own.version != protocols.version


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("format: 1", "format: 2", "format: 1"),
        ("kind: number", "kind: numbr", "nosebleed: questions: frequency: kind"),
        ("range: [0, 20]", "step: 1", "frequency: a number needs a range"),
        ("concepts: 鼻流血", "concepts: 鼻孔冒烟", "nosebleed: '鼻孔冒烟' is not in the concept table"),
        ("name: 鼻出血", "name: !!timestamp 鼻出血", "ours.yaml"),
        ("id: frequency", "id: site", "'site' stands twice"),
        ("concepts: 鼻流血", "concepts: 鼻流血\n    words: <nto>止血", "no row named nto"),
        ("ask: 是哪一侧", "aks: 是哪一侧", "site: "),
        ("name: 鼻出血", "name: &a 鼻出血\n    tap: *a", "aliases"),
    ],
)
def test_a_bad_protocol_is_refused_by_name(tmp_path, right, wrong, named):
    assert right in OWN
    with pytest.raises(InvalidInput, match=re.escape(named)):
        load(tmp_path, OWN.replace(right, wrong))


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(InvalidInput, match="save it as UTF-8"):
        load(tmp_path, OWN, "gbk")


@pytest.mark.parametrize(
    ("opening", "department"),
    [("3岁，眼睛红", "眼科"), ("3岁，眼睛红，发烧", "儿内科"), ("10天，咳嗽", "新生儿科"), ("你好", "")],
)
def test_the_suggested_department(take, protocols, opening, department):
    assert Departments.load(None, protocols).suggest(take(opening).chart) == department


@pytest.mark.parametrize(
    ("opening", "urgency", "department"),
    [
        ("4岁，腿上好多淤青", Urgency.SOON, "儿内科"),
        ("4岁，腿疼，走路一瘸一拐，身上有淤青", Urgency.SOON, "儿内科"),
        ("4岁，摔了一跤，膝盖有淤青", Urgency.ROUTINE, "小儿外科"),
        ("10岁，尿多，瘦了五六斤", Urgency.SOON, "儿内科"),
        ("10岁，尿多，特别能喝水", Urgency.ROUTINE, "儿内科"),
        ("10岁，尿频，尿痛", Urgency.ROUTINE, "肾内科"),
        ("1岁半，瞳孔发白", Urgency.SOON, "眼科"),
    ],
)
def test_the_department_follows_the_sign_and_not_only_its_site(take, protocols, opening, urgency, department):
    assert Departments.load(None, protocols).suggest(take(opening).chart, urgency) == department


def test_a_clinics_own_departments(tmp_path, take, protocols):
    table = tmp_path / "科室.csv"
    table.write_text("科室,主诉,年龄\n五官科,眼睛红、ear,1y-\n儿科,,\n", encoding="gb18030")
    own = Departments.load(table, protocols, "gb18030")
    assert [own.suggest(take(f"{age}，眼睛红").chart) for age in ("3岁", "3个月")] == ["五官科", "儿科"]
    table.write_text("科室,主诉\n五官科,耳朵眼\n", encoding="utf-8")
    with pytest.raises(InvalidInput, match=r"2.*'耳朵眼' is no protocol"):
        Departments.load(table, protocols)
