"""Reads a parent's message once, into typed facts that everything else consumes."""

from wenzhen.reader.analysis import (
    Analysis,
    Correction,
    Degree,
    Expecting,
    Finder,
    Intent,
    Kind,
    Measurement,
    Mention,
    Quantity,
    Span,
    When,
    Whose,
    fever_grade,
)
from wenzhen.reader.doc import Doc
from wenzhen.reader.reader import Reader

__all__ = [
    "Analysis",
    "Correction",
    "Degree",
    "Doc",
    "Expecting",
    "Finder",
    "Intent",
    "Kind",
    "Measurement",
    "Mention",
    "Quantity",
    "Reader",
    "Span",
    "When",
    "Whose",
    "fever_grade",
]
