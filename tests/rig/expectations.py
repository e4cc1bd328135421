"""What the person may expect of all that they told it, kept apart from the engine.

After every step:

1. What was confirmed is on disk, unless it ended for a reason that is known here too. Such an
   ending is in the log, and can be undone.
2. Nothing that is due stays unshown while the clock is right and the person can be spoken to.
3. Nothing is shown early, twice or in quiet hours, unless the clock has been far off.
4. A time that was moved comes, a paused repeat is silent, and nagging goes on until an answer.
5. No history goes before its time.
"""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import inf
from zoneinfo import ZoneInfo

from guardian.durations import DAY, HOUR, MINUTE

YEAR = 365 * DAY
SMALL_OFFSET = HOUR


@dataclass
class Told:
    """A reminder or a note. Times are real ones."""

    title: str
    made: float
    first: float | None = None
    every: float | None = None  # seconds, or DAY for a daily one by the wall clock
    hour: int = 0
    last: float = inf
    urgent: bool = False
    exempt: bool = False
    document: tuple | None = None
    is_note: bool = False
    shown: float = -inf
    put_off: tuple[float, float] | None = None  # from, until
    set_ahead: bool = False
    must_end: bool = False
    excused_until: float = -inf  # what falls due before is not owed
    moved: dict[float, float] = field(
        default_factory=dict
    )  # times of a repeat, and when each was set
    paused_until: float = -inf
    ran_out: bool = False  # no regular time of its repeat is left
    after_done: float | None = None  # seconds
    nag_every: float | None = None


