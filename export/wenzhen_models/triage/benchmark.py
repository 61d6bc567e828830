"""How often the danger-sign rules miss and misfire: on written cases, and on real parents' words."""

import json
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from wenzhen.errors import InvalidInput
from wenzhen.triage import Outcome, Rules
from wenzhen_models.datasets.complaints import Complaint
from wenzhen_models.intervals import wilson_interval
from wenzhen_models.triage.cases import TriageCase, outcome_of

# Takes messages, and gives what each leads to with the processor seconds that it took.
System = Callable[[Sequence[str]], list[tuple[Outcome, float]]]

_LONGEST, _ROUNDS = 4_000, 5
_IN_ANOTHER_INSTALLATION = """
import json, sys, time
from wenzhen.triage import Rules
from wenzhen_models.triage.cases import outcome_of
rules = Rules.load()
for text in json.load(sys.stdin):
    start = time.process_time()
    print(outcome_of(rules, text), time.process_time() - start)
"""


def in_process(rules: Rules) -> System:
    """These rules, in this installation."""

    def timed(text: str) -> tuple[Outcome, float]:
        start = time.process_time()
        return outcome_of(rules, text), time.process_time() - start

    return lambda texts: list(map(timed, texts))


def installed_at(python: Path) -> System:
    """The built-in rules of another installation, such as the last release."""

    def run(texts: Sequence[str]) -> list[tuple[Outcome, float]]:
        command = [str(python), "-I", "-c", _IN_ANOTHER_INSTALLATION]
        try:
            done = subprocess.run(
                command, input=json.dumps(texts), capture_output=True, text=True, check=True
            )
        except (OSError, subprocess.CalledProcessError):
            raise InvalidInput(f"{python} is not the Python of an installation with wenzhen-models") from None
        return [(Outcome(got), float(seconds)) for got, seconds in map(str.split, done.stdout.splitlines())]

    return run


def score_cases(system: System, cases: Sequence[TriageCase], show: bool = False) -> Iterator[str]:
    """Misses and false alarms, and with `show` each case that came out otherwise than expected."""
    results = [(case, got) for case, (got, _) in zip(cases, system([c.text for c in cases]), strict=True)]
    yield from _emergencies(Counter(got for case, got in results if case.expected is Outcome.EMERGENCY))
    others = [(case.expected, got) for case, got in results if case.expected is not Outcome.EMERGENCY]
    yield _share("false alarms", sum(got is Outcome.EMERGENCY for _, got in others), len(others))
    needless = sum(got is Outcome.ASK is not expected for expected, got in others)
    yield _share("asked about needlessly", needless, len(others))
    yield _share("near misses at the right level", sum(a is b for a, b in others), len(others))
    if show:
        wrong = ((case, got) for case, got in results if got is not case.expected)
        yield from (f"  {case.expected} -> {got}: {case.text}" for case, got in wrong)


def score_complaints(system: System, complaints: Sequence[Complaint]) -> Iterator[str]:
    """Real complaints of anyone who may be a child. Only the random part shows how common an alarm is."""
    kept = [each for each in complaints if each.labels["child"] != "no"]
    results = list(zip(kept, system([each.text for each in kept]), strict=True))

    def outcomes(urgencies: Sequence[str], part: str = "") -> Counter[Outcome]:
        return Counter(
            got
            for each, (got, _) in results
            if each.labels["urgency"] in urgencies and part in ("", each.labels["part"])
        )

    yield from _emergencies(outcomes(["emergency"]))
    unclear = outcomes(["unclear"])
    yield _share("unclear: alarmed or asked about", _caught(unclear), unclear.total())
    for part, name in (("random", "ordinary"), ("alarming", "alarming words only")):
        got = outcomes(["routine", "soon"], part)
        yield _share(f"{name}: alarmed", got[Outcome.EMERGENCY], got.total())
        yield _share(f"{name}: asked about", got[Outcome.ASK], got.total())


def score_speed(system: System, baseline: System, cases: Sequence[TriageCase]) -> Iterator[str]:
    """Processor time from a message to its verdict, as a share of the baseline's. The best of five rounds."""
    every = [case.text for case in cases]
    routine = [case.text for case in cases if case.expected is Outcome.ROUTINE]
    fills = ("。".join(every[::7]), "".join(routine), "没有抽搐，", "不", "吐", "发烧38度", "呼吸喘气胸口")
    kinds: dict[str, tuple[list[str], Callable[[Iterator[float]], float]]] = {
        "an ordinary message": (["，".join(routine[i : i + 4]) for i in range(0, 400, 4)], sum),
        f"the worst of {len(fills)} long ones": ([(fill * _LONGEST)[: _LONGEST - 1] for fill in fills], max),
    }
    for name, (texts, total) in kinds.items():
        rounds = [f"{text}{round_}" for round_ in range(_ROUNDS) for text in texts]  # or a cache would serve
        ours, theirs = (
            total(min(seconds for _, seconds in timed[i :: len(texts)]) for i in range(len(texts)))
            for timed in (system(rounds), baseline(rounds))
        )
        yield f"  {name:<36}{ours / theirs:>6.2f}x"


def _caught(outcomes: Counter[Outcome]) -> int:
    return outcomes[Outcome.EMERGENCY] + outcomes[Outcome.ASK]


def _emergencies(outcomes: Counter[Outcome]) -> Iterator[str]:
    yield _share("emergencies alarmed or asked about", _caught(outcomes), outcomes.total())
    yield _share("  alarmed outright", outcomes[Outcome.EMERGENCY], outcomes.total())


def _share(what: str, count: int, total: int) -> str:
    if not total:
        return f"  {what:<36} no cases"
    low, high = wilson_interval(count, total)
    return f"  {what:<36}{count:>5} of {total:<5}{count / total:>7.1%}  ({low:.1%} to {high:.1%})"
