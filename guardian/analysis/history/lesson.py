"""What a recording teaches: its records from time not counted before, and their tallies."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from math import inf
from typing import Any

from guardian.analysis.history.steps import End, Intend, Remind, Respond, Step
from guardian.engine.tasks.catalog import Catalog
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.records import Record, Stay, Suspension
from guardian.engine.tasks.thresholds import Thresholds
from guardian.engine.tasks.tracker import Tracker
from guardian.settings.live import privacy_rules
from guardian.settings.schema import Settings
from guardian.store.activity import StayRow, stay_row
from guardian.store.periods import Periods
from guardian.system.spool import Spool
from monitor.events import Focus


@dataclass
class Lesson:
    stays: Spool[StayRow] = field(default_factory=Spool)
    suspensions: Spool[Suspension] = field(default_factory=Spool)
    profile: Profile = field(default_factory=Profile)
    links: Any = None  # the groups, as in a tracker's snapshot
    began_at: float = inf
    seconds_added: float = 0.0
    seconds_skipped: float = 0.0


def draw_lesson(
    steps: Iterable[Step],
    counted: Periods,
    known: Profile,
    settings: Settings,
    zone: tzinfo,
    catalog: Catalog,
) -> Lesson:
    """The whole recording is followed, so that tasks make sense across the edges of `counted`."""
    told = Profile(not_tasks=dict(known.not_tasks), filed=deepcopy(known.filed))
    tracker = Tracker(settings, zone, catalog, told)
    tracker.only_learn()
    lesson, glance = Lesson(), Thresholds(settings.nudges).glance
    for record in _follow(steps, tracker, settings):
        if isinstance(record, Stay):
            added = 0.0
            for part in counted.outside(record.start, record.end):
                is_whole = part == (record.start, record.end)
                stay = record if is_whole else replace(record, start=part[0], end=part[1])
                _add_stay(lesson, stay, tracker, glance, zone)
                added += stay.end - stay.start
            lesson.seconds_skipped += record.end - record.start - added
        elif isinstance(record, Suspension) and record.left_at not in counted:
            lesson.suspensions.append(replace(record, task_id=""))  # live tasks have those ids
    lesson.links = tracker.groups()
    _count_suspensions(lesson)
    return lesson


def _follow(steps: Iterable[Step], tracker: Tracker, settings: Settings) -> Iterator[Record]:
    privacy, now = privacy_rules(settings), None
    for step in steps:
        now = step.t
        if isinstance(step, Remind | Intend | Respond | End):
            tracker.advance(now)
        else:
            tracker.observe(privacy.screen(step) if isinstance(step, Focus) else step)
        yield from tracker.take_records()
    if now is not None:
        tracker.stop_watching(now)  # what became of the tasks still left is unknown: no record
        yield from tracker.take_records()


def _add_stay(lesson: Lesson, stay: Stay, tracker: Tracker, glance: float, zone: tzinfo) -> None:
    seconds = stay.end - stay.start
    lesson.stays.append(stay_row(stay))
    lesson.began_at = min(lesson.began_at, stay.start)
    lesson.seconds_added += seconds
    if stay.task and seconds >= glance:
        context = tracker.read(stay.app, stay.title, stay.site).context
        hour = datetime.fromtimestamp(stay.start, zone).hour
        lesson.profile.count_focus(context, seconds, hour, stay.end)


def _count_suspensions(lesson: Lesson) -> None:
    for left in lesson.suspensions:
        if left.features is not None and left.left_for:
            lesson.profile.count_suspension(
                left.context, left.left_for, left.forgotten, refused=False, now=left.ended_at
            )
