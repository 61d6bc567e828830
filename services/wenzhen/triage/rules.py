"""From what is known to a verdict, and to the questions that would settle it."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path

from wenzhen.common.yaml_files import faults_of
from wenzhen.findings import Status, Urgency
from wenzhen.reader import Analysis, Quantity, Reader
from wenzhen.triage.facts import Alarm, Facts, Outcome, Setting, SignMention, SignQuestion, Verdict
from wenzhen.triage.finder import SignFinder
from wenzhen.triage.judgement import Judge, past_signs_in
from wenzhen.triage.loading import BUILT_IN, read_paraphrases, read_rule_table
from wenzhen.triage.paraphrases import Paraphrases
from wenzhen.triage.situation import Situation, inferable, situations
from wenzhen.triage.table import MAX_SCREEN_ITEMS, Rule, RuleTable

SCREENING_ID = "危险征象"

# A bare yes to the list does not say which sign it was, so it is kept as "any:first,second".
_ANY_OF = "any:"
_SCREENING_TITLE = "孩子现在有没有下面的情况？"


class Rules:
    """A rules table, ready to use. `version` changes with its content, but not with its comments."""

    def __init__(self, table: RuleTable, model: Paraphrases | None = None, *, check: bool = True) -> None:
        self.table = table
        self.finder = SignFinder(table, model, check)
        self._judge = Judge(table.signs)
        self._rules = {
            key: Rule(name=sign.name, urgency=sign.urgency, source=sign.source, all=(key,))
            for key, sign in table.signs.items()
            if sign.urgency is not Urgency.ROUTINE
        } | table.rules
        # Most rules need a sign, and most signs are absent, so a turn looks at few of them.
        self._needs = {key: frozenset((*rule.all, *rule.any)) for key, rule in self._rules.items()}
        self._inferable = inferable(table.signs)
        self._latest: tuple[Facts, tuple[Situation, Situation]] | None = None
        content = table.model_dump_json(exclude_defaults=True) + (model.digest if model else "")
        self.version = f"{table.format}-{hashlib.sha256(content.encode()).hexdigest()[:12]}"

    @staticmethod
    def load(path: Path | None = None) -> "Rules":
        """A clinic's own table, or the built-in one. Raises `InvalidInput` naming the entry at fault."""
        return _built_in() if path is None else _from_file(path)

    def signs_in(self, analysis: Analysis) -> list[SignMention]:
        """The signs that a message, read with `finder`, reports, denies or leaves unsure; once each."""
        return self._judge.signs_in(analysis)

    def past_signs_in(self, analysis: Analysis) -> list[SignMention]:
        """The danger signs that it tells of an earlier illness."""
        return [found for found in past_signs_in(analysis) if self.is_danger_sign(found.sign)]

    def analyse(self, text: str) -> Analysis:
        """The text as the reader takes it without its tagger."""
        return Reader().read(text, finders=(self.finder,)) if text.strip() else Analysis(text)

    def facts_in(
        self, message: Analysis | str, age_days: int | None = None, *, may_ask: bool = True
    ) -> Facts:
        """The signs and numbers in one message. An age that is given outranks one in it."""
        analysis = self.analyse(message) if isinstance(message, str) else message
        breaths = max(analysis.values(Quantity.BREATHS), default=None)
        return Facts(
            signs={found.sign: found.status for found in self._judge.signs_in(analysis, may_ask)},
            age_days=analysis.age_days if age_days is None else age_days,
            temperature_c=analysis.temperature_c,
            duration_days=analysis.duration_days,
            breaths_per_minute=None if breaths is None else round(breaths),
            lowest_temperature_c=min(analysis.values(Quantity.TEMPERATURE), default=None),
            fever_days=self._days_of("fever", analysis),
            diarrhoea_days=self._days_of("diarrhoea", analysis),
            heart_rate=max(analysis.values(Quantity.PULSE), default=None),
            oxygen_saturation=min(analysis.values(Quantity.OXYGEN), default=None),
            sex=analysis.sex or None,
            possible_age_days=analysis.possible_age_days,
            complaints=tuple(found.name for found in analysis.findings if found.status is Status.PRESENT),
        )

    def check(self, message: Analysis | str, age_days: int | None = None) -> Verdict:
        """The verdict on one message where no question can follow."""
        return self.assess(self.facts_in(message, age_days, may_ask=False))

    def outcome(self, facts: Facts) -> Outcome:
        """What an interview would do next."""
        urgency = self.assess(facts).urgency
        if urgency is not Urgency.EMERGENCY and self.clarification(facts):
            return Outcome.ASK
        return Outcome(urgency.value)

    def assess(self, facts: Facts, setting: Setting = Setting.HOME) -> Verdict:
        """The verdict. An emergency that rests on an unsure sign counts as `soon` until it is settled."""
        certain, possible = self._situations(facts)
        alarms = [*self._alarms(certain), *self._screening_alarms(facts)]
        if possible is not certain:
            raised = {alarm.rule for alarm in alarms}
            alarms += [
                replace(alarm, name=f"不能排除：{alarm.name}", urgency=Urgency.SOON, rule=f"{alarm.rule}?")
                for alarm in self._alarms(possible)
                if alarm.urgency is Urgency.EMERGENCY and alarm.rule not in raised
            ]
        alarms.sort(key=lambda alarm: -alarm.urgency.rank)
        urgency = alarms[0].urgency if alarms else Urgency.ROUTINE
        reasons = "；".join(dict.fromkeys(alarm.name for alarm in alarms if alarm.urgency is urgency))
        advice = getattr(self.table.advice_for(setting), urgency.value).replace("{signs}", reasons)
        return Verdict(urgency, tuple(alarms), advice)

    def clarification(
        self, facts: Facts, asked_ids: Collection[str] = (), setting: Setting = Setting.HOME
    ) -> SignQuestion | None:
        """A question about the gravest unsure sign that could raise the verdict and was not asked yet."""
        certain, possible = self._situations(facts)
        if possible is certain:
            return None
        alarms = (*self._alarms(certain), *self._screening_alarms(facts))
        reached = max((alarm.urgency.rank for alarm in alarms), default=Urgency.ROUTINE.rank)
        rules = [self._rules[alarm.rule] for alarm in self._alarms(possible) if alarm.urgency.rank > reached]
        for rule in sorted(rules, key=lambda rule: (-rule.urgency.rank, self._turn_of(rule))):
            by_age = [] if certain.is_of_age(rule.age_days) else possible.age_signs
            for key in (*by_age, *rule.all, *rule.any):
                sign = self.table.signs[key]
                if key in possible.signs and key not in certain.signs and sign.name not in asked_ids:
                    text = sign.ask if sign.ask.endswith("？") else f"孩子有没有{sign.ask}？"
                    if rule.urgency is Urgency.EMERGENCY:
                        text += self.table.advice_for(setting).if_yes
                    return SignQuestion(sign.name, text, (key,))
        return None

    def screening(self, facts: Facts) -> SignQuestion | None:
        """A list of the danger signs that fit the complaints and the age, less those already settled."""
        certain, possible = self._situations(facts)
        fitting = [screen for screen in self.table.screens.values() if possible.suits(screen)]
        if self.table.format == 1:
            fitting = fitting[:1]
        else:  # one with no condition is for a child whom no other fits
            fitting = [screen for screen in fitting if screen.is_specific] or fitting
        lists = (
            [key for key in screen.ask if key not in facts.signs and certain.may_have(key)]
            for screen in fitting
        )
        signs = tuple(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*lists)))))
        signs = signs if self.table.format == 1 else signs[:MAX_SCREEN_ITEMS]
        labels = tuple(self.table.signs[key].label or self.table.signs[key].ask for key in signs)
        text = _SCREENING_TITLE + "".join(f"\n· {label}" for label in labels)
        return SignQuestion(SCREENING_ID, text, signs, labels, _SCREENING_TITLE) if signs else None

    def answer(self, question: SignQuestion, status: Status) -> dict[str, Status]:
        """What a bare yes, a no or a "not sure" to the question adds to `Facts.signs`."""
        if question.id != SCREENING_ID:
            return dict.fromkeys(question.signs, status)
        any_of = _ANY_OF + ",".join(question.signs)
        return dict.fromkeys((any_of, *question.signs) if status is Status.ABSENT else (any_of,), status)

    def ticked(self, question: SignQuestion, chosen: Collection[str]) -> dict[str, Status]:
        """What the ticks on a list add to `Facts.signs`: the signs left unticked are denied."""
        return {key: Status.PRESENT if key in chosen else Status.ABSENT for key in question.signs}

    def safety_advice_for(self, setting: Setting) -> str:
        """The signs to watch for, and what to do about them in this setting."""
        return self.table.advice_for(setting).safety

    def sign_name(self, sign: str) -> str:
        """The Chinese name of a key of `Facts.signs`. One that an older table had stays as it is."""
        if sign.startswith(_ANY_OF):
            return "以下至少一项：" + "、".join(map(self.sign_name, _members(sign)))
        return self.table.signs[sign].name if sign in self.table.signs else sign

    def sign_term(self, sign: str) -> str:
        """The sign's clinical term, for the record."""
        known = self.table.signs.get(sign)
        return known.term if known and known.term else self.sign_name(sign)

    def findings_of(self, sign: str) -> tuple[str, ...]:
        """The names of the concepts that mean the sign."""
        return self.table.signs[sign].findings if sign in self.table.signs else ()

    def is_danger_sign(self, sign: str) -> bool:
        """Whether the sign raises the urgency by itself, unlike a cough that only picks a question."""
        return sign in self._rules and sign in self.table.signs

    def is_screen(self, sign: str) -> bool:
        """Whether this stands for a whole screening question, whose answer names no one sign."""
        return sign.startswith(_ANY_OF)

    def findings_denied(self, facts: Facts) -> list[str]:
        """The concepts that mean a danger sign which the parent has denied."""
        return [
            finding
            for key, status in facts.signs.items()
            if status is Status.ABSENT and self.is_danger_sign(key)
            for finding in self.table.signs[key].findings
        ]

    def _turn_of(self, rule: Rule) -> int:
        """Where its question comes among those of its level."""
        order = self.table.signs[rule.all[0]].ask_order if len(rule.all) == 1 and not rule.any else "between"
        return ("first", "between", "last").index(order)

    def _days_of(self, sign: str, analysis: Analysis) -> float | None:
        names = self.findings_of(sign)
        days = (
            each.days for each in analysis.findings if each.name in names and each.status is Status.PRESENT
        )
        return max(filter(None, days), default=None)

    def _situations(self, facts: Facts) -> tuple[Situation, Situation]:
        """A turn asks about the same facts two or three times."""
        latest = self._latest
        if latest is None or latest[0] != facts:
            kept = replace(facts, signs=dict(facts.signs), findings=dict(facts.findings))
            found = situations(self.table.signs, self._inferable, kept, self._judge.by_finding)
            latest = self._latest = kept, found
        return latest[1]

    def _alarms(self, situation: Situation) -> Iterator[Alarm]:
        for key, needs in self._needs.items():
            if not (needs and needs.isdisjoint(situation.signs)) and situation.meets(
                rule := self._rules[key]
            ):
                yield Alarm(key, rule.name, rule.urgency, self.table.sources[rule.source])

    def _screening_alarms(self, facts: Facts) -> Iterator[Alarm]:
        for key, status in facts.signs.items():
            if status is Status.PRESENT and key.startswith(_ANY_OF):
                left = [sign for sign in _members(key) if facts.signs.get(sign) is not Status.ABSENT]
                if left:
                    sources = (self._rules[sign].source for sign in left if sign in self._rules)
                    cited = "; ".join(dict.fromkeys(self.table.sources[source] for source in sources))
                    yield Alarm(key, self.sign_name(_ANY_OF + ",".join(left)), Urgency.EMERGENCY, cited)


def _members(any_of: str) -> list[str]:
    return any_of.removeprefix(_ANY_OF).split(",")


@cache
def _built_in() -> Rules:
    return _from_file(BUILT_IN, check=False)  # the tests check it


def _from_file(path: Path, check: bool = True) -> Rules:
    table = read_rule_table(path)
    model = read_paraphrases(table, path.parent)
    with faults_of(path):
        return Rules(table, model, check=check)
