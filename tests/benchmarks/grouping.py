"""Compares the grouping with a person's own labels: python -m tests.benchmarks.grouping LOG.csv

The log has a row for each stay, with the columns start, end, app, title and project.
"""

import csv
import sys
from collections import defaultdict
from datetime import UTC, datetime
from statistics import fmean

from guardian.durations import MINUTE
from guardian.engine.tasks.catalog import LINKABLE
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.tracker import Tracker
from guardian.settings.schema import Settings
from guardian.store.catalog_file import load_catalog
from monitor.events import IDLE_AFTER, Away, Back, Focus


def follow(rows, tracker):
    """Yields each stay's project and end, once the tracker has seen it begin."""
    left_at = None
    for row in rows:
        start, end = (datetime.fromisoformat(row[edge]).timestamp() for edge in ("start", "end"))
        if left_at and start - left_at > IDLE_AFTER:
            tracker.observe(Away(left_at + IDLE_AFTER, "idle"))
            tracker.observe(Back(start))
        tracker.observe(Focus(start, row["app"], row["title"]))
        yield row["project"], end
        left_at = end


def compare(rows):
    tracker = Tracker(Settings(), UTC, load_catalog(None), Profile())
    activity, shares, project_of = tracker._activity, defaultdict(list), {}
    main, main_until = None, 0.0
    for project, end in follow(rows, tracker):
        now, front, task = tracker._clock.wall, activity.front, activity.task
        if main and front is not main and now - main_until <= 5 * MINUTE:
            same, grouped = project == project_of[main], bool(task) and main in task.members
            shares["Near a task: on its project"].append(same)
            if grouped:
                shares["Grouped with it: on its project"].append(same)
            if same:
                shares["On its project: grouped with it"].append(grouped)
        for left in tracker._tasks.open if front.place.kind in LINKABLE else ():
            if 5 * MINUTE <= now - left.departure.at <= 30 * MINUTE and front is not left.main:
                when = "after a diversion" if left.has("diverted") else "with no diversion"
                shares[f"Opened later, {when}: on its project"].append(
                    project == project_of[left.main]
                )
        project_of[front] = project
        tracker.advance(end)
        if task and task.main() is front:
            main, main_until = front, end
    return shares


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8-sig", newline="") as log:  # noqa: PTH123
        for question, answers in sorted(compare(csv.DictReader(log)).items()):
            print(f"{question:50} {fmean(answers):4.0%} of {len(answers):,}")
