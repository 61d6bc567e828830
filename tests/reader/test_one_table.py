"""Persons and negations are listed in cues.tsv alone, and a message is cut into clauses once."""

import ast
import re
from pathlib import Path

import pytest

import wenzhen
from wenzhen.reader import Doc
from wenzhen.reader.cues import regex, words

SERVICES = Path(wenzhen.__file__).parent
SOURCES = sorted(path for path in SERVICES.rglob("*.py") if path.parent.name != "v1")
TABLES = [*sorted(SERVICES.glob("history/data/*.yaml")), SERVICES / "triage/patterns.yaml"]
# These seek no one and no denial, only wordings that hold such a word: 不舒服, 小儿肺炎.
OWN_WORDS = ("policy/scope.py", "policy/vocabulary.py")
# Beside the owner, these cut a spreadsheet's cells or the service's own questions, and never a message.
OWN_MARKS = ("reader/doc.py", "dialogue/transcript.py", "qa/entries.py", "tables/reader.py")
OWN_MARKS += ("simulator/cells.py", "simulator/records.py")
MATCHERS = {"compile", "regex", "search", "match", "fullmatch", "findall", "finditer", "split", "sub"}
MATCHERS |= {"startswith", "endswith", "strip", "lstrip", "rstrip", "removeprefix", "removesuffix"}
MATCHERS |= {"find", "set", "frozenset"}
PERSONS = [word for word in words("child", "sibling", "family", "other", "self") if len(word) > 1]
LISTED = re.compile("|".join(["[不没无未否我她]|(?<![其\\[])他", *PERSONS]))
# A place, a verb, what begins a condition's name, a complement, and what the note itself writes.
OTHER_SENSES = re.compile("幼儿园|接触|^小儿$|止不住|家长述|^[男女]孩$")
NEGATIONS = words("negator", "none", "has_not", "no_such", "cannot", "unable", "unwilling")
MARKS = re.compile("[，。！？；]")


def strings(node):
    return [each.value for each in ast.walk(node) if isinstance(getattr(each, "value", None), str)]


def matched_against(source, all_strings=False):
    """The strings that a module seeks in text, with those of the constants that it builds them from."""
    tree = ast.parse(source)
    constants = {
        target.id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    sought = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""  # a docstring
        elif isinstance(node, ast.Compare):
            sought.append(node)
        elif (
            isinstance(node, ast.Call)
            and getattr(node.func, "attr", getattr(node.func, "id", "")) in MATCHERS
        ):
            sought += node.args
    names = {each.id for node in sought for each in ast.walk(node) if isinstance(each, ast.Name)}
    sought += (constants[name] for name in names & constants.keys())
    return strings(tree) if all_strings else [text for node in sought for text in strings(node)]


def faults(source, name):
    # The reader writes nothing to a parent, so every string of its own is a pattern.
    sought = matched_against(source, all_strings=name.startswith("reader/"))
    found = [text for text in sought if LISTED.search(OTHER_SENSES.sub("", text)) and name not in OWN_WORDS]
    if name not in OWN_MARKS:
        found += [text for text in sought if MARKS.search(text) and len(text) > 1]
    if name.startswith(("history/", "dialogue/")):
        found += re.findall(r"\bDoc\(.*|(?:search|match|finditer|findall)\(.*\.(?:text|words)\b[^(]", source)
    return found


def lists_in(table):
    """The choices in a table of wordings that list persons or negations. 叫不醒 is a wording, and no list."""
    groups = [(each, each.replace("?", "").split("|")) for each in re.findall(r"\(([^()]*)\)", table)]
    groups += [(each, list(each)) for each in re.findall(r"\[(\w*)\]", table)]
    kinds = set(NEGATIONS), {*PERSONS, *words("patient", "carer", "speaker")}
    return [group for group, choices in groups if any(len(kind.intersection(choices)) > 1 for kind in kinds)]


def name_of(path):
    return path.relative_to(SERVICES).as_posix()


@pytest.mark.parametrize("path", SOURCES, ids=name_of)
def test_no_module_keeps_words_or_marks_of_its_own(path):
    assert faults(path.read_text("utf-8"), name_of(path)) == []


@pytest.mark.parametrize("path", TABLES, ids=name_of)
def test_no_table_of_wordings_lists_persons_or_negations(path):
    assert lists_in(path.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "wording", ["[不没]醒", "(没有?|未)尿", "叫[他她]", "(孩子|宝宝)晕了", "(爸爸|奶奶)的药"]
)
def test_a_list_in_a_wording_is_noticed(wording):
    assert lists_in(wording)


@pytest.mark.parametrize(
    "source",
    [
        'DENIAL = re.compile("[不没]有?")',
        'WHO = "宝宝|孩子"\nAGE = regex(f"{WHO}多大")',
        'clause.folded.endswith("我了")',
        'denied = "不是" in clause.folded',
        're.split("[，。]", text)',
        "doc = Doc(analysis.text)",
        "SINCE.search(analysis.text)",
    ],
)
def test_each_kind_of_fault_is_noticed(source):
    assert faults(source, "history/new.py")


def test_a_pattern_takes_the_longest_word_of_the_rows_that_it_names():
    assert regex("{child|none}").findall("小孩子没有宝宝") == ["小孩子", "没有", "宝宝"]
    with pytest.raises(ValueError, match="chlid"):
        regex("{chlid}")


def test_a_stretch_as_sent_is_found_in_the_folded_text():
    doc = Doc("😭 沒有 發燒！1、咳嗽")
    assert doc.folded(2, 7) == "没有,发烧"
    assert [doc.words(clause) for clause in doc.clauses] == ["没有", "发烧", "咳嗽"]
