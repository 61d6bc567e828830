"""Messages with model-labelled intents. No public data set has such labels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from wenzhen.reader import Intent
from wenzhen.tables import Column, read_table
from wenzhen_models.datasets.nlu import Sentence

_WRITTEN = Path(__file__).with_name("intents.tsv")
_CMDD_DEV = Path(__file__).with_name("intents_cmdd_dev.tsv")
_HELD_OUT_EVERY = 4
_OPENINGS = ("", "", "", "", "医生,", "大夫", "哦,", "那个,", "嗯,")
_ENDINGS = ("", "", "", ",", "啊")
_SYMPTOMS = ("发烧", "咳嗽", "拉肚子", "呕吐", "流鼻涕", "鼻塞", "皮疹", "抽搐", "便秘", "肚子疼", "打喷嚏")


def written_intents(held_out: bool) -> list[Sentence]:
    """The examples written for this project: three in four to train on, or the fourth."""
    rows = read_table(_WRITTEN, [Column("intent", required=True), Column("text", required=True)]).rows
    return [
        Sentence(row["text"], intent=Intent(row["intent"]))
        for number, row in enumerate(rows, start=1)
        if (number % _HELD_OUT_EVERY == 0) == held_out
    ]


def cmdd_dev_intents(dev: Sequence[Sentence]) -> list[Sentence]:
    """A random sample of real patients' sentences. The file holds their places and labels, not their text."""
    rows = read_table(_CMDD_DEV, [Column(key, required=True) for key in ("dialogue", "turn", "intent")]).rows
    by_place = {(sentence.source, sentence.turn): sentence for sentence in dev}
    return [
        replace(by_place[row["dialogue"], int(row["turn"])], intent=Intent(row["intent"])) for row in rows
    ]


def vary(sentences: Sequence[Sentence], chance: Random) -> Iterator[Sentence]:
    """Each normalised sentence with another opening, ending, punctuation or symptom, and the same intent."""
    for sentence in sentences:
        text = sentence.text
        for symptom in _SYMPTOMS:
            text = text.replace(symptom, chance.choice(_SYMPTOMS))
        text = text.replace(",", chance.choice((",", ",", ",", "")))
        yield replace(sentence, text=chance.choice(_OPENINGS) + text + chance.choice(_ENDINGS))
