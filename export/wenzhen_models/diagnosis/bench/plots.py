"""The benchmark's two figures."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from wenzhen.simulator.metrics import Metrics
from wenzhen.simulator.patient import PatientKind
from wenzhen_models.diagnosis.bench.methods import ASKER, CEILING, DEFAULT, NO_QUESTIONS, RANDOM, RULE
from wenzhen_models.diagnosis.bench.plan import Results
from wenzhen_models.intervals import wilson_interval

COLOURS = {RANDOM: "#999999", RULE: "#cc79a7", ASKER: "#e69f00", DEFAULT: "#0072b2"}
LEVELS = {NO_QUESTIONS: ":", CEILING: "--"}


def plot_accuracy(results: Mapping[str, Results], path: Path) -> Path:
    """Accuracy against mean questions as the cap on questions rises, for each set and kind of patient."""
    figure = Figure(figsize=(10, 0.6 + 2.4 * len(results)), layout="constrained")
    grid = figure.subplots(len(results), len(PatientKind), squeeze=False, sharex="row", sharey="row")
    for row, (title, methods) in zip(grid, results.items(), strict=True):
        for axes, kind in zip(row, PatientKind, strict=True):
            for method, style in LEVELS.items():
                scores = methods[method][kind]
                axes.axhline(
                    scores.capped[0][1] / len(scores.outcomes), color="black", ls=style, lw=0.8, label=method
                )
            for method, colour in COLOURS.items():
                scores = methods[method][kind]
                questions, accuracy = np.array(scores.capped).T / len(scores.outcomes)
                cases = len(set(scores.cases))
                axes.plot(
                    questions, accuracy, color=colour, marker="o", markevery=[-1], label=method.strip("`")
                )
                axes.vlines(
                    questions[-1], *wilson_interval(round(accuracy[-1] * cases), cases), colour, lw=0.8
                )
            axes.set_title(f"{title}, {kind}", fontsize=10)
        row[0].set_ylabel("Accuracy")
    figure.supxlabel("Mean questions", fontsize=10)
    figure.legend(
        *grid[0, 0].get_legend_handles_labels(),
        loc="outside upper center",
        ncols=6,
        frameon=False,
        fontsize=9,
    )
    return _save(figure, path)


def plot_sweep(sweep: Mapping[str, Mapping[float, Metrics]], path: Path) -> Path:
    """The paper's recipe against λ."""
    figure = Figure(figsize=(10, 3), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 3), ("accuracy", "questions", "match_rate"), strict=True):
        for title, by_share in sweep.items():
            axes.plot(
                list(by_share),
                [getattr(each, measure) for each in by_share.values()],
                marker="o",
                label=title,
            )
        axes.set(
            xlabel="λ, the discriminator's share of the reward", ylabel=measure.replace("_", " ").capitalize()
        )
    figure.axes[0].legend(frameon=False)
    return _save(figure, path)


def _save(figure: Figure, path: Path) -> Path:
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "wenzhen"}):  # small, and repeatable
        figure.savefig(path, metadata={"Date": None})
    return path
