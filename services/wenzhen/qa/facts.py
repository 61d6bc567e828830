"""What two questions plainly differ in: an illness, drug, age, amount, danger or denial."""

from dataclasses import dataclass
from functools import lru_cache, reduce

from wenzhen.findings import Status
from wenzhen.qa.ages import AgeRange, age_bound, names_an_age
from wenzhen.qa.glossary import shipped_glossary
from wenzhen.qa.quantities import Quantity, disagree, quantities
from wenzhen.qa.text import fold
from wenzhen.reader import Kind, Reader
from wenzhen.reader.cues import regex

READ_CHARACTERS = 400
REMEMBERED_TEXTS = 4096
INFANT = AgeRange(0, 365)
NEWBORN = AgeRange(0, 75)  # jaundice and the cord are asked about well after the 28th day

# An answer about one of these says nothing of another of its kind.
NOT_INTERCHANGEABLE = ("illness", "drug", "vaccine", "test", "food", "department")
# These change the answer to any question, so the entry has to name them.
CHANGE_THE_ANSWER = ("illness", "drug", "vaccine", "person")
_KINDS = {Kind.SYMPTOM: "symptom", Kind.DIAGNOSIS: "illness", Kind.DRUG: "drug", Kind.TEST: "test"}
_EITHER_WAY = regex(r"(.){not}\1")  # 发不发烧 denies nothing
_ASKS_IF_NORMAL = regex("(?:算|正{not}|{whether})正常")  # whereas 体温正常 denies a fever
# What makes ordinary advice unsafe. The stored question must have the word in brackets too.
_DANGER = regex(
    r"(?<!{negator})(?<!{not}有)[有带出便尿吐咳](血)(?![压糖常型])|(血)[丝便尿块]|(喷)射|(化疗|放疗|透析|移植|免疫抑制)"
    r"|(胆汁|剧烈|止不住|发紫|高热(?!惊厥)|先天)"
)
# An illness that no table names, by the last two characters of its name.
_ILLNESS = regex(
    r"(?!{not})[^\W生看毛么啥的这种得有是治发患小大疾了个炎对][病症癌瘤](?![毒历情假房人程因原状菌])|综合征|缺陷|衰竭"
)
_DENIAL = regex("{not}[有伴是]?")


@dataclass(frozen=True)
class Facts:
    """What a text names. `things` gives each name's kind, and `broader` the names that include it."""

    standard: str
    things: dict[str, str]
    broader: dict[str, frozenset[str]]
    denied: frozenset[str]
    phrases: tuple[frozenset[str], frozenset[str]]  # the pairs of characters that it affirms, and denies
    age: AgeRange | None
    names_an_age: bool
    amounts: list[Quantity]
    dangers: frozenset[str]

    def covers(self, name: str, broader: frozenset[str]) -> bool:
        """Whether it names this thing, or one that includes it."""
        return name in self.things or not broader.isdisjoint(self.things)

    def includes(self, name: str) -> bool:
        """Whether it names this thing, or one kind of it."""
        return name in self.things or any(name in above for above in self.broader.values())


@dataclass(frozen=True)
class Differences:
    """How a question differs from a stored one. With a `conflict`, the entry's answer must not be given."""

    shared: int
    added: int  # things asked about that the stored question lacks
    unknown: int  # those of them that its answer lacks too
    dropped: int  # things in the stored question that were not asked about
    conflict: str = ""


