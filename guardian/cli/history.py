"""`guardian replay` and `guardian import`."""

import time
from argparse import Namespace
from collections import Counter
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

from guardian.cli.output import Commands, add_command, print_json, say, warn
from guardian.durations import counted, spell_duration
from guardian.system.home import Home

if TYPE_CHECKING:
    from guardian.analysis.history.steps import Recording
    from guardian.settings.schema import Settings

_KINDS = {"note": "end-of-day offer", "missed": "missed-reminder notice"}


def register(commands: Commands) -> None:
    for name, summary, run in (
        ("replay", "show what would have been said about recorded activity", _replay),
        ("import", "learn from recorded activity, and add it to the history", _import),
    ):
        parser = add_command(commands, name, summary, run)
        parser.add_argument(
            "file", type=Path, help="an ActivityWatch or Tockler export, or a trace"
        )
        parser.add_argument(
            "--date-order", choices=("dmy", "mdy"), help="how to read a date such as 6-3-2023"
        )


def _replay(args: Namespace, home: Home) -> None:
    from guardian.analysis.history.replay import Replay
    from guardian.app.reports import notification_report
    from guardian.cli.progress import with_progress
    from guardian.store.catalog_file import load_catalog

    recording, settings, zone = _open(args, home)
    refusals: list[str] = []
    replay = Replay(settings, zone, load_catalog(home.apps), refusals.append)
    # Nothing is printed until the progress bar has gone.
    steps = with_progress(recording.steps, "Replaying")
    said = [notification_report(replay.engine, shown) for shown in replay.run(steps)]
    for refusal in refusals:
        warn(refusal)
    for shown in said:
        if args.json:
            print_json(shown)
        else:
            when = shown["t"][:16].replace("T", " ")
            text = ": ".join(filter(None, (shown["title"], shown["body"])))
            say(f"{when}  {shown['kind']:8}  {text}", shown["priority"])
    if not args.json:
        kinds = Counter(str(shown["kind"]) for shown in said)
        total = ", ".join(counted(n, _KINDS.get(kind, kind)) for kind, n in kinds.most_common())
        say(_describe(recording, zone))
        say(f"It would have shown {total or 'nothing'}. Nothing was saved.")


def _import(args: Namespace, home: Home) -> None:
    from guardian.analysis.statistics.wording import spell_work
    from guardian.app.importing import import_steps
    from guardian.cli.progress import with_progress

    recording, settings, zone = _open(args, home)
    lesson = import_steps(home, with_progress(recording.steps, "Learning"), settings, zone)
    added = round(sum(stay.end - stay.start for stay in lesson.stays))
    skipped, suspensions = round(lesson.seconds_skipped), len(lesson.suspensions)
    if args.json:
        print_json({"added_seconds": added, "skipped_seconds": skipped, "suspensions": suspensions})
        return
    say(_describe(recording, zone))
    if lesson.stays:
        left = counted(suspensions, "time")
        say(f"Learned from {spell_work(added)} of activity, in which a task was left {left}.")
        if lesson.stays[0].start < time.time() - settings.privacy.retention:
            kept = spell_duration(settings.privacy.retention)
            say(f"Detail over {kept} old will be rolled up into daily totals (privacy.retention).")
    else:
        say("There is nothing new in it, so nothing was changed.")
    if skipped:
        say(f"Skipped {spell_work(skipped)} that had been watched or imported before.")


def _open(args: Namespace, home: Home) -> "tuple[Recording, Settings, tzinfo]":
    from guardian.analysis.history.recording import open_recording
    from guardian.settings.file import load_settings
    from guardian.settings.zones import effective_zone

    settings = load_settings(home.config)
    zone = effective_zone(settings)
    recording = open_recording(args.file, zone, args.date_order)
    for note in recording.notes:
        warn(note)
    return recording, settings, zone


def _describe(recording: "Recording", zone: tzinfo) -> str:
    from guardian.engine.wall_clock import spell_time_in_full

    steps = recording.steps
    if not steps:
        return f"Read {recording.kind}, with no events."
    first, last = (spell_time_in_full(step.t, zone) for step in (steps[0], steps[-1]))
    return f"Read {recording.kind}: {counted(len(steps), 'event')}, {first} to {last}."
