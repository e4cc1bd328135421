"""Drops private titles before anything else sees them. Pure, so that replay can use it too."""

from dataclasses import dataclass, replace
from functools import lru_cache

from monitor.addresses import is_within, site_of
from monitor.events import Focus
from monitor.same_app import is_called
from monitor.sensitive import is_sensitive
from monitor.text import TITLE_LIMIT, clean_text, fold

APP_LIMIT = 100


@dataclass(frozen=True)
class PrivacyRules:
    """What the person chose to hide, on top of what is always hidden. An app may be a site."""

    exclude_apps: tuple[str, ...] = ()
    exclude_titles: tuple[str, ...] = ()
    name_only_apps: tuple[str, ...] = ()

    def screen(self, focus: Focus) -> Focus:
        """The same event with clean text, and without title or page if they must not be kept."""
        # An outsize title is judged whole, but would bloat the cache.
        judge = _judge_cached if len(focus.title) <= TITLE_LIMIT else _judge
        app = clean_text(focus.app, APP_LIMIT)
        title, private = judge(self, app, focus.title, site_of(focus.address))
        if title is None or focus.private:
            private = private or focus.private
            return replace(focus, app=app, title="", private=private, tab=None, address=None)
        if (app, title) == (focus.app, focus.title):
            return focus
        return replace(focus, app=app, title=title)


def _judge(rules: PrivacyRules, app: str, raw_title: str, site: str) -> tuple[str | None, bool]:
    """The title if it may be kept, and whether the window is private."""
    title = clean_text(raw_title)
    if (
        _is_listed(app, site, rules.exclude_apps)
        or _holds_phrase(raw_title, rules.exclude_titles)
        or _holds_phrase(site, rules.exclude_titles)
        or _is_on(site, rules.exclude_titles)
        or is_sensitive(app, title)
    ):
        return None, True
    return None if _is_listed(app, site, rules.name_only_apps) else title, False


_judge_cached = lru_cache(maxsize=1024)(_judge)


def forget_screened_titles() -> None:
    _judge_cached.cache_clear()


def _is_listed(app: str, site: str, listed: tuple[str, ...]) -> bool:
    return any(is_called(app, entry) for entry in listed) or _is_on(site, listed)


def _is_on(site: str, domains: tuple[str, ...]) -> bool:
    return bool(site) and any(is_within(site, domain) for domain in domains)


def _holds_phrase(title: str, phrases: tuple[str, ...]) -> bool:
    if not phrases:
        return False
    whole = fold(clean_text(title, len(title)))
    return any(phrase and phrase in whole for phrase in map(fold, phrases))
