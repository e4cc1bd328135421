"""From the words and flags of `remind` and `edit` to a draft, asking where someone can answer."""

import sys
import time
from argparse import Namespace
from dataclasses import replace
from datetime import datetime
from typing import Any

from guardian.app.requests import request
from guardian.cli import second_reading
from guardian.cli.output import say
from guardian.engine.context import Context
from guardian.engine.delivery.holds import held_for_quiet_until
from guardian.engine.reminders.reminder import Draft
from guardian.engine.wall_clock import spell_time, spell_time_in_full
from guardian.errors import Refusal
from guardian.integrations.language_model.reader import wants_model
from guardian.sentences.understand import (
    Reading,
    Unclear,
    understand,
    understand_schedule,
    understand_title,
)
from guardian.settings.date_order import date_order
from guardian.settings.file import load_settings
from guardian.settings.zones import effective_zone
from guardian.system.home import Home

_DETAILS = ("priority", "body", "until_done", "quiet_exempt")
_SCHEDULE = ("next_at", "repeat", "context")


def draft_reminder(args: Namespace, home: Home) -> Draft:
    context, text = _context(home), " ".join(args.text)
    if text.lower().startswith("me "):  # the command is the sentence's first word
        text = f"remind {text}"
    can_ask = not args.json and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if schedule := _schedule(args, context):
        draft = replace(
            understand_title(text), **{name: getattr(schedule, name) for name in _SCHEDULE}
        )
    else:
        draft = _read(text, _given(args, _DETAILS), context, can_ask)
    draft = replace(draft, **_given(args, _DETAILS))
    if args.until_done is not None:  # the flag outranks the words
        draft = replace(draft, nag=False)
    released_at = held_for_quiet_until(context, draft)
    if released_at and can_ask and args.quiet_exempt is None:
        release = spell_time(released_at, time.time(), context.zone)
        question = f"That is in quiet hours. Deliver it on time, and not {release}? [Y/n] "
        draft = replace(draft, quiet_exempt=not _ask(question).lower().startswith("n"))
    return draft


def draft_changes(args: Namespace, home: Home) -> dict[str, Any]:
    changes, so_far = _given(args, ("title", *_DETAILS)), None
    if args.at or args.every:
        current = request(home, "reminder", id=args.id)
        if current["repeat"] and not args.every:
            raise Refusal(
                f"It repeats {current['repeat']}: give the new rule with --every, "
                "or add --every never to have it once."
            )
        if args.every == "never" and not args.at:
            args.at = current["next"] or current["due"]
        if due := current["due"] or current["next"]:
            so_far = datetime.fromisoformat(due).timestamp()
    if schedule := _schedule(args, _context(home), so_far):
        changes |= {name: schedule.to_json()[name] for name in _SCHEDULE}
    if not changes:
        raise Refusal("Say what to change, such as --title or --at: see `guardian edit --help`.")
    return changes


def _read(text: str, details: dict[str, Any], context: Context, can_ask: bool) -> Draft:
    outcome: Reading | Unclear
    try:
        outcome = understand(text, time.time(), context.zone, date_order(context.settings))
    except Unclear as unclear:
        outcome = unclear
    if wants_model(context.settings, outcome):
        try:
            proposal = second_reading.consult(text, outcome, context)
        except Unclear as unclear:
            if not can_ask:
                raise second_reading.unread(text, unclear) from None
            return _ask_which(unclear, text, context)
        if proposal:
            if not can_ask:
                raise second_reading.unconfirmed(text, replace(proposal, **details), context)
            second_reading.show(proposal, context)
            if _ask("Save it so? [y/N] ").lower().startswith("y"):
                return proposal
            if isinstance(outcome, Reading):
                outcome = Unclear("Without the language model:", choices=[outcome])
    if isinstance(outcome, Reading):
        return outcome.draft
    if not can_ask:
        raise outcome
    return _ask_which(outcome, text, context)


def _context(home: Home) -> Context:
    settings = load_settings(home.config)
    return Context(settings, effective_zone(settings))


def _given(args: Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def _schedule(args: Namespace, context: Context, so_far: float | None = None) -> Draft | None:
    """What the flags say of when, if they say anything."""
    every = None if args.every == "never" else args.every
    timed = args.at is not None or every is not None
    if args.context and timed:
        raise Refusal("A reminder waits for a time or for a place: drop --in, or --at and --every.")
    if timed:
        order = date_order(context.settings)
        return understand_schedule(args.at, every, time.time(), context.zone, order, so_far=so_far)
    return Draft("", context=args.context) if args.context else None


def _ask_which(unclear: Unclear, text: str, context: Context) -> Draft:
    say(str(unclear))
    drafts = [choice.draft for choice in unclear.choices]
    for number, draft in enumerate(drafts, 1):
        when = spell_time_in_full(draft.next_at, context.zone) if draft.next_at else "sometime"
        say(
            f"  {number}. {draft.title}: {when}"
            + (f", {draft.repeat.words}" if draft.repeat else "")
        )
    while answer := _ask(f"{'Which one, or when' if drafts else 'When'}? (Enter gives up) "):
        if answer.isdecimal() and 1 <= int(answer[:9]) <= len(drafts):
            return drafts[int(answer[:9]) - 1]
        try:
            when_draft = understand_schedule(
                answer, None, time.time(), context.zone, date_order(context.settings)
            )
        except Refusal as refusal:
            say(str(refusal))
        else:
            titled = understand_title(_without_spans(text, unclear))
            return replace(titled, **{name: getattr(when_draft, name) for name in _SCHEDULE})
    raise Refusal("Nothing was saved.")


def _without_spans(text: str, unclear: Unclear) -> str:
    for span in sorted(unclear.spans, key=lambda span: span.start, reverse=True):
        if span.role != "priority":
            text = text[: span.start] + text[span.end :]
    return " ".join(text.split())


def _ask(question: str) -> str:
    try:
        return input(question).strip()
    except EOFError:
        return ""
