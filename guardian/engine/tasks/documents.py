"""Finds the document that a window shows, however its title has changed."""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from itertools import islice

from guardian.engine.tasks import thresholds
from guardian.engine.tasks.catalog import EDITORS
from guardian.engine.tasks.clocks import NEVER
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.grouping import Grouping
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.retitling import Retitling
from monitor.events import Focus

MOST_WINDOWS = 30  # whose titles are followed


class Documents:
    """Finds the document that a window shows. Those unseen for longest are dropped."""

    def __init__(self, grouping: Grouping) -> None:
        self._grouping = grouping
        self._by_key: dict[str, Document] = {}
        self._last_in_app: dict[str, Document] = {}
        self._last_page: Document | None = None  # in a browser
        self._titles: dict[tuple[str | None, ...], Retitling] = {}  # by app, window and tab

    def __iter__(self) -> Iterator[Document]:
        return iter(self._by_key.values())

    def among(self, keys: Set[str]) -> list[Document]:
        """In the order in which they were shown. It is quick for those shown lately."""
        count = len(self._by_key.keys() & keys)
        latest = islice(filter(keys.__contains__, reversed(self._by_key)), count)
        return [self._by_key[key] for key in latest][::-1]

    def in_tab(self, tab: str | None) -> Document | None:
        return next((each for each in self if each.facts.tab == tab), None) if tab else None

    def apart_from_draft(self, place: Place, focus: Focus) -> Place:
        """A second tab with the very same title is another document than the one with the draft."""
        twin = self._by_key.get(place.key)
        has_draft = twin is not None and twin.facts.unsent and twin.window == focus.window
        if twin and has_draft and focus.tab and twin.facts.tab != focus.tab:
            return replace(place, key=f"{place.key} (2)")
        return place

    def behind(self, place: Place, focus: Focus) -> Document | None:
        """The document that a dialog, or a command in a terminal or a ticking title belongs to."""
        held = self.in_tab(focus.tab)
        if held and held.facts.unsent and held.place.key != place.key:
            return held  # a draft is one document, whatever its tab's title does
        if ticking := self._follow_title(place, focus):
            return ticking
        last = self._last_in_suite(place) or self._last_in_app.get(focus.app)
        if last is None or last.place.key == place.key or focus.private:
            return None
        if place.in_terminal:
            same = place.passing and last.place.kind == "terminal" and last.window == focus.window
        elif last.place.kind in EDITORS and last.place.signed and not place.signed:
            elsewhere = focus.window is None or focus.window != last.window
            same = elsewhere and place.kind in EDITORS and not place.is_file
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

    def set_origin(self, document: Document) -> None:
        """A search and the pages that it leads to are one context."""
        place, last = document.place, self._last_page
        if place.kind == "system" or not place.in_browser:
            return
        if place.kind == "tool":
            document.origin = place.context
        elif place.kind == "page" and last and document.left == NEVER:
            follows = last.origin or place.words & last.place.words
            document.origin = last.topic if follows else ""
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
        self._titles.clear()
        return gone

    def _last_in_suite(self, place: Place) -> Document | None:
        """On Linux, the dialogs of "LibreOffice Writer" are windows of the app "LibreOffice"."""
        last = next(reversed(self._last_in_app.values()), None)
        return last if last and last.place.context.startswith(f"{place.context} ") else None

    def _follow_title(self, place: Place, focus: Focus) -> Document | None:
        """Keep one document for a title that changes by itself, named without what changes.

        None also if more has changed, such as an unsaved mark: `shown_by` will then find it.
        """
        window = (focus.app, focus.window, focus.tab)
        titles = self._titles.pop(window, None) or Retitling(place, focus.t)
        self._titles[window] = titles
        if len(self._titles) > MOST_WINDOWS:
            del self._titles[next(iter(self._titles))]
        before = titles.steady, titles.shown
        steady = titles.follow(place, focus.t, is_known=place.key in self._by_key)
        if steady is None:
            return None
        known = (self._by_key.get(each.key) for each in (steady, *before) if each)
        document = next((each for each in known if each and not each.is_closed), None)
        if document is None:
            return None
        marks = steady.unsaved, steady.unread, steady.read_only
        is_news = marks != (document.place.unsaved, document.place.unread, document.place.read_only)
        is_news = is_news or (document.app, document.window) != (focus.app, focus.window)
        name = place if is_news else steady
        self._drop(document.place.key)
        self._drop(name.key)
        self._grouping.filed.follow(document.place, name)
        document.place = replace(document.place, key=name.key, name=name.name, words=name.words)
        self._grouping.count_words(document.place)
        self._by_key[name.key] = self._last_in_app[focus.app] = document
        document.title = focus.title
        return None if is_news else document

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
        self._grouping.filed.follow(old, place)
        return last

    def _drop(self, key: str) -> None:
        if document := self._by_key.pop(key, None):
            self._grouping.discount_words(document.place)
