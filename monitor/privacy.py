"""Drops private titles before anything else sees them. Pure, so that replay can use it too."""

from dataclasses import dataclass, replace
from functools import lru_cache

from monitor.events import Focus
from monitor.sensitive import is_sensitive
from monitor.text import TITLE_LIMIT, app_key, app_names, clean_text, fold

APP_LIMIT = 100


@dataclass(frozen=True)
class PrivacyRules:
    """What the person chose to hide, on top of what is always hidden."""

    exclude_apps: tuple[str, ...] = ()
    exclude_titles: tuple[str, ...] = ()
    name_only_apps: tuple[str, ...] = ()

    def screen(self, focus: Focus) -> Focus:
        """The same event with clean text, and without its title if that must not be kept."""
        # An outsize title is judged whole, but would bloat the cache.
        judge = _judge_cached if len(focus.title) <= TITLE_LIMIT else _judge
        app, title, private = judge(self, clean_text(focus.app, APP_LIMIT), focus.title)
        if focus.private:
            title, private = "", True
        if (app, title, private) == (focus.app, focus.title, focus.private):
            return focus
        return replace(focus, app=app, title=title, private=private)


def _judge(rules: PrivacyRules, app: str, raw_title: str) -> tuple[str, str, bool]:
    title = clean_text(raw_title)
    if (
        _is_listed(app, rules.exclude_apps)
        or _holds_phrase(raw_title, rules.exclude_titles)
        or is_sensitive(app, title)
    ):
        return app, "", True
    return app, "" if _is_listed(app, rules.name_only_apps) else title, False


_judge_cached = lru_cache(maxsize=1024)(_judge)


def _is_listed(app: str, listed: tuple[str, ...]) -> bool:
    return any(app_key(entry) in app_names(app) for entry in listed)


def _holds_phrase(title: str, phrases: tuple[str, ...]) -> bool:
    if not phrases:
        return False
    whole = fold(clean_text(title, len(title)))
    return any(phrase and phrase in whole for phrase in map(fold, phrases))
