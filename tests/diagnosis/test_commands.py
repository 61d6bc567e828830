import json
from dataclasses import replace

import openpyxl
import pytest

from tests.diagnosis.conftest import RECIPES
from tests.support.cases import RATES, SYMPTOMS, made_up_cases
from tests.support.commands import records, wenzhen_models
from wenzhen.findings import Status
from wenzhen_models.cli import main
from wenzhen_models.diagnosis.bench import methods
from wenzhen_models.diagnosis.bench.plan import Plan

WORDS = {Status.PRESENT: "有", Status.ABSENT: "无", None: ""}


def write_cases(path, cases):
    rows = [{"label": case.condition, "exp_sxs": case.explicit, "imp_sxs": case.implicit} for case in cases]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(rows))
    return path


def test_a_clinic_goes_from_a_spreadsheet_to_an_interview(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["诊断", *SYMPTOMS])
    for case in made_up_cases(120):
        findings = {**case.implicit, **case.explicit}
        book.active.append([case.condition, *(WORDS[findings.get(name)] for name in SYMPTOMS)])
    book.save(tmp_path / "记录.xlsx")
    checkpoints, models = tmp_path / "checkpoints", tmp_path / "models"

    trained = wenzhen_models(
        "train",
        "diagnosis",
        tmp_path / "记录.xlsx",
        "--name",
        "clinic",
        "--out",
        checkpoints,
        "--for-parents",
        *(
            "--hold-out",
            0.25,
            "--set",
            "demonstrations=1280",
            "--set",
            "imitation_steps=150",
            "--set",
            "tuning_steps=20",
        ),
    )
    assert trained.returncode == 0, trained.stderr
    assert [path.name for path in checkpoints.iterdir()] == ["clinic"]
    card = (checkpoints / "clinic/MODEL_CARD.md").read_text()
    assert "30 held-out cases" in card
    assert all(condition in card for condition in RATES)

    exported = wenzhen_models("export", "--checkpoints", checkpoints, "--out", models)
    assert exported.returncode == 0, exported.stderr
    unseen = write_cases(tmp_path / "unseen.json", made_up_cases(60, seed=1))
    *_, metrics = records("simulate", unseen, "--models", models, "--pack", "clinic", "--patient", "denying")
    assert metrics["accuracy"] > 0.75


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--name", "../up"], "cannot name a pack"),
        (["--name", "clinic", "--budget", "nan"], "--budget must be"),
        (["--name", "clinic", "--hold-out", "0.9"], "--hold-out must be"),
        (["--name", "clinic", "--recipe", "paper", "--start-from", "shipped"], "from cases alone"),
        (["--name", "clinic"], "no train_set.json"),
    ],
)
def test_bad_arguments_name_their_cause(tmp_path, capsys, flags, cause):
    assert main(["train", "diagnosis", str(tmp_path), "--out", str(tmp_path), *flags]) != 0
    assert cause in capsys.readouterr().err


def test_the_benchmark_sets_every_method_side_by_side(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(methods, "DefaultRecipe", lambda budget: replace(RECIPES["default"], tuning_steps=5))
    write_cases(tmp_path / "diagnosis/dxy/train_set.json", made_up_cases(120))
    plan = Plan(tmp_path, tmp_path / "out", full=False)
    first_fold = next(plan.folds("dxy"))
    monkeypatch.setattr(Plan, "folds", lambda *_: [first_fold])
    assert (
        main(
            [
                "bench",
                "diagnosis",
                "--data",
                str(tmp_path),
                "--out",
                str(plan.out),
                "--only",
                "cross-validation",
            ]
        )
        == 0
    )
    rows = [line.split("|") for line in capsys.readouterr().out.splitlines() if " to " in line]
    accuracy = {row[2].strip(): float(row[3].split()[0]) for row in rows}
    assert (
        min(accuracy[each] for each in ("Default", "Expected-gain rule", "Information-gain asker"))
        > accuracy["No questions"]
    )
    assert "<svg" in (tmp_path / "out/interview-accuracy.svg").read_text()
