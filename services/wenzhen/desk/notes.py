"""The doctor's word: edits, diagnoses and verdicts, kept beside the parent's account and never over it."""

from collections.abc import Iterable, Sequence

from wenzhen.common.limits import MAX_TEXT_CHARACTERS, check_count
from wenzhen.concepts import ConceptTable
from wenzhen.desk.cards import ATTEMPTS, name
from wenzhen.desk.context import Desk, check_names, signature
from wenzhen.desk.visits import overtaken
from wenzhen.errors import Conflict, InvalidInput, Unavailable, WenzhenError
from wenzhen.v1 import desk_pb2 as pb
from wenzhen.v1.dialogue_pb2 import GetHandoffRequest, GetHandoffResponse
from wenzhen.v1.interview_pb2 import Interview
from wenzhen.v1.summary_pb2 import Section
from wenzhen.v1.visit_pb2 import Alert, Diagnosis, Review, VisitRecord

MAX_SECTIONS, MAX_DIAGNOSES, MAX_VERDICTS = 20, 10, 100


async def handoff_of(desk: Desk, interview_id: str) -> GetHandoffResponse | None:
    """None when it cannot be made: the parent's words and the doctor's are still worth having."""
    try:
        return await desk.handoff(GetHandoffRequest(interview_id=interview_id))
    except WenzhenError:
        return None


def note(record: VisitRecord, interview: Interview, handoff: GetHandoffResponse | None) -> pb.Note:
    """The note as it now reads. A section that the doctor left alone follows the interview."""
    review = record.review
    sections = edited(handoff.sections if handoff else review.draft, review.edits)
    lines = [f"{section.title}：{section.text}" for section in sections if section.text]
    if review.diagnoses:
        lines.append("诊断：" + "；".join(map(with_code, review.diagnoses)))
    return pb.Note(
        sections=sections,
        text="\n".join(lines),
        review=review if record.HasField("review") else None,
        outdated=bool(review.edits) and interview.revision > review.interview_revision,
        handoff=handoff,
    )


def with_code(diagnosis: Diagnosis) -> str:
    """As a hospital writes it: 急性胃肠炎(K52.9)."""
    return f"{diagnosis.name}({diagnosis.icd10})" if diagnosis.icd10 else diagnosis.name


def edited(sections: Iterable[Section], edits: Iterable[Section]) -> list[Section]:
    """The sections, each edit in the place of its namesake or else at the end."""
    return list({section.title: section for section in (*sections, *edits)}.values())


async def alerts_of(desk: Desk, record: VisitRecord) -> list[Alert]:
    """A visit's alerts, oldest first."""
    cards = [await desk.store.card(name("alert", record.clinic, each)) for each in record.alert_ids]
    return [Alert.FromString(card.content) for card in cards if card]


async def review(desk: Desk, request: pb.ReviewVisitRequest) -> pb.Note:
    """Replace the doctor's word on a visit."""
    _check(request)
    wanted = Review(
        revision=request.revision + 1,
        signed=signature(request.staff_name),
        edits=[Section(title=each.title.strip(), text=each.text.strip()) for each in request.edits],
        diagnoses=_coded(request.diagnoses, desk.concepts),
        verdicts={verdict.rule: verdict for verdict in request.verdicts}.values(),
    )
    for _ in range(ATTEMPTS):
        filed, interview = await desk.load(request.interview_id)
        record, handoff = filed.record, await handoff_of(desk, interview.id)
        if record.review.revision == wanted.revision and _same_word(record.review, wanted):
            return note(record, interview, handoff)  # a repeat, after a lost reply
        if record.review.revision != request.revision:
            raise Conflict("a colleague has changed this note; read it again")
        alarms = [*interview.alarms, *(a for alert in await alerts_of(desk, record) for a in alert.alarms)]
        if {verdict.rule for verdict in wanted.verdicts} - {alarm.rule for alarm in alarms}:
            raise InvalidInput("a verdict names a rule that raised no alarm in this visit")
        seen = min(request.interview_revision or interview.revision, interview.revision)
        record.review.CopyFrom(_revised(record.review, wanted, handoff, seen))
        if await desk.store.write(filed.changed(publish=True)):
            return note(record, interview, handoff)
    raise overtaken()


def edited_share(draft: Sequence[Section], edits: Sequence[Section]) -> float:
    """The characters that were removed or added, as a share of those in the draft and the result together."""
    before = {section.title: section.text for section in draft}
    pairs = [(before.get(section.title, ""), section.text) for section in edited(draft, edits)]
    total = sum(len(old) + len(new) for old, new in pairs)
    return 1 - 2 * sum(_common_length(old, new) for old, new in pairs) / total if total else 0.0


def _common_length(one: str, other: str) -> int:
    """Of the longest common subsequence, by bit vectors: difflib can take seconds on a long text."""
    positions: dict[str, int] = {}
    for index, character in enumerate(one):
        positions[character] = positions.get(character, 0) | 1 << index
    row = everything = (1 << len(one)) - 1
    for character in other:
        matches = row & positions.get(character, 0)
        row = ((row + matches) | (row - matches)) & everything
    return len(one) - row.bit_count()


def _revised(before: Review, wanted: Review, handoff: GetHandoffResponse | None, seen: int) -> Review:
    after = Review()
    after.CopyFrom(wanted)
    if before.draft:
        after.draft.extend(before.draft)
    elif wanted.edits:
        if handoff is None:
            raise Unavailable("the draft cannot be made just now, so it cannot be edited; try again")
        after.draft.extend(Section(title=each.title, text=each.text) for each in handoff.sections)
    after.interview_revision = before.interview_revision if wanted.edits == before.edits else seen
    after.edited_share = edited_share(after.draft, after.edits)
    return after


def _same_word(one: Review, other: Review) -> bool:
    return (one.edits, one.diagnoses, one.verdicts) == (other.edits, other.diagnoses, other.verdicts)


def _coded(diagnoses: Iterable[Diagnosis], concepts: ConceptTable) -> list[Diagnosis]:
    coded = {}
    for diagnosis in diagnoses:
        wording = " ".join(diagnosis.name.split())
        concept = concepts.find(wording)
        code = diagnosis.icd10.strip() or (concept.icd10 if concept else "")
        coded[wording] = Diagnosis(name=wording, icd10=code)
    return list(coded.values())


def _check(request: pb.ReviewVisitRequest) -> None:
    check_count("edited sections", len(request.edits), MAX_SECTIONS)
    check_count("diagnoses", len(request.diagnoses), MAX_DIAGNOSES)
    check_count("verdicts", len(request.verdicts), MAX_VERDICTS)
    if not (0 <= request.revision < 2**30 and request.interview_revision >= 0):
        raise InvalidInput("a revision is out of range")
    for section in request.edits:
        check_names(title=section.title)
        check_count("characters in a section", len(section.text), MAX_TEXT_CHARACTERS)
    titles = {section.title.strip() for section in request.edits} - {""}
    if len(titles) < len(request.edits):
        raise InvalidInput("each edited section needs a title of its own")
    for diagnosis in request.diagnoses:
        check_names(diagnosis=diagnosis.name, icd10=diagnosis.icd10)
        if not diagnosis.name.strip():
            raise InvalidInput("a diagnosis has no name")
