"""What a reminder may hold. Whatever is added or edited passes through `tidy`."""

from dataclasses import replace

from guardian.durations import DAY, MINUTE, spell_duration
from guardian.engine.data.reminder import RANKS, Reminder
from guardian.engine.reminders.links import checked_link
from guardian.errors import Refusal
from monitor.text import clean_text

LONGEST_TITLE = 1000
LONGEST_BODY = 10_000
MOST_TAGS = 20
LONGEST_TAG = 60
MOST_WARNINGS = 10
LONGEST_WARNING = 366 * DAY


def tidy(reminder: Reminder) -> Reminder:
    if len(reminder.title) > LONGEST_TITLE or len(reminder.body) > LONGEST_BODY:
        raise Refusal(
            f"A title can have {LONGEST_TITLE} characters and a body {LONGEST_BODY}: shorten it."
        )
    if reminder.priority not in RANKS:
        raise Refusal(f"{reminder.priority!r} is no priority: use {', '.join(RANKS)}.")
    if not MINUTE <= reminder.nag_every <= DAY:
        raise Refusal("Nagging comes once a minute to once a day: give a length such as 10m.")
    title = clean_text(reminder.title, LONGEST_TITLE).strip()
    if not title:
        raise Refusal("The reminder has no title: say what to remind you of.")
    body = "\n".join(clean_text(line, LONGEST_BODY) for line in reminder.body.splitlines())
    return replace(
        reminder,
        title=title,
        body=body.strip(),
        context=reminder.context and clean_text(reminder.context, LONGEST_TITLE),
        tags=tidy_tags(reminder.tags),
        warn_before=_warnings(reminder.warn_before),
        link=checked_link(reminder.link),
        moved=tuple(sorted(set(reminder.moved))),
    )


def tidy_tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    """Each is one word, and stands once whatever its case."""
    words = ("-".join(clean_text(tag).replace(",", " ").split()).lstrip("#") for tag in tags)
    distinct: dict[str, str] = {}
    for word in filter(None, words):
        distinct.setdefault(word.casefold(), word)
    if len(distinct) > MOST_TAGS or any(len(word) > LONGEST_TAG for word in distinct):
        raise Refusal(
            f"A reminder can have {MOST_TAGS} tags of {LONGEST_TAG} characters: leave some out."
        )
    return tuple(distinct.values())


def _warnings(leads: tuple[float, ...]) -> tuple[float, ...]:
    leads = tuple(sorted(set(leads), reverse=True))
    if len(leads) > MOST_WARNINGS or not all(MINUTE <= lead <= LONGEST_WARNING for lead in leads):
        raise Refusal(
            f"A reminder can have {MOST_WARNINGS} warnings, each from 1 minute to "
            f"{spell_duration(LONGEST_WARNING)} before it: drop the others."
        )
    return leads
