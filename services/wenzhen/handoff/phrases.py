"""The Chinese for an interview's numbers and states, shared by the note and the Bundle."""

from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo

from wenzhen.history.units import age, duration, one_line
from wenzhen.reader.cues import regex
from wenzhen.v1 import common_pb2 as common
from wenzhen.v1 import interview_pb2 as pb

__all__ = ["age", "duration", "one_line", "relative", "zone"]

TITLE = "儿科预问诊记录"
NOT_A_DIAGNOSIS = "本记录由软件根据家长自述整理，未经查体和医生核实，不是诊断。"

URGENCY = {
    common.URGENCY_EMERGENCY: "紧急，需立即就医",
    common.URGENCY_SOON: "尽快，需当天就医",
    common.URGENCY_ROUTINE: "常规（未触发危险信号规则，不代表已排除重症）",
}
STOP_REASON = {
    pb.STOP_REASON_CONFIDENT: "信息已足够排序",
    pb.STOP_REASON_POLICY: "没有更多值得问的问题",
    pb.STOP_REASON_QUESTION_LIMIT: "已达到提问上限",
    pb.STOP_REASON_DANGER_SIGN: "出现危险信号，问诊中止",
    pb.STOP_REASON_OUT_OF_SCOPE: "现有表现不能用本系统覆盖的疾病解释，不代表病情轻",
}
ANSWER = {common.STATUS_PRESENT: "有", common.STATUS_ABSENT: "没有", common.STATUS_UNSURE: "不确定"}
_PARENTS = {"爸": "父亲", "爸爸": "父亲", "妈": "母亲", "妈妈": "母亲"} | dict.fromkeys(
    ("我", "我自己", "本人"), "陪诊家长"
)


def zone(name: str) -> tzinfo:
    """The clinic's time zone. An interview that names none is given in UTC."""
    return ZoneInfo(name) if name else UTC


def relative(person: str) -> str:
    """The parent's word for someone, as it reads in a record that the parent did not write."""
    person = one_line(person).replace("{}", "")
    person = regex("^{patient}的?(?=.)").sub("", person)
    return _PARENTS.get(person, person.replace("我", "陪诊家长的", 1))
