"""Whether the person is away, in a meeting, presenting, or not to be disturbed."""

from dataclasses import astuple, dataclass
from math import inf

from guardian.engine.tasks.catalog import Kind
from guardian.engine.tasks.clocks import NEVER, ElapsedTime
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.thresholds import LISTENING, LONGEST_BEHIND, LONGEST_CALL, TYPING_BURST
from guardian.engine.tasks.views import Situation
from monitor.events import AwayReason, Focus

_SHOWS: frozenset[Kind] = frozenset({"player", "slideshow"})
_MAY_SHOW: frozenset[Kind] = frozenset({"slides", "reader", "page", "leisure", "unknown"})


@dataclass(slots=True)
class _CallWindow:
    key: str
    window: str | None
    closing_shows: bool
    ends: ElapsedTime  # unless something ends it sooner
    in_front: bool = True
    assumed_for: float = 0.0


class SituationWatch:
    """What it is told shows in `now` after the next `update`."""

    def __init__(self, context: Context) -> None:
        self.now = Situation()
        self.unseen_end = 0.0  # for how long the last meeting was merely assumed to go on
        self._context, self._clock, self._limits = context, context.clock, context.limits
        self._state = astuple(self.now)
        self._away: AwayReason | None = None
        self._away_since: ElapsedTime = NEVER
        self._sat_until: ElapsedTime = NEVER
        self._typing_until: ElapsedTime = NEVER
        self.dnd = self._presenting = False
        self._microphones: dict[str, ElapsedTime] = {}  # by app: when to stop believing it
        self._call: _CallWindow | None = None
        self._ended_call = ""  # the key of a call's window that outlasts the call
        self._front: Place | None = None
        self._fullscreen_app: str | None = None
        self._works_fullscreen = False

    def set_away(self, reason: AwayReason | None) -> None:
        now = self._clock.elapsed
        if reason is None and self._away == "idle" and now - self._away_since >= LISTENING:
            self._sat_until = now
        self._away, self._away_since = reason, now
        if reason == "sleep":
            self._end_call()

    def set_microphone(self, app: str, on: bool) -> None:
        if on:
            self._microphones[app] = self._clock.elapsed + LONGEST_CALL
        else:
            if self._microphones.pop(app, None) is None:
                self._microphones.clear()  # the app may be unknown by the time it lets go
            if not self._microphones:
                self._end_call()

    def see(self, focus: Focus, place: Place, closings_show: bool) -> None:
        self._see_call(focus, place, closings_show)
        self._see_fullscreen(focus, place)
        if self._front and self._front.key != place.key:
            self._sat_until = NEVER
        self._front = place

    def see_keys(self, keys: int) -> bool:
        """Whether they ended a supposed presentation."""
        now = self._clock.elapsed
        self._typing_until = max(self._typing_until, now) + keys
        typing = self._typing_until - now >= TYPING_BURST
        if typing and self._front and self._may_show(self._front):
            self._works_fullscreen, self._presenting = True, False
        return not self._presenting

    def was_listening(self) -> bool:
        """Whether the window in front, now closing, was a call that we did not know for one."""
        just_back = self._clock.elapsed - self._sat_until <= self._limits.trigger
        return just_back and self._front is not None and self._front.kind in ("chat", "unknown")

    def see_closed(self, window: str | None) -> None:
        """None is the window or tab in front."""
        call = self._call
        if call and (call.in_front if window is None else call.window == window):
            self._ended_call, self._call = call.key, None

    def lose_sight(self) -> None:
        self._end_call()
        self._presenting, self._front, self._ended_call = False, None, ""

    def seconds_to_change(self) -> float:
        if not self._microphones and not self._call:
            return inf
        ends = [*self._microphones.values(), *([self._call.ends] if self._call else [])]
        return min(ends) - self._clock.elapsed

    def update(self) -> None:
        now = self._clock.elapsed
        if self._call and self._call.ends <= now:
            self.unseen_end = 0.0 if self._microphones else self._call.assumed_for
            self._ended_call, self._call = self._call.key if self._call.in_front else "", None
        if self._microphones:
            self._microphones = {app: end for app, end in self._microphones.items() if end > now}
        locked = self._front is not None and self._front.kind == "lock"
        away = self._away or ("lock" if locked else None)
        meeting = bool(self._call or self._microphones)
        dnd = self.dnd and self._context.settings.delivery.respect_do_not_disturb
        if meeting:
            self.unseen_end = 0.0
        if (state := (away, meeting, self._presenting, dnd)) != self._state:
            self._state, self.now = state, Situation(*state)

    def _end_call(self) -> None:
        self._microphones.clear()
        if self._call:
            self._ended_call, self._call = self._call.key, None

    def _see_call(self, focus: Focus, place: Place, closings_show: bool) -> None:
        now, call = self._clock.elapsed, self._call
        if place.kind == "meeting" and place.key != self._ended_call:
            shows = closings_show and focus.window is not None and not place.in_browser
            self._call = _CallWindow(place.key, focus.window, shows, now + LONGEST_CALL)
            return
        if place.key != self._ended_call:
            self._ended_call = ""
        if call and (call.in_front or (call.closing_shows and focus.window == call.window)):
            call.in_front = False
            call.closing_shows &= focus.window != call.window
            call.assumed_for = LONGEST_BEHIND if call.closing_shows else self._limits.call_lingers
            call.ends = now + call.assumed_for

    def _may_show(self, place: Place) -> bool:
        """An office suite signs the windows of its documents, but not that of a slide show."""
        is_suite = place.context in self._context.catalog.traits["suite"]
        return place.kind in _MAY_SHOW or (is_suite and place.kind == "editor" and not place.signed)

    def _see_fullscreen(self, focus: Focus, place: Place) -> None:
        """Who types in a fullscreen app, or moves between its documents, just works that way."""
        if not focus.fullscreen:
            self._fullscreen_app, self._presenting = None, place.kind == "slideshow"
            return
        if focus.app != self._fullscreen_app:
            self._fullscreen_app, self._works_fullscreen = focus.app, False
        elif self._front and self._front.key != place.key and place.in_browser:
            self._works_fullscreen = True
        elif self._front and self._front.key == place.key and place.unsaved > self._front.unsaved:
            self._works_fullscreen = True  # typing shows so even where keys cannot be counted
        supposed = self._may_show(place) and not self._works_fullscreen
        self._presenting = place.kind in _SHOWS or supposed
