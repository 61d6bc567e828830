"""From what is known to a verdict, and to the questions that would settle it."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.findings import Status, Urgency
from wenzhen.language.quantities import read_quantities
from wenzhen.triage import paraphrases
from wenzhen.triage.facts import Alarm, Facts, Setting, SignMention, SignQuestion, Verdict
from wenzhen.triage.paraphrases import Paraphrases
from wenzhen.triage.reader import SignReader
from wenzhen.triage.table import Condition, Rule, RuleTable, parse_table

BUILT_IN = Path(__file__).with_name("rules.yaml")
MAX_TABLE_BYTES = 1024 * 1024
MAX_WEIGHTS_BYTES = 32 * 1024 * 1024
SCREENING_ID = "危险征象"

# A yes to a screening question does not say which sign it was, so it is kept as "any:first,second".
_ANY_OF = "any:"


class Rules:
    """A rules table, ready to use. `version` changes with its content, but not with its comments."""

    def __init__(self, table: RuleTable, model: Paraphrases | None = None, *, check: bool = True) -> None:
        self._table = table
        self._reader = SignReader(table, model, check)
        self._rules = {
            key: Rule(name=sign.name, urgency=sign.urgency, source=sign.source, all=(key,))
            for key, sign in table.signs.items()
            if sign.urgency is not Urgency.ROUTINE
        } | table.rules
        # Most rules need a sign, and most signs are absent, so a turn looks at few of them.
        self._needs = {key: frozenset((*rule.all, *rule.any)) for key, rule in self._rules.items()}
        self._by_finding: dict[str, list[tuple[str, bool]]] = {}
        for key, sign in table.signs.items():
            for finding in (*sign.findings, *sign.hint_findings):
                self._by_finding.setdefault(finding, []).append((key, finding in sign.findings))
        self._from_temperature = {
            key: sign.from_temperature_c for key, sign in table.signs.items() if sign.from_temperature_c
        }
        content = table.model_dump_json(exclude_defaults=True) + (model.digest if model else "")
        digest = hashlib.sha256(content.encode()).hexdigest()
        self.version = f"{table.format}-{digest[:12]}"
        self.safety_advice = table.advice.safety

    @staticmethod
    def load(path: Path | None = None) -> "Rules":
        """A clinic's own table, or the built-in one. Raises `InvalidInput` naming the entry at fault."""
        return _built_in() if path is None else _from_file(path)

    def read(self, text: str) -> list[SignMention]:
        """The signs that the text reports, denies or doubts of the child in this illness, once each."""
        return list(self._reader.read(text)[0])

    def hear(self, text: str, parsed: Mapping[str, Status] | None = None) -> dict[str, Status]:
        """What a message adds to `Facts.signs`.

        `parsed` is a model's reading of the same text, by concept name. It can add a sign that the
        rules have no wording for. It can never deny one, or overrule what the rules have read.
        """
        mentions, seen = self._reader.read(text)
        signs = {mention.sign: mention.status for mention in mentions}
        for key, status in self._signs_among(parsed or {}):
            if key not in seen and signs.get(key) is not Status.PRESENT:
                signs[key] = status
        return signs

    def answer(self, question: SignQuestion, status: Status) -> dict[str, Status]:
        """What a yes, a no or a "not sure" to the question adds to `Facts.signs`."""
        if question.id != SCREENING_ID:
            return dict.fromkeys(question.signs, status)
        any_of = _ANY_OF + ",".join(question.signs)
        return dict.fromkeys((any_of, *question.signs) if status is Status.ABSENT else (any_of,), status)

    def ticked(self, question: SignQuestion, chosen: Collection[str]) -> dict[str, Status]:
        """What the ticks on a list add to `Facts.signs`: the signs left unticked are denied."""
        return {key: Status.PRESENT if key in chosen else Status.ABSENT for key in question.signs}

    def safety_advice_for(self, setting: Setting) -> str:
        """The signs to watch for, and what to do about them in this setting."""
        return self._table.advice_for(setting).safety

    def assess(self, facts: Facts, setting: Setting = Setting.HOME) -> Verdict:
        """The verdict. An emergency that rests on an unsure sign counts as `soon` until it is settled."""
        facts, present, unsure = self._settle(facts)
        alarms = [*self._alarms(facts, present), *self._screening_alarms(facts)]
        if unsure:
            certain = {alarm.rule for alarm in alarms}
            alarms += [
                replace(alarm, name=f"不能排除：{alarm.name}", urgency=Urgency.SOON, rule=f"{alarm.rule}?")
                for alarm in self._alarms(facts, present, unsure)
                if alarm.urgency is Urgency.EMERGENCY and alarm.rule not in certain
            ]
        alarms.sort(key=lambda alarm: -alarm.urgency.rank)
        urgency = alarms[0].urgency if alarms else Urgency.ROUTINE
        reasons = "；".join(dict.fromkeys(alarm.name for alarm in alarms if alarm.urgency is urgency))
        advice = getattr(self._table.advice_for(setting), urgency.value).replace("{signs}", reasons)
        return Verdict(urgency, tuple(alarms), advice)

    def check(
        self, text: str, age_days: int | None = None, parsed: Mapping[str, Status] | None = None
    ) -> Verdict:
        """The verdict on one text alone. An age that is given outranks one in the text."""
        return self.assess(self.facts_in(text, age_days, parsed))

    def facts_in(
        self, text: str, age_days: int | None = None, parsed: Mapping[str, Status] | None = None
    ) -> Facts:
        """The signs and numbers in one text."""
        numbers = read_quantities(text)
        return Facts(
            signs=self.hear(text, parsed),
            age_days=numbers.age_days if age_days is None else age_days,
            temperature_c=numbers.temperature_c,
            duration_days=numbers.duration_days,
            breaths_per_minute=numbers.breaths_per_minute,
        )

    def clarification(
        self, facts: Facts, asked_ids: Collection[str] = (), setting: Setting = Setting.HOME
    ) -> SignQuestion | None:
        """A question about the gravest unsure sign that could raise the verdict and was not asked yet."""
        facts, present, unsure = self._settle(facts)
        open_signs = {key for key in unsure if self._table.signs[key].name not in asked_ids}
        if not open_signs:
            return None
        certain = [*self._alarms(facts, present), *self._screening_alarms(facts)]
        possible = [self._rules[alarm.rule] for alarm in self._alarms(facts, present, unsure)]
        for rule in sorted(possible, key=lambda rule: -rule.urgency.rank):
            if all(rule.urgency.rank > alarm.urgency.rank for alarm in certain):
                for key in (*rule.all, *rule.any):
                    if key in open_signs:
                        sign = self._table.signs[key]
                        return SignQuestion(sign.name, f"孩子有没有{sign.ask}？", (key,))
        return None

    def screening(self, facts: Facts) -> SignQuestion | None:
        """One question about the danger signs that fit the complaint, less those already settled."""
        facts, present, unsure = self._settle(facts)
        for screen in self._table.screens.values():
            if _holds(screen, facts, present, unsure):
                signs = tuple(key for key in screen.ask if key not in facts.signs and key not in present)
                if not signs:
                    return None
                labels = tuple(self._table.signs[key].ask for key in signs)
                listed = "".join(f"\n· {label}" for label in labels)
                title = "孩子有没有下面任何一种情况？"
                return SignQuestion(SCREENING_ID, title + listed, signs, labels, title)
        return None

    def sign_name(self, sign: str) -> str:
        """The Chinese name of a key of `Facts.signs`. One that an older table had stays as it is."""
        if sign.startswith(_ANY_OF):
            return "以下至少一项：" + "、".join(map(self.sign_name, _members(sign)))
        return self._table.signs[sign].name if sign in self._table.signs else sign

    def sign_term(self, sign: str) -> str:
        """The sign's clinical term, for the record."""
        known = self._table.signs.get(sign)
        return known.term if known and known.term else self.sign_name(sign)

    def findings_of(self, sign: str) -> tuple[str, ...]:
        """The names of the concepts that mean the sign."""
        return self._table.signs[sign].findings if sign in self._table.signs else ()

    def is_danger_sign(self, sign: str) -> bool:
        """Whether the sign raises the urgency by itself, unlike a cough that only picks a question."""
        return sign in self._rules and sign in self._table.signs

    def is_screen(self, sign: str) -> bool:
        """Whether this stands for a whole screening question, whose answer names no one sign."""
        return sign.startswith(_ANY_OF)

    def findings_denied(self, facts: Facts) -> list[str]:
        """The concepts that mean a danger sign which the parent has denied."""
        return [
            finding
            for key, status in facts.signs.items()
            if status is Status.ABSENT and self.is_danger_sign(key)
            for finding in self._table.signs[key].findings
        ]

    def _signs_among(self, findings: Mapping[str, Status]) -> Iterator[tuple[str, Status]]:
        for name, status in findings.items():
            if status is not Status.ABSENT:
                for key, is_the_sign in self._by_finding.get(name, ()):
                    yield key, status if is_the_sign else Status.UNSURE

    def _settle(self, facts: Facts) -> tuple[Facts, set[str], set[str]]:
        """The facts with any implied age, the signs that are present, and those that are unsure."""
        known = {key: status for key, status in facts.signs.items() if key in self._table.signs}
        for key, status in self._signs_among(facts.findings):
            if status is Status.PRESENT or key not in known:
                known[key] = status
        for key, threshold in self._from_temperature.items():
            if facts.temperature_c is not None and facts.temperature_c >= threshold:
                known[key] = Status.PRESENT
        present = {key for key, status in known.items() if status is Status.PRESENT}
        if facts.age_days is None:
            ages = [age for key in present if (age := self._table.signs[key].implies_age_days) is not None]
            facts = replace(facts, age_days=min(ages)) if ages else facts
        return facts, present, {key for key, status in known.items() if status is Status.UNSURE}

    def _alarms(self, facts: Facts, present: set[str], unsure: Collection[str] = ()) -> Iterator[Alarm]:
        signs = present.union(unsure)
        for key, needs in self._needs.items():
            if not (needs and needs.isdisjoint(signs)) and _holds(
                rule := self._rules[key], facts, present, unsure
            ):
                yield Alarm(key, rule.name, rule.urgency, self._table.sources[rule.source])

    def _screening_alarms(self, facts: Facts) -> Iterator[Alarm]:
        for key, status in facts.signs.items():
            if status is Status.PRESENT and key.startswith(_ANY_OF):
                left = [sign for sign in _members(key) if facts.signs.get(sign) is not Status.ABSENT]
                if left:
                    sources = (self._rules[sign].source for sign in left if sign in self._rules)
                    cited = "; ".join(dict.fromkeys(self._table.sources[source] for source in sources))
                    yield Alarm(key, self.sign_name(_ANY_OF + ",".join(left)), Urgency.EMERGENCY, cited)


