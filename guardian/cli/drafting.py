"""From the words and flags of `remind` and `edit` to a draft, asking where someone can answer."""

import shlex
import subprocess
import sys
from argparse import Namespace
from dataclasses import replace
from typing import cast

from guardian.app.api import Api
from guardian.app.drafts import Drafts, Option, Preview
from guardian.cli.output import say, warn
from guardian.durations import parse_duration
from guardian.engine.data.reminder import Changes, Draft
from guardian.engine.wall_clock import iso_time
from guardian.errors import Refusal

# Each of these has a flag of its own name.
_DETAILS = ("priority", "body", "until_done", "nag", "quiet_exempt")


def draft_reminder(args: Namespace, drafts: Drafts) -> Draft:
    text, details = " ".join(args.text), _details(args, drafts)
    if text.lower().startswith("me "):  # the command is the sentence's first word
        text = f"remind {text}"
    can_ask = not args.json and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if schedule := drafts.schedule(args.at, _rule(args), args.context):
        draft = drafts.titled(text, schedule)
    else:
        draft = _read(drafts, text, details, can_ask)
    option = drafts.option(draft, details)
    if option.held_until and can_ask and args.quiet_exempt is None:
        question = (
            f"That is in quiet hours. Deliver it on time, and not {option.held_until}? [Y/n] "
        )
        return replace(option.draft, quiet_exempt=not _ask(question).lower().startswith("n"))
    return option.draft


def draft_changes(args: Namespace, api: Api) -> Changes:
    changes, when = (
        _given(args, "title") | _details(args, api.drafts),
        (args.at, _rule(args), args.context),
    )
    if args.at or args.every:
        schedule = api.drafts.reschedule(api.reminder(args.id), *when, once=args.every == "never")
    else:
        schedule = api.drafts.schedule(*when)
    if schedule:
        changes |= schedule.schedule
    elif args.every == "never":
        changes["repeat"] = None
    if not changes:
        raise Refusal("Say what to change, such as --title or --at: see `guardian edit --help`.")
    return changes


def _details(args: Namespace, drafts: Drafts) -> Changes:
    details = _given(args, *_DETAILS)
    if args.nag_every is not None:
        details |= {"nag": details.get("nag", True), "nag_every": parse_duration(args.nag_every)}
    if details.get("nag") and details.get("until_done"):
        raise Refusal("With --until-done, Done ends all repeats, and with --nag one: drop either.")
    if args.warn is not None:
        details["warn_before"] = drafts.leads(args.warn)
    if args.link is not None:
        details["link"] = drafts.link(args.link)
    if args.tags is not None:
        details["tags"] = drafts.tags(args.tags)
    return details


def _given(args: Namespace, *names: str) -> Changes:
    values = {name: getattr(args, name) for name in names}
    return cast(Changes, {name: value for name, value in values.items() if value is not None})


def _rule(args: Namespace) -> str | None:
    return None if args.every == "never" else args.every


def _read(drafts: Drafts, text: str, details: Changes, can_ask: bool) -> Draft:
    preview, second = drafts.read(text), None
    try:
        second = drafts.ask_model(text) if preview.for_the_model else None
    except Refusal as refusal:
        if preview.is_plain_english:
            warn(f"{refusal} The sentence is taken to name no time.")
        else:
            preview = preview.doubted(str(refusal))
            if not can_ask:
                remedy = f"Nothing was saved; to keep it: {_command(text, '--at', 'TIME')}"
                raise Refusal(f"{preview.question} {remedy}") from None
    if second and not preview.says_the_same(proposal := second.options[0]):
        if not can_ask:
            raise _unconfirmed(drafts, text, drafts.option(proposal.draft, details))
        say(f"The language model reads: {proposal.draft.title}", "heading")
        say(f"  When:     {proposal.in_full}")
        if _ask("Save it so? [y/N] ").lower().startswith("y"):
            return proposal.draft
        if not preview.question:
            preview = preview.doubted("Without the language model:")
    if not preview.question:
        return preview.options[0].draft
    if not can_ask:
        raise Refusal(preview.question)
    return _ask_which(drafts, text, preview)


def _ask_which(drafts: Drafts, text: str, preview: Preview) -> Draft:
    say(preview.question)
    for number, option in enumerate(options := preview.options, 1):
        say(f"  {number}. {option.draft.title}: {option.in_full}")
    while answer := _ask(f"{'Which one, or when' if options else 'When'}? (Enter gives up) "):
        if answer.isdecimal() and 1 <= int(answer[:9]) <= len(options):
            return options[int(answer[:9]) - 1].draft
        try:
            if schedule := drafts.schedule(answer):
                return drafts.titled(text, schedule, preview.spans)
        except Refusal as refusal:
            say(str(refusal))
    raise Refusal("Nothing was saved.")


def _unconfirmed(drafts: Drafts, text: str, option: Option) -> Refusal:
    """For where nobody can be asked. It gives the command that saves the model's reading."""
    draft, said = option.draft, f"Nothing was saved: the language model reads {option.in_full}"
    if draft.repeat and not drafts.repeats_as_worded(draft):
        return Refusal(f"{said}. To confirm it, repeat at a terminal: {_command(text)}")
    at = draft.next_at and iso_time(draft.next_at, drafts.zone)
    flags = ["--at", at] if at else [f"--in={draft.context}"]
    flags += ["--every", draft.repeat.words] if draft.repeat else []
    for name in _DETAILS:
        if value := getattr(draft, name):
            flags.append(f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}"))
    return Refusal(f"{said}. If that is right: {_command(draft.title, *flags)}")


def _command(text: str, *flags: str) -> str:
    words = [*flags, "--", text] if text.startswith("-") else [text, *flags]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["guardian", "remind", *words])


def _ask(question: str) -> str:
    try:
        return input(question).strip()
    except EOFError:
        return ""
