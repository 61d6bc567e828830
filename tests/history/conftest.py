import pytest

from wenzhen.concepts import ConceptTable
from wenzhen.handoff.summary import read_back, summarise
from wenzhen.history import Protocols
from wenzhen.history.chart import Chart
from wenzhen.history.screens import Answer, Stage
from wenzhen.reader import Expecting, Reader


class Taking:
    """A history without the danger signs, the policy or the tagger."""

    def __init__(self, protocols, reader, opening):
        self.protocols, self._reader = protocols, reader
        self.chart, self.turn = Chart(), 0
        self.say(opening)

    def say(self, text, screen=None, **how):
        expecting = self.protocols.expecting(screen) if screen else Expecting()
        analysis = self._reader.read(text, expecting, (self.protocols.find,))
        self.turn += 1
        heard = self.protocols.hear(self.chart, analysis, self.turn, screen, **how)
        self.chart = self.chart.adding((*heard.facts, *heard.remark))
        return heard

    def tick(self, screen, **choices):
        self.turn += 1
        ids = {field.id.rpartition(".")[2]: field.id for field in screen.fields}
        answers = [Answer(ids[name], tuple(picked)) for name, picked in choices.items()]
        self.chart = self.chart.adding(self.protocols.answer(self.chart, screen, answers, self.turn))

    def skip(self, screen, status):
        self.turn += 1
        self.chart = self.chart.adding(self.protocols.skip(self.chart, screen, status, self.turn))

    def screen(self, *stages):
        found = (self.protocols.next_screen(self.chart, stage, 12) for stage in stages or Stage)
        return next(filter(None, found), None)

    @property
    def summary(self):
        return summarise(self.chart, self.protocols)

    @property
    def record(self):
        return {section.title: section.text for section in self.summary.sections}

    @property
    def read_back(self):
        return "".join(section.text for section in read_back(self.chart, self.protocols))


@pytest.fixture(scope="session")
def protocols():
    return Protocols.load()


@pytest.fixture(scope="session")
def take(protocols):
    reader = Reader(ConceptTable.load())
    return lambda opening, own=None: Taking(own or protocols, reader, opening)
