"""A program written against the last release. The test runs it on that release's own package.

`store FILE` holds interviews in a SQLite file, and `talk HOST:PORT` holds them with a server. Each prints JSON.
"""

import asyncio
import json
import sys

from google.protobuf.json_format import MessageToDict

import wenzhen
from wenzhen.assembly import Assembly, Parts
from wenzhen.client import AsyncClient, Client
from wenzhen.client.transport import LocalTransport
from wenzhen.findings import Status
from wenzhen.store import open_store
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


async def store(path):
    kept, assembly, views = open_store(path), Assembly(Parts()), {}
    client = AsyncClient(LocalTransport({"DialogueService": lambda: assembly.dialogue(kept)}))
    for name, (opening, *replies) in STORED.items():
        interview = await client.start(opening, visit_id=name)
        for reply in replies:
            interview = await client.answer(interview, reply)
        views[name] = MessageToDict(interview)
    await kept.close()
    return views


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
    result = asyncio.run(store(argument)) if command == "store" else talk(argument)
    print(json.dumps({"package": wenzhen.__file__, "result": result}))
