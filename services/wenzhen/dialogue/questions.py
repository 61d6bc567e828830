"""Each kind of question, as it is put to the parent. In every one, 没有 means that there is nothing."""

from collections.abc import Sequence

from wenzhen.dialogue import wording
from wenzhen.dialogue.state import Option, Question, QuestionKind
from wenzhen.findings import Status
from wenzhen.handoff.summary import Section
from wenzhen.history import units
from wenzhen.history.screens import Choice, Field, FieldKind, Screen, Stage
from wenzhen.triage import SignQuestion

YES, NO = Option(Status.PRESENT, "有"), Option(Status.ABSENT, "没有")
NOT_SURE = Option(Status.UNSURE, "不清楚")
AGE_FIELD, SEX_FIELD, SIGNS_FIELD = "age", "sex", "signs"
OLDEST_CHILD_DAYS = 18 * 366
SEXES = (Choice("male", "男孩"), Choice("female", "女孩"))

CLOSING = Question(
    QuestionKind.CLOSING,
    "closing",
    "还有几个问题没有问完。您有没有时间继续？回答“没有”就到这里结束。",
    (Option(Status.PRESENT, "有，继续"), Option(Status.ABSENT, "没有，结束")),
)


def age(readings: Sequence[int], sex_known: bool) -> Question:
    """The age, with `readings` to pick from when the parent's words could be taken two ways."""
    title = "请问孩子多大了？"
    choices = tuple(Choice(str(days), units.age(days, for_parent=True)) for days in readings)
    hint = f"是{'，还是'.join(each.label for each in choices)}？" if len(choices) > 1 else ""
    fields = [Field(AGE_FIELD, FieldKind.DURATION, "年龄", choices, maximum=OLDEST_CHILD_DAYS)]
    if not sex_known:
        fields.append(Field(SEX_FIELD, FieldKind.CHOICE, "性别", SEXES))
    text = title + (hint or "（例如：3岁、8个月、20天）")
    return Question(QuestionKind.AGE, "age", text, (NOT_SURE,), title + hint, tuple(fields))


def clarification(asked: SignQuestion) -> Question:
    """One doubtful danger sign."""
    kind, options = QuestionKind.CLARIFICATION, (YES, NO, NOT_SURE)
    return Question(kind, asked.id, asked.text, options, symptom=asked.id, signs=asked.signs)


def screening(asked: SignQuestion) -> Question:
    """The danger signs to tick."""
    ticks = Field(SIGNS_FIELD, FieldKind.SEVERAL, "", tuple(map(Choice, asked.signs, asked.labels)))
    kind, options = QuestionKind.SCREENING, (YES, NO, NOT_SURE)
    return Question(
        kind, asked.id, asked.text, options, asked.title, (ticks,), symptom=asked.id, signs=asked.signs
    )


def one_symptom(name: str, text: str) -> Question:
    """The policy's question, in an interview that takes no history."""
    return Question(QuestionKind.SYMPTOM, name, text, (YES, NO, NOT_SURE), symptom=name)


def from_screen(screen: Screen, symptom: str = "") -> Question:
    """One of the protocols' screens. `symptom` is the policy's first choice, if the policy chose them."""
    kind = QuestionKind.COMPLAINT if screen.stage is Stage.OPENING else QuestionKind.HISTORY
    options = (NO, NOT_SURE) if screen.deniable else (NOT_SURE,)
    return Question(
        QuestionKind.SYMPTOM if symptom else kind,
        screen.id,
        screen.text,
        options,
        screen.title,
        screen.fields,
        screen.stage,
        symptom,
    )


def summary(read_back: tuple[Section, ...]) -> Question:
    """What was understood, for the parent to correct."""
    title, ask = "请核对我记下的情况：", "有没有要更正或补充的？有的话请直接写出来。"
    text = wording.lines(title, *(f"{section.title}：{section.text}" for section in read_back), ask)
    options = (Option(Status.ABSENT, "没有，确认无误"),)
    return Question(QuestionKind.SUMMARY, "summary", text, options, ask, read_back=read_back)
