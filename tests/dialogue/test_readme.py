import re
from pathlib import Path

import pytest

from tests.support.interviews import say


@pytest.mark.parametrize("name", ["README.md", "README.zh-CN.md"])
async def test_the_readmes_interview_gives_its_note(client, name):
    readme = (Path(__file__).parents[2] / name).read_text(encoding="utf-8")
    interview = await say(client, *re.findall("^家长  (.+)", readme, re.MULTILINE))
    shown = "\n".join(re.findall("^【.+", readme, re.MULTILINE))
    record = (await client.handoff(interview.id)).record
    assert "【现病史】" in shown and re.fullmatch(".*".join(map(re.escape, shown.split("…"))), record)
