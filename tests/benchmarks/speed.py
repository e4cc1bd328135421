"""How soon things happen on a real desktop."""

import sys
import time
from datetime import UTC, datetime

from jeepney import DBusAddress, Properties

from guardian.app.api import Api
from guardian.system.home import Home
from tests.benchmarks.times import print_times
from tests.rig.hands import beats
from tests.rig.stage import stage
from tests.rig.waiting import wait_until
from tests.rig.x11 import TRAY_WATCHER

WATCHER = DBusAddress("/StatusNotifierWatcher", TRAY_WATCHER, TRAY_WATCHER)


def time_commands(product, when):
    for words in (("status",), ("remind", "call the vet tomorrow at 5pm")):
        seconds = []
        for _ in range(20):
            start = time.perf_counter()
            product.command(*words)
            seconds.append(time.perf_counter() - start)
        print_times(f"`guardian {words[0]}`, {when}", seconds)


def time_starts(desktop, product):
    def icons():
        return desktop.bus.call(Properties(WATCHER).get("RegisteredStatusNotifierItems"))[0][1]

    seconds = []
    for _ in range(10):
        start = time.perf_counter()
        process = desktop.processes.start(sys.executable, "-m", "guardian", env=product.env)
        wait_until(icons, "the icon", interval=0.01)
        seconds.append(time.perf_counter() - start)
        desktop.processes.stop(process)
        wait_until(lambda: not icons(), "the icon to go")
    print_times("Start to the icon in the tray", seconds)


def time_switches(product, hands):
    """From the request to the window manager, whose own time therefore counts."""
    asked = []
    for number in beats(10, 50):
        asked.append((time.time(), str(hands.windows[number % len(hands.windows)])))
        hands.switch(number)
    product.status()
    lines = [line.split() for line in product.output().splitlines() if line.startswith("seen ")]
    seen = [(float(moment), window) for _, moment, window in lines]
    delays = [
        next(moment for moment, shown in seen if moment > start and shown == window) - start
        for start, window in asked[:-1]
    ]
    print_times("A switch to the engine", delays)


def time_reminders(desktop, product):
    delays = []
    for number in range(100):
        due, title = time.time() + 0.3, f"errand {number}."
        added = product.add_due(title, datetime.fromtimestamp(due, UTC).isoformat(), "urgent")
        delays.append(desktop.wait_for_notification(title).taken_at - due)
        Api(Home.at(product.home)).answer(id=str(added), action="done")
    print_times("A due reminder to the server's receipt", delays)


def main():
    with stage() as (desktop, product, hands):
        product.configure(delivery={"urgent_per_hour": 200})
        time_starts(desktop, product)
        time_commands(product, "not running")
        product.start(module="tests.benchmarks.stamping")
        time_commands(product, "running")
        time_switches(product, hands)
        time_reminders(desktop, product)


if __name__ == "__main__":
    main()
