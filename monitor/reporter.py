"""Turns what all the sources see into one ordered stream of events."""

import re
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import replace

from monitor import events, notices
from monitor.browser.browsers import Browsers
from monitor.browser.gate import Gate
from monitor.events import AwayReason, Event, Evidence, Focus, GestureKind
from monitor.input_tally import InputTally
from monitor.notices import Notice
from monitor.privacy import APP_LIMIT, PrivacyRules
from monitor.prompts import Prompts
from monitor.sensitive import is_private_start_page
from monitor.shared.identity import APP_ID
from monitor.shared.wakeup import Wakeup
from monitor.source import FLUSH_AFTER, Topic, Window
from monitor.text import app_key, app_names, clean_text

_STRENGTH: dict[AwayReason, int] = {"idle": 1, "lock": 2, "sleep": 3}
_LOCK_SCREENS = re.compile(
    r"i3lock|slock|xlock|xsecurelock|xtrlock|lightlocker|kscreenlockergreet|ddelock"
    r"|(x|gnome|mate|cinnamon|xfce4)screensaver|swaylock|hyprlock|gtklock"
    r"|lockapp|logonui|loginwindow|screensaverengine"
)


def is_lock_screen(app: str) -> bool:
    return any(_LOCK_SCREENS.fullmatch(name) for name in app_names(app))


