"""The choices of a field that a message names in words."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from wenzhen.findings import Status
from wenzhen.history.chart import Fact
from wenzhen.history.clauses import Clauses
from wenzhen.history.recording import Entry
from wenzhen.history.schema import Heading, Option
from wenzhen.history.screens import FieldKind
from wenzhen.reader import Kind, Mention, When, Whose
from wenzhen.reader.cues import words


def named_choices(clauses: Clauses, entry: Entry) -> list[tuple[Option, Mention]]:
    """Each choice that is named, with its status. Of two wordings in one place, the longer counts."""
    lasting = entry.slot.section is not Heading.PRESENT
    found = [
        (option, clauses.in_context(mention))
        for option in entry.options
        for mention in clauses.mentions(*(option.answers if entry.asked else option.words))
        if not (mention.supposed or mention.asked) and (lasting or mention.when is not When.EARLIER)
        if mention.whose is Whose.CHILD or entry.slot.section in (Heading.FAMILY, Heading.CONTACT)
        if not clauses.is_passing(mention)
    ]
    # 退了，过四五个小时又烧: a choice named amid words that are not understood still rules out the others.
    rival_choices = {
        option.id
        for option, each in found
        if each.status is Status.PRESENT and each.end - each.start > 1
        if not clauses.is_plain(clauses.at(each.start))
    }
    found = [
        (option, mention)
        for option, mention in found
        if mention.name in option.words or _may_reply(clauses, entry, mention)
    ]
    normal = [
        (option, replace(mention, status=Status.ABSENT))
        for option in entry.options
        for mention in clauses.mentions(*option.normal)
        if clauses.in_context(mention).status is Status.PRESENT and (mention.is_finding or lasting)
        if not clauses.holds_a_denial(mention.start, mention.end) or mention.name.startswith(words("not"))
    ]
    rivals = [mention for _, mention in found]
    if entry.asked:  # 没有痰 is no 有痰, whichever field each belongs to
        rivals += clauses.mentions(*clauses.answers)
    stretches = {(each.start, each.end) for each in rivals}
    own = stretches | {(each.start, each.end) for _, each in normal}  # 吃饭睡觉都正常 holds two of these
    inner = {a for a in own for b in stretches if a != b and b[0] <= a[0] and a[1] <= b[1]}
    found = [(option, each) for option, each in (*found, *normal) if (each.start, each.end) not in inner]
    picked = {option.id for option, mention in found if mention.status is Status.PRESENT}
    # 先是右眼，今天左眼也有 fits no one choice.
    return [] if entry.slot.kind is FieldKind.CHOICE and picked and len(picked | rival_choices) > 1 else found


def _may_reply(clauses: Clauses, entry: Entry, mention: Mention) -> bool:
    """A short reply such as 水 or 家里 counts only in a plain clause that is about nothing else."""
    clause = clauses.at(mention.start)
    subject = clauses.subject(clause)
    elsewhere = subject is not None and subject.name != entry.name
    only_names_it = mention.name in entry.slot.cues and clause.folded != mention.name
    # 西替利嗪买了，还没吃 denies one drug, and not all.
    of_one_drug = (
        entry.slot.records == "drug"
        and mention.name.startswith(words("not"))
        and bool(clauses.analysis.of(Kind.DRUG))
    )
    # 喝水还行 tells of drinking, and not of what was vomited.
    verb = clauses.doc.folded(max(mention.start - 1, 0), mention.start)
    is_consumed = verb in ("吃", "喝") and len(mention.name) == 1 and verb not in entry.slot.ask
    return clauses.is_plain(clause) and not (elsewhere or only_names_it or of_one_drug or is_consumed)


def chosen(entry: Entry, statuses: Mapping[str, Status]) -> Iterator[Fact]:
    """The facts of choices that were named or denied. "None" gives way to anything named beside it."""
    present = [name for name, status in statuses.items() if status is Status.PRESENT]
    nothing = {each.id for each in entry.options if each.none}
    yield from entry.picked([name for name in present if name not in nothing] or present, rest_denied=False)
    for option in entry.options:
        if statuses.get(option.id) is Status.ABSENT:
            yield from entry.absent(option)