def _members(any_of: str) -> list[str]:
    return any_of.removeprefix(_ANY_OF).split(",")


def _holds(condition: Condition, facts: Facts, present: set[str], unsure: Collection[str]) -> bool:
    """Whether the condition holds if the unsure signs turn out to be present."""
    signs = present.union(unsure) if unsure else present
    if not signs.issuperset(condition.all) or (condition.any and signs.isdisjoint(condition.any)):
        return False
    if not present.isdisjoint(condition.unless):
        return False
    return all(wanted.holds(getattr(facts, number)) for number, wanted in condition.ranges)


@cache
def _built_in() -> Rules:
    return _from_file(BUILT_IN, check=False)  # the tests check it


def _from_file(path: Path, check: bool = True) -> Rules:
    with _reading(path, MAX_TABLE_BYTES) as content:
        table = parse_table(content.decode("utf-8-sig"))
        return Rules(table, _paraphrases_for(table, path.parent), check=check)


def _paraphrases_for(table: RuleTable, folder: Path) -> Paraphrases | None:
    if table.paraphrases is None:
        return None
    own = table.paraphrases.weights
    with _reading(folder / own if own else paraphrases.BUILT_IN, MAX_WEIGHTS_BYTES) as content:
        return Paraphrases(content)


@contextmanager
def _reading(path: Path, max_bytes: int) -> Iterator[bytes]:
    """The file's content. Any fault found in it is reported with its name."""
    try:
        if path.stat().st_size > max_bytes:
            raise InvalidInput(f"it is larger than the limit of {max_bytes:,} bytes")
        yield path.read_bytes()
    except OSError as error:
        raise InvalidInput(f"{path}: cannot read it: {error.strerror}") from None
    except UnicodeError:
        raise InvalidInput(f"{path}: it is not UTF-8 text: save it as UTF-8") from None
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None


def wordings_alone() -> Rules:
    """The built-in table without its paraphrase model, to train that model and to measure what it adds."""
    return Rules(parse_table(BUILT_IN.read_text(encoding="utf-8")), check=False)
