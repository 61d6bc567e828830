"""Reading time beside another release or spaCy's Chinese pipeline, and against the length of the message.

The contenders take turns on each text, and the clock is this thread's CPU time, so that other work on the
machine falls on both alike.
"""

import time
from collections.abc import Callable, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from wenzhen.common.limits import MAX_TEXT_CHARACTERS
from wenzhen.errors import NotReady
from wenzhen.reader import Reader
from wenzhen_models.datasets.nlu import Sentence
from wenzhen_models.language.installed import Installed

SPACY_MODEL = "zh_core_web_sm"
_MESSAGE = 200
_LENGTHS = (_MESSAGE, 500, 1_000, 2_000, MAX_TEXT_CHARACTERS)
_MESSAGES, _ROUNDS = 100, 10
_ORDINARY, _WARM_UP = 300, 20
_REPEATED = (
    "咳",
    "抽搐",
    "没有",
    "不",
    "咳、",
    "没有抽搐，",
    "呼吸困难",
    "嘴唇",
    "1",
    "一天",
    "39度",
    "宝宝，",
    "哥哥发烧，",
    "抽搐了，",
)


def load_spacy() -> Callable[[str], object]:
    """spaCy's whole small Chinese pipeline."""
    try:
        import spacy

        pipeline: Callable[[str], object] = spacy.load(SPACY_MODEL)
    except (ImportError, OSError):
        raise NotReady(
            f"the speed benchmark needs spaCy: pip install spacy && python -m spacy download {SPACY_MODEL}"
        ) from None
    return pipeline


async def compare_speed(reader: Reader, spacy: Callable[[str], object], sentences: Sequence[Sentence]) -> str:
    """A report on messages that are cut from the patients' `sentences`, run together."""
    text = "，".join(sentence.text for sentence in sentences if sentence.by_patient)

    async def ours(message: str) -> float:
        started = time.thread_time()
        await reader.read_with_tagger(message)
        return time.thread_time() - started

    def theirs(message: str) -> float:
        started = time.thread_time()
        spacy(message)
        return time.thread_time() - started

    with threadpool_limits(1):
        messages = _cut(text, _MESSAGE, _MESSAGES + 1)
        # The first pair loads both.
        pairs = np.array([(await ours(message), theirs(message)) for message in messages][1:])
        # Each round parses the same stretch of text, cut to each length in turn.
        rounds = np.array(
            [
                [sum([await ours(m) for m in _cut(stretch, n, len(stretch) // n)]) for n in _LENGTHS]
                for stretch in _cut(text, MAX_TEXT_CHARACTERS, _ROUNDS)
            ]
        )
    ours_ms, theirs_ms = 1000 * np.median(pairs, axis=0)
    lines = [
        f"{_MESSAGE} characters: {ours_ms:.1f} ms, and spaCy {theirs_ms:.1f} ms (medians of {_MESSAGES})",
        f"time against spaCy's: {_median(pairs[:, 0] / pairs[:, 1])}",
    ]
    for length, times in zip(_LENGTHS[1:], rounds.T[1:], strict=True):
        lines.append(f"time a character at {length:,} against {_MESSAGE}: {_median(times / rounds[:, 0])}")
    return "\n".join(lines)


def compare_releases(ours: Installed, theirs: Installed, complaints: Sequence[str]) -> str:
    """`ParseText`, which reads a message and checks it for danger signs, in two installations by turns."""
    ordinary = [text for text in complaints if len(text) <= _MESSAGE][: _ORDINARY + _WARM_UP]
    pairs = np.array([(ours.parse(text).seconds, theirs.parse(text).seconds) for text in ordinary][_WARM_UP:])
    longest = {
        "real complaints": "".join(complaints),
        **{unit: unit * MAX_TEXT_CHARACTERS for unit in _REPEATED},
    }
    worst = {
        # Each round's text is new, or a cache would answer it.
        name: np.median(
            [
                [each.parse(text[n : n + MAX_TEXT_CHARACTERS - n]).seconds for each in (ours, theirs)]
                for n in range(3)
            ],
            axis=0,
        )
        for name, text in longest.items()
    }
    ours_ms, theirs_ms = 1000 * np.median(pairs, axis=0)
    slowest = [max(worst, key=lambda name: worst[name][side]) for side in (0, 1)]
    ours_worst, theirs_worst = (1000 * worst[name][side] for side, name in enumerate(slowest))
    return (
        f"a real complaint: {ours_ms:.1f} ms, and the baseline {theirs_ms:.1f} ms (medians of {len(pairs)}); "
        f"ratio {_median(pairs[:, 0] / pairs[:, 1])}\n"
        f"the worst of {len(worst)} texts of {MAX_TEXT_CHARACTERS:,} characters: "
        f"{ours_worst:.0f} ms ({slowest[0]}), "
        f"and the baseline {theirs_worst:.0f} ms ({slowest[1]}); ratio {ours_worst / theirs_worst:.2f}"
    )


def _cut(text: str, length: int, count: int) -> list[str]:
    return [text[start : start + length] for start in range(0, length * count, length)]


def _median(ratios: np.ndarray) -> str:
    """The median, with a 95% bootstrap interval."""
    medians = np.median(np.random.default_rng(0).choice(ratios, (1_000, len(ratios))), axis=1)
    low, high = np.percentile(medians, [2.5, 97.5])
    return f"{np.median(ratios):.2f} ({low:.2f}-{high:.2f})"
