"""How an interview looks in a terminal. Whatever a parent or a bank wrote is shown as plain text."""

import sys
from collections.abc import Iterable, Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from wenzhen.cli.typed_answers import choice_keys, takes_a_number
from wenzhen.concepts import ConceptTable
from wenzhen.handoff import ranking
from wenzhen.v1.common_pb2 import URGENCY_EMERGENCY, URGENCY_SOON
from wenzhen.v1.dialogue_pb2 import ExplainInterviewResponse, GetHandoffResponse
from wenzhen.v1.form_pb2 import FIELD_KIND_SEVERAL, Field
from wenzhen.v1.interview_pb2 import STOP_REASON_DANGER_SIGN, Interview

GREETING = "您好，这里是儿科预问诊。请说说孩子多大了、哪里不舒服、有多久了。"
HINT = "可以直接打字，也可以输入选项前的字母（如 a d）或数字。输入“撤销”改上一题，输入“结束”提前结束。"
SECOND_CHANCE = "如果刚才说错了，请直接更正；按回车退出。"
PANELS = {URGENCY_EMERGENCY: ("请立即就医", "bold red"), URGENCY_SOON: ("请尽快就医", "yellow")}
REASONS_SHOWN, BAR_WIDTH = 3, 20
INDENT, GAP = "    ", "   "


class Screen:
    """Shows each step to the parent, and at the end the doctor's side too."""

    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)
        self.interactive = sys.stdin.isatty()

    def greet(self) -> None:
        self._console.print(GREETING, style="bold cyan")
        self._console.print(HINT, style="dim")
        self.prompt()

    def prompt(self) -> None:
        self._console.print("> ", style="bold", end="")

    def echo(self, line: str) -> None:
        """A terminal has shown the line already; a pipe has not."""
        if not self.interactive:
            self._console.print(line)

    def complain(self, problem: str) -> None:
        self._console.print(problem, style="red")
        self.prompt()

    def offer_correction(self, interview: Interview) -> bool:
        """A slip can raise an alarm, so someone at the keyboard may go on."""
        if not (self.interactive and interview.result.stop_reason == STOP_REASON_DANGER_SIGN):
            return False
        self._console.print(SECOND_CHANCE, style="dim")
        self.prompt()
        return True

    def leave(self) -> None:
        self._console.print()

    def show_question(self, interview: Interview, reasons: ExplainInterviewResponse | None) -> None:
        question, progress, write = interview.question, interview.progress, self._write
        self._console.print()
        remarks = interview.reply.removesuffix(question.text).rstrip()
        for number, offered in enumerate(interview.turns[-1].side_answer.offered_questions, 1):
            remarks = remarks.replace(f"· {offered}", f"  ?{number} {offered}")
        if remarks:
            write(remarks, "yellow" if interview.turns[-1].advice else "")
        place = f"[{progress.answered + 1}/{progress.answered + progress.remaining}] "
        write(
            Text.assemble((place, "dim"), (question.title if question.fields else question.text, "bold cyan"))
        )
        keys = choice_keys(question)
        for field in question.fields:
            if heading := _heading(field):
                write(f"  {heading}")
            for line in self._wrap(f"{keys[field.id, each.id]} {each.label}" for each in field.choices):
                write(INDENT + line)
        if takes_a_number(question):
            write("  也可以回答：" + "、".join(option.label for option in question.options), "dim")
        else:
            write(
                "  " + GAP.join(f"{n} {option.label}" for n, option in enumerate(question.options, 1)), "dim"
            )
        for each in reasons.separations[:REASONS_SHOWN] if reasons else ():
            write(f"  {each.condition}：有则 {each.if_present:.0%}，没有则 {each.if_absent:.0%}", "dim")
        self.prompt()

    def show_ending(
        self,
        interview: Interview,
        handoff: GetHandoffResponse | None,
        reasons: ExplainInterviewResponse | None,
    ) -> None:
        title, style = PANELS.get(interview.triage.urgency, ("给家长", "cyan"))
        self._console.print()
        self._console.print(Panel(Text(interview.reply), title=title, border_style=style))
        if handoff and handoff.record:
            self._console.rule("给医生：预问诊记录", style="dim")
            self._write("\n".join(filter(None, (handoff.patient, handoff.record, ""))) + "\n")
        if handoff:
            evidence, term = reasons.conditions if reasons else (), ConceptTable.load().term
            self._show_ranking(ranking.word_ranking(handoff.conditions, evidence, interview.result, term))

    def _show_ranking(self, worded: ranking.Ranking) -> None:
        self._write(f"【{ranking.TITLE}】")
        for line in worded.before:
            self._write(line)
        width = max((cell_len(row.condition.name) for row in worded.rows), default=0)
        for row in worded.rows:
            bar = "█" * round(row.condition.probability * BAR_WIDTH) or "▏"
            share = f"{set_cell_size(row.condition.name, width)} {row.percent:>4} "
            self._write(Text.assemble(share, (bar, "cyan"), f" {row.marks}".rstrip()))
            for label, text in row.reasons.items():
                self._write(f"{INDENT}{label}：{text}")
        for line in worded.after:
            self._write(line)

    def _write(self, text: str | Text, style: str = "") -> None:
        """The terminal wraps it, so that a record can be copied with no breaks added."""
        self._console.print(text, style=style, soft_wrap=True)

    def _wrap(self, items: Iterable[str]) -> Iterator[str]:
        line = ""
        for item in items:
            if line and cell_len(INDENT + line + GAP + item) > self._console.width:
                yield line
                line = ""
            line += GAP * bool(line) + item
        if line:
            yield line


def _heading(field: Field) -> str:
    hint = "可多选" if field.kind == FIELD_KIND_SEVERAL else field.placeholder or field.unit
    return field.label + (f"（{hint}）" if hint and field.label else "")
