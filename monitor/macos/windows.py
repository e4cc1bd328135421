"""The app in front by NSWorkspace, and its window by the Accessibility API, if we may."""

import os
import secrets
import threading
from dataclasses import dataclass

from monitor.macos import permission
from monitor.macos.apps import app_name
from monitor.macos.badges import Badges
from monitor.macos.system import accessibility as ax
from monitor.macos.system import session, workspace
from monitor.programs import has_quit
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import CallbackQueue, Sink, Window, WindowSource

FIRST_RETRY = 0.25  # an app that is starting comes to the front before it can answer
LONGEST_RETRY = 30.0
TRUST_LAG = 1.0  # a change of permission is announced before it takes effect

_TITLE = "AXTitleChanged"
_DESTROYED = "AXUIElementDestroyed"
_NAMES_ONLY = Unavailable(
    "Without the Accessibility permission only the app in front is known, so nudges cannot name "
    "a document and Take me back raises the app.",
    permission.REMEDY,
)


@dataclass(frozen=True)
class Known:
    id: str
    app: workspace.App
    element: ax.Element | None  # None stands for the app as a whole


class KnownWindows:
    """The windows that we have met, since the Accessibility API gives them no ids. For any thread.

    The API also lists only those on the current Space, but an element that we kept goes on working.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: dict[tuple[int, ax.Element], Known] = {}

    def meet(self, app: workspace.App, element: ax.Element | None) -> Known:
        # Random, so that an id stored by an earlier run never means another window.
        fresh = Known(secrets.token_hex(6), app, element)
        with self._lock:
            return self._known.setdefault((app.pid, element), fresh)

    def forget(self, pid: int, element: ax.Element | None) -> Known | None:
        with self._lock:
            return self._known.pop((pid, element), None)

    def all(self) -> list[Known]:
        with self._lock:
            return list(self._known.values())


class MacWindows(WindowSource):
    detail = "NSWorkspace and Accessibility events (attention only from Dock badges)"

    def __init__(self) -> None:
        ax.limit_waiting()
        self.shortfall = None if permission.is_granted() else _NAMES_ONLY
        self._permission = permission.Permission()
        self._known = KnownWindows()
        self._badges = Badges()
        self._observers: dict[int, ax.Observer] = {}
        self._followed: Known | None = None  # the one window whose title may wake us
        self._front_pid: int | None = None
        self._retry: float | None = None
        # A pair is a window that has closed.
        self._queue: CallbackQueue[str | tuple[int, ax.Element]] = CallbackQueue()
        self._notices = workspace.Subscription(
            {"activated", "quit", "space", "trust"}, self._queue.put
        )

    def look(self, sink: Sink) -> None:
        granted = permission.is_granted()
        app = workspace.front_app()
        # Our own process has no windows; a click on a notification brings it to the front.
        if app is None or app.pid <= 0 or app.pid == os.getpid():
            self._follow(None)
            self._retry = None
            sink.front(None)
        else:
            self._look_at(app, sink, granted)
        self.shortfall = None if granted else _NAMES_ONLY
        self._permission.observe(granted)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        news = self._queue.take(wakeup, self._retry)
        for item in news:
            if isinstance(item, tuple):
                self._forget(*item, sink)
        self._forget_quit_apps(sink)
        self.look(sink)
        if "trust" in news:
            self._retry = TRUST_LAG

    def close(self) -> None:
        self._notices.close()
        for observer in self._observers.values():
            observer.close()
        self._queue.close()

    def windows(self) -> list[Window]:
        granted = permission.is_granted()
        silent: set[int] = set()  # a hung app costs one timeout, not one for each window
        for app in workspace.dock_apps():
            try:
                if not granted:
                    raise ax.Forbidden
                for element in ax.elements(ax.application(app.pid), "AXWindows"):
                    self._known.meet(app, element)
            except ax.Failure:
                silent.add(app.pid)
                self._known.meet(app, None)  # it stands for the windows that we are not told of
        found: list[Window] = []
        for known in self._known.all():
            title: str | None = ""
            try:
                if known.app.pid in silent:
                    title = None
                elif known.element is not None:
                    title = ax.text(known.element, "AXTitle")
            except ax.Gone:
                continue
            except ax.Failure:
                silent.add(known.app.pid)
                title = None
            found.append(Window(known.id, app_name(known.app), title, pid=known.app.pid))
        return found

    def activate(self, window: str) -> bool:
        known = next((each for each in self._known.all() if each.id == window), None)
        if known is None:
            return False
        raised = False
        try:
            if known.element is not None:
                ax.write(known.element, "AXMinimized", False)
                ax.write(known.element, "AXMain", True)
                ax.perform(known.element, "AXRaise")
                # From macOS 14, plain activation is a request that may be turned down.
                raised = ax.write(ax.application(known.app.pid), "AXFrontmost", True)
        except ax.Gone:
            return False
        except ax.Failure:
            pass  # the app can still be brought forward
        return workspace.activate(known.app.pid) or raised

    def _look_at(self, app: workspace.App, sink: Sink, granted: bool) -> None:
        switched, self._front_pid = app.pid != self._front_pid, app.pid
        retry, self._retry = self._retry, None
        if sink.paused or not granted:
            self._follow(None)
            sink.front(self._whole(app, sink))
            return
        if switched and self._badges.has_grown(app.name):
            sink.attention(app.name)
        try:
            # An app is without a window for a moment when it closes one or fills the screen.
            sink.front(self._front_window(app) or (self._whole(app, sink) if switched else None))
        except ax.Forbidden:  # this app shuts us out
            sink.front(self._whole(app, sink))
        except ax.Failure:
            self._retry = min(2 * retry, LONGEST_RETRY) if retry and not switched else FIRST_RETRY
            if switched:  # otherwise the person is where they were, and the app merely hangs
                sink.front(self._whole(app, sink))

    def _whole(self, app: workspace.App, sink: Sink) -> Window:
        title = None if sink.paused else ""
        return Window(self._known.meet(app, None).id, app_name(app), title, pid=app.pid)

    def _front_window(self, app: workspace.App) -> Window | None:
        root = ax.application(app.pid)
        self._observe(app.pid, root)
        element = ax.read(root, "AXFocusedWindow")
        if element is not None and ax.text(element, "AXRole") == "AXSheet":
            element = ax.read(element, "AXParent")  # a Save dialog is part of its document
        if element is None:
            self._follow(None)
            return None
        known = self._known.meet(app, element)
        self._follow(known)  # before reading, so that no change falls between the two
        # Slide shows and players cover the screen without using its full-screen mode.
        fullscreen = ax.read(element, "AXFullScreen") or ax.size(element) in session.display_sizes()
        title = ax.text(element, "AXTitle")
        return Window(known.id, app_name(app), title, bool(fullscreen), app.pid)

    def _observe(self, pid: int, root: ax.Element) -> None:
        def tell(element: ax.Element, name: str) -> None:
            self._queue.put((pid, element) if name == _DESTROYED else name)

        if pid not in self._observers:
            self._observers[pid] = ax.Observer(pid, tell)
        if self._followed is None or self._followed.app.pid != pid:
            self._observers[pid].add(root, "AXFocusedWindowChanged")
            self._observers[pid].add(root, "AXMainWindowChanged")

    def _follow(self, known: Known | None) -> None:
        if known is self._followed:
            return
        left, self._followed = self._followed, None
        if left is not None and (observer := self._observers.get(left.app.pid)):
            observer.remove(left.element, _TITLE)
        if known is not None:
            self._observers[known.app.pid].add(known.element, _DESTROYED)
            self._observers[known.app.pid].add(known.element, _TITLE)
            self._followed = known

    def _forget(self, pid: int, element: ax.Element | None, sink: Sink) -> None:
        if known := self._known.forget(pid, element):
            sink.closed(known.id)

    def _forget_quit_apps(self, sink: Sink) -> None:
        """An app that crashes, or has no icon in the Dock, goes without a word."""
        met = self._known.all()
        ended = set(filter(has_quit, {known.app.pid for known in met} | self._observers.keys()))
        for known in met:
            if known.app.pid in ended:
                self._forget(known.app.pid, known.element, sink)
        for pid in ended & self._observers.keys():
            self._observers.pop(pid).close()
