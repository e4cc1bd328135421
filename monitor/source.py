"""What a mechanism must offer, and what it reports to.

Building a source is its probe: it raises `Unavailable` if it cannot work here. Each source
then has one thread, which calls `look` once and `step` for ever. Whatever they raise closes
the source, and a new one is built after a pause.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, Protocol

from monitor.events import AwayReason, GestureKind
from monitor.shared.probe import Finding as Finding
from monitor.shared.probe import Unavailable as Unavailable
from monitor.shared.wakeup import Wakeup

Topic = Literal["windows", "input", "hotkey", "idle", "sleep", "screensaver", "calls", "dnd"]


class Untrustworthy(Unavailable):
    """A mechanism passes its probe but gives wrong answers, so it is not tried again."""


@dataclass(frozen=True)
class Window:
    id: str
    app: str
    title: str | None  # None if it was not read: during a pause, or as its app gave no answer
    fullscreen: bool = False
    pid: int | None = None


class Sink(Protocol):
    """Takes what sources see, from any thread. Repeating a state is harmless."""

    @property
    def paused(self) -> bool:
        """While true, titles are not to be read."""

    def front(self, window: Window | None) -> None: ...
    def closed(self, window: str) -> None: ...
    def attention(self, app: str) -> None: ...
    def count(self, keys: int = 0, clicks: int = 0) -> None: ...
    def gesture(self, kind: GestureKind) -> None: ...
    def hotkey(self) -> None: ...
    def away(self, topic: Topic, reason: AwayReason, on: bool) -> None: ...
    def microphone(self, apps: Collection[str]) -> None: ...
    def dnd(self, on: bool) -> None: ...


class Source(ABC):
    """One mechanism. It is built, run and closed on one thread."""

    detail: str  # how it works, in words for `guardian doctor`
    shortfall: Unavailable | None = None  # set if it works only in part

    def look(self, sink: Sink) -> None:  # noqa: B027 (optional)
        """Report the present state. Called first, and again after `wakeup` was set."""

    @abstractmethod
    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        """Block until something happens, and report it. Return soon after `wakeup` is set."""

    def close(self) -> None:  # noqa: B027 (optional)
        """Let go of connections and threads."""


class WindowSource(Source):
    """Also the way back. These methods are called on other threads, and may block briefly."""

    @abstractmethod
    def windows(self) -> list[Window]:
        """Every open window, on all workspaces. Raises if it cannot tell: unlisted means gone."""

    @abstractmethod
    def activate(self, window: str) -> bool:
        """Ask for a window to be put in front. False if the request was not taken."""