class Expectations:
    def __init__(self, pc):
        self.pc, self.open, self.ended, self.may_end = pc, {}, {}, {}
        self.dnd, self.seen, self.firsts = False, 0, Counter()
        self.last_word = self.right_since = self.offset_since = pc.now
        self.offsets, self.believed_a_lie = {0}, False
        self.oldest_stay, self.count = None, Counter()

    def check(self):
        self.read_the_screen()
        self.check_endings()
        self.check_nothing_waits()
        self.check_history()

    @property
    def zone(self):
        return ZoneInfo(self.pc.settings.timezone)

    @property
    def far_off(self):
        return max(self.offsets) - min(self.offsets) > 2 * SMALL_OFFSET

    def ends(self, id, reason):
        self.may_end[id] = reason
        self.open[id].must_end = True

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.pc.home.database)) as connection:
            return connection.execute(sql, values).fetchall()

    def stored(self):
        """Reminders are read from the file, so that one which is only in memory counts as lost."""
        found = dict(self.query("SELECT id, title FROM reminders WHERE ended IS NULL"))
        return found | {task["id"]: task["note"] for task in self.pc.tasks() if task["note"]}

    def reason_logged(self, id):
        logged = "SELECT reason FROM audit WHERE reminder_id = ? AND reason NOTNULL ORDER BY rowid"
        undoable = self.query("SELECT 1 FROM undo WHERE id = ?", id)
        return undoable and self.query(logged, id)[-1][0]

    def read_the_screen(self):
        for moment, shown in self.pc.shown[self.seen :]:
            self.last_word = moment
            quiet = not 7 <= datetime.fromtimestamp(shown.t, self.zone).hour < 22
            for id, told in self.open.items():
                if f"unanswered: {told.title} (`guardian undo {id}`" in shown.body:
                    misled = self.believed_a_lie or -YEAR in self.offsets
                    old = misled or moment - told.made >= 26 * DAY  # a few days ahead go unnoticed
                    assert old, f"{id} expired early"
                    self.may_end.setdefault(id, "expiry")
            for reminder in shown.reminders:
                told, occurrence = self.open[reminder.id], reminder.occurrence
                assert not quiet or told.urgent or told.exempt
                assert moment >= told.paused_until or self.offsets != {0}, (
                    f"{reminder.id} is paused"
                )
                if shown.kind == "warning":
                    assert shown.t < reminder.coming <= shown.t + max(reminder.warn_before)
                    self.count["warned"] += 1
                    continue
                on_time = occurrence.due <= shown.t or occurrence.shown_at or told.set_ahead
                assert on_time, f"{reminder.id} came early"
                if not (told.urgent or told.nag_every or self.far_off or reminder.id in self.ended):
                    self.firsts[reminder.id, occurrence.due] += 1
                    again = self.firsts[reminder.id, occurrence.due] > 1
                    assert not again or told.excused_until > -inf, f"{reminder.id} came twice"
                told.shown = moment
                self.count["shown"] += 1
        self.seen = len(self.pc.shown)

    def check_endings(self):
        stored = self.stored()
        for id, told in list(self.open.items()):
            if stored.get(id) == told.title:
                assert not told.must_end, f"{id} did not end"
                continue
            assert id in self.may_end, f"{id} ({told.title}) has ended for no reason"
            assert self.reason_logged(id) in (self.may_end[id], "answer" if told.every else None)
            told.must_end = False
            self.ended[id] = self.open.pop(id), self.pc.now
            self.count[self.may_end[id]] += 1
        self.may_end.clear()

    def check_nothing_waits(self):
        pc = self.pc
        resting = pc.now - self.last_word <= 2 * MINUTE + 1  # between rounds, or before a retry
        if pc.offset or not pc.server_up or resting:
            return
        held = self.dnd, not 7 <= datetime.fromtimestamp(pc.now, self.zone).hour < 22
        early = 2 * SMALL_OFFSET if self.offsets & {SMALL_OFFSET, -SMALL_OFFSET} else 1
        for id, told in self.open.items():
            if pc.now <= told.paused_until:
                continue
            if told.urgent or not (held[0] or (held[1] and not told.exempt)):
                self.check_moved_and_nagging(id, told, early)
                if told.put_off:
                    since, until = told.put_off
                    waited = max(until, told.first or 0, told.excused_until) <= pc.now
                    assert not waited or told.shown >= since, f"{id} did not come back"
                due = self.last_due(told)
                assert due is None or told.shown >= due - early, f"{id} ({told.title}) is unshown"
                self.count["checked"] += due is not None

    def check_moved_and_nagging(self, id, told, early):
        now = self.pc.now
        for due, set_at in told.moved.items():
            if max(due, told.excused_until) < now:
                owed = due - early if due > self.offset_since else set_at
                assert told.shown >= owed, f"the moved time of {id} is unshown"
                self.count["moved and shown"] += 1
        if told.nag_every and self.offsets == {0}:
            awaits_answer = self.pc.ask("reminder", id=id)["status"] in ("delivered", "expired")
            assert not awaits_answer or now - told.shown <= told.nag_every + 1, f"{id} gave up"
            self.count["nagged"] += awaits_answer

    def last_due(self, told):
        now = self.pc.now
        if told.first is None or told.first > now:
            return None
        if told.set_ahead and told.shown > -inf:  # its time is one of a wrong clock
            return None
        if told.every is None:
            if told.excused_until > -inf:
                return None
            # If its time passed while the clock was wrong, it is enough that it came at all.
            # So it is if it was counted anew from Done, by a clock that went back.
            exact = told.first > self.offset_since and not (told.after_done and self.far_off)
            return told.first if exact else told.made
        if told.every == DAY:
            wall = datetime.fromtimestamp(now, self.zone)
            wall -= timedelta(days=wall.hour < told.hour)
            due = wall.replace(hour=told.hour, minute=0, second=0, microsecond=0).timestamp()
        else:
            due = told.first + (min(now, told.last + 1) - told.first) // told.every * told.every
        not_before = max(self.right_since, told.excused_until, told.paused_until, told.made)
        return due if due > not_before else None

    def check_history(self):
        ((oldest,),) = self.query("SELECT min(start) FROM stays")
        if self.oldest_stay and (oldest or inf) > self.oldest_stay and not self.believed_a_lie:
            assert self.pc.now - self.oldest_stay > 80 * DAY, "history was rolled up early"
        self.oldest_stay = oldest
