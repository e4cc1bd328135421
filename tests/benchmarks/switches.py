"""The processor time of a switch, on a small desktop and on a crowded one, beside 1.0.0."""

import json
import subprocess
import sys
import time
from contextlib import closing

from Xlib import X
from Xlib.display import Display

from guardian.app.api import Api
from guardian.daemon.tray_reminders import MOST_COMING
from guardian.durations import DAY, HOUR
from guardian.engine.data.reminder import Draft
from guardian.system.home import Home
from tests.rig.first_release import VERSION
from tests.rig.hands import beats
from tests.rig.meter import cost_of
from tests.rig.stage import first_release_beside, stage
from tests.rig.waiting import wait_until

WINDOWS, REMINDERS = 300, 5000
PER_SECOND, SECONDS = 2, 30  # with `min_work` at 1 s, the switches keep changing the list of tasks
# That release takes one reminder for each request, and would read all the others each time.
ADD_IN_FIRST_RELEASE = """
import json, os, sys, time
from pathlib import Path
from guardian.engine.reminders.reminder import Draft
from guardian.home import Home
from guardian.session import Session
from guardian.settings.file import load_settings

home, now = Home.at(Path(os.environ["GUARDIAN_HOME"])), time.time()
session = Session(home, load_settings(home.config), now, running=False)
for title, due in json.load(sys.stdin):
    session.engine.actions.add(Draft(title, due), now)
session.save(now)
session.close()
"""


def open_windows(desktop, display):
    root = display.screen().root
    for number in range(WINDOWS):
        window = root.create_window(0, 0, 80, 60, 0, X.CopyFromParent)
        window.set_wm_class("evince", "Evince")
        window.set_wm_name(f"paper {number}.pdf")
        window.map()
    display.flush()
    wait_until(lambda: len(desktop.windows()) >= WINDOWS, "the windows", 120)


def add_reminders(product, old, numbers):
    errands = [(f"errand {number}", time.time() + DAY + number * 2 * HOUR) for number in numbers]
    Api(Home.at(product.home)).add_all([Draft(*each) for each in errands])
    command = sys.executable, "-c", ADD_IN_FIRST_RELEASE
    subprocess.run(command, env=old.env, input=json.dumps(errands), text=True, check=True)
    for each in (product, old):
        assert each.query("SELECT count(*) FROM reminders") == [(numbers.stop,)]


def measure(what, products, hands):
    def switch(seconds):
        for number in beats(PER_SECOND, seconds):
            hands.switch(number)
            for _ in range(4):
                hands.press_a_key()

    def spent():
        return [cost_of(each.process.pid).cpu_seconds for each in products]

    for each in products:
        each.start()
    switch(5)
    before = spent()
    switch(SECONDS)
    seconds = (now - then for now, then in zip(spent(), before, strict=True))
    ours, theirs = (each / (PER_SECOND * SECONDS) * 1000 for each in seconds)
    print(f"{what:40} {ours:5.1f} ms a switch, {VERSION} {theirs:5.1f} ms", flush=True)
    for each in products:
        assert each.status()["suspended"], "no switch left a task"
        each.command("quit")
        each.process.wait(30)


def main():
    with stage() as (desktop, product, hands), closing(Display(desktop.env["DISPLAY"])) as display:
        product.configure(reminders={"max_active": 2 * REMINDERS}, nudges={"min_work": "1s"})
        both = product, first_release_beside(desktop, product)
        measure("Four windows, no reminder", both, hands)
        add_reminders(*both, range(MOST_COMING))
        measure("... as many as the tray's menu lists", both, hands)
        open_windows(desktop, display)
        measure(f"... and {WINDOWS} more windows", both, hands)
        add_reminders(*both, range(MOST_COMING, REMINDERS))
        measure(f"... and {REMINDERS:,} reminders", both, hands)


if __name__ == "__main__":
    main()
