"""Reading that no outage can stop: when the tagger fails, the word lists and the rules go on."""

import asyncio
import logging
from functools import partial

from wenzhen.common.offloading import offload
from wenzhen.errors import InvalidInput
from wenzhen.findings import Urgency
from wenzhen.reader import Analysis, Expecting, Finder, Reader
from wenzhen.triage import Rules

EMERGENCY_PATIENCE_SECONDS = 1.0

log = logging.getLogger(__name__)


class SafeReader:
    """The reader with the rules' finder and any others. An emergency never waits long for the tagger."""

    def __init__(self, reader: Reader, rules: Rules, *finders: Finder) -> None:
        self._finders: tuple[Finder, ...] = (rules.finder, *finders)
        self._reader = reader
        self._rules = rules

    def for_signs_alone(self) -> "SafeReader":
        """For a text outside an interview, where nothing would use the other finders' spans."""
        return SafeReader(self._reader, self._rules)

    async def read(self, text: str, expecting: Expecting, age_days: int | None) -> Analysis:
        """One reading, unless the tagger is slow or broken."""
        hurrying: list[asyncio.Task[None]] = []

        async def hurry() -> None:
            plain = await self.read_without_tagger(text, expecting, age_days)
            facts = await offload(len(text), partial(self._rules.facts_in, plain, age_days))
            if self._rules.assess(facts).urgency is Urgency.EMERGENCY:
                deadline.reschedule(0)

        try:
            async with asyncio.timeout(None) as deadline:
                reminder = asyncio.get_running_loop().call_later(
                    EMERGENCY_PATIENCE_SECONDS, lambda: hurrying.append(asyncio.create_task(hurry()))
                )
                try:
                    return await self._reader.read_with_tagger(
                        text, expecting, self._finders, reminder.cancel
                    )
                finally:
                    reminder.cancel()
                    for task in hurrying:
                        task.cancel()
        except InvalidInput:
            pass  # if the text is at fault, and not the tagger's files, the next reading says so
        except TimeoutError:
            log.warning("the tagger was slow, so an emergency was read without it")
        except Exception as error:
            log.error("the tagger failed with %s, so a message was read without it", type(error).__name__)
        return await self.read_without_tagger(text, expecting, age_days)

    async def read_without_tagger(self, text: str, expecting: Expecting, age_days: int | None) -> Analysis:
        """One reading that calls no model."""
        return await offload(len(text), partial(self._reader.read, text, expecting, self._finders))
