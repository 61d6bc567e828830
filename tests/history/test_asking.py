import random

import pytest

from wenzhen.findings import Status
from wenzhen.history.screens import FieldKind, Stage


def everything_asked(taking):
    fields = []
    while screen := taking.screen():
        fields += screen.fields
        taking.skip(screen, Status.UNSURE)
    return fields


@pytest.mark.parametrize(
    ("opening", "wanted"),
    [
        ("2岁，拉肚子", {"diarrhoea.onset", "diarrhoea.frequency", "diarrhoea.character"}),
        ("3岁，眼睛红", {"eye.site", "eye.character"}),
        ("20天，皮肤发黄", {"jaundice.site", "jaundice.colour", "common.birth"}),
        ("5岁，发烧还咳嗽", {"fever.temperature", "cough.character"}),
        ("1岁，好像有点发烧", {"fever.temperature"}),
        ("2个月，鼻孔一个大一个小", {"nose.onset"}),
        ("10天，肚脐有点渗水", {"navel.features"}),
        ("2岁，左胳膊不肯抬，一碰就哭", {"limb_pain.onset"}),
        ("半岁了要不要补钙", {"advice.supplements"}),
        ("3岁，手指甲裂了", {"complaint", "other.progress"}),
    ],
)
def test_each_complaint_gets_its_own_history_and_the_common_one(take, opening, wanted):
    assert wanted | {"common.allergy", "common.past"} <= {
        field.id for field in everything_asked(take(opening))
    }


@pytest.mark.parametrize(
    ("opening", "told"),
    [
        (
            "2岁，拉肚子三天了，一天五次，水样便",
            {"diarrhoea.onset", "diarrhoea.frequency", "diarrhoea.character"},
        ),
        ("3岁，发烧39度，吃了美林，青霉素过敏", {"fever.temperature", "common.drugs", "common.allergy"}),
        ("4岁，干咳，晚上咳得厉害", {"cough.character", "cough.timing"}),
        ("10岁，咳嗽", {"common.feeding", "common.birth"}),
        ("3个月，肚子胀", {"abdominal_pain.site"}),
    ],
)
def test_nothing_is_asked_that_was_told_or_that_the_age_rules_out(take, opening, told):
    assert not told & {field.id for field in everything_asked(take(opening))}


def test_a_girl_is_not_asked_about_a_boys_body(take):
    def labels(opening):
        return {choice.label for field in everything_asked(take(opening)) for choice in field.choices}

    assert "蛋蛋疼" in labels("5岁男孩，外阴红肿") - labels("5岁女孩，外阴红肿")


def test_every_protocol_can_be_taken_at_any_age_and_leaves_a_traceable_record(take, protocols):
    rng = random.Random(0)
    opening_concepts = [(each.concepts or each.minor)[:1] for each in protocols.library.protocols.values()]
    assert sum(map(bool, opening_concepts)) >= 25
    for (concept,) in filter(None, opening_concepts):
        taking = take(f"孩子{rng.choice(['20天', '8个月', '3岁', '12岁'])}，{concept}")
        seen = []
        while screen := taking.screen():
            seen += (field.id for field in screen.fields if screen.stage is not Stage.SYMPTOMS)
            tappable = (f for f in screen.fields if f.choices and f.kind is not FieldKind.NUMBER)
            taking.tick(screen, **{f.id.rpartition(".")[2]: [rng.choice(f.choices).id] for f in tappable})
        assert len(seen) == len(set(seen))
        assert taking.record["主诉"] and "{}" not in taking.summary.record + taking.read_back
        statements = [each for section in taking.summary.sections for each in section.statements]
        assert all(each.turns and max(each.turns) <= taking.turn for each in statements)
