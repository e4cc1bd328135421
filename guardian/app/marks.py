"""Marks an app or a site as work, a distraction or private, by changing the settings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from guardian.app.client import Client
from guardian.app.results import Said
from guardian.engine.tasks.catalog import Catalog
from guardian.engine.tasks.marks import Mark, Marks
from guardian.engine.tasks.places import PlaceReader, WindowInfo
from guardian.errors import Refusal
from guardian.store.activity import windows_on_record
from guardian.store.catalog_file import load_catalog_leniently
from monitor.addresses import site_of
from monitor.privacy import APP_LIMIT, PrivacyRules
from monitor.same_app import is_called
from monitor.text import clean_text

_SEPARATORS = "-–—|/•·:"
_SHORTEST_PHRASE = 5  # a shorter name is part of too many other titles
_SAID: dict[Mark, str] = {
    "work": "{} counts as work from now on.",
    "distraction": "{} counts as a distraction from now on, and never as a task.",
    "private": "{} is private from now on: its titles are not recorded.",
    "none": "{} is not marked.",
}


@dataclass(kw_only=True)
class Marked(Said):
    source: str
    mark: Mark
    was: Mark
    on_record: bool  # some of its titles are


def set_mark(client: Client, source: str, mark: Mark) -> Marked:
    name = _checked(source, mark)
    settings, catalog = client.load_settings(), load_catalog_leniently(client.home.apps)[0]
    client.status()
    with client.reading() as connection:
        known = _Source(name, catalog, map(WindowInfo._make, windows_on_record(connection)))
    before: dict[str, tuple[Mark, tuple[str, ...]]] = {
        "privacy.exclude_apps": ("private", settings.privacy.exclude_apps),
        "privacy.exclude_titles": ("private", settings.privacy.exclude_titles),
        "places.work": ("work", settings.places.work),
        "places.distraction": ("distraction", settings.places.distraction),
    }
    added, message = {f"places.{mark}": [name]}, _SAID[mark].format(name)
    if mark == "private":
        apps, phrases = known.privacy_entries()
        added = {"privacy.exclude_apps": apps, "privacy.exclude_titles": phrases}
        message += known.limits_of(apps, phrases)
    elif mark != "none" and not (known.windows or known.app or known.site):
        message += " Nothing of that name has been seen yet."
    was: Mark = next((of for of, names in before.values() if any(map(known.is_it, names))), "none")
    changes = {}
    for key, (of, names) in before.items():
        kept = [each for each in names if of == mark or not known.is_it(each)]
        if (after := list(dict.fromkeys((*kept, *added.get(key, ()))))) != list(names):
            changes[key] = after
    if changes:
        client.change_settings(changes)
    on_record = any(window.title for window in known.windows)
    return Marked(message=message, source=name, mark=mark, was=was, on_record=on_record)


class _Source:
    """One app or site, under all the names that it goes by."""

    def __init__(self, name: str, catalog: Catalog, recorded: Iterable[WindowInfo]) -> None:
        self._name, self._catalog, self._reader = name, catalog, PlaceReader(catalog)
        at_domain = catalog.site_at(name.casefold())
        self.site = catalog.site(name) or (
            at_domain if at_domain and self.is_it(at_domain.label) else None
        )
        self.app = None if at_domain else catalog.app(name)
        self.windows = [window for window in recorded if self._shows_it(window)]

    def is_it(self, entry: str) -> bool:
        """Not a wider or a narrower domain, whose mark is its own."""
        other, is_one_of = entry.strip(f"{_SEPARATORS} "), self._reader.is_one_of
        return bool(other) and is_one_of(self._name, other) and is_one_of(other, self._name)

    def privacy_entries(self) -> tuple[list[str], list[str]]:
        """Apps and domains, and words of titles. The watcher knows no names but the raw ones."""
        apps, phrases = [self._name], []
        if self.app:
            apps += (n for n in self._catalog.names_of(self.app) if not is_called(n, self._name))
        if self.site:
            apps += (each for each in self._catalog.domains.of(self.site) if "*" not in each)
            if not self.app and len(self.site.label) >= _SHORTEST_PHRASE:
                phrases.append(self.site.label)
        for window in self.windows:
            if _hide(apps, phrases).hides(*window):
                continue
            if self.is_it(window.app) or window.site:
                apps.append(window.app if self.is_it(window.app) else window.site)
            elif phrase := self._phrase_in(window):
                phrases.append(phrase)
        return apps, phrases

    def limits_of(self, apps: list[str], phrases: list[str]) -> str:
        """What the person should know of how it is hidden."""
        hidden = _hide(apps, phrases)
        by_domain = not self.app and (self.site or "." in self._name) and not self.windows
        if (by_domain and not phrases) or not all(hidden.hides(*each) for each in self.windows):
            return " Only the browser extension can recognise all of its pages."
        return f" Nor is any title with “{'” or “'.join(phrases)}” in it." if phrases else ""

    def _shows_it(self, window: WindowInfo) -> bool:
        context = self._reader.read(*window).context
        return self._reader.is_one_of(self._name, window.app, window.site, context)

    def _phrase_in(self, window: WindowInfo) -> str | None:
        """How the title is signed: "- Wiki", or else "Wiki:"."""
        name, separator = re.escape(self._reader.read(*window).context), f"[{_SEPARATORS}]"
        signatures = (rf"{separator} {name}\b", rf"\b{name} ?{separator}")
        found = (re.search(each, window.title, re.IGNORECASE) for each in signatures)
        return next((match[0] for match in found if match), None)


def _hide(apps: list[str], phrases: list[str]) -> Marks:
    return Marks(hidden=PrivacyRules(tuple(apps), tuple(phrases)))


def _checked(source: str, mark: str) -> str:
    if mark not in get_args(Mark):
        raise Refusal(f"{mark[:40]!r} is not a mark: choose from {', '.join(get_args(Mark))}.")
    name = site_of(source.strip()) or clean_text(source).strip().removeprefix("www.")
    if not any(map(str.isalnum, name)) or len(name) > APP_LIMIT:
        raise Refusal("Give the name of an app or a site, such as Slack or youtube.com.")
    return name
