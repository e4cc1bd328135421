"""What every format is read into: the watchers' events, and what the person did about ours."""

from collections.abc import Sequence
from dataclasses import dataclass

from monitor.events import Event

# The engine computes with dates a little to either side, and Windows has none before 1970.
EARLIEST, LATEST = 31_536_000, 32_503_680_000
YEARS = "between the years 1971 and 2999"


@dataclass(frozen=True, slots=True)
class Remind:
    t: float
    text: str


@dataclass(frozen=True, slots=True)
class Respond:
    t: float
    to: str
    action: str
    minutes: float | None


@dataclass(frozen=True, slots=True)
class End:
    t: float


Step = Event | Remind | Respond | End


@dataclass(frozen=True)
class Recording:
    kind: str  # such as "a Tockler export"
    steps: list[Step]
    notes: Sequence[str] = ()  # what was left out, for the person
