"""A place is what a window shows: a document, a site, a chat. Titles are read from here alone."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from guardian.engine.tasks import phrases
from guardian.engine.tasks import title_parts as parts
from guardian.engine.tasks.catalog import EDITORS, MESSAGING, Catalog, Entry, Kind, plain_name
from guardian.engine.tasks.mail_titles import is_inbox, read_mail
from guardian.engine.tasks.marks import Mark, Marks, kind_when_marked
from guardian.engine.tasks.site_titles import find_site, take_domain
from guardian.engine.tasks.slide_titles import SLIDES_FILE, is_slide_show
from guardian.engine.tasks.thresholds import LONGEST_NAME, LONGEST_TITLE, SHORT_WORD
from guardian.engine.tasks.title_parts import Reading
from monitor.addresses import is_within, site_of
from monitor.browser_titles import read_title
from monitor.privacy import forget_screened_titles

_PROMPT_PATH = re.compile(r"(?:^|: ?)((?:~|/|[A-Za-z]:\\)[^:]*?)(?: :.*|[$#>])?$")
_PROMPT = re.compile(r"[\w.-]+@[\w.-]+: ?[~/]")
_REMOTE = re.compile(r" ?(?:\[[^\]]*\]|\((?:workspace|running|debugging)\))", re.I)
_UNNAMED = re.compile(r"(?:untitled|unsaved|new)(?: document)?[ -]?\d*|book ?\d+", re.I)
# Generous, as a name that is wrongly taken for a new one's costs only a needless reminder.
_NUMBERED = re.compile(r"\D+\d{1,2}")  # "Mappe1"


class WindowInfo(NamedTuple):
    """What is known of a window."""

    app: str
    title: str
    site: str = ""  # the domain of the page in it


@dataclass(frozen=True, slots=True)
class Place:
    key: str  # the same for as long as it is the same document
    name: str
    kind: Kind
    context: str  # the app as people call it or, in a browser, the site
    project: str = ""
    words: frozenset[str] = frozenset()
    unsaved: bool = False
    read_only: bool = False
    unread: int = 0
    finishing: bool = False  # a commit, push or deploy in a terminal; a Save As or Export dialog
    in_browser: bool = False
    on_a_site: bool = False  # `context` is a site, not just the browser
    in_terminal: bool = False
    signed: bool = False  # the title ends in the app's name, as its dialogs' titles do not
    passing: bool = False  # a dialog or a command: no document of its own
    site: str = ""  # the page's domain, if the browser told it
    mark: Mark = "none"  # what the person says its app or site is; `kind` follows it

    @property
    def source(self) -> str:
        return self.site or self.context

    @property
    def is_unnamed(self) -> bool:
        """Tomorrow's "Untitled" or "Book1" is another document than today's."""
        return self.kind in EDITORS and _is_default_name(self.name)

    @property
    def may_be_new(self) -> bool:
        if self.is_unnamed or self.kind == "draft" or _NUMBERED.fullmatch(self.name):
            return True
        return phrases.mentions("unnamed", self.name)

    @property
    def is_file(self) -> bool:
        return parts.is_file(self.name)

    def words_if_named(self, name: str) -> frozenset[str]:
        return self.words & parts.telling_words(f"{name} {self.project}")

    def is_named_in(self, text: str) -> bool:
        words = parts.telling_words(self.name)
        if words and len(words & parts.telling_words(text)) >= len(words) / 2:
            return True
        return f" {self.name.casefold()} " in f" {text.casefold()} "


class PlaceReader:
    def __init__(self, catalog: Catalog, marks: Marks | None = None) -> None:
        self._catalog, self.marks = catalog, marks or Marks()
        editors = "|".join(map(re.escape, catalog.traits["terminal_editor"]))
        self._editor_command = re.compile(rf"(?:^|\s)(?:{editors}) (?:-\S+ )*(\S+)")
        self._known_place = lru_cache(maxsize=1024)(self._marked_place_of)
        self.is_one_of = lru_cache(maxsize=256)(self._is_one_of)
        self.label = lru_cache(maxsize=128)(self._label)

    def read(self, app: str, title: str, site: str = "") -> Place:
        return self._known_place(app, title, site)

    def forget_titles(self) -> None:
        for cache in (self._known_place, phrases.plain, plain_name, read_title):
            cache.cache_clear()
        forget_screened_titles()

    def set_marks(self, marks: Marks) -> None:
        self.marks = marks
        self._known_place.cache_clear()

    def is_marked_work(self, place: Place) -> bool:
        return place.mark == "work"

    def are_alike(self, title: str, other: str) -> bool:
        """Whether they differ only in marks, counters and the like."""
        one, two = (parts.take_apart(each, self._catalog) for each in (title, other))
        return one.segments == two.segments

    def _label(self, app: str) -> str:
        entry = self._catalog.app(app)
        return entry.label if entry else app.removesuffix(".exe")[:LONGEST_NAME]

    def _is_one_of(self, name: str, *apps_or_sites: str) -> bool:
        """However either is spelled: "winword.exe" is "Word", and "twitter" is "X".

        A domain takes in those below it, and a listed site goes by any of its domains.
        """
        catalog = self._catalog
        at_domain = catalog.site_at(site_of(name if "://" in name else f"https://{name}"))
        site = catalog.site(name) or at_domain
        wanted = {(site.label if site else name).casefold()}
        if at_domain is None:  # or "mail.google.com" would be taken for the app called Mail
            wanted.add(self.label(name).casefold())
        return any(
            self.label(other).casefold() in wanted
            or is_within(other, name)
            or site in catalog.domains.sites_at(other)
            or ((listed := catalog.site(other)) and catalog.domains.has_within(listed, name))
            for other in apps_or_sites
        )

    def private(self, app: str) -> Place:
        label = self.label(app)
        return Place(f"{label}|private".casefold(), label, "private", label)

    def _marked_place_of(self, app: str, title: str, site: str) -> Place:
        place = self._place_of(window := WindowInfo(app, title, site))
        if (mark := self._mark_of(window, place)) == "none":
            return place
        return replace(place, mark=mark, kind=kind_when_marked(place.kind, mark))

    def _mark_of(self, window: WindowInfo, place: Place) -> Mark:
        """A site's mark comes before its browser's, and a narrower domain's before a wider's."""
        if self.marks.hides(*window):
            return "private"
        if not (listed := self.marks.listed):
            return "none"
        own = {place.context, place.source}
        if place.site:  # it may have been marked under the name in its titles
            own.add(self._place_of(window._replace(site="")).context)
        for names in (own - {self.label(window.app)}, {window.app}):
            for name, mark in listed:
                if self.is_one_of(name, *names):
                    return mark
        return "none"

    def _place_of(self, window: WindowInfo) -> Place:
        app, title = window.app, window.title
        entry, label = self._catalog.app(app), self.label(app)
        segments, marked, unread, read_only = parts.take_apart(title, self._catalog)
        whole = " - ".join(segments)
        unsigned = self._without_signature(segments, app, entry)
        found = Reading(entry.kind if entry else "unknown", label, unsigned, marked, unread)
        in_browser = found.kind == "browser" or bool(window.site)
        in_terminal = found.kind == "terminal"
        if in_browser:
            entry = find_site(self._catalog, found)
            entry = take_domain(self._catalog, found, window.site, entry) if window.site else entry
        elif in_terminal or entry is None or label in self._catalog.traits["suite"]:
            entry = self._find_guest(found) or entry
        shown = " | ".join(unsigned) if in_browser else title[:LONGEST_TITLE]
        signed = len(unsigned) < len(segments) and bool(unsigned)
        if not in_browser and is_slide_show(self._catalog, entry, segments):
            found.kind = "slideshow"
        self._refine(found, entry, shown, whole)
        name = " - ".join(found.segments)[:LONGEST_NAME] or found.context
        telling = found.kind not in MESSAGING and bool(found.segments)
        may_be_dialog = not (signed or in_browser or in_terminal or _NUMBERED.match(name))
        saving = may_be_dialog and phrases.means("saving", name)
        is_dialog = saving or (may_be_dialog and phrases.means("dialog", name))
        return Place(
            key=f"{label}|{found.context}|{found.project}|{name}".casefold(),
            name=name,
            kind=found.kind,
            context=found.context,
            project=" ".join(sorted(parts.telling_words(found.project))),
            words=parts.telling_words(f"{name} {found.project}") if telling else frozenset(),
            unsaved=found.marked and (found.kind in EDITORS or found.kind == "unknown"),
            unread=_unread(found, is_listed=entry is not None),
            read_only=read_only,
            finishing=saving or self._catalog.shows("shipped" if in_terminal else "saving", whole),
            in_browser=in_browser,
            on_a_site=in_browser and found.context != label,
            in_terminal=in_terminal,
            signed=signed,
            passing=found.passing or is_dialog or not title or self._catalog.shows("dialog", name),
            site=window.site,
        )

    def _without_signature(self, segments: list[str], app: str, entry: Entry | None) -> list[str]:
        """Cut at the app's own name. A browser may put its profile after that, or before."""
        own = plain_name(app)
        for index in reversed(range(len(segments))[-2:]):
            name = segments[index]
            if plain_name(name) == own or (entry and self._catalog.app(name) == entry):
                if index == 0:
                    return segments[1:]
                if entry and index > 1 and self._catalog.is_profile(entry, segments[index - 1]):
                    index -= 1
                return segments[:index]
        last = segments[-1] if len(segments) > 1 else ""
        if len(own) > SHORT_WORD and own in plain_name(last) and not last[0].isdigit():
            return segments[:-1]
        return segments[:]

    def _find_guest(self, found: Reading) -> Entry | None:
        """The known program or site that a terminal, or an app unknown to us, says it runs."""
        if not found.segments:
            return None
        last, alone = found.segments[-1], len(found.segments) == 1
        guest = None if parts.is_path(last) or parts.is_file(last) else self._catalog.app(last)
        guest = guest or self._catalog.site(last)
        # A folder or a document may well be called "notes" or "music".
        if guest is None or (alone and guest.kind not in ("chat", "meeting")):
            return None
        if guest.kind == "browser":
            found.segments = found.segments[:-1]
            return find_site(self._catalog, found)
        if guest.kind in ("terminal", "system", "lock", "tool", "files"):
            return None
        found.kind, found.context, found.segments = guest.kind, guest.label, found.segments[:-1]
        return guest

    def _refine(self, found: Reading, entry: Entry | None, title: str, whole: str) -> None:
        kind = found.kind
        if kind == "unknown" and found.segments:
            kind = found.kind = _guess_kind(found.segments[0])
        if kind in ("chat", "meeting") and entry:
            found.kind = "meeting" if self._catalog.is_call(entry, title) else "chat"
        shows, traits = self._catalog.shows, self._catalog.traits
        if found.context in traits["shows_state"]:
            found.segments = parts.without_state(found.segments)
        if found.context in traits["suite"] and kind == "editor" and SLIDES_FILE.search(whole):
            kind = found.kind = "slides"
        has_slides = kind in ("slides", "unknown") or found.context in traits["suite"]
        if (has_slides and shows("slideshow", whole)) or shows("sharing", whole):
            found.kind = "slideshow"
        elif kind == "files" and not title:
            found.kind = "system"  # the Windows task bar
        elif kind == "mail" and found.segments:
            found.kind, found.segments = read_mail(
                self._catalog, found.context, found.segments, whole, counted=found.unread > 0
            )
        elif kind == "terminal":
            self._read_terminal(found)
        elif kind == "code":
            _read_project(found)
        elif kind in ("editor", "drawing", "slides", "reader", "unknown") and found.segments:
            _read_file(found)
        if found.kind in MESSAGING:
            name, count = parts.without_unread_count(" - ".join(found.segments))
            found.segments, found.unread = [name], found.unread or count

    def _read_terminal(self, found: Reading) -> None:
        segments = [each for each in found.segments if not self._catalog.shows("shell", each)]
        for segment in segments:
            command = self._editor_command.search(segment)
            name, folder = parts.split_path(command[1] if command else segment)
            if command or (parts.is_file(name) and not re.search(r"[ @]|\.exe$", name)):
                found.kind, found.segments = "editor", [parts.last_part(name)]
                found.project = folder or (segments[0] if segments[0] != segment else "")
                return
        for segment in segments:
            if path := _PROMPT_PATH.search(segment):
                found.segments, found.project = [path[1]], parts.last_part(path[1])
                return
        found.segments, found.passing = segments[:1], True


