"""The speed of replay beside release 1.0.0, and what an event costs after a year."""

import compileall
import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import median_low

from guardian.system.home import Home
from tests.rig import first_release
from tests.rig.meter import cost_of
from tests.rig.office import office_day
from tests.rig.product import COMMAND
from tests.rig.virtual_driver import VirtualDriver

YEAR = 365


def write_trace(path, days, with_input):
    with path.open("w") as trace:
        for day in range(days):
            for event in office_day(day, with_input=with_input):
                moment = datetime.fromtimestamp(event.t, UTC).isoformat()
                line = asdict(event) | {"t": moment, "type": type(event).__name__.lower()}
                print(json.dumps(line), file=trace)
    return len(path.read_text().splitlines())


def replay_once(trace, home, variables):
    """The whole command, from starting Python to the last line: its seconds, and those of CPU."""
    environment = os.environ | variables | {"GUARDIAN_HOME": str(home), "TZ": "UTC"}
    start, before = time.perf_counter(), cost_of_children()
    subprocess.run([*COMMAND, "replay", trace], env=environment, check=True, capture_output=True)
    return time.perf_counter() - start, cost_of_children() - before


def cost_of_children():
    times = os.times()
    return times.children_user + times.children_system


def time_replay(folder, what, days, with_input):
    """Both versions in turn, since the machine's speed drifts."""
    trace = folder / "trace.jsonl"
    events = write_trace(trace, days, with_input)
    versions = {"ours": {}, first_release.VERSION: first_release.variables()}
    rounds = [
        [replay_once(trace, folder / name, variables) for name, variables in versions.items()]
        for _ in range(3)
    ]
    for name, runs in zip(versions, zip(*rounds, strict=True), strict=True):
        seconds, computed = median_low(runs)
        print(
            f"Replay, {what:18} {name:6} {events:7,} events  {events / seconds:7,.0f} a second"
            f"  ({events / computed:,.0f} a second of CPU)",
            flush=True,
        )


def time_a_day(folder, days_before):
    """The same day, through the driver and the store, after a history kept whole."""
    past = Home.at(folder / f"after {days_before}")
    with closing(VirtualDriver(past, YEAR - days_before)) as driver:
        for day in range(YEAR - days_before, YEAR):
            driver.skim(office_day(day, with_input=False))
    events, costs = list(office_day(YEAR)), []
    for attempt in range(5):
        home = Home.at(shutil.copytree(past.data, folder / f"{days_before}-{attempt}"))
        with closing(VirtualDriver(home, YEAR)) as driver:
            before = cost_of(os.getpid())
            driver.live(events)
            after = cost_of(os.getpid())
        costs.append(
            (after.cpu_seconds - before.cpu_seconds, after.bytes_written - before.bytes_written)
        )
    seconds, written = median_low(costs)
    print(
        f"After {days_before:3} days: {seconds / len(events) * 1e6:4.0f} µs an event, "
        f"{written / 2**20:3.0f} MB written in the day, "
        f"a database of {past.database.stat().st_size / 2**20:.0f} MB",
        flush=True,
    )


def main():
    for package in ("guardian", "monitor", "notifier"):  # as that release is
        compileall.compile_dir(first_release.ROOT / package, quiet=2)
    with tempfile.TemporaryDirectory() as name:
        time_replay(Path(name), "with input counts", 30, with_input=True)
        time_replay(Path(name), "switches alone", 60, with_input=False)
        for days_before in (0, 30, YEAR):
            time_a_day(Path(name), days_before)


if __name__ == "__main__":
    main()
