"""Scores as Markdown, for model cards, comparisons and the benchmark."""

from collections.abc import Iterable, Sequence

from wenzhen.simulator.metrics import summarise
from wenzhen_models.diagnosis.scoring import Scores
from wenzhen_models.intervals import wilson_interval

MEASURES = ("Accuracy (95% interval)", "Top 3", "Questions", "Match rate", "Recall", "Calibration error")


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    lines = [
        "| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |" for row in (header, *rows)
    ]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


def share(value: float) -> str:
    """0.8214 as .821"""
    return f"{value:.3f}".replace("0.", ".", 1)


def with_interval(value: float, cases: int) -> str:
    """A share, and its Wilson interval."""
    low, high = wilson_interval(round(value * cases), cases)
    return f"{share(value)} ({share(low)} to {share(high)})"


def signed(difference: float, margin: float) -> str:
    """+.021 ± .017"""
    return f"{difference:+.3f} ± {margin:.3f}".replace("0.", ".")


def measures(scores: Scores, repeats: int = 1) -> list[str]:
    """The cells under `MEASURES`. Meeting the same cases `repeats` times does not narrow the interval."""
    metrics = summarise(scores.outcomes)
    return [
        with_interval(metrics.accuracy, metrics.cases // repeats),
        share(metrics.top3),
        f"{metrics.questions:.1f}",
        share(metrics.match_rate),
        share(metrics.recall),
        share(scores.calibration_error()),
    ]


def brief(scores: Scores) -> str:
    """Accuracy at mean questions."""
    metrics = summarise(scores.outcomes)
    return f"{share(metrics.accuracy)} at {metrics.questions:.1f}"


def top1_and_top3(scores: Scores, condition: str) -> str:
    """For one condition; empty when no case has it."""
    metrics = summarise(scores.of_condition(condition))
    return f"{share(metrics.accuracy)} / {share(metrics.top3)}" if metrics.cases else ""
