"""Activity that was recorded elsewhere: replayed to see what would be said, or learned from."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from guardian.analysis.history.lesson import Lesson, draw_lesson
from guardian.analysis.history.progress import Progress, unseen, with_progress
from guardian.analysis.history.recording import open_recording
from guardian.analysis.history.replay import Replay
from guardian.analysis.history.steps import Recording, Steps
from guardian.app.client import Client
from guardian.app.results import AppAndTitle, copied
from guardian.durations import counted, spell_duration, spell_work
from guardian.engine.data.notification import Kind, Notification
from guardian.engine.wall_clock import local_time, spell_time_in_full
from guardian.errors import Refusal
from guardian.integrations.todos.files import holds_todos
from guardian.settings.date_order import DateOrder
from guardian.settings.schema import Channel, Priority
from guardian.settings.zones import effective_zone
from guardian.store.catalog_file import load_catalog
from guardian.store.imports import staged
from guardian.store.periods import counted_periods
from guardian.store.profile_file import load_profile
from guardian.system.children import in_telling_child, tell_parent
from guardian.system.control.locks import file_lock
from guardian.system.home import Home


@dataclass(frozen=True)
class Shown:
    t: datetime
    kind: Kind
    title: str
    body: str
    priority: Priority
    channels: tuple[Channel, ...]
    items: tuple[str, ...]


@dataclass(frozen=True)
class ShownDrift(Shown):
    task: AppAndTitle


@dataclass(frozen=True)
class ShownNudge(ShownDrift):
    confidence: float
    signals: tuple[str, ...]


@dataclass(frozen=True)
class Replayed:
    shown: list[Shown]
    about: str  # the file
    warnings: list[str]  # what was left out of it, or refused


@dataclass(frozen=True)
class Totals:
    added_seconds: int
    skipped_seconds: int
    suspensions: int


@dataclass(frozen=True)
class Imported:
    totals: Totals
    lines: list[str]
    warnings: list[str]


class History:
    """`order` is for a table whose dates leave it open."""

    def __init__(self, client: Client) -> None:
        self._client, self._settings = client, client.load_settings()
        self._zone = effective_zone(self._settings)
        self._is_handed_over = False

    def replay(
        self, path: Path, order: DateOrder | None = None, progress: Progress = unseen
    ) -> Replayed:
        if holds_todos(path):
            raise Refusal(
                f"{path} holds to-dos, and no activity to replay: add them with `guardian import`."
            )
        recording = open_recording(path, self._zone, order, progress)
        catalog, warnings = load_catalog(self._client.home.apps), [*recording.notes]
        replay = Replay(self._settings, self._zone, catalog, warnings.append)
        steps = with_progress(recording.steps, len(recording.steps), "Replaying", progress)
        return Replayed([*map(self._shown, replay.run(steps))], self._about(recording), warnings)

    def take_in(
        self, path: Path, order: DateOrder | None = None, progress: Progress = unseen
    ) -> Imported:
        """At Ctrl+C, the interruption says so if it is certain that nothing was changed."""
        self._is_handed_over = False
        try:
            recording = open_recording(path, self._zone, order, progress)
            lesson = self._learn_from(recording.steps, progress)
        except KeyboardInterrupt:
            if self._is_handed_over:
                raise
            raise KeyboardInterrupt("The import was stopped, and nothing was changed.") from None
        added, skipped = round(lesson.seconds_added), round(lesson.seconds_skipped)
        totals = Totals(added, skipped, len(lesson.suspensions))
        lines = [self._about(recording), *self._outcome(lesson, totals)]
        return Imported(totals, lines, [*recording.notes])

    def take_in_apart(self, path: Path, progress: Progress = unseen) -> Imported:
        """In a child, for a caller whose window must stay lively for those minutes."""
        return in_telling_child(_take_in, progress)(self._client.home, path)

    def _learn_from(self, steps: Steps, progress: Progress) -> Lesson:
        """All the work is done here but the last write. Returns what was added."""
        client, home = self._client, self._client.home
        catalog, busy = load_catalog(home.apps), "Another import is running: wait for it to end."
        home.prepare()
        with file_lock(home.data / "import.lock", 0, busy):
            since = client.watching_since()  # the visit in progress is in no stay yet
            with client.reading() as connection:
                known = counted_periods(connection, [] if since is None else [(since, time.time())])
            profile = load_profile(home)[0]
            learning = with_progress(steps, len(steps), "Learning", progress)
            lesson = draw_lesson(learning, known, profile, self._settings, self._zone, catalog)
            if lesson.stays:
                lesson.profile.last_import = time.time()
                stays = with_progress(lesson.stays, len(lesson.stays), "Saving", progress)
                with staged(home, stays, lesson.suspensions, lesson.profile, lesson.links):
                    self._is_handed_over = True
                    client.take_import()
            return lesson

    def _outcome(self, lesson: Lesson, totals: Totals) -> Iterable[str]:
        if lesson.stays:
            added, left = spell_work(totals.added_seconds), counted(totals.suspensions, "time")
            yield f"Learned from {added} of activity, in which a task was left {left}."
            if lesson.began_at < time.time() - (kept := self._settings.privacy.retention):
                yield (
                    f"Detail over {spell_duration(kept)} old will be rolled up into daily totals "
                    "(privacy.retention)."
                )
        else:
            yield "There is nothing new in it, so nothing was changed."
        if skipped := totals.skipped_seconds:
            yield f"Skipped {spell_work(skipped)} that had been watched or imported before."

    def _about(self, recording: Recording) -> str:
        if not (steps := recording.steps):
            return f"Read {recording.kind}, with no events."
        first, last = (spell_time_in_full(t, self._zone) for t in steps.first_and_last())
        return f"Read {recording.kind}: {counted(len(steps), 'event')}, {first} to {last}."

    def _shown(self, notification: Notification) -> Shown:
        shown = copied(Shown, notification, t=local_time(notification.t, self._zone))
        if notification.kind == "drift" and (meant := notification.task):
            return copied(ShownDrift, shown, task=AppAndTitle(meant.app, meant.title))
        if not (notification.offer and notification.kind == "nudge"):
            return shown
        task = notification.offer.tasks[0]
        window = AppAndTitle(task.app, task.title)
        return copied(
            ShownNudge, shown, task=window, confidence=task.confidence, signals=task.signals
        )


def _take_in(home: Home, path: Path) -> Imported:
    return History(Client(home)).take_in(path, progress=tell_parent)
