"""A reminder, and the one occurrence of it that has come due.

`next_at` is the occurrence still to come. When its time arrives it becomes `occurrence`, and stays
there until it is answered. So a repeat can be both waiting for an answer and scheduled again.
Times of a repeat that were moved wait in `moved`, so that the repeat goes on around them.
"""

from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Literal, TypedDict, TypeVar

from guardian.durations import DAY, MINUTE, counted, spell_duration
from guardian.engine.data.repeat import Interval, Repeat
from guardian.engine.tasks.views import WayBack
from guardian.settings.schema import Priority

Ending = Literal["done", "dismissed", "expired"]
Status = Literal["pending", "snoozed", "delivered"] | Ending

MARKS: dict[Priority, str] = {"urgent": "[!]", "normal": "[-]", "low": "[.]"}
RANKS: dict[Priority, int] = {"urgent": 0, "normal": 1, "low": 2}
NAG_EVERY = 30 * MINUTE
AT_THE_DESK = "back at the desk"  # the one context that is no window


@dataclass(frozen=True, slots=True)
class Note:
    """A line on a task. Without text, it only keeps the task for tomorrow."""

    way_back: WayBack
    text: str
    left_at: float  # the task
    created_at: float

    @property
    def id(self) -> str:
        return self.way_back.task_id

    @property
    def title(self) -> str:
        return f"Note on {self.way_back.name}" + (f": {self.text}" if self.text else "")


@dataclass(frozen=True, slots=True)
class Occurrence:
    due: float
    show_at: float | None  # None once it has been shown
    overdue_since: float  # a snooze or an escalation starts this anew
    shown_at: float | None = None
    snoozed: bool = False
    unseen: bool = False  # shown to an empty room
    missed: bool = False  # so late that it went into the summary
    ladder_from: float | None = None
    rungs_climbed: int = 0
    escalated_to: Priority | None = None
    again: bool = False  # it was shown and awaits an answer, and `show_at` is for one more time
    since: float | None = (
        None  # the first of the missed times that it stands for, or a snooze's end
    )

    @property
    def wanted_since(self) -> float:
        return self.since or self.due


class Changes(TypedDict, total=False):
    """Fields of a draft, given apart from its sentence or changed later."""

    title: str
    next_at: float | None
    repeat: Repeat | None
    context: str | None
    priority: Priority
    body: str
    until_done: bool
    quiet_exempt: bool
    nag: bool
    nag_every: float
    warn_before: tuple[float, ...]
    link: str
    tags: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Draft:
    """What the person asked for. With neither time nor context, it is for "sometime"."""

    title: str
    next_at: float | None = None
    repeat: Repeat | None = None
    context: str | None = None
    priority: Priority | None = None  # None takes the default
    body: str = ""
    until_done: bool = False  # Done ends the whole repeat
    quiet_exempt: bool = False
    nag: bool = False  # each occurrence is shown until it is answered
    nag_every: float = NAG_EVERY
    warn_before: tuple[float, ...] = ()  # seconds before each occurrence, the longest first
    link: str = ""  # a web address or a file's whole path
    tags: tuple[str, ...] = ()  # without the "#"
    # Only an import gives these:
    uid: str = ""  # by which it is known the next time
    moved: tuple[float, ...] = ()
    paused: bool = False
    paused_until: float | None = None

    @property
    def schedule(self) -> Changes:
        return {"next_at": self.next_at, "repeat": self.repeat, "context": self.context}

    def firings(self, zone: tzinfo, most: int) -> list[float]:
        moments: list[float] = []
        moment = self.next_at
        while moment is not None and len(moments) < most:
            moments.append(moment)
            moment = self.repeat.after(moment, zone) if self.repeat else None
        return moments

    def showings(self, now: float, zone: tzinfo, most: int) -> list[float]:
        """The firings, with the warnings before them."""
        leads = (*self.warn_before, 0)
        moments = {firing - lead for firing in self.firings(zone, most) for lead in leads}
        return sorted(moment for moment in moments if moment > now)[:most]


