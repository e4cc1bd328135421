"""Memory, CPU, wake-ups and writes, beside release 1.0.0 and the baseline, all at the same time."""

import compileall
import sys
import time
from contextlib import closing

from guardian.daemon.driver import SAVE_ACTIVITY_WITHIN
from monitor.events import IDLE_AFTER
from tests.rig.extension import Host
from tests.rig.first_release import ROOT, VERSION
from tests.rig.hands import beats
from tests.rig.meter import cost_of
from tests.rig.stage import first_release_beside, stage
from tests.rig.waiting import wait_until

SECONDS = 60
STILL_SECONDS = 600  # long enough for the rarest of the regular checks


def type_only(hands):
    for _ in beats(5, SECONDS):
        hands.press_a_key()


def type_and_switch(hands):
    """Five keys a second, and another window every two seconds."""
    for number in beats(5, SECONDS):
        hands.press_a_key()
        if number % 10 == 0:
            hands.switch(number // 10)


def move_the_mouse(hands):
    for number in beats(125, SECONDS):
        hands.move_the_mouse(number)


def keep_still(hands):
    time.sleep(STILL_SECONDS)


def measure(phase, hands, processes):
    before, start = {name: cost_of(pid) for name, pid in processes.items()}, time.monotonic()
    phase(hands)
    seconds, after = time.monotonic() - start, {name: cost_of(p) for name, p in processes.items()}
    cpu = {name: after[name].cpu_seconds - before[name].cpu_seconds for name in processes}
    for name in processes:
        then, now = before[name], after[name]
        print(
            f"{phase.__name__:16} {name:9} {now.megabytes:5.1f} MB"
            f"  {cpu[name] / seconds:9.4%} of a core"
            f"  {(now.wake_ups - then.wake_ups) / seconds:7.3f} wake-ups/s"
            f"  {(now.bytes_written - then.bytes_written) / 1024:6.0f} KB written"
        )
    print(
        f"{phase.__name__:16} ours has {after['ours'].megabytes / after[VERSION].megabytes:.2f} of "
        f"{VERSION}'s memory and {cpu['ours'] / cpu[VERSION]:.2f} of its CPU",
        flush=True,
    )


def start_baseline(desktop):
    (desktop.folder / ".Xauthority").touch()  # pywinctl fails without one
    baseline = desktop.processes.start(sys.executable, "-m", "tests.benchmarks.baseline")
    polls = desktop.folder / f"{sys.executable.rpartition('/')[2]}.log"
    wait_until(lambda: "1 0" in polls.read_text(), "the baseline's first poll")
    return baseline


def main():
    for package in ("guardian", "monitor", "notifier"):  # compiling would add to the memory
        compileall.compile_dir(ROOT / package, quiet=2)
    with stage() as (desktop, product, hands), closing(Host(product.env)) as host:
        old = first_release_beside(desktop, product)
        for each in (product, old):
            each.command("remind", "water the plants in 3 hours")
            each.start()
        host.say(b'{"type": "hello", "browser": "chromium"}')
        processes = {
            "ours": product.process,
            VERSION: old.process,
            "baseline": start_baseline(desktop),
            "our host": host.process,
        }
        pids = {name: process.pid for name, process in processes.items()}
        measure(type_only, hands, pids)
        measure(type_and_switch, hands, pids)
        measure(move_the_mouse, hands, pids)
        time.sleep(IDLE_AFTER + SAVE_ACTIVITY_WITHIN + 2)  # the last stay ends, and is written
        measure(keep_still, hands, pids)
        assert all(process.poll() is None for process in processes.values())
        for each in (product, old):
            assert each.query("SELECT count(*) FROM stays")[0][0] >= SECONDS // 2 - 2


if __name__ == "__main__":
    main()
