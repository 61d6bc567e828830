"""Persons and negations are listed in cues.tsv alone, and a message is cut into clauses once."""

import ast
import re
from pathlib import Path

import pytest

import wenzhen
from wenzhen.reader import Doc
from wenzhen.reader.cues import regex, words

SERVICES = Path(wenzhen.__file__).parent
SOURCES = sorted(
    path for package in ("reader", "history", "dialogue") for path in (SERVICES / package).glob("*.py")
)
MATCHERS = {"compile", "regex", "search", "match", "fullmatch", "findall", "finditer", "split", "sub"}
MATCHERS |= {"startswith", "endswith", "strip", "lstrip", "rstrip", "removeprefix", "removesuffix"}
MATCHERS |= {"find", "set", "frozenset"}
PERSONS = [word for word in words("child", "sibling", "family", "other", "self") if len(word) > 1]
LISTED = re.compile("|".join(["[不没无未否我她]|(?<![其\\[])他", *PERSONS]))
OTHER_SENSES = re.compile("幼儿园|接触|^小儿$")  # a place, a verb, and what begins a condition's name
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
    found = [text for text in sought if LISTED.search(OTHER_SENSES.sub("", text))]
    if name not in ("reader/doc.py", "dialogue/transcript.py"):  # which trims the service's own questions
        found += [text for text in sought if MARKS.search(text) and len(text) > 1]
    if not name.startswith("reader/"):
        found += re.findall(r"\bDoc\(.*|(?:search|match|finditer|findall)\(.*\.(?:text|words)\b[^(]", source)
    return found


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_no_module_keeps_words_or_marks_of_its_own(path):
    assert faults(path.read_text("utf-8"), f"{path.parent.name}/{path.name}") == []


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
    with pytest.raises(KeyError, match="chlid"):
        regex("{chlid}")


def test_a_stretch_as_sent_is_found_in_the_folded_text():
    doc = Doc("😭 沒有 發燒！1、咳嗽")
    assert doc.folded(2, 7) == "没有,发烧"
    assert [doc.words(clause) for clause in doc.clauses] == ["没有", "发烧", "咳嗽"]
