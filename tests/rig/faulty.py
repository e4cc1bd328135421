"""The real program, with an idle source that always raises and one delivery that does.

Its rounds of delivery are seconds apart, not minutes.
"""

import sys

from guardian.cli.main import main
from guardian.engine.delivery import rounds
from monitor.linux.x11_idle import X11Idle
from notifier.banners import Banners

doomed = {"mop"}


def show_but_raise_once(banners, message, show=Banners.show):
    if message.title in doomed:
        doomed.clear()
        raise RuntimeError("a fault in a delivery")
    show(banners, message)


def always_raise(*_):
    print("raising", flush=True)
    raise RuntimeError("a fault in a source")


Banners.show, X11Idle.step = show_but_raise_once, always_raise
rounds.ROUND_PAUSE = 2
sys.exit(main())
