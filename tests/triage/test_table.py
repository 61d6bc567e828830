import re

import pytest

from wenzhen.common.yaml_files import read_yaml
from wenzhen.concepts import ConceptTable
from wenzhen.errors import InvalidInput
from wenzhen.findings import Urgency
from wenzhen.triage import Rules
from wenzhen.triage.loading import BUILT_IN, BUILT_IN_PATTERNS
from wenzhen_models.cli import main
from wenzhen_models.triage.cases import failed_examples

SMALL = """
format: 1
sources: {ours: 本院儿科}
advice: {emergency: "去急诊：{signs}", soon: 今天就医, routine: 观察, safety: 注意}
terms: {eye: 眼睛 眼球}
signs:
  eye_injury:
    name: 眼外伤
    ask: 眼睛受伤
    urgency: emergency
    source: ours
    wordings: 戳到{eye} {eye}~流血
rules:
  hot: {name: 高热, urgency: soon, source: ours, temperature_c: {at_least: 39}}
screens:
  general: {ask: eye_injury}
"""


def load(tmp_path, text):
    path = tmp_path / "rules.yaml"
    path.write_text(text, encoding="utf-8-sig")
    return Rules.load(path)


def test_the_built_in_table_passes_the_checks_that_a_clinics_must():
    assert Rules.load(BUILT_IN).version == Rules.load().version


def test_the_built_in_table_names_only_real_concepts():
    concepts = ConceptTable.load()
    table = Rules.load().table
    names = [name for sign in table.signs.values() for name in (*sign.findings, *sign.hint_findings)]
    names += [name for screen in table.screens.values() for name in screen.complaints]
    assert [name for name in names if not concepts.find(name) or concepts.canonical(name) != name] == []


def test_a_doctor_reads_each_source_in_chinese():
    sources = Rules.load().table.sources.values()
    assert [each for each in sources if re.search("[a-z]", each) or each.isascii()] == []


def test_every_example_in_the_table_leads_where_it_says():
    assert list(failed_examples(Rules.load())) == []


def test_every_emergency_has_an_example_and_every_pattern_a_sign():
    table = Rules.load().table
    grave = {
        key: each for key, each in (table.signs | table.rules).items() if each.urgency is Urgency.EMERGENCY
    }
    assert [key for key, each in grave.items() if not (each.examples.emergency or each.examples.ask)] == []
    assert read_yaml(BUILT_IN_PATTERNS)["signs"].keys() <= table.signs.keys()


def test_a_wrong_example_is_reported(tmp_path):
    examples = "    examples: {emergency: 戳到眼睛 眼睛红, routine: 眼球流血}\n"
    rules = load(tmp_path, SMALL.replace("rules:", examples + "rules:"))
    assert [line.split()[1] for line in failed_examples(rules)] == ["眼睛红", "眼球流血"]


def test_a_copy_of_the_clinical_table_takes_the_built_in_patterns_and_adds_its_own(tmp_path):
    copy = BUILT_IN.read_text(encoding="utf-8").replace(
        "{name: 抽搐或惊厥,", "{name: 抽搐或惊厥, wordings: 扯羊儿,"
    )
    rules = load(tmp_path, copy)
    assert rules.check("扯羊儿").urgency is rules.check("抽搐了").urgency is Urgency.EMERGENCY


def test_a_table_can_name_its_own_patterns(tmp_path):
    table = SMALL.replace("format: 1", "format: 2\npatterns: ours.yaml").replace("wordings:", "#")
    with pytest.raises(InvalidInput, match=r"ours\.yaml: cannot read"):
        load(tmp_path, table)
    (tmp_path / "ours.yaml").write_text("format: 2\nsigns: {eye_injry: {wordings: 眼珠破}}", encoding="utf-8")
    with pytest.raises(InvalidInput, match="eye_injury: nothing would find it"):
        load(tmp_path, table)
    (tmp_path / "ours.yaml").write_text(
        "format: 2\nsigns: {eye_injury: {wordings: 眼珠破}}", encoding="utf-8"
    )
    assert load(tmp_path, table).check("眼珠破了").urgency is Urgency.EMERGENCY


def test_a_clinics_own_sign_gets_denial_and_doubt_for_free(tmp_path):
    rules = load(tmp_path, SMALL)
    assert rules.check("筷子戳到眼睛了").advice == "去急诊：眼外伤"
    assert rules.check("眼睛没有流血").urgency is Urgency.ROUTINE
    assert rules.clarification(rules.facts_in("好像戳到眼球")).text == "孩子有没有眼睛受伤？"


def test_the_version_follows_the_content_and_not_the_comments(tmp_path):
    version = load(tmp_path, SMALL).version
    assert load(tmp_path, SMALL + "# reviewed\n").version == version
    assert load(tmp_path, SMALL.replace("39", "38")).version != version


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format: 1", "format: 3", "format 3.*upgrade"),
        ("{at_least: 39}", "{at_least: 39}, any: eye_injury, count: 2", "count is more than"),
        (
            "    source: ours\n",
            "    source: ours\n    ask_when: [{all: eye}]\n",
            "ask_when: there is no sign",
        ),
        ("urgency: emergency", "urgency: urgent", "signs.eye_injury.urgency"),
        ("urgency: emergency", "urgancy: emergency", "signs.eye_injury.urgancy"),
        ("urgency: emergency", "urgency: soon", "screens.general: a yes means an emergency"),
        ("    source: ours\n", "", "signs.eye_injury: the source must be one of ours"),
        ("    ask: 眼睛受伤", "    ask: 眼睛受伤\n    ask: 眼睛疼", "line 10: 'ask' is given twice"),
        ("{ask: eye_injury}", "{ask: eye}", "no sign called 'eye'"),
        ("{at_least: 39}", "{at_least: 39, below: 38}", "at_least must be less than below"),
        (", temperature_c: {at_least: 39}", "", "rules.hot: it needs a sign"),
        ("戳到{eye}", "戳到{nose}", "no term called 'nose'"),
        ("戳到{eye}", "(戳+)+到", "not allowed"),
        ("戳到{eye}", "戳(到", "do not pair up"),
        ("戳到{eye}", "戳?", "would match any text"),
        ("戳到{eye}", "戳[9-0]到", "signs.eye_injury: wording .*bad character range"),
        ("terms: {", "x: &a [1]\ny: *a\nterms: {", "aliases"),
        ("terms: {", "x: " + "[" * 10_000 + "\nterms: {", "nesting"),
        ("signs:\n", "signs: [\n", "not valid YAML.*line"),
        (SMALL, "抽搐", "not a rules table"),
    ],
    ids=range(20),
)
def test_a_slip_is_refused_with_its_place_and_cause(tmp_path, old, new, cause):
    with pytest.raises(InvalidInput, match=f"rules.yaml: .*{cause}"):
        load(tmp_path, SMALL.replace(old, new))


def test_a_clinic_can_score_its_rules_on_its_own_cases(tmp_path, capsys):
    load(tmp_path, SMALL)
    cases = tmp_path / "cases.csv"
    cases.write_text("expected,text\nemergency,戳到眼睛\nemergency,抽搐\nroutine,眼睛红\n", encoding="utf-8")
    assert (
        main(["bench", "triage", "--rules", str(tmp_path / "rules.yaml"), "--cases", str(cases), "--show"])
        == 0
    )
    printed = " ".join(capsys.readouterr().out.split())
    assert "alarmed outright 1 of 2" in printed
    assert "false alarms 0 of 1" in printed
    assert "emergency -> routine: 抽搐" in printed
