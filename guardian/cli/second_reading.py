"""Puts a sentence to the language model, and its reading to the person."""

import shlex
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace

from guardian.cli.output import say, warn
from guardian.engine.context import Context
from guardian.engine.reminders.reminder import Draft
from guardian.engine.wall_clock import iso_time, spell_time_in_full
from guardian.errors import Refusal
from guardian.integrations.language_model.foreign import looks_foreign
from guardian.integrations.language_model.reader import read_with_model
from guardian.sentences.understand import Reading, Unclear, understand_schedule
from guardian.settings.date_order import date_order

_FIRINGS_COMPARED = 60


def consult(text: str, outcome: Reading | Unclear, context: Context) -> Draft | None:
    """The model's draft, if it has one that differs from the built-in reader's.

    If the model fails, a sentence that is plain English goes on as it would without one.
    """
    try:
        second = read_with_model(text, context.settings.language_model, time.time(), context.zone)
    except Refusal as refusal:
        if isinstance(outcome, Reading) and not looks_foreign(outcome.draft.title):
            warn(f"{refusal} The sentence is taken to name no time.")
            return None
        if isinstance(outcome, Unclear):
            raise Unclear(f"{outcome} {refusal}", outcome.spans, outcome.choices) from None
        raise Unclear(str(refusal), choices=[outcome]) from None
    if second is None:
        return None
    if isinstance(outcome, Reading) and outcome.draft == replace(
        second.draft, title=outcome.draft.title
    ):
        return None
    return second.draft


def show(draft: Draft, context: Context) -> None:
    say(f"The language model reads: {draft.title}", "heading")
    say(f"  When:     {_when(draft, context)}")


def unconfirmed(text: str, draft: Draft, context: Context) -> Refusal:
    """For where nobody can be asked."""
    said = f"Nothing was saved: the language model reads {_when(draft, context)}"
    if (schedule := _schedule_flags(draft, context)) is None:
        return Refusal(f"{said}. To confirm it, repeat at a terminal: {_command(text)}")
    return Refusal(f"{said}. If that is right: {_command(draft.title, *schedule, *_flags(draft))}")


def unread(text: str, unclear: Unclear) -> Refusal:
    return Refusal(f"{unclear} Nothing was saved; to keep it: {_command(text, '--at', 'TIME')}")


def _when(draft: Draft, context: Context) -> str:
    if draft.next_at is None:
        return f"next time in {draft.context}"
    first = spell_time_in_full(draft.next_at, context.zone)
    return f"{first}, {draft.repeat.words}" if draft.repeat else first


def _schedule_flags(draft: Draft, context: Context) -> list[str] | None:
    """None for a repeat that no flags would give exactly."""
    if draft.next_at is None:
        return [f"--in={draft.context}"]
    at = iso_time(draft.next_at, context.zone)
    if draft.repeat is None:
        return ["--at", at]
    every, order = draft.repeat.words, date_order(context.settings)
    with suppress(Refusal):
        again = understand_schedule(at, every, time.time(), context.zone, order)
        if _firings(again, context) == _firings(draft, context):
            return ["--at", at, "--every", every]
    return None


def _firings(draft: Draft, context: Context) -> list[int]:
    firings: list[int] = []
    moment = draft.next_at
    while moment and len(firings) < _FIRINGS_COMPARED:
        firings.append(int(moment))
        moment = draft.repeat.after(moment, context.zone) if draft.repeat else None
    return firings


def _flags(draft: Draft) -> list[str]:
    wanted = {
        f"--priority={draft.priority}": draft.priority,
        f"--body={draft.body}": draft.body,
        "--until-done": draft.until_done,
        "--quiet-exempt": draft.quiet_exempt,
    }
    return [flag for flag, value in wanted.items() if value]


def _command(text: str, *flags: str) -> str:
    words = [*flags, "--", text] if text.startswith("-") else [text, *flags]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["guardian", "remind", *words])
