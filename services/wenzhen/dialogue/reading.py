"""Reading that no outage can stop: when the tagger fails, the word lists and the rules go on."""

import asyncio
import logging

from wenzhen.errors import InvalidInput, WenzhenError
from wenzhen.findings import Urgency
from wenzhen.history import Protocols
from wenzhen.limits import MAX_TEXT_CHARACTERS
from wenzhen.reader import Analysis, Expecting, Reader
from wenzhen.triage import Rules

EMERGENCY_PATIENCE_SECONDS = 1.0

log = logging.getLogger(__name__)


class SafeReader:
    """The reader with the rules' and the protocols' finders. An emergency never waits long for the tagger."""

    def __init__(self, reader: Reader, rules: Rules, protocols: Protocols) -> None:
        self._finders = (rules.finder, protocols.find)
        self._reader = reader
        self._rules = rules

    async def read(self, text: str, expecting: Expecting, age_days: int | None) -> Analysis:
        """One reading, unless the tagger is slow or broken."""
        finders = self._finders

        def hurry() -> None:
            facts = self._rules.facts_in(self._reader.read(text, expecting, finders), age_days)
            if self._rules.assess(facts).urgency is Urgency.EMERGENCY:
                deadline.reschedule(0)

        try:
            async with asyncio.timeout(None) as deadline:
                reminder = asyncio.get_running_loop().call_later(EMERGENCY_PATIENCE_SECONDS, hurry)
                try:
                    return await self._reader.read_with_tagger(text, expecting, finders)
                finally:
                    reminder.cancel()
        except InvalidInput:
            pass  # if the text is at fault, and not the tagger's files, the next reading says so
        except TimeoutError:
            log.warning("the tagger was slow, so an emergency was read without it")
        except Exception as error:
            log.error("the tagger failed with %s, so a message was read without it", type(error).__name__)
        return self._reader.read(text, expecting, finders)

    def refuse(self, error: WenzhenError, text: str) -> WenzhenError:
        """The error, with advice, for a text that reaches no interview. Both ends of a long one are read."""
        ends = {text[:MAX_TEXT_CHARACTERS], text[-MAX_TEXT_CHARACTERS:]}
        urgencies = (self._rules.check(end).urgency for end in ends if end.strip())
        return with_advice(error, max(urgencies, key=lambda urgency: urgency.rank, default=Urgency.ROUTINE))


def with_advice(error: WenzhenError, urgency: Urgency) -> WenzhenError:
    """A turn that fails must still say when the child needs a doctor. It names no sign: errors are logged."""
    if urgency is Urgency.ROUTINE:
        return error
    advice = "请立即带孩子去急诊就医，或拨打120" if urgency is Urgency.EMERGENCY else "请尽快带孩子就医"
    return type(error)(f"{error}. The danger-sign rules rate this as {urgency}: {advice}")