@dataclass(frozen=True, slots=True)
class Reminder:
    id: int
    title: str
    priority: Priority
    created_at: float
    next_at: float | None = None
    repeat: Repeat | None = None
    context: str | None = None
    body: str = ""
    until_done: bool = False
    quiet_exempt: bool = False
    way_back: WayBack | None = None
    occurrence: Occurrence | None = None
    ended: Ending | None = None
    nag: bool = False
    as_of: float = 0.0  # the latest that the clock showed when it was changed
    nag_every: float = NAG_EVERY
    warn_before: tuple[float, ...] = ()
    warned_at: float = 0.0  # no warning up to this moment is still owed
    link: str = ""
    tags: tuple[str, ...] = ()
    uid: str = ""
    moved: tuple[float, ...] = ()  # earliest first
    moved_before: tuple[float, ...] = ()  # the last that came due, in case the clock was ahead
    paused: bool = False
    paused_until: float | None = None

    @property
    def coming(self) -> float | None:
        """The occurrence still to come, moved or not."""
        if self.paused:
            return None
        return min(self.moved[0], self.next_at or self.moved[0]) if self.moved else self.next_at

    @property
    def repeats(self) -> bool:
        """Not if it only comes again and again until it is done once."""
        return self.repeat is not None and not (
            self.until_done and isinstance(self.repeat, Interval)
        )

    @property
    def known_as(self) -> str:
        """Its name in a file, here and in other programs."""
        return self.uid or f"{int(self.created_at)}-{self.id}@intent-guardian"

    @property
    def current_priority(self) -> Priority:
        return (self.occurrence and self.occurrence.escalated_to) or self.priority

    @property
    def status(self) -> Status:
        if self.ended:
            return self.ended
        match self.occurrence:
            case Occurrence(snoozed=True):
                return "snoozed"
            case Occurrence(missed=True):
                return "expired"
            case Occurrence(show_at=None) | Occurrence(again=True):
                return "delivered"
        return "pending"

    @property
    def unanswered(self) -> bool:
        return self.status in ("delivered", "expired") and not self.ended

    @property
    def done_stops_repeats(self) -> bool:
        return self.until_done and self.repeat is not None

    @property
    def for_sometime(self) -> bool:
        return not (self.coming or self.context or self.occurrence or self.ended or self.paused)

    @property
    def fires_at(self) -> float | None:
        """When it next wants to be shown; in the past while it is being held."""
        occurrence = self.occurrence
        if occurrence and occurrence.show_at and occurrence.again:
            return min(occurrence.show_at, self.coming or occurrence.show_at)
        return (occurrence and occurrence.show_at) or self.coming


def marked(words: str, priority: Priority, in_text: bool = False) -> str:
    """On the desktop an icon shows the priority. Not all draw it, so urgent keeps its mark."""
    return f"{MARKS[priority]} {words}" if in_text or priority == "urgent" else words


def awaited_place(context: str) -> str:
    return "when you are back at the desk" if context == AT_THE_DESK else f"next time in {context}"


def insistence(planned: Draft | Reminder) -> str:
    """What "until done" will mean for it, in words. Empty if it does not insist."""
    if planned.nag and not planned.until_done:
        nagging = f"nagging every {spell_duration(planned.nag_every)} until done"
        return f"each time {nagging}" if planned.repeat else nagging
    if planned.until_done and planned.repeat:
        return "until done (Done ends all its repeats)"
    return "until done" if planned.until_done else ""


def spell_lead(seconds: float) -> str:
    return spell_duration(seconds) if seconds % DAY else counted(int(seconds // DAY), "day")


def warnings_in_words(planned: Draft | Reminder) -> str:
    if not planned.warn_before:
        return ""
    *first, last = map(spell_lead, planned.warn_before)
    return f"warning {' and '.join(filter(None, (', '.join(first), last)))} before"


def as_said(draft: Draft) -> Draft:
    """In a sentence with no repeat, "nag me until done" is "until done"."""
    if draft.nag and not draft.repeat and draft.nag_every == NAG_EVERY:
        return replace(draft, nag=False, until_done=True)
    return draft


Planned = TypeVar("Planned", Draft, Reminder)


def timed_anew(reminder: Reminder, now: float) -> Reminder:
    """After it was given a new time. A single one counts as set now, if the clock goes back."""
    is_single = not (reminder.repeat or reminder.way_back)
    created_at = now if is_single else min(reminder.created_at, now)
    anew = replace(reminder, uid=reminder.known_as, created_at=created_at, as_of=now)
    return replace(anew, occurrence=None, warned_at=now)


def changed(planned: Planned, changes: Changes) -> Planned:
    """A way of insisting that is given replaces the other."""
    nag = planned.nag and "until_done" not in changes
    until_done = planned.until_done and not changes.get("nag")
    return replace(replace(planned, nag=nag, until_done=until_done), **changes)
