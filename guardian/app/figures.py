"""What the record says: the day so far, statistics, the log of reminders, the personal model."""

import time
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from math import inf

from guardian.analysis.learning.account import ModelAccount, account_of
from guardian.analysis.learning.evidence import load_examples, split_by_day
from guardian.analysis.statistics.focus import focus_by_hour, time_by_app
from guardian.analysis.statistics.summary import Summary, summarise
from guardian.analysis.statistics.timeline import Lane, load_lanes
from guardian.app.client import Client
from guardian.app.results import FocusInfo, TaskInfo, copied
from guardian.durations import DAY, spell_duration
from guardian.engine.effects import AuditEvent, Reason
from guardian.engine.tasks.marks import Marks
from guardian.engine.tasks.places import PlaceReader
from guardian.engine.wall_clock import local_time, start_of, wall_of
from guardian.settings.schema import Priority
from guardian.settings.zones import effective_zone
from guardian.store.activity import days_on_record, most_used_apps
from guardian.store.catalog_file import load_catalog_leniently
from guardian.store.profile_file import load_profile
from guardian.store.reminders import load_audit


@dataclass(frozen=True)
class Day:
    now: float
    zone: tzinfo
    tasks: list[TaskInfo]  # first the one in hand, if the person has just come back
    lanes: list[Lane]
    focus: FocusInfo | None = None


@dataclass(frozen=True)
class Period:
    days: list[date]
    summary: Summary
    by_hour: list[float]
    by_app: dict[str, float]  # by the names that people know: Word, and not WINWORD.EXE


@dataclass(frozen=True)
class Recorded:
    today: date
    days: list[date]  # today, and then the others from the newest back
    apps: list[str]  # those most used in the last month


@dataclass(frozen=True)
class LogEntry:
    t: datetime
    id: int | str
    title: str
    priority: Priority
    event: AuditEvent
    detail: str
    reason: Reason | None


class Figures:
    def __init__(self, client: Client) -> None:
        self._client, self._zone = client, effective_zone(client.load_settings())

    def today(self) -> Day:
        """Only today's rows are read, however long the past."""
        status = self._client.status()
        tasks = status.suspended
        if in_hand := status.in_hand:
            tasks = [in_hand, *(task for task in tasks if task.id != in_hand.id)]
        now, names = time.time(), {task.id: task.name for task in tasks}
        catalog = load_catalog_leniently(self._client.home.apps)[0]
        reader = PlaceReader(catalog, Marks.of(self._client.load_settings()))
        with self._client.reading() as connection:
            lanes = load_lanes(connection, start_of(self._today(), self._zone), now, names, reader)
        return Day(now, self._zone, tasks, lanes, status.focus)

    def period(self, length: int, back: int) -> Period:
        """Of `length` whole days, the last of which was `back` days ago."""
        self._client.status()
        last, zone = self._today() - timedelta(days=back), self._zone
        days = [last - timedelta(days=ago) for ago in reversed(range(length))]
        span = start_of(days[0], zone), start_of(last + timedelta(days=1), zone), zone
        catalog, by_app = load_catalog_leniently(self._client.home.apps)[0], dict[str, float]()
        with self._client.reading() as connection:
            for app, seconds in time_by_app(connection, *span).items():
                entry = catalog.site_at(app) or catalog.app(app)
                label = entry.label if entry else app or "Unnamed"
                by_app[label] = by_app.get(label, 0) + seconds
            by_hour = focus_by_hour(connection, *span)
            return Period(days, summarise(connection, *span), by_hour, by_app)

    def statistics(self, days: int) -> tuple[Summary, ModelAccount]:
        """Up to now, today included."""
        self._client.status()
        since = start_of(self._today() - timedelta(days=days - 1), self._zone)
        with self._client.reading() as connection:
            summary = summarise(connection, since, time.time(), self._zone)
            examples = load_examples(connection, self._zone)
        return summary, account_of(load_profile(self._client.home)[0].model, examples)

    def learn(self) -> ModelAccount:
        """Fits the personal model anew. With too little evidence, an old one goes too."""
        self._client.status()
        with self._client.reading() as connection:
            examples = load_examples(connection, self._zone)
        before, model = load_profile(self._client.home)[0].model, None
        if split := split_by_day(examples):
            from guardian.analysis.learning.fitting import fit_model

            model = fit_model(split, in_use=bool(before and before.beats_default), now=time.time())
        if model or before:
            self._client.set_model(model)
        return account_of(model, examples)

    def recorded(self) -> Recorded:
        """So that nobody has to guess how a day or an app is spelled."""
        self._client.status()
        with self._client.reading() as connection:
            apps = most_used_apps(connection, since=time.time() - 30 * DAY)
            days, today = days_on_record(connection, self._zone), self._today()
        others = sorted(days - {today}, reverse=True)
        return Recorded(today, [today, *others], sorted(apps, key=str.casefold))

    def log(self, seconds: float, *, everything: bool) -> list[LogEntry]:
        """Changes of priority and escalations, unless `everything`."""
        events: tuple[AuditEvent, ...] = () if everything else ("priority", "escalated", "ladder")
        with self._client.reading() as connection:
            entries = load_audit(connection, time.time() - seconds, inf, events)
        return [
            copied(
                LogEntry,
                each,
                t=local_time(each.t, self._zone),
                id=each.reminder_id,
                detail=f"for {spell_duration(each.seconds)}" if each.seconds else each.detail,
            )
            for each in entries
        ]

    def _today(self) -> date:
        return wall_of(time.time(), self._zone).date()
