"""Memory, CPU, wake-ups and writes, beside the baseline on the same desktop at the same time."""

import sys
import time

from guardian.daemon.driver import SAVE_ACTIVITY_WITHIN
from monitor.events import IDLE_AFTER
from tests.rig.hands import beats
from tests.rig.meter import cost_of
from tests.rig.stage import stage
from tests.rig.waiting import wait_until

SECONDS = 60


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
    time.sleep(SECONDS)


def measure(phase, hands, processes):
    before, start = {name: cost_of(pid) for name, pid in processes.items()}, time.monotonic()
    phase(hands)
    seconds = time.monotonic() - start
    for name, pid in processes.items():
        then, now = before[name], cost_of(pid)
        print(
            f"{phase.__name__:16} {name:9} {now.megabytes:5.1f} MB"
            f"  {(now.cpu_seconds - then.cpu_seconds) / seconds:8.3%} of a core"
            f"  {(now.wake_ups - then.wake_ups) / seconds:7.2f} wake-ups/s"
            f"  {(now.bytes_written - then.bytes_written) / 1024:6.0f} KB written",
            flush=True,
        )


def main():
    with stage() as (desktop, product, hands):
        product.command("remind", "water the plants in 3 hours")
        product.start()
        (desktop.folder / ".Xauthority").touch()  # pywinctl fails without one
        baseline = desktop.processes.start(sys.executable, "-m", "tests.benchmarks.baseline")
        polls = desktop.folder / f"{sys.executable.rpartition('/')[2]}.log"
        wait_until(lambda: "1 0" in polls.read_text(), "the baseline's first poll")
        processes = {"ours": product.process.pid, "baseline": baseline.pid}
        measure(type_and_switch, hands, processes)
        measure(move_the_mouse, hands, processes)
        time.sleep(IDLE_AFTER + SAVE_ACTIVITY_WITHIN + 2)  # the last stay ends, and is written
        measure(keep_still, hands, processes)
        assert baseline.poll() is None, polls.read_text()
        assert product.query("SELECT count(*) FROM stays")[0][0] >= SECONDS // 2 - 2


if __name__ == "__main__":
    main()
