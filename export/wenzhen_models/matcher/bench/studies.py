"""Each term of the light matcher's score, alone, on the first stage's hardest candidates."""

from dataclasses import replace

from wenzhen_models.matcher.bench.report import print_firsts
from wenzhen_models.matcher.bench.setup import Setup
from wenzhen_models.matcher.deep.shortlists import mine

WRONG_ANSWERS = 4
TERMS = {
    "The light matcher": {},
    "Its coverage alone": {"cosine": False},
    "Its cosine alone": {"coverage": False},
}


def run(setup: Setup) -> None:
    data, matcher = setup.sets[0], setup.networks.matcher
    lists = mine(setup.scorer, setup.fusion, getattr(data, setup.split), WRONG_ANSWERS)
    questions, candidates, systems = [e.question for e in lists], [e.candidates for e in lists], {}
    for name, changes in TERMS.items():
        matcher.config = replace(setup.networks.config, **changes)  # type: ignore[arg-type]
        systems[name] = setup.scorer.match(questions, candidates)
    matcher.config = setup.networks.config
    title = f"{data.name}, {setup.split}: the right answer and {WRONG_ANSWERS} hard wrong ones"
    print_firsts(title, lists, systems, len(lists))
