"""What is remembered of each place that was lately in front: above all, the work done there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from guardian.engine.tasks import thresholds
from guardian.engine.tasks.catalog import EDITORS, MADE_IN, TYPED_IN, Kind
from guardian.engine.tasks.clocks import NEVER, START, ElapsedTime, PresentTime, WallTime
from guardian.engine.tasks.grouping import Grouping
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.thresholds import Thresholds
from monitor.events import Focus

_MAIL: frozenset[Kind] = frozenset({"draft", "message"})


@dataclass(slots=True, eq=False)
class Document:
    place: Place
    app: str
    title: str
    window: str | None
    unsaved: bool = False
    shows_marks: bool = False  # its title has been seen to say "unsaved"
    seen_at: WallTime = START
    left: ElapsedTime = NEVER
    left_present: PresentTime = NEVER
    origin: str = ""  # the search or page from which this page was reached
    closed: ElapsedTime = NEVER
    # Of the present spell of work:
    worked_in: bool = False
    time: float = 0.0
    old_time: float = 0.0  # the part of `time` before its task was last left for long
    longest_stay: float = 0.0
    keys: int = 0
    clicks: int = 0
    quiet: float = 0.0  # time spent here since the last typing
    loose_keys: int = 0  # since it was last saved or sent
    unasked_saves: int = 0
    typed: ElapsedTime = NEVER
    finished: ElapsedTime = NEVER
    time_since_finished: float = 0.0

    @property
    def is_mail(self) -> bool:
        return self.place.kind in _MAIL

    @property
    def is_closed(self) -> bool:
        return bool(self.closed > NEVER)

    @property
    def holds_changes(self) -> bool:
        """A scratch pad that was never named is always unsaved: there, only typing tells."""
        marked = self.unsaved and (self.keys > 0 or not self.place.is_unnamed)
        written = self.place.kind == "draft" or (self.is_mail and self.keys > 0)
        return (marked or written) and not self.is_closed

    def begin_afresh(self) -> None:
        """A mark that has stood since an earlier spell, as in a scratch pad, shows no new work."""
        self.worked_in = self.unsaved = False
        self.time = self.old_time = self.longest_stay = self.quiet = 0.0
        self.keys = self.clicks = self.loose_keys = self.unasked_saves = 0
        self.typed = self.finished = NEVER

    def show(self, place: Place, focus: Focus, now: ElapsedTime) -> None:
        """Take in the title, and what has changed in it."""
        before = self.place
        if place.unsaved and not before.unsaved:
            self.unsaved, self.typed, self.quiet = True, now, 0.0
        elif before.unsaved and not place.unsaved:
            self.unasked_saves += self.loose_keys > thresholds.STRAY_KEYS
            self.unsaved = False
            if self.unasked_saves < thresholds.AUTOSAVES:
                self.finish(now)
        self.shows_marks = self.shows_marks or place.unsaved
        self.place, self.app, self.title, self.window = place, focus.app, focus.title, focus.window

    def take_input(self, keys: int, clicks: int, now: ElapsedTime) -> bool:
        """Whether that was work on the document, as against moving about in it."""
        self.keys += keys
        self.clicks += clicks
        strokes = keys + clicks if self.place.kind == "drawing" else keys
        self.loose_keys += strokes
        if strokes == 0 or self.loose_keys <= thresholds.STRAY_KEYS:
            return False
        self.typed, self.quiet, self.closed, self.unsaved = now, 0.0, NEVER, self.place.unsaved
        return True

    def finish(self, now: ElapsedTime) -> None:
        self.finished, self.loose_keys, self.unsaved = now, 0, False
        self.time_since_finished = 0.0

    def count_stay(
        self, seconds: float, quiet: float, now: ElapsedTime, limits: Thresholds
    ) -> None:
        self.time += seconds
        self.longest_stay = max(self.longest_stay, seconds)
        self.quiet += quiet
        self.time_since_finished += min(seconds, now - self.finished)
        edits_show = self.shows_marks or self.keys or self.clicks
        if not edits_show and self.time_since_finished > limits.work_went_on:
            self.finished = NEVER  # the work went on, for all we know

    def shows_work(self, limits: Thresholds, input_heard: bool, stay: float) -> bool:
        kind = self.place.kind
        heard, longest = input_heard or self.keys > 0, max(self.longest_stay, stay)
        if kind in ("reader", "message") and not heard:  # it may be annotated, or be a reply
            return longest >= limits.min_work
        if kind in TYPED_IN:
            return self.keys >= max(limits.min_keys_on_page, self.time / thresholds.SECONDS_PER_KEY)
        if kind not in MADE_IN or self.place.read_only:
            return False
        if (self.unsaved and not self.place.is_unnamed) or self.finished > NEVER:
            return True
        if heard:
            return self.keys + (self.clicks if kind == "drawing" else 0) >= limits.min_keys
        return longest >= (limits.min_stay_unknown if kind == "unknown" else limits.min_stay)


class Documents:
    """Finds the document that a window shows. Those unseen for longest are dropped."""

    def __init__(self, grouping: Grouping) -> None:
        self._grouping = grouping
        self._by_key: dict[str, Document] = {}
        self._last_in_app: dict[str, Document] = {}
        self._last_page: Document | None = None  # in a browser

    def __iter__(self) -> Iterator[Document]:
        return iter(self._by_key.values())

    def behind(self, place: Place, focus: Focus) -> Document | None:
        """The document that a dialog, or a command in a terminal, belongs to."""
        last = self._last_in_app.get(focus.app)
        if last is None or last.place.key == place.key or focus.private:
            return None
        if place.in_terminal:
            same = place.passing and last.place.kind == "terminal" and last.window == focus.window
        elif last.place.kind in EDITORS and last.place.signed and not place.signed:
            elsewhere = focus.window is None or focus.window != last.window
            same = elsewhere and place.kind == last.place.kind and not place.is_file
        else:
            same = place.passing and last.place.kind != "meeting" and place.kind != "meeting"
        return last if same and not last.is_closed else None

    def shown_by(self, place: Place, focus: Focus) -> Document:
        document = self._by_key.pop(place.key, None)
        if document is None:
            document = self._renamed(place, focus)
            self._grouping.count_words(place)
        if document is None:
            document = Document(place, focus.app, focus.title, focus.window, place.unsaved)
        self._by_key[place.key] = document
        self._last_in_app.pop(focus.app, None)
        self._last_in_app[focus.app] = document
        if len(self._by_key) > thresholds.MOST_DOCUMENTS:
            self._drop(next(iter(self._by_key)))
        if len(self._last_in_app) > thresholds.MOST_DOCUMENTS:
            del self._last_in_app[next(iter(self._last_in_app))]
        return document

    def set_origin(self, document: Document, topic: str) -> None:
        """A search and the pages that it leads to are one context. `topic` is what was left."""
        place, last = document.place, self._last_page
        if place.kind == "system" or not place.in_browser:
            return
        if place.kind == "tool":
            document.origin = place.context
        elif place.kind == "page" and last and document.left == NEVER:
            document.origin = last.origin or (topic if place.words & last.place.words else "")
        self._last_page = document

    def adopt(self, document: Document) -> Document:
        """From a snapshot, in which several tasks may hold the same document."""
        if document.place.key not in self._by_key:
            self._grouping.count_words(document.place)
        return self._by_key.setdefault(document.place.key, document)

    def forget(self, is_erased: Callable[[Document], bool]) -> list[Document]:
        gone = [document for document in self._by_key.values() if is_erased(document)]
        for document in self._by_key.values():
            document.origin = ""  # it may name one that goes
        for document in gone:
            self._drop(document.place.key)
        self._last_in_app = {app: d for app, d in self._last_in_app.items() if not is_erased(d)}
        self._last_page = None
        return gone

    def _renamed(self, place: Place, focus: Focus) -> Document | None:
        """A mail gets its subject, or a new file its name."""
        last = self._last_in_app.get(focus.app)
        if last is None or last.is_closed or focus.window is None or last.window != focus.window:
            return None
        old = last.place
        if old.context != place.context or old.kind != place.kind:
            return None
        if not (old.is_unnamed or old.kind == "draft") or old.key not in self._by_key:
            return None
        self._drop(old.key)
        return last

    def _drop(self, key: str) -> None:
        if document := self._by_key.pop(key, None):
            self._grouping.discount_words(document.place)
