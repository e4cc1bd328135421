"""Coverage-guided fuzzing of the readers. Whatever they are given, only a Refusal may come out.

uv run --with atheris python -m tests.fuzz sentence|trace|tockler|activitywatch [libFuzzer flags]
"""

import json
import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import atheris

with atheris.instrument_imports(include=["guardian", "monitor"]):
    from guardian.analysis.history.recording import open_recording
    from guardian.analysis.history.replay import Replay
    from guardian.durations import DAY
    from guardian.errors import Refusal
    from guardian.sentences.understand import understand
    from guardian.settings.schema import Settings
    from guardian.store.catalog_file import load_catalog
    from tests.rig.recordings import MORNING, days, tockler_export

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2027, 3, 13, 22, tzinfo=UTC).timestamp()  # the eve of a clock change
CATALOG = load_catalog(None)
SENTENCES = Path(__file__).parent / "unit/sentences/sentences.txt"


def read_sentence(data, _folder):
    draft = understand(data.decode(errors="surrogateescape"), NOW, ZONE, "mdy").draft
    assert draft.title.strip()
    assert draft.next_at is None or draft.next_at >= NOW
    if draft.repeat:
        following = draft.repeat.after(draft.next_at, ZONE)
        assert following is None or following > draft.next_at


def replay_file(data, folder):
    (folder / "input").write_bytes(data)
    steps = list(open_recording(folder / "input", ZONE, None).steps)
    # Living through years is allowed, and slow.
    if steps and max(step.t for step in steps) - min(step.t for step in steps) < 3 * DAY:
        list(Replay(Settings(), ZONE, CATALOG, lambda refusal: None).run(steps))


def a_trace():
    steps = [{"type": "focus", "app": app, "title": title} for (app, title), _ in MORNING]
    steps[1:1] = [{"type": "input", "keys": 40}, {"type": "remind", "text": "tea in 2 minutes"}]
    steps += [
        {"type": "respond", "to": "tea", "action": "snooze", "minutes": 20},
        {"type": "gesture", "kind": "save"},
        {"type": "call", "on": True, "app": "zoom"},
        {"type": "away", "reason": "idle"},
        {"type": "back"},
    ]
    return "\n".join(
        json.dumps({"t": f"2027-03-10T10:{5 * number:02}:00"} | step)
        for number, step in enumerate(steps)
    )


def an_activitywatch_export():
    def bucket(kind, **data):
        event = {"timestamp": "2027-03-10T10:00:00.5+00:00", "duration": 900.0, "data": data}
        return {"type": kind, "hostname": "desk", "events": [event]}

    windows = bucket("currentwindow", app="code", title="● a.py - shop")
    return json.dumps({"buckets": {"w": windows, "a": bucket("afkstatus", status="afk")}})


def main():
    lines = SENTENCES.read_text(encoding="utf-8").splitlines()
    read, seeds = {
        "sentence": (read_sentence, [line.partition(" | ")[0] for line in lines]),
        "trace": (replay_file, [a_trace()]),
        "tockler": (replay_file, [tockler_export(*days(0))]),
        "activitywatch": (replay_file, [an_activitywatch_export()]),
    }[sys.argv[1]]
    folder = Path(tempfile.mkdtemp(prefix="fuzz-"))
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (folder / "corpus" / str(number)).write_text(seed, encoding="utf-8")

    def try_one(data):
        with suppress(Refusal):
            read(data, folder)

    flags = ["-timeout=20", f"-artifact_prefix={folder}/", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], *flags, str(folder / "corpus")], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
