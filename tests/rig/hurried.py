"""The real program, living $DAYS made-up days as fast as it can. It prints its size daily."""

import os
import sys
import threading
from functools import partial
from types import SimpleNamespace

import psutil

from guardian.daemon.main import keep_small

keep_small()

# ruff: noqa: E402
from guardian.app.api import Api
from guardian.cli.main import main
from guardian.daemon import driver
from guardian.daemon.resident import Resident
from guardian.durations import HOUR
from guardian.engine.data.reminder import Draft
from tests.rig.office import FIRST_MORNING, office_day

clock = SimpleNamespace(now=FIRST_MORNING, time=lambda: clock.now)


def live(resident):
    api = Api(resident._home, resident.handle)

    def observe(event):
        clock.now = event.t
        resident._driver.observe(event)

    for day in range(int(os.environ["DAYS"])):
        errands = []
        for number, event in enumerate(office_day(day)):
            resident._loop.call(partial(observe, event))
            if number % 1000 == 1:
                draft = Draft(f"errand {day}-{number}", event.t + HOUR / 4)
                errands.append(api.add(draft).id)
        for errand in errands:
            api.answer(errand, "done")
        resident._loop.call(resident._keep_house)
        print("megabytes", psutil.Process().memory_info().rss / 2**20, flush=True)


def run_and_live(resident, run=Resident.run):
    threading.Thread(target=live, args=(resident,), daemon=True).start()
    run(resident)


if __name__ == "__main__":
    driver.time, Resident.run = clock, run_and_live
    sys.exit(main())