class Reporter:
    """The `Sink` of every source. It posts under its lock, so `post` must not block."""

    def __init__(
        self,
        privacy: PrivacyRules,
        post: Callable[[Event], None],
        on_hotkey: Callable[[str], None],
        browsers: Browsers | None = None,
        prompts: Prompts | None = None,
    ) -> None:
        browsers = browsers or Browsers()
        self.prompts = prompts or Prompts()
        self._gate = Gate(privacy, browsers, post, self.flush, self._show_focus)
        self._post = self._gate.post
        self._on_hotkey = on_hotkey
        self._lock = browsers.lock
        self._paused = False
        self._front: Window | None = None
        self._in_front: Window | None = None  # the same, but also during a pause
        self._incognito: set[str] = set()  # windows that stay private until they close
        self._input = InputTally()
        self._flush_timer: threading.Timer | None = None
        self._read_input: Callable[[], None] | None = None
        self._is_reading = False
        self.prompts.catch_up = self.catch_up
        self._absences: set[tuple[str, AwayReason]] = set()
        self._away_strength = 0
        self._awaiting_return: set[Wakeup] = set()
        self._caller: str | None = None
        self._dnd = self._active = self._untouched = False
        self._subscribers: list[Callable[[Notice], None]] = []
        self._shown: notices.InFront | notices.Unwatched = notices.Unwatched(paused=False)
        self._followed: set[str] = set()  # windows whose titles are wanted when not in front

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def locked(self) -> bool:
        return self._away_strength >= _STRENGTH["lock"]

    def set_paused(self, paused: bool) -> None:
        with self._lock:
            self.flush()
            self.active(False)
            self._paused = paused
            self._front = None
            self._gate.start_afresh(paused=paused)
            self._show(notices.Unwatched(paused))

    def set_privacy(self, privacy: PrivacyRules) -> None:
        with self._lock:
            if privacy != self._gate.privacy:
                self._gate.privacy = privacy
                self._gate.start_afresh(paused=self._paused)
                self._post_front()

    def front(self, window: Window | None) -> None:
        """No window in front is no switch: it happens for a moment between any two."""
        with self._lock:
            locked = window is not None and is_lock_screen(window.app)
            self._set_absence("front window", "lock", locked)
            self._in_front = window and replace(window, title=None)
            self._front = None if locked or self._paused else window
            if locked:
                self._show(notices.Unwatched(self._paused))
            self._post_front()

    def in_front(self) -> Window | None:
        """Without its title."""
        return self._in_front

    def _post_front(self) -> None:
        if (window := self._front) is None or window.title is None:
            self._gate.front(None)
            return
        app = APP_ID if app_key(APP_ID) in app_names(window.app) else window.app
        if is_private_start_page(app, window.title):
            self._incognito.add(window.id)
        self._gate.front(replace(window, app=app), private=window.id in self._incognito)

    def _show_focus(self, focus: Focus | None, pid: int | None) -> None:
        if focus is None or focus.private or focus.window is None:
            self._show(notices.Unwatched(paused=False))
        else:
            is_page = focus.tab is not None
            self._show(notices.InFront(focus.window, focus.app, focus.title, pid, is_page))

    def closed(self, window: str) -> None:
        with self._lock:
            self.catch_up()
            self._incognito.discard(window)
            self._followed.discard(window)
            self._tell(notices.Gone(window))
            if self._front is not None and self._front.id == window:
                self._front = None
            self._gate.closed(window)
            self._post(events.Closed(time.time(), window))

    def attention(self, app: str) -> None:
        with self._lock:
            if not self._paused:
                self._post(events.Attention(time.time(), clean_text(app, APP_LIMIT)))

    def count(self, keys: int = 0, clicks: int = 0) -> None:
        with self._lock:
            if not self._accepts_input():
                return
            self._input.count(keys, clicks)
            if self._flush_timer is None and self._read_input is None:
                self._flush_timer = threading.Timer(FLUSH_AFTER, self.flush)
                self._flush_timer.daemon = True
                self._flush_timer.start()

    def read_input_with(self, read: Callable[[], None]) -> None:
        with self._lock:
            self.flush()
            self._read_input = read

    def stop_reading_with(self, read: Callable[[], None]) -> None:
        with self._lock:
            if self._read_input is read:
                self.flush()
                self._read_input = None

    def catch_up(self) -> None:
        with self._lock:
            if self._read_input and not self._is_reading:  # what it reports leads back here
                self._is_reading = True
                try:
                    self._read_input()
                finally:
                    self._is_reading = False

    def active(self, on: bool) -> None:
        with self._lock:
            on = on and self._accepts_input()
            if on != self._active:
                self._active = on
                self._post(events.Active(time.time(), on))
                if not on:
                    self._tell(notices.Counted())

    def gesture(self, kind: GestureKind) -> None:
        with self._lock:
            if self._accepts_input():
                self.flush()
                self._input.note_command()
                self._post(events.Gesture(time.time(), kind))

    def command_key(self, is_enter: bool) -> None:
        with self._lock:
            if self._accepts_input():
                self._input.note_command(is_enter)
                if is_enter:
                    self._tell(notices.Entered())

    def last_command_at(self) -> float:
        self.catch_up()
        return self._input.last_command_at()

    def has_open_line(self) -> bool:
        self.catch_up()
        return self._input.has_open_line()

    def subscribe(self, put: Callable[[Notice], None]) -> None:
        with self._lock:
            self._subscribers.append(put)
            put(self._shown)

    def unsubscribe(self, put: Callable[[Notice], None]) -> None:
        with self._lock:
            self._subscribers.remove(put)

    def _show(self, front: notices.InFront | notices.Unwatched) -> None:
        if front != self._shown:
            self._shown = front
            self._tell(front)

    def _tell(self, notice: Notice) -> None:
        for put in self._subscribers:
            put(notice)

    def report(self, evidence: Evidence) -> None:
        """After the keys so far, since what matters is whether any came later."""
        with self._lock:
            self.flush()
            self._post(evidence)

    def follow_title(self, window: str, on: bool) -> None:
        with self._lock:
            (self._followed.add if on else self._followed.discard)(window)

    def wants_title(self, window: str) -> bool:
        return window in self._followed and not self._paused

    def retitled(self, window: Window) -> None:
        with self._lock:
            if self.wants_title(window.id) and window.title is not None:
                focus = self._gate.privacy.screen(Focus(0.0, window.app, window.title))
                self._tell(notices.Retitled(window.id, focus.title))

    def _accepts_input(self) -> bool:
        """Not at a lock screen, where the count would be the length of a password."""
        self._set_absence("idle", "idle", False)  # so that `Back` comes before the input
        return not self._paused and not self._absences

    def flush(self) -> None:
        with self._lock:
            self.catch_up()
            if self._flush_timer is not None:
                self._flush_timer.cancel()
                self._flush_timer = None
            if any(counts := self._input.take()):
                self._post(events.Input(time.time(), *counts))
                self._tell(notices.Counted())

    def hotkey(self, name: str) -> None:
        self._on_hotkey(name)

    def away(self, topic: Topic, reason: AwayReason, on: bool) -> None:
        with self._lock:
            self._set_absence(topic, reason, on)

    def wake_on_return(self, wakeup: Wakeup) -> bool:
        with self._lock:
            if self._absences:
                self._awaiting_return.add(wakeup)
            return bool(self._absences)

    def untouched(self, on: bool) -> None:
        with self._lock:
            if on != self._untouched:
                self._untouched = on
                self._post(events.Untouched(time.time(), on))

    def _set_absence(self, witness: str, reason: AwayReason, on: bool) -> None:
        """The person is back only when no witness says that they are away."""
        if on != ((witness, reason) in self._absences):
            self.catch_up()
        if on:
            self._absences.add((witness, reason))
            if _STRENGTH[reason] > self._away_strength:
                self._away_strength = _STRENGTH[reason]
                self.flush()
                self._post(events.Away(time.time(), reason))
        elif (witness, reason) in self._absences:
            self._absences.remove((witness, reason))
            left = max((why for _, why in self._absences), key=_STRENGTH.__getitem__, default=None)
            self._away_strength = _STRENGTH[left] if left else 0
            if left is None:
                self._post(events.Back(time.time()))
                while self._awaiting_return:
                    self._awaiting_return.pop().set()
            elif reason == "sleep" and left != "sleep":  # the machine is awake, with nobody at it
                self._post(events.Away(time.time(), left))

    def microphone(self, apps: Collection[str]) -> None:
        """A call lasts from the first app that takes the microphone to the last that lets go."""
        with self._lock:
            if apps and self._caller is None:
                self._caller = clean_text(min(apps), APP_LIMIT)
                self._post(events.Call(time.time(), True, self._caller))
            elif not apps and self._caller is not None:
                app, self._caller = self._caller, None
                self._post(events.Call(time.time(), False, app))

    def dnd(self, on: bool) -> None:
        with self._lock:
            if on != self._dnd:
                self._dnd = on
                self._post(events.Dnd(time.time(), on))

    def withdraw(self, topic: Topic) -> None:
        """End whatever a lost source had begun, since it can no longer report the end."""
        with self._lock:
            for reason in _STRENGTH:
                self._set_absence(topic, reason, False)
            if topic == "windows":
                self.front(None)
            elif topic == "input":
                self.active(False)
            elif topic == "idle":
                self.untouched(False)
            elif topic == "calls":
                self.microphone(())
            elif topic == "dnd":
                self.dnd(False)
