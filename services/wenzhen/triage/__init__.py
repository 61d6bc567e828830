"""Danger signs: a table of sourced rules, read from a parent's words. Pure, and free of any model."""

from wenzhen.triage.facts import Alarm, Facts, Setting, SignMention, SignQuestion, Verdict
from wenzhen.triage.rules import Rules

__all__ = ["Alarm", "Facts", "Rules", "Setting", "SignMention", "SignQuestion", "Verdict"]
