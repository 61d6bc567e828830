"""A program written against release 04f2cfc.

Run on that release, `write FOLDER` made `interviews.sqlite`, `interviews.json` and `client.zip` here.
The tests run `talk HOST:PORT` on the client in that archive.
"""

import asyncio
import json
import sys
import zipfile
from pathlib import Path

from google.protobuf.json_format import MessageToDict

import wenzhen
from wenzhen.client import AsyncClient, Client
from wenzhen.client.transport import LocalTransport
from wenzhen.findings import Status
from wenzhen.wire import STATUS

STORED = {
    "at the age": ["孩子发烧38度5"],
    "at the screening": ["孩子三岁，咳嗽两天，有点发烧"],
    "at a symptom": ["孩子三岁，咳嗽两天，发烧39度", "没有", "有", "说错了，是38度", "没有", "撤销"],
    "corrected": ["孩子三岁，咳嗽，发高烧", "没有", "说错了，没有发烧"],
    "at a doubt": ["孩子两岁，发烧，不确定是不是抽搐了"],
    "ended": ["孩子三岁，拉肚子两天，去年得过肺炎", "不清楚", "结束"],
    "an emergency": ["孩子三岁，咳嗽", "有"],
    "an emergency taken back": ["孩子三岁，咳嗽", "没有", "抽搐了", "说错了，没有抽搐"],
}
CLIENT = ("__init__.py", "channels.py", "errors.py", "findings.py", "wire.py", "client/*.py", "v1/*.py")
CENTURY_SECONDS = 100 * 365 * 86_400


async def write(folder):
    from wenzhen.assembly import Assembly, Parts
    from wenzhen.store import open_store

    kept, views = open_store(str(folder / "interviews.sqlite")), {}
    assembly = Assembly(Parts(lifetime_seconds=CENTURY_SECONDS))
    client = AsyncClient(LocalTransport({"DialogueService": lambda: assembly.dialogue(kept)}))
    for name, (opening, *replies) in STORED.items():
        interview = await client.start(opening, visit_id=name)
        for reply in replies:
            interview = await client.answer(interview, reply)
        views[name] = MessageToDict(interview)
    await kept.close()
    (folder / "interviews.json").write_text(json.dumps(views, ensure_ascii=False) + "\n", "utf-8")
    package = Path(wenzhen.__file__).parent
    with zipfile.ZipFile(folder / "client.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(path for pattern in CLIENT for path in package.glob(pattern)):
            archive.write(path, path.relative_to(package.parent))


def talk(address):
    """Three kinds of old caller: one presses only the buttons offered, one always "no", and one types."""
    ways = {
        "buttons": lambda question: STATUS.decode(question.options[-1].status),
        "no": lambda question: Status.ABSENT,
        "typing": lambda question: "没有",
    }
    held = {}
    with Client(address) as client:
        for name, reply_to in ways.items():
            interview = client.start("孩子咳嗽两天，有点发烧", age_days=1100)
            while interview.HasField("question") and interview.revision < 30:
                assert interview.reply.endswith(interview.question.text)
                interview = client.answer(interview, reply_to(interview.question))
            held[name] = MessageToDict(interview) | {"note": client.handoff(interview.id).note}
            assert client.explain(interview.id).conditions[0].condition == interview.conditions[0].name
        alarmed = client.answer(client.start("宝宝四十天，有点咳嗽"), "刚量了一下38度2")
        held["alarmed"], held["undone"] = MessageToDict(alarmed), MessageToDict(client.undo(alarmed))
        held["parsed"] = MessageToDict(client.parse("三岁，咳嗽，没有呕吐"))
    return held


if __name__ == "__main__":
    command, argument = sys.argv[1:]
    if command == "write":
        asyncio.run(write(Path(argument)))
    else:
        print(json.dumps({"package": wenzhen.__file__, **talk(argument)}))
