from functools import cache

import pytest

from tests.support.cases import made_up_cases
from wenzhen.concepts import ConceptTable
from wenzhen_models.diagnosis.packs import train_pack
from wenzhen_models.diagnosis.recipes import DefaultRecipe, PaperRecipe

RECIPES = {
    "default": DefaultRecipe(budget=3, demonstrations=1280, imitation_steps=150, tuning_steps=60),
    "paper": PaperRecipe(most_steps=120, engine_rate=0.01, max_questions=6),
}


@cache
def trained(recipe):
    return train_pack(made_up_cases(240), ConceptTable.load(), RECIPES[recipe])


@pytest.fixture(params=RECIPES)
def pack(request):
    return trained(request.param)


@pytest.fixture(scope="session")
def unseen():
    return made_up_cases(200, seed=1)