class FactReader:
    """Joins the glossary's terms with the reader's, which has the clinic's own concepts."""

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader, self._glossary = reader or Reader(), shipped_glossary()
        self.stored = lru_cache(REMEMBERED_TEXTS)(self.read)  # for a bank's texts, and never a parent's

    def read(self, text: str) -> Facts:
        """The facts of a question, or of the start of an answer."""
        folded, glossary = fold(text[:READ_CHARACTERS])[:READ_CHARACTERS], self._glossary
        standard, terms = glossary.standardise(folded), glossary.find(folded)
        things = {term.name: term.kind for term in terms}
        broader = {term.name: frozenset(glossary.broader(term)) for term in terms}
        denied: set[str] = set()
        age = age_bound(folded)
        if any(map(str.isalnum, folded)):
            analysis = self._reader.read(folded)
            for mention in analysis.of(*_KINDS):
                listed = glossary.find(folded[mention.start : mention.end]) or glossary.find(mention.name)
                name = listed[0].name if listed else mention.name
                if mention.status is Status.ABSENT and not _ASKS_IF_NORMAL.match(folded, mention.end):
                    denied.add(name)
                if mention.linked and mention.evidence != "implied" and name not in things:
                    things[name] = listed[0].kind if listed else _KINDS[mention.kind]
                    broader[name] = frozenset(self._reader.concepts.broader(mention.name))
            if age is None and analysis.age_days is not None:
                age = AgeRange.of_child(analysis.age_days)
        if things.pop("新生儿", None):
            age = age or NEWBORN
        phrases = _phrases(f"{folded},{standard}")
        dangers = {"".join(groups) for groups in _DANGER.findall(folded)}
        dangers |= set(_ILLNESS.findall(reduce(lambda rest, name: rest.replace(name, ","), things, standard)))
        return Facts(
            standard,
            things,
            broader,
            frozenset(denied),
            phrases,
            age,
            names_an_age(folded),
            quantities(folded),
            frozenset(dangers),
        )


def differences(asked: Facts, stored: Facts, answer: Facts, age_days: int | None = None) -> Differences:
    """Compare a question with an entry. `age_days` is the child's age, where the caller knows it."""
    added = {name: kind for name, kind in asked.things.items() if not _names(stored, name, asked)}
    dropped = {name: kind for name, kind in stored.things.items() if not asked.includes(name)}
    unknown = {
        name: kind
        for name, kind in added.items()
        if kind == "person" or not (name in asked.denied or answer.includes(name))
    }
    age = asked.age or (None if age_days is None else AgeRange.of_child(age_days))
    swapped = set(added.values()) & set(dropped.values()) & set(NOT_INTERCHANGEABLE)
    conflict = ""
    if stored.age and age and not age.within(stored.age):
        conflict = "age"
    elif _flipped(asked, stored) or _flipped(stored, asked):
        conflict = "denial"
    elif kinds := swapped or set(unknown.values()) & set(CHANGE_THE_ANSWER):
        conflict = min(kinds)
    elif disagree(asked.amounts, stored.amounts):
        conflict = "amount"
    elif any(word not in (stored.standard or answer.standard) for word in asked.dangers - stored.dangers):
        conflict = "danger"
    elif (stored.age and stored.age.bound and not age) or _ignores_infancy(asked, stored, answer, age):
        conflict = "unstated age"
    return Differences(len(stored.things) - len(dropped), len(added), len(unknown), len(dropped), conflict)


def _names(stored: Facts, name: str, asked: Facts) -> bool:
    """A narrower thing counts too. It is then among those dropped, which weighs against the entry."""
    return stored.covers(name, asked.broader[name]) or stored.includes(name)


def _flipped(denying: Facts, other: Facts) -> bool:
    affirmed = other.things.keys() - other.denied
    return bool(denying.denied & affirmed or (denying.phrases[1] - denying.phrases[0]) & other.phrases[0])


def _ignores_infancy(asked: Facts, stored: Facts, answer: Facts, age: AgeRange | None) -> bool:
    """Whether a baby's food or medicine would get an answer that takes no account of age."""
    is_infant = age is not None and age.within(INFANT)
    swallowed = not {"drug", "food"}.isdisjoint(asked.things.values())
    return is_infant and swallowed and not (stored.names_an_age or answer.names_an_age)


def _phrases(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """This finds the denials of what no table names: 没有血 against 有血, and 不吃奶 against 吃奶."""
    text = _EITHER_WAY.sub(r"\1", text).replace("无", "没有").replace("带", "有")
    starts = {at for found in _DENIAL.finditer(text) for at in (found.start() + 1, found.end())}
    pairs = {at: pair for at in range(len(text) - 1) if (pair := text[at : at + 2]).isalnum()}
    denied = frozenset(pair for at, pair in pairs.items() if at in starts)
    return frozenset(pair for at, pair in pairs.items() if at not in starts) - denied, denied
