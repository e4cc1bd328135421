"""The program, which also prints the moment at which the engine has taken each switch."""

import sys
import time

from guardian.cli.main import main
from guardian.daemon.driver import Driver
from monitor.events import Focus

observe = Driver.observe


def observe_and_stamp(driver, event):
    observe(driver, event)
    if isinstance(event, Focus):
        print("seen", time.time(), event.window, flush=True)


Driver.observe = observe_and_stamp
sys.exit(main())
