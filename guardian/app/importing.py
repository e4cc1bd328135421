"""The command's side of an import: all the work but the last write."""

import time
from collections.abc import Iterable
from contextlib import closing
from datetime import tzinfo

from guardian.analysis.history.lesson import Lesson, draw_lesson
from guardian.analysis.history.steps import Step
from guardian.app.requests import request
from guardian.engine.tasks.records import Record
from guardian.settings.schema import Settings
from guardian.store.catalog_file import load_catalog
from guardian.store.database import open_for_reading
from guardian.store.faults import explained
from guardian.store.imports import staged
from guardian.store.periods import WATCHED_GAP, Periods, counted_periods
from guardian.store.profile_file import load_profile
from guardian.system.control.locks import file_lock
from guardian.system.home import Home


def import_steps(home: Home, steps: Iterable[Step], settings: Settings, zone: tzinfo) -> Lesson:
    """Returns what was added."""
    catalog = load_catalog(home.apps)
    home.prepare()
    with file_lock(home.data / "import.lock", 0, "Another import is running: wait for it to end."):
        # Asking also makes a running instance save. The visit in progress is in no stay yet.
        since = request(home, "watching_since")
        watching = [] if since is None else [(since, time.time())]
        with explained(), closing(open_for_reading(home)) as connection:
            counted = counted_periods(connection, watching)
        lesson = draw_lesson(steps, counted, load_profile(home)[0], settings, zone, catalog)
        if lesson.stays:
            lesson.profile.last_import = time.time()
            periods = Periods(((stay.start, stay.end) for stay in lesson.stays), WATCHED_GAP)
            records: list[Record] = [*lesson.stays, *lesson.suspensions]
            with staged(home, records, periods, lesson.profile, lesson.links):
                request(home, "take_import")
        return lesson
