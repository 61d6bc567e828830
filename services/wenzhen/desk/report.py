"""The department head's report, summed from the outcomes of a period."""

import asyncio
import statistics
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from time import time

from wenzhen.desk.cards import name
from wenzhen.desk.context import Desk, check_names
from wenzhen.errors import InvalidInput
from wenzhen.store import LAST
from wenzhen.v1.desk_pb2 import GetReportRequest
from wenzhen.v1.report_pb2 import Count, Figures, OutcomeRecord, Report

BATCH = 500
DEFAULT_DAYS, MAX_DAYS, MAX_ROWS = 30, 366, 50
MINUTE_EDGES = (1, 2, 3, 5, 10)
MINUTE_NAMES = ("不到1分钟", "1至2分钟", "2至3分钟", "3至5分钟", "5至10分钟", "10分钟以上")
NO_DEPARTMENT = "未分科"


@dataclass
class _Group:
    counts: Counter[str] = field(default_factory=Counter)  # by the fields of Figures
    minutes: list[float] = field(default_factory=list)
    shares: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def add(self, outcome: OutcomeRecord) -> None:
        if outcome.HasField("acknowledge_seconds"):
            self.seconds.append(outcome.acknowledge_seconds)
            return
        if outcome.completed:
            self.minutes.append(outcome.minutes)
        if outcome.HasField("edited_share"):
            self.shares.append(outcome.edited_share)
        counts = self.counts
        counts["visits"] += 1
        counts["diagnosed"] += bool(outcome.diagnosis)
        counts["agreed_first"] += outcome.rank == 1
        counts["agreed_top3"] += 1 <= outcome.rank <= 3
        counts["alarms"] += outcome.alarms
        counts["alarms_judged"] += len(outcome.right_alarms) + len(outcome.wrong_alarms)
        counts["alarms_right"] += len(outcome.right_alarms)

    def figures(self, title: str) -> Figures:
        return Figures(
            name=title,
            completed=len(self.minutes),
            median_minutes=statistics.median(self.minutes) if self.minutes else None,
            reviewed=len(self.shares),
            edited=sum(map(bool, self.shares)),
            mean_edited_share=statistics.fmean(self.shares) if self.shares else None,
            acknowledged=len(self.seconds),
            median_acknowledge_seconds=statistics.median(self.seconds) if self.seconds else None,
            longest_acknowledge_seconds=max(self.seconds, default=None),
            **self.counts,
        )


@dataclass
class _Ranking:
    counts: Counter[str] = field(default_factory=Counter)
    hits: Counter[str] = field(default_factory=Counter)

    def add(self, title: str, hit: bool = False) -> None:
        if title:
            self.counts[title] += 1
            self.hits[title] += hit

    def rows(self) -> list[Count]:
        commonest = sorted(self.counts.items(), key=lambda pair: (-pair[1], pair[0]))[:MAX_ROWS]
        return [Count(name=title, count=count, hits=self.hits[title]) for title, count in commonest]


async def report(desk: Desk, clinic: str, request: GetReportRequest) -> Report:
    """The report on what has been tallied."""
    check_names(department=request.department)
    first, last = _period(request, desk.day_of(time()))
    total, exits, diagnoses, alarms = _Group(), _Ranking(), _Ranking(), _Ranking()
    days = {(first + timedelta(n)).isoformat(): _Group() for n in range((last - first).days + 1)}
    departments: defaultdict[str, _Group] = defaultdict(_Group)
    async for outcome in _outcomes(desk, clinic, first, last):
        department = outcome.department or NO_DEPARTMENT
        if request.department not in ("", department):
            continue
        for group in (total, days[outcome.day], departments[department]):
            group.add(outcome)
        exits.add(outcome.exit)
        diagnoses.add(outcome.diagnosis, outcome.rank == 1)
        for right, judged in ((True, outcome.right_alarms), (False, outcome.wrong_alarms)):
            for alarm in judged:
                alarms.add(alarm, right)
    spans = Counter(bisect_right(MINUTE_EDGES, minutes) for minutes in total.minutes)
    by_department = [group.figures(title) for title, group in departments.items()]
    return Report(
        first_day=first.isoformat(),
        last_day=last.isoformat(),
        total=total.figures("合计"),
        days=[group.figures(day) for day, group in days.items()],
        departments=sorted(by_department, key=lambda each: (-each.visits, each.name)),
        exits=exits.rows(),
        minutes=[Count(name=title, count=spans[index]) for index, title in enumerate(MINUTE_NAMES)],
        diagnoses=diagnoses.rows(),
        alarms=alarms.rows(),
    )


async def _outcomes(desk: Desk, clinic: str, first: date, last: date) -> AsyncIterator[OutcomeRecord]:
    index, after = name("outcomes", clinic), first.isoformat()
    while cards := await desk.store.scan(index, after, last.isoformat() + LAST, BATCH):
        after = cards[-1].places[index]
        for card in cards:
            yield OutcomeRecord.FromString(card.content)
        await asyncio.sleep(0)  # a long period must not hold up parents' turns


def _period(request: GetReportRequest, today: date) -> tuple[date, date]:
    try:
        last = date.fromisoformat(request.last_day) if request.last_day else today
        first = (
            date.fromisoformat(request.first_day) if request.first_day else last - timedelta(DEFAULT_DAYS - 1)
        )
    except (ValueError, OverflowError):
        raise InvalidInput("give each day as YYYY-MM-DD, such as 2026-12-01") from None
    if not 0 <= (last - first).days < MAX_DAYS:
        raise InvalidInput(
            f"the first day must not be after the last, and the period holds {MAX_DAYS} days at most"
        )
    return first, last
