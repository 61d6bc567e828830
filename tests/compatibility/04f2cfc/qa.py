"""Run with release 04f2cfc, from its checkout, to write qa.zip: `python PATH/qa.py`.

It holds a tiny backbone, a QA checkpoint, its model repository, an answer index, and some scores.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BANK = """id,question,answer,source
fever,孩子发烧怎么办,多喝水，注意体温。,儿科
1.0,孩子咳嗽怎么办,远离烟雾，保持空气湿润。,
,湿疹怎么护理,每天保湿。,
,,挂号请到一楼。,
"""
RANKED = {"question": "孩子发烧怎么办", "candidates": ["多喝水，注意体温", "勤换尿布", "发烧时少穿衣服"]}


def run(program, *args, stdin=""):
    command = [Path(sys.executable).with_name(program), *args]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


if __name__ == "__main__":
    sys.path.insert(0, str(Path.cwd()))
    from tests.support.tiny_qa import build_tiny_backbone, build_tiny_checkpoint

    target = Path(__file__).resolve().with_suffix("")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        backbone = build_tiny_backbone(Path("backbone"), width=8)
        build_tiny_checkpoint(Path(), backbone=backbone, terms=300, vector_width=16, width=8)
        shutil.rmtree("cache")
        Path("bank.csv").write_text(BANK, "utf-8")
        run("wenzhen-models", "export", "--checkpoints", "checkpoints", "--out", "models")
        run("wenzhen", "index", "bank.csv", "--out", "index", "--models", "models")
        scores = json.loads(run("wenzhen", "rank", "--json", "--models", "models", stdin=json.dumps(RANKED)))
        Path("ranked.json").write_text(json.dumps(RANKED | {"scores": scores["scores"]}), "utf-8")
        shutil.make_archive(str(target), "zip")
