"""Erases what task tracking remembers of a time, of an app, or of everything."""

from math import inf

from guardian.engine.tasks.activity import Activity
from guardian.engine.tasks.clocks import WallTime
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.filings import Filing
from guardian.engine.tasks.records import PastFocus, Record, Stay
from guardian.engine.tasks.task_list import TaskList
from guardian.engine.tasks.visit import Visit


class Erasure:
    """Takes what was last seen in the time and is of the app or site. In doubt, it takes more."""

    def __init__(
        self, since: float, until: float, app: str | None, context: Context, activity: Activity
    ) -> None:
        self._since, self._until, self._app = since, until, app
        self._context, self._activity = context, activity
        self._profile, self._reader = context.profile, context.reader
        entry = context.catalog.app(app) if app is not None else None
        self._is_browser = entry is not None and entry.kind == "browser"
        # The documents, apps and sites that were seen nowhere else. They go wherever they are.
        self.keys: set[str] = set()
        self.contexts: set[str] = set()

    def takes_window(self, app: str, title: str, site: str = "") -> bool:
        """By its app or site, whenever it was seen. A site goes by the name in its titles too."""
        if self._app is None:
            return True
        contexts = (self._reader.read(app, title, each).context for each in {site, ""})
        return self._takes_app(app, site, *contexts)

    def finds_anything(self) -> bool:
        links = self._activity.grouping.links
        return (
            self._takes_visit(self._activity.visit)
            or any(map(self.takes_document, self._activity.documents))
            or any(self._takes_key(key, link.at) for pair, link in links.items() for key in pair)
            or any(self._takes_filing(*each) for each in self._profile.filed.by_key.items())
            or self._profile.holds(lambda name, at: self.takes_time(at) and self._takes_app(name))
        )

    def apply(self, tasks: TaskList) -> None:
        visit, records = self._activity.visit, self._context.records
        if visit and self._takes_visit(visit):
            visit.document.seen_at = max(visit.began_at, WallTime(self._since))
        gone = self._activity.forget(self.takes_document)
        keys, contexts = {d.place.key for d in gone}, {d.place.context for d in gone}

        def takes_context(context: str, in_time: bool) -> bool:
            is_site = self._is_browser and self._context.catalog.app(context) is None
            named = is_site or context in contexts or self._takes_app(context)
            return context in self.contexts or (in_time and named)

        self._activity.grouping.forget(lambda key, at: key in keys or self._takes_key(key, at))
        tasks.forget(
            self.takes_document,
            lambda left: takes_context(left.evidence.left_for, left.departure.at <= self._until),
        )
        self._profile.forget(lambda context, at: takes_context(context, self.takes_time(at)))
        self._profile.filed.remove(self._takes_filing)
        self._profile.rule_in(self.keys, self._since)
        if self._app is None and (self._since, self._until) == (-inf, inf):
            self._profile.forget_totals()
        records[:] = [each for each in records if not self._takes_record(each)]
        self._reader.forget_titles()

    def may_be_named_in(self, left_at: float, text: str) -> bool:
        """For words that were put together when a task was left at that time."""
        names = (*self.contexts, *(key.rpartition("|")[2] for key in self.keys))
        return left_at <= self._until or any(name.casefold() in text.casefold() for name in names)

    def takes_time(self, at: float) -> bool:
        return self._since <= at <= self._until

    def _takes_app(self, *names: str) -> bool:
        return self._app is None or self._reader.is_one_of(self._app, *names)

    def _takes_visit(self, visit: Visit | None) -> bool:
        """It is being seen all the while."""
        if visit is None or visit.began_at > self._until or self._context.clock.wall < self._since:
            return False
        return self._takes_place_of(visit.document)

    def _takes_place_of(self, document: Document) -> bool:
        app, place = document.app, document.place
        return self._takes_app(place.context) or self.takes_window(app, document.title, place.site)

    def takes_document(self, document: Document) -> bool:
        in_time = self.takes_time(document.seen_at)
        return document.place.key in self.keys or (in_time and self._takes_place_of(document))

    def _takes_key(self, key: str, at: float) -> bool:
        return key in self.keys or (self.takes_time(at) and self._takes_app(*key.split("|")[:2]))

    def _takes_filing(self, key: str, filing: Filing) -> bool:
        """By when it was made. Its use since tells nothing that the remaining stays do not."""
        return self._takes_key(key, filing.filed_at)

    def _takes_record(self, record: Record) -> bool:
        if isinstance(record, Stay):
            start, end = record.start, record.end
            named = self.takes_window(record.app, record.title, record.site)
        elif isinstance(record, PastFocus):
            start, end = record.start, record.end
            named = self._takes_app(record.app, record.context, record.site)
        else:
            start, end = record.left_at, record.ended_at
            named = self._takes_app(record.app, record.context, record.left_for)
        return start <= self._until and end >= self._since and named
