"""Which of the reader's facts enter the chart. One that is doubted here is left for its clause to be quoted.

A reply is short, leans on its question, and is easily misread. So once the history has begun, a fact must be
said plainly to stand, and only a correction replaces what is known.
"""

import re
from dataclasses import replace

from wenzhen.concepts import Kind
from wenzhen.findings import Status
from wenzhen.history.asking import COMPLAINT_FIELD, SYMPTOMS_FIELD
from wenzhen.history.chart import GUESSED, Fact, Topic
from wenzhen.history.clauses import Clause, Clauses, is_informative, quotation
from wenzhen.history.picture import ONSET
from wenzhen.history.schema import OTHER, Heading
from wenzhen.reader import Quantity
from wenzhen.reader.cues import regex

_EFFECT_REACH = 96
_DENIAL_OF_CARE = 6
_VERB_REACH = 40
_FINDINGS = (Topic.SYMPTOM, Topic.DIAGNOSIS)
_CARE = (Topic.DRUG, Topic.TEST, Topic.PROCEDURE)
_NOT_THE_PRESENT_ILLNESS = ("family", "contact", "allergy", "test")
_BESIDE_A_NAME = re.compile("[对有和跟与及还就是的、]")
_ONE_OCCASION = regex("{one_occasion|is_not}|[第头].天")
_NO_ONSET = regex("{recurring}|[第头].天")
_TELLING_SYMPTOMS = ("抽搐", "喘息")
_GIVEN_AFTER = regex("[和、也都还在是一直]{0,3}{giving}")
_GIVING_OR_KEEPING = regex("(?P<giving>{giving})|[买备]|家里|查出|推荐")
_NOT_YET = regex("{but}?{speaker}?[还都也]?(?:{not}敢|{has_not}敢?)(?:给{patient}?)?{giving}[过呢]?")
_AGAIN = regex("{again}")
_SINCE = re.compile("开始|起的|就|已经|有(?!点)|[天周月年时拜期]多?了?$")
_OF_AGE = regex("岁|年龄|月龄|{child}|才|大了?$")
_IS_AGED = regex("(?:{patient}|年龄|今年)(?:是|今年|现在|已经|其实|刚?满)+$")
_IN_THOSE_DAYS = re.compile("[时过]|那年")
_BIRTHDAY = re.compile("[刚才]?过[完了]?生日")
_IS_NOT = regex("{is_not}")
_OPENS_A_CORRECTION = regex("是|还有|{none}")