def _unread(found: Reading, *, is_listed: bool) -> int:
    """A site or app that we do not know, with a count before its title, is likely a chat."""
    if found.kind in MESSAGING:
        return max(found.unread, found.marked)
    return found.unread if not is_listed and found.kind in ("page", "unknown") else 0


def _guess_kind(segment: str) -> Kind:
    if _PROMPT.match(segment):
        return "terminal"
    is_mail = is_inbox(segment) or segment.casefold().startswith(("inbox", "compose"))
    return "mail" if is_mail else "unknown"


def _is_default_name(name: str) -> bool:
    if _UNNAMED.fullmatch(name) or phrases.means("unnamed", name):
        return True
    return _NUMBERED.fullmatch(name) is not None and phrases.means("document", name)


def _read_file(found: Reading) -> None:
    name, folder = parts.split_path(found.segments[0])
    if folder:
        found.segments, found.project = [name], folder


def _read_project(found: Reading) -> None:
    """Editors put the file before the project, or after it."""
    paths = [parts.split_path(_REMOTE.sub("", segment)) for segment in found.segments]
    if not paths:
        return
    file = next((path for path in paths if parts.is_file(path[0])), paths[0])
    others = [name for name, _ in paths if name != file[0]]
    found.segments = [file[0]]
    found.project = others[0] if others else file[1]
