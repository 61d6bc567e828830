"""The intake note: plain Chinese text, in the order in which a doctor reads a history."""

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from itertools import chain, repeat

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.handoff import phrases
from wenzhen.handoff.summary import Summary
from wenzhen.handoff.wire import summary_of
from wenzhen.history.chart import Topic
from wenzhen.triage import Rules
from wenzhen.v1.common_pb2 import STATUS_ABSENT, STATUS_UNSURE, Alarm
from wenzhen.v1.dialogue_pb2 import ConditionEvidence, Contribution
from wenzhen.v1.interview_pb2 import BASIS_TABLE, Condition, Interview, Turn

_LONGEST_BARE_REPLY = 4
# The probability that each place needs. Below it, the order says more about the model than the child.
_LEAST_SHOWN = (0.0, 0.01, 0.01, 0.03, 0.03)
_SHOWN_CONDITIONS = len(_LEAST_SHOWN)
_ONLY_DANGERS = "常见病不能解释现有表现，未做排序。以下仅为不可漏诊的疾病，也须考虑本系统未覆盖的疾病。"
_SHOWN_CONTRIBUTIONS = 4
_UNFINISHED = "问诊尚未完成，以下是到目前为止的内容。"


def intake_note(
    interview: Interview,
    evidence: Sequence[ConditionEvidence],
    concepts: ConceptTable,
    rules: Rules,
    summary: Summary | None = None,
) -> str:
    """The note, also of an unfinished interview. It states only what the parent said and the rules found."""
    summary = summary or summary_of(interview, concepts, rules)
    heading = [
        phrases.TITLE,
        *([f"患儿：{summary.patient}"] if summary.patient else []),
        *([f"建议科室：{phrases.one_line(interview.department)}"] if interview.department else []),
        *([] if interview.HasField("result") else [_UNFINISHED]),
    ]
    said = (turn.text or turn.form.remark for turn in interview.turns if not turn.undone and _says_more(turn))
    blocks = [
        "\n".join(heading),
        _block("紧急程度", [*_urgency(interview), *_signs(summary, rules)]),
        summary.record,
        _block("可能的疾病（供医生参考）", _possibilities(interview, evidence, summary)),
        _block("家长原话", [f"“{phrases.one_line(words)}”" for words in said if words]),
        _block("记录信息", _provenance(interview, summary)),
        phrases.NOT_A_DIAGNOSIS,
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def shown_conditions(ranking: Sequence[Condition]) -> list[Condition]:
    """The likeliest, and any others that are not to be missed."""
    places = zip(ranking, chain(_LEAST_SHOWN, repeat(math.inf)), strict=False)
    return [each for each, least in places if each.probability >= least or each.not_to_be_missed]


def _block(title: str, lines: Sequence[str]) -> str:
    return "\n".join([f"【{title}】", *lines]) if lines else ""


def _signs(summary: Summary, rules: Rules) -> Iterator[str]:
    signs = summary.picture.chart.about(Topic.SIGN)
    denied = (f.name for f in signs if f.status is Status.ABSENT and rules.is_danger_sign(f.name))
    unsure = (f.name for f in signs if f.status is Status.UNSURE)
    yield from _listed("否认危险信号", map(rules.sign_term, denied))
    unsure = (name for name in unsure if rules.is_danger_sign(name) or rules.is_screen(name))
    yield from _listed("危险信号未能确认", map(rules.sign_term, unsure))


def _listed(label: str, names: Iterable[str]) -> list[str]:
    joined = "；".join(dict.fromkeys(names))
    return [f"{label}：{joined}。"] if joined else []


def _says_more(turn: Turn) -> bool:
    """A bare yes or no means nothing without its question, and is already among the findings."""
    return (
        turn.number == 1
        or bool(turn.form.remark)
        or len(turn.text) > _LONGEST_BARE_REPLY
        or turn.HasField("measurements")
        or any(not each.asked for each in turn.findings)
        or any(not each.asked and each.status != STATUS_ABSENT for each in turn.signs)
    )


def _urgency(interview: Interview) -> list[str]:
    def cite(alarm: Alarm) -> str:
        return f"{alarm.name}（依据：{alarm.source}）"

    standing = {alarm.rule.removesuffix("?") for alarm in interview.triage.alarms}
    gone = [alarm for alarm in interview.alarms if alarm.rule.removesuffix("?") not in standing]
    withdrawn, doubted = (
        [each for each in gone if each.rule.endswith("?") is doubt] for doubt in (False, True)
    )
    return [
        phrases.URGENCY[interview.triage.urgency],
        *(f"- {cite(alarm)}" for alarm in interview.triage.alarms),
        *(f"- 曾触发，后因补充或更正而不再成立，请核实：{cite(alarm)}" for alarm in withdrawn),
        *(f"- 追问后不成立：{alarm.name}" for alarm in doubted),
    ]


def _possibilities(
    interview: Interview, evidence: Sequence[ConditionEvidence], summary: Summary
) -> list[str]:
    if not interview.conditions:
        return [f"未给出：{phrases.STOP_REASON.get(interview.result.stop_reason, '问诊尚未完成')}。"]
    reasons = {each.condition: each for each in evidence}
    only_dangers = all(each.not_to_be_missed for each in interview.conditions)
    unsure = sum(each.probability for each in interview.conditions) < 0.5
    lines = [_ONLY_DANGERS] if only_dangers and unsure else []
    for rank, condition in enumerate(interview.conditions[:_SHOWN_CONDITIONS], start=1):
        lines.append(f"{rank}. {_condition(condition)}")
        if reason := reasons.get(condition.name):
            lines += _contributions("支持", reason.supporting, summary)
            lines += _contributions("不支持", reason.opposing, summary)
    grave = (each for each in interview.conditions[_SHOWN_CONDITIONS:] if each.not_to_be_missed)
    lines += _listed("另需排除", (each.name for each in grave))
    return [*lines, "概率只在本问诊包覆盖的疾病之间比较；括号内是该项使概率改变的百分点。"]


def _condition(condition: Condition) -> str:
    marks = {"不可漏诊": condition.not_to_be_missed, "仅据知识表": condition.basis == BASIS_TABLE}
    parts = condition.name, _percent(condition.probability), condition.icd10
    return " ".join(filter(None, (*parts, *(f"[{mark}]" for mark, holds in marks.items() if holds))))


def _percent(probability: float) -> str:
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"


def _contributions(label: str, contributions: Sequence[Contribution], summary: Summary) -> Iterator[str]:
    prefix = {STATUS_ABSENT: "无", STATUS_UNSURE: "不确定有无"}
    points: dict[str, int] = {}  # a grade of fever shares the fever's term
    for each in sorted(contributions, key=lambda each: -abs(each.change)):
        name = prefix.get(each.status, "") + phrases.one_line(summary.picture.term(each.symptom))
        points.setdefault(name, round(each.change * 100))
    shown = [f"{name}（{change:+d}）" for name, change in points.items() if change][:_SHOWN_CONTRIBUTIONS]
    if shown:
        yield f"   {label}：{'、'.join(shown)}"


def _provenance(interview: Interview, summary: Summary) -> list[str]:
    result = interview.result
    ending = "家长提前结束" if result.ended_early else phrases.STOP_REASON.get(result.stop_reason)
    time = interview.update_time.ToDatetime(UTC).astimezone(phrases.zone(interview.time_zone))
    return [
        *([f"就诊号：{phrases.one_line(interview.visit_id)}"] if interview.visit_id else []),
        f"问诊编号：{interview.id}",
        f"时间：{time:%Y-%m-%d %H:%M}（{time.tzinfo}）",
        *([f"结束原因：{ending}"] if ending else []),
        f"问诊方案：版本 {summary.picture.library.version}",
        f"问诊包：{interview.pack} 版本 {interview.pack_version}",
        f"危险信号规则：版本 {interview.triage.rules_version}",
    ]
