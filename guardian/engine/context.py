"""What every part of the engine shares."""

from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any

from guardian.durations import DAY
from guardian.engine.effects import Effect
from guardian.settings.schema import Settings

LONGEST_STEP = 5 * DAY  # a long weekend
CONFIRMED_AFTER = DAY
CONFIRMED_WITHIN = 180 * DAY  # a reading in yet another year agrees with nothing
_NOTED_EVERY = DAY  # each note is a write


@dataclass(slots=True)
class Memory:
    """The small facts that must survive a restart. Each field is plain JSON."""

    last_reminder_id: int = 0
    last_change: int = 0  # that can be undone
    paused: bool = False
    paused_until: float | None = None
    quiet_until: float | None = None
    watch_until: float | None = None  # outside working hours, because the person said so
    # As long as was asked for, which is the most that is left whatever the clock does:
    pause_length: float | None = None
    quiet_length: float | None = None
    believed_at: float = 0.0  # see `believed_time`
    doubted_at: float | None = None
    urgent_sent: list[float] = field(default_factory=list)
    escalations: list[float] = field(default_factory=list)
    meetings_announced: list[float] = field(default_factory=list)  # their starts
    agenda_day: str = ""
    agenda_at: float = 0.0
    zone: str = ""  # the one that the stored times were worked out in
    zone_noted: str = ""  # the inferred one that the person was last told of
    welcomed: bool = False
    no_tray_noted: bool = False
    scrub_owed: bool = False  # a `forget` has not yet reached every file
    banners: dict[str, dict[str, Any]] = field(default_factory=dict)  # see `delivery.outbox`


@dataclass(slots=True)
class Context:
    settings: Settings
    zone: tzinfo
    memory: Memory = field(default_factory=Memory)
    effects: list[Effect] = field(default_factory=list)
    alike: set[frozenset[str]] = field(default_factory=set)  # pairs of titles; never stored
    in_text: bool = False  # notifications are only printed, so no icon can show their priority


def believed_time(memory: Memory, now: float) -> float:
    """The time by which things may expire: `now`, or the last one believed while it is in doubt.

    A clock that leaps far ahead may be wrong, or the computer may have been off. Only a reading a
    day later that agrees tells which.
    """
    if memory.doubted_at is not None and now >= memory.doubted_at + CONFIRMED_AFTER:
        if now <= memory.doubted_at + CONFIRMED_WITHIN:
            memory.believed_at = memory.doubted_at
        memory.doubted_at = None
    if memory.believed_at and now > memory.believed_at + LONGEST_STEP:
        memory.doubted_at = min(memory.doubted_at or now, now)
        return memory.believed_at
    memory.doubted_at = None
    if abs(now - memory.believed_at) >= _NOTED_EVERY:
        memory.believed_at = now
    return now
