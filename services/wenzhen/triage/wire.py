"""A verdict as its proto message."""

from wenzhen.common.enums import URGENCY
from wenzhen.triage.facts import Verdict
from wenzhen.v1 import common_pb2


def triage_message(verdict: Verdict, rules_version: str) -> common_pb2.Triage:
    """The verdict, with the version of the rules that gave it."""
    alarms = [
        common_pb2.Alarm(
            rule=alarm.rule, name=alarm.name, urgency=URGENCY.encode(alarm.urgency), source=alarm.source
        )
        for alarm in verdict.alarms
    ]
    return common_pb2.Triage(
        urgency=URGENCY.encode(verdict.urgency),
        alarms=alarms,
        advice=verdict.advice,
        rules_version=rules_version,
    )
