"""The four clocks that tasks are timed by. Each has a type, so that mypy refuses to mix them.

wall     seconds since the epoch, as events carry them; it can be set back
elapsed  all the time that has passed; it goes on when the wall clock is set back
present  the part of that with the person there, and watched: the wait for a nudge
free     the part of that outside meetings: how long until a task lapses
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, NewType, Self, overload

from guardian.engine.tasks.thresholds import JITTER

WallTime = NewType("WallTime", float)  # a float to mypy too, as it is in the rest of the program

if TYPE_CHECKING:

    class _Moment:
        """Unlike a `NewType`, it cannot be compared with, or taken from, any other float."""

        def __init__(self, seconds: float) -> None: ...
        def __lt__(self, other: Self) -> bool: ...
        def __ge__(self, other: Self) -> bool: ...
        def __gt__(self, other: Self) -> bool: ...
        def __add__(self, seconds: float) -> Self: ...
        @overload
        def __sub__(self, other: Self) -> float: ...
        @overload
        def __sub__(self, other: float) -> Self: ...
        def __sub__(self, other: Any) -> Any: ...

    class ElapsedTime(_Moment): ...

    class PresentTime(_Moment): ...

    class FreeTime(_Moment): ...
else:
    ElapsedTime = PresentTime = FreeTime = float

# Moments on every clock:
START: Final[Any] = 0.0
NEVER: Final[Any] = -1e12  # before any other, and JSON can hold it


@dataclass(slots=True)
class Clock:
    wall: WallTime = START  # until the first event
    elapsed: ElapsedTime = START
    present: PresentTime = START
    free: FreeTime = START

    def notice_setback(self, now: float) -> None:
        if not self.wall or now < self.wall - JITTER:
            self.wall = WallTime(now)

    def run_to(self, now: float, present: bool, in_meeting: bool) -> None:
        passed = now - self.wall
        if passed > 0:
            self.wall = WallTime(now)
            self.elapsed += passed
            if present:
                self.present += passed
            if not in_meeting:
                self.free += passed
