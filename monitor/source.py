"""What a mechanism must offer, what it reports to, and the parts that several are built from.

Building a source is its probe: it raises `Unavailable` if it cannot work here. Each source
then has one thread, which calls `look` once and `step` for ever. Whatever they raise closes
the source, and a new one is built after a pause.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, Literal, Protocol, TypeVar

from monitor import events
from monitor.events import AwayReason, Evidence, GestureKind
from monitor.notices import Notice
from monitor.prompts import Prompts
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup

Topic = Literal[
    "windows", "input", "hotkey", "idle", "sleep", "screensaver", "calls", "dnd", "files",
    "commands",
]  # fmt: skip

FLUSH_AFTER = 2.0  # seconds from the first key or click to its `Input`
AWAY_POLL = 60.0  # between readings of what has no event, while the person is away
RETURN_POLL = 2.0  # seconds between readings of an idle counter during an absence
# A fast mouse can make a few readings exactly zero, but not this many a minute apart.
ZEROS_WHEN_STUCK = 10


class Untrustworthy(Unavailable):
    """A mechanism passes its probe but gives wrong answers, so it is not tried again."""


class Closable(Protocol):
    def close(self) -> None: ...


Resource = TypeVar("Resource", bound=Closable)
Item = TypeVar("Item")


@dataclass(frozen=True)
class Window:
    id: str
    app: str
    title: str | None  # None if it was not read: during a pause, or as its app gave no answer
    fullscreen: bool = False
    pid: int | None = None


class Sink(Protocol):
    """Takes what sources see, from any thread. Repeating a state is harmless."""

    prompts: Prompts

    @property
    def locked(self) -> bool:
        """Or asleep. It waits for no other thread."""

    @property
    def paused(self) -> bool:
        """While true, titles are not to be read."""

    def front(self, window: Window | None) -> None: ...
    def closed(self, window: str) -> None: ...
    def attention(self, app: str) -> None: ...
    def count(self, keys: int = 0, clicks: int = 0) -> None: ...
    def active(self, on: bool) -> None: ...
    def gesture(self, kind: GestureKind) -> None: ...
    def hotkey(self, name: str) -> None: ...
    def away(self, topic: Topic, reason: AwayReason, on: bool) -> None: ...
    def untouched(self, on: bool) -> None: ...
    def microphone(self, apps: Collection[str]) -> None: ...
    def dnd(self, on: bool) -> None: ...

    def wake_on_return(self, wakeup: Wakeup) -> bool:
        """For polling less. False, with nothing arranged, if the person is here."""

    def in_front(self) -> Window | None:
        """Without its title, and so also if it is private."""

    def read_input_with(self, read: Callable[[], None]) -> None:
        """For a source that lets input pile up, and calls `flush` itself within `FLUSH_AFTER`.

        `read` reports the pile. It is called before whatever must follow that input, on any
        thread but never on two at once, and may neither block nor raise.
        """

    def stop_reading_with(self, read: Callable[[], None]) -> None:
        """A source that is slow to close may have a successor by then, whose `read` stays."""

    def catch_up(self) -> None:
        """Calls that `read`."""

    def flush(self) -> None:
        """Posts the keys and clicks so far."""

    def command_key(self, is_enter: bool) -> None:
        """The key just counted was Enter or a shortcut, and so may have made something happen."""

    def last_command_at(self) -> float:
        """Of the last such key or click, by the wall clock. 0 if typing has gone on since."""

    def has_open_line(self) -> bool:
        """Whether anything has been typed since the last Enter, as far as is known."""

    def subscribe(self, put: Callable[[Notice], None]) -> None:
        """`put` must not block. It is first told what is in front."""

    def unsubscribe(self, put: Callable[[Notice], None]) -> None: ...
    def report(self, evidence: Evidence) -> None: ...

    def follow_title(self, window: str, on: bool) -> None:
        """Ask for `Retitled` notices of a window."""

    def wants_title(self, window: str) -> bool:
        """Whether `retitled` is wanted for a window that is not in front."""

    def retitled(self, window: Window) -> None: ...


class Source(ABC):
    """One mechanism. It is built, run and closed on one thread."""

    detail: str  # how it works, in words for `guardian doctor`
    shortfall: Unavailable | None = None  # set if it works only in part
    _owned: tuple[Closable, ...] = ()

    def look(self, sink: Sink) -> None:  # noqa: B027 (optional)
        """Report the present state. Called first, and again after `wakeup` was set."""

    @abstractmethod
    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        """Block until something happens, and report it. Return soon after `wakeup` is set."""

    def own(self, resource: Resource) -> Resource:
        """Have `close` close it, before whatever was owned earlier."""
        self._owned = (resource, *self._owned)
        return resource

    def close(self) -> None:
        """Let go of connections and threads."""
        for resource in self._owned:
            resource.close()


class WindowSource(Source):
    """Also the way back. These methods are called on other threads, and may block briefly."""

    @abstractmethod
    def windows(self) -> list[Window]:
        """Every open window, on all workspaces. Raises if it cannot tell: unlisted means gone."""

    @abstractmethod
    def activate(self, window: str) -> bool:
        """Ask for a window to be put in front. False if the request was not taken."""


class IdleCounter(Source):
    """Reads the time since the last input, and sleeps until the person could have become idle."""

    _zeros = 0

    @abstractmethod
    def seconds_idle(self) -> float: ...

    def wait_for_input(self, wakeup: Wakeup) -> None:
        """Return once there may have been input. Polls, unless the platform has an event."""
        wakeup.wait(timeout=RETURN_POLL)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        idle = self.seconds_idle()
        self._zeros = self._zeros + 1 if idle == 0 else 0
        if self._zeros >= ZEROS_WHEN_STUCK:
            raise Untrustworthy(
                "The desktop's idle time is always zero.",
                "Quit any program that simulates input to keep the screen awake, then restart.",
            )
        sink.away("idle", "idle", idle >= events.IDLE_AFTER)
        if idle >= events.IDLE_AFTER:
            self.wait_for_input(wakeup)
        else:
            wakeup.wait(timeout=events.IDLE_AFTER - idle)


class CallbackQueue(Wakeup, Generic[Item]):
    """Carries items from the system's callbacks, which must not block, to a source's thread."""

    def __init__(self) -> None:
        super().__init__()
        self._items: deque[Item] = deque()

    def put(self, item: Item) -> None:
        self._items.append(item)
        self.set()

    def take(self, wakeup: Wakeup, timeout: float | None = None) -> list[Item]:
        """Wait for items, the wakeup or the timeout."""
        if timeout != 0:
            wakeup.wait(self, timeout=timeout)
        self.clear()
        return [self._items.popleft() for _ in range(len(self._items))]


class Follower(Source):
    """Finds evidence behind the window in front. Its `step` takes from `notices`."""

    wanted: tuple[type, ...]  # the kinds of notice that are worth waking for

    def __init__(self) -> None:
        self.notices: CallbackQueue[Notice] = self.own(CallbackQueue())
        self._sink: Sink | None = None

    def look(self, sink: Sink) -> None:
        if self._sink is None:
            self._sink = sink
            sink.subscribe(self._put)

    def close(self) -> None:
        if self._sink is not None:
            self._sink.unsubscribe(self._put)
        super().close()

    def _put(self, notice: Notice) -> None:
        if isinstance(notice, self.wanted):
            self.notices.put(notice)


@contextmanager
def closing_on_error(resource: Closable) -> Iterator[None]:
    """For a constructor: nobody else can close what was never built."""
    try:
        yield
    except Exception:
        resource.close()
        raise
