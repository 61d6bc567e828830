"""Run on release 04f2cfc, `language.py FOLDER` made `language.zip` and `concepts.csv` here.

The archive holds a clinic's tiny tagger, as a checkpoint and as a model repository. `language.json` has
what the release read with them.
"""

import asyncio
import json
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from wenzhen.concepts import ConceptTable
from wenzhen.inference import Repository
from wenzhen.inference.embedded import EmbeddedInference
from wenzhen.language.parser import Parser
from wenzhen_models.checkpoint import save_checkpoint
from wenzhen_models.cli import main
from wenzhen_models.datasets.nlu_clinic import read_clinic_text
from wenzhen_models.language.corpus import Corpus
from wenzhen_models.language.train import Settings, train

CONCEPTS = """名称,别名,类型,问题,上位概念,相近概念,id,hpo,snomed,icd10,格式版本
发热,打摆子、身子烫,,娃娃有没有发烧？,,,,,,,1
半夜咳,夜头咳,症状,孩子夜里有没有咳嗽？,咳嗽,干咳,cough_at_midnight,HP:0012735,161947006,R05,1
肺炎,,,,,,,,,J18.901,
奶癣,胎癣,诊断,,,,,,,L20.8,
"""
ROWS = [
    f"{who}{when}{verb}飙屎{tail},飙屎,腹泻,{status}"
    for who in ("娃儿", "幺儿", "孩子", "他")
    for when in ("昨天", "今天", "这两天", "")
    for verb, status in (("", "有"), ("一直", "有"), ("没有", "无"))
    for tail in ("", "了")
]
MESSAGES = ("娃儿今天飙屎，还打摆子", "幺儿飙屎，夜头咳", "孩子有胎癣")


async def read(concepts, models):
    repository = Repository(models)
    parser = Parser(concepts, repository, EmbeddedInference(repository))
    parses = {text: await parser.parse(text) for text in MESSAGES}
    return {text: [[m.name, m.status] for m in each.mentions if m.linked] for text, each in parses.items()}


if __name__ == "__main__":
    out, work = Path(sys.argv[1]), Path(tempfile.mkdtemp())
    (out / "concepts.csv").write_text(CONCEPTS, encoding="utf-8")
    (work / "text.csv").write_text("\n".join(["文本,词语,名称,状态", *ROWS]), encoding="utf-8")
    concepts = ConceptTable.load(out / "concepts.csv")
    corpus = Corpus(concepts, intents=[])
    corpus.add_clinic(read_clinic_text(work / "text.csv", concepts), 0)
    settings = Settings(epochs=100, embedding=8, hidden=16, composed=10, learning_rate=0.02, average=0.5)
    network, vocabulary = train(corpus, settings)
    config = {"settings": asdict(settings), "sources": ["A clinic's own labelled text."]}
    files = {"vocabulary.json": vocabulary.model_dump_json()}
    save_checkpoint(work / "checkpoints/language", "language", config, network.state_dict(), files)
    main(["export", "--checkpoints", str(work / "checkpoints"), "--out", str(work / "models")])
    readings = json.dumps(asyncio.run(read(concepts, work / "models")), ensure_ascii=False)
    (out / "language.json").write_text(readings + "\n", encoding="utf-8")
    shutil.make_archive(str(out / "language"), "zip", work)
