"""Danger signs: a table of sourced rules, applied to what the reader makes of a parent's words."""

from wenzhen.triage.facts import Alarm, Facts, Outcome, Setting, SignMention, SignQuestion, Verdict
from wenzhen.triage.rules import Rules

__all__ = ["Alarm", "Facts", "Outcome", "Rules", "Setting", "SignMention", "SignQuestion", "Verdict"]