class FactFilter:
    """Judges the facts of one message."""

    def __init__(self, clauses: Clauses, is_reply: bool, correcting: bool) -> None:
        self.picture, self.entries, self.doc = clauses.picture, clauses.entries, clauses.doc
        self.clauses, self.is_reply, self.correcting = clauses, is_reply, correcting

    def admit(self, fact: Fact) -> Fact | None:
        """The fact as the question makes it: 青霉素 is an allergy there, and 肺炎 a past illness."""
        clause = self.clauses.at(fact.start)
        if fact.topic in _CARE:
            return self._care(fact, clause)
        if fact.topic is Topic.CONTACT and not self._may_be_catching(fact):
            return None
        if fact.topic is Topic.PAST and not self._is_an_illness(fact):
            return None
        if not self.is_reply:
            return self._in_an_opening(fact, clause)
        if fact.topic in (*_FINDINGS, Topic.PAST):
            return self._illness(fact, clause)
        if fact.topic in (Topic.AGE, Topic.WEIGHT, Topic.DURATION):
            return fact if self._number_stands(fact, clause) else None
        if fact.topic in (Topic.FAMILY, Topic.CONTACT):
            return fact if fact.label and self._is_plainly_theirs(fact, clause) else None
        return None if fact.topic is Topic.COMPLAINT and not self.correcting else fact

    def _in_an_opening(self, fact: Fact, clause: Clause) -> Fact | None:
        """A doubtful length of time is left to be asked, and a rare symptom amid other words to be quoted."""
        if fact.days is not None and not self._is_an_onset(fact, clause):
            if fact.topic is Topic.DURATION:
                return None
            fact = replace(fact, days=None)
        first = all(each.start >= fact.start for each in self.clauses.analysis.findings)
        if fact.topic is Topic.SYMPTOM and not (
            self._is_common(fact) or first or self.clauses.is_plain(clause, strictly=True)
        ):
            return replace(fact, about=GUESSED, label=quotation(self.doc, fact.start, self.clauses.seams))
        return fact

    def _is_common(self, fact: Fact) -> bool:
        """Whether a symptom is one of the complaints that the first screen offers."""
        return self.picture.protocol_for(fact.name).tap in self.picture.lineage(fact.name)

    def _is_an_onset(self, fact: Fact, clause: Clause) -> bool:
        """每天哭两三个小时 and 三四天才拉一回 are none, nor is 十个月 by itself, which may be the age."""
        lengths = (each for each in self.clauses.analysis.measurements if each.quantity is Quantity.DURATION)
        found = next((each for each in lengths if each.value == fact.days), None)
        own = self.clauses.at(found.start) if found else clause
        daily = (fact.days or 0) < 0.5 and "每天" in self.doc.flat
        if daily or _NO_ONSET.search(own.folded):
            return False
        beside_it = own == clause and fact.topic is not Topic.DURATION
        may_be_the_age = (
            self.clauses.analysis.age_days is None
            and self.picture.chart.age_days is None
            and own.folded.endswith("月")
        )
        return beside_it or (self.clauses.is_plain(own) and not may_be_the_age)

    def _is_an_illness(self, fact: Fact) -> bool:
        """A past fever, rash or drug says nothing without the words around it."""
        concept = self.picture.library.concepts.find(fact.name)
        if fact.about == Topic.DRUG:  # what followed may be an allergy
            return False
        return concept is None or concept.kind is not Kind.SYMPTOM or fact.name in _TELLING_SYMPTOMS

    def _is_plainly_theirs(self, fact: Fact, clause: Clause) -> bool:
        """The reader lets a person run on: 他爸爸有鼻炎|两岁得过肺炎, and 姐姐打喷嚏他没有."""
        if self.clauses.follows_a_seam(clause) and fact.about not in clause.words:
            return False
        borne_out = fact.status is not Status.ABSENT or self.clauses.is_near_a_denial(fact.start, fact.end)
        return borne_out and self.clauses.is_plain(clause)

    def _may_be_catching(self, fact: Fact) -> bool:
        """班里最矮 and 他爸也打呼 are no contacts."""
        protocol = self.picture.protocol_for(fact.name)
        return protocol.id == OTHER or "contacts" in protocol.common

    def _care(self, fact: Fact, clause: Clause) -> Fact | None:
        ahead = 0 if fact.value else _DENIAL_OF_CARE  # in 头孢没效果 the denial belongs to the effect
        if fact.status is Status.PRESENT and self.clauses.is_near_a_denial(fact.start, fact.end, ahead):
            return None
        if (
            fact.topic is Topic.TEST
            and fact.status is Status.ABSENT
            and self.doc.folded(clause.start, fact.start).endswith(("吃", "喝", "用"))
        ):
            return None  # 头孢还没吃血常规正常
        if "疫苗" in fact.label or (self._contradicts and fact.topic is not Topic.DRUG):
            return None
        beside = _BESIDE_A_NAME.sub("", clause.folded.replace(self.doc.folded(fact.start, fact.end), ""))
        if fact.topic is Topic.DRUG and not beside and self.clauses.asks_for("allergy"):
            return replace(fact, topic=Topic.ALLERGY, value="")
        if fact.topic is Topic.DRUG and fact.status is Status.PRESENT and not self._was_given(fact, clause):
            return None
        in_the_background = any(each.slot.section is Heading.PAST for each in self.entries)
        if fact.topic is Topic.PROCEDURE and (
            in_the_background or self.correcting or fact.status is not Status.PRESENT
        ):
            return None
        told_at = self.doc.raw.find(fact.value, fact.end, fact.end + _EFFECT_REACH) if fact.value else -1
        if fact.topic is Topic.DRUG and told_at >= 0:
            effect = self.clauses.at(told_at)
            whole = effect.words if effect != clause else fact.value  # 好了两天又不行了 is not 好了
            return replace(fact, value=whole if self.clauses.is_plain(effect) else "")
        return fact

    def _was_given(self, fact: Fact, clause: Clause) -> bool:
        """家里有美林 and 查出来幽门螺杆菌 are no treatment. A bare list of names is, or goes on from one."""
        following = self.clauses.at(clause.end + 1)
        if following != clause and _NOT_YET.fullmatch(following.folded):
            return False
        if _GIVEN_AFTER.match(self.clauses.besides_care(fact.end, min(clause.end, fact.end + _VERB_REACH))):
            return True
        before = self.clauses.besides_care(max(clause.start, fact.start - _VERB_REACH), fact.start)
        if verbs := list(_GIVING_OR_KEEPING.finditer(before)):
            return bool(verbs[-1]["giving"])
        return bool(fact.value) or self.clauses.is_plain(clause, strictly=True)

    def _illness(self, fact: Fact, clause: Clause) -> Fact | None:
        picture, entry = self.picture, self.clauses.subject(clause, or_only=True)
        records = entry.slot.records if entry else None
        listed = {picture.lineage(o.symptom)[0] for e in self.entries for o in e.options if o.symptom}
        expected = not listed.isdisjoint(picture.lineage(fact.name))
        plain = self.clauses.is_plain(clause)
        if records in _NOT_THE_PRESENT_ILLNESS and not (
            plain and fact.topic is Topic.SYMPTOM and "过" not in clause.folded
        ):
            return None
        if fact.topic is Topic.PAST:
            return fact if plain and fact.status is Status.PRESENT else None
        if self.clauses.asks_for("past") and (
            records or fact.topic is Topic.DIAGNOSIS or "过" in clause.folded
        ):
            stands = (
                plain
                and fact.status is Status.PRESENT
                and records in ("past", None)
                and self._is_an_illness(fact)
            )
            return (
                replace(fact, topic=Topic.PAST, value="", days=None, over=False, about="") if stands else None
            )
        known = picture.status(fact.name)
        if (fact.about == GUESSED and not (expected and plain)) or not (plain or known is fact.status):
            return None
        if fact.status is Status.PRESENT and not fact.over and self.clauses.has_a_loose_denial(clause):
            return None
        if known is None and not expected:
            # 私处痒 names a symptom, but not the one that it seems to.
            most_stray = 2 if self._is_common(fact) else 0
            if self.clauses.stray(clause) > most_stray or (
                self._contradicts and not _OPENS_A_CORRECTION.match(clause.folded)
            ):
                return None
        if known is Status.PRESENT and fact.status is not known and not self._denies_outright(fact, clause):
            return None  # 白天不咳
        days = fact.days if self._dates_it(fact, clause) else None
        earlier = picture.chart.find(fact.topic, fact.name)
        goes_on = _AGAIN.search(clause.folded) or self.clauses.holds_a_denial(fact.end, clause.end)  # 烧没好
        if earlier and earlier.over and not goes_on:  # 发烧是上周的事
            fact = replace(fact, over=True)
        return replace(fact, days=days, asked=fact.name in listed, about="")

    @property
    def _contradicts(self) -> bool:
        """来月经的是我，不是孩子 adds nothing, whatever its first clause seems to say."""
        return self.correcting and bool(_IS_NOT.search(self.doc.flat))

    def _denies_outright(self, fact: Fact, clause: Clause) -> bool:
        return self.correcting or self.clauses.is_only(clause, fact.start, fact.end)

    def _dates_it(self, fact: Fact, clause: Clause) -> bool:
        """今天拉了4次 and 烧过一天 are no onsets, and a known onset gives way only to a correction."""
        own = self.picture.protocol_for(fact.name).id
        if fact.over or _ONE_OCCASION.search(clause.folded) or not self.clauses.is_plain(clause):
            return False
        if any(each.name == f"{own}.{ONSET}" for each in self.entries):
            return True
        known = any(each.protocol.id == own and each.days is not None for each in self.picture.complaints)
        return bool(_SINCE.search(clause.folded)) and (self.correcting or not known)

    def _restates_age(self, fact: Fact, clause: Clause) -> bool:
        """她是八岁 may come at any time, but a bare age only when no field could take it for its own."""
        before, after = self.doc.folded(clause.start, fact.start), self.doc.folded(fact.end, clause.end)
        if _IS_AGED.search(before) and not is_informative(_BIRTHDAY.sub("", after)):
            return True
        if self.entries or self.clauses.stray(clause) > 1 or _IN_THOSE_DAYS.search(after):
            return False
        return bool(_OF_AGE.search(clause.folded))

    def _number_stands(self, fact: Fact, clause: Clause) -> bool:
        chart = self.picture.chart
        if fact.topic is Topic.WEIGHT:
            return chart.weight_kg is None or self.correcting or not self.entries
        if fact.topic is Topic.AGE:
            asks_how_long = self.clauses.asks_for(ONSET) and "岁" not in clause.folded
            return (chart.age_days is None and not asks_how_long) or self._restates_age(fact, clause)
        asked_what = any(each.name in (COMPLAINT_FIELD, SYMPTOMS_FIELD) for each in self.entries)
        undated = all(each.days is None for each in self.picture.complaints[:1])
        return (
            (asked_what or not self.entries)
            and undated
            and self.clauses.is_plain(clause)
            and not _ONE_OCCASION.search(clause.folded)
        )
