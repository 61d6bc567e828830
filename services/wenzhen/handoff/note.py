"""The intake note: plain Chinese text, in the order in which a doctor reads a history."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC

from wenzhen.concepts import ConceptTable
from wenzhen.findings import Status
from wenzhen.handoff import phrases, ranking
from wenzhen.handoff.summary import Summary
from wenzhen.handoff.wire import summary_of
from wenzhen.history.chart import Topic
from wenzhen.triage import Rules
from wenzhen.v1.common_pb2 import STATUS_ABSENT, Alarm
from wenzhen.v1.dialogue_pb2 import ConditionEvidence
from wenzhen.v1.interview_pb2 import Interview, Turn

_LONGEST_BARE_REPLY = 4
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
        _block(ranking.TITLE, _possibilities(interview, evidence, summary)),
        _block("家长原话", [f"“{phrases.one_line(words)}”" for words in said if words]),
        _block("记录信息", _provenance(interview, summary)),
        phrases.NOT_A_DIAGNOSIS,
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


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
    worded = ranking.word_ranking(interview.conditions, evidence, interview.result, summary.picture.term)
    lines = []
    for rank, row in enumerate(worded.rows, start=1):
        parts = f"{rank}.", row.condition.name, row.percent, row.condition.icd10, row.marks
        lines.append(" ".join(filter(None, parts)))
        lines += (f"   {label}：{text}" for label, text in row.reasons.items())
    return [*worded.before, *lines, *worded.after]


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
