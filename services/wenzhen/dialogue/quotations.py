"""A parent's own words, kept for the doctor."""

from wenzhen.dialogue.state import (
    State,
)
from wenzhen.findings import Urgency
from wenzhen.history.chart import Fact, Topic
from wenzhen.history.schema import Heading
from wenzhen.reader import Analysis

REMARK_CHARACTERS = 200


def verbatim(state: State, analysis: Analysis, turn: int) -> tuple[Fact, ...]:
    """Words that give no fact still reach the doctor, as they were typed."""
    words = analysis.text.strip()[:REMARK_CHARACTERS]
    wanted = state.format.takes_history and state.urgency is not Urgency.EMERGENCY
    if (
        not wanted
        or analysis.bare
        or analysis.questions
        or any(fact.value == words for fact in state.chart.about(Topic.DETAIL))
    ):
        return ()
    return (quotation(analysis, turn),)


def quotation(analysis: Analysis, turn: int) -> Fact:
    """The message, as a detail of the present illness."""
    words = analysis.text.strip()[:REMARK_CHARACTERS]
    return Fact(Topic.DETAIL, f"remark:{turn}", turn=turn, value=words, about=Heading.PRESENT)
