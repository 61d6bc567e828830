"""What one text says, as ParseText reports it."""

from wenzhen.common.enums import STATUS, EnumMap
from wenzhen.dialogue.wire import SEXES
from wenzhen.reader import Analysis, Intent, Kind, Mention, Quantity, When, Whose
from wenzhen.triage import Rules
from wenzhen.triage.wire import triage_message
from wenzhen.v1 import dialogue_pb2 as pb
from wenzhen.v1.common_pb2 import Measurements

INTENT = EnumMap(Intent, pb.Intent, "INTENT")


def describe(analysis: Analysis, rules: Rules, age_days: int | None) -> pb.ParseTextResponse:
    """An age that is given outranks one in the text, for the rules."""
    return pb.ParseTextResponse(
        mentions=map(_mention, analysis.of(Kind.SYMPTOM, Kind.DIAGNOSIS)),
        other_mentions=map(_mention, analysis.of(Kind.DRUG, Kind.TEST, Kind.PROCEDURE, Kind.ALLERGY)),
        intent=INTENT.encode(analysis.intent),
        measurements=Measurements(
            age_days=analysis.age_days,
            temperature_c=analysis.temperature_c,
            duration_days=analysis.duration_days,
            breaths_per_minute=max(map(round, analysis.values(Quantity.BREATHS)), default=None),
            weight_kg=analysis.weight_kg,
        ),
        triage=triage_message(rules.assess(rules.facts_in(analysis, age_days)), rules.version),
        sex=SEXES.get(analysis.sex),
        questions=analysis.questions,
        possible_age_days=analysis.possible_age_days,
    )


def _mention(mention: Mention) -> pb.Mention:
    return pb.Mention(
        name=mention.name,
        status=STATUS.encode(mention.status),
        start=mention.start,
        end=mention.end,
        linked=mention.linked,
        about_child=mention.whose is Whose.CHILD,
        current=mention.when is not When.EARLIER,
        asked_about=mention.asked or mention.supposed,
        kind=f"MENTION_KIND_{mention.kind.name}",
        duration_days=mention.days,
        resolved=mention.when is When.OVER,
        result=mention.result,
        person=mention.person,
    )
