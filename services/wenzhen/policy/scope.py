"""When a pack declines to rank, because the complaint is not among its conditions."""

import re
from collections.abc import Mapping

from wenzhen.policy.evidence import Evidence
from wenzhen.policy.spec import PackSpec
from wenzhen.policy.vocabulary import PRESENT_CODES, Reading

# Words for being unwell, and for the parts of a child that parents describe in ways no list foresees.
# A false match costs a few questions, after which the interview still abstains.
_ILLNESS_WORDS = re.compile(
    "不舒服|不适|难受|病|不对劲|不太对|不正常|异常|蔫|精神|状态|着凉|受凉|症状|医|诊|药"
    "|咳|喘|痰|呼吸|鼻|喉|嗓|咽|烧|热|烫|体温|吐|奶|肚|胃|肠|拉|屎|粑|大便|便便|排便|疹|疱|泡|痘|黄"
)
NONE_OF_THESE = 0.5  # from this probability that the pack lacks the condition, there is no ranking
LEAST_LEAD = 0.12  # nor is there when no condition in play reaches this


def is_off_topic(evidence: Evidence, reading: Reading) -> bool:
    """A typed opening that shows nothing in scope and does not speak of illness. No question would help."""
    return (
        bool(evidence.opening_text)
        and not any(code in PRESENT_CODES for code in reading.history.values())
        and not _ILLNESS_WORDS.search(evidence.opening_text)
    )


def fits_nothing(in_play: Mapping[str, float], none_of_these: float) -> bool:
    """Whether an open-set engine points outside its conditions, or at none of them in particular."""
    return is_hopeless(in_play, none_of_these) or max(in_play.values()) < LEAST_LEAD


def is_hopeless(in_play: Mapping[str, float], none_of_these: float) -> bool:
    """Whether no list of symptoms would help. One does where many conditions fit, as with a rash alone."""
    return not in_play or none_of_these >= NONE_OF_THESE


def is_unexplained(evidence: Evidence, reading: Reading, spec: PackSpec) -> bool:
    """At the end of an interview with any other engine: would a ranking be a guess?

    Fever beside an earache says nothing for the pack's conditions, but a cough beside it does.
    An opening with neither text nor findings is a simulated one, and always gets a ranking.
    """
    present = [spec.symptoms[id_ - 1] for id_, code in reading.history.items() if code in PRESENT_CODES]
    grounds = [symptom for symptom in present if symptom.typical]
    if reading.foreign:
        return all(symptom.general for symptom in grounds)
    return bool(evidence.opening_text) and not grounds
