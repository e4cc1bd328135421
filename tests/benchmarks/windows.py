"""How soon the windows can be used, with a year of history and a full list of reminders."""

import time
from contextlib import closing
from datetime import UTC, datetime
from itertools import takewhile
from statistics import median

import psutil
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import xtest

from guardian.app.api import Api
from guardian.durations import DAY, HOUR
from guardian.gui.look.theme import LIGHT
from guardian.system.home import Home
from monitor.shared.identity import APP_ID
from tests.benchmarks.times import print_times
from tests.rig.office import FIRST_MORNING, office_day
from tests.rig.stage import stage
from tests.rig.virtual_driver import VirtualDriver
from tests.rig.waiting import wait_until

DAYS, REMINDERS, ROUNDS = 365, 99, 15


class Screen:
    """Through one X connection, so that looking costs next to nothing."""

    def __init__(self, desktop):
        self._display = Display(desktop.env["DISPLAY"])

    def press(self, *names):
        keys = [self._display.keysym_to_keycode(XK.string_to_keysym(name)) for name in names]
        for key in keys:
            xtest.fake_input(self._display, X.KeyPress, key)
        for key in reversed(keys):
            xtest.fake_input(self._display, X.KeyRelease, key)
        self._display.sync()

    def shows(self, colour):
        """Whether our window has the keyboard, and that colour down its middle."""
        window = self._display.get_input_focus().focus
        if isinstance(window, int) or APP_ID not in (window.get_wm_class() or ()):
            return False
        size = window.get_geometry()
        pixels = window.get_image(size.width // 2, 0, 1, size.height, X.ZPixmap, 2**32 - 1).data
        return bytes.fromhex(colour[1:])[::-1] in {
            pixels[start : start + 3] for start in range(0, len(pixels), 4)
        }

    def close(self):
        self._display.close()


def live_a_year(product):
    """All of it kept in detail, up to an afternoon that is now."""
    now = time.time()
    product.settings["timezone"] = f"{(16 - datetime.now(UTC).hour + 11) % 24 - 11:+d}"
    product.configure(privacy={"retention": "400d"})
    today = (now - 7 * HOUR - FIRST_MORNING) / DAY
    with closing(VirtualDriver(Home.at(product.home), today - DAYS + 1)) as driver:
        for ago in reversed(range(DAYS)):
            events = office_day(today - ago, with_input=not ago)
            driver.skim(takewhile(lambda event: event.t < now, events))
    print(f"With {product.query('SELECT count(*) FROM stays')[0][0]:,} stays in windows")


def time_opening(what, product, screen, colour, begin, use):
    """Until `colour` is drawn. `use` follows at once, and ends by closing the window."""
    resident, seconds, busy = psutil.Process(product.process.pid), [], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        begin()
        wait_until(lambda: screen.shows(colour), what, timeout=30, interval=0.005)
        seconds.append(time.perf_counter() - start)
        (child,) = (each for each in resident.children() if each.cmdline()[-1] != "learn")
        busy.append(sum(child.cpu_times()[:2]))
        use()
        wait_until(lambda child=child: not child.is_running(), "the window's process to end")
    print_times(what, seconds)
    print(f"{'  of which its process computed':44} median {median(busy) * 1000:6.1f} ms")


def main():
    with stage() as (desktop, product, _), closing(Screen(desktop)) as screen:
        home = Home.at(product.home)

        def add_one():
            desktop.run("xdotool", "type", "--delay", "1", "call the vet in 2 hours")
            screen.press("Return")
            wait_until(lambda: len(Api(home).reminders()) > REMINDERS, "the reminder")
            (added,) = (r for r in Api(home).reminders() if "errand" not in r.title)
            assert added.title == "call the vet", "the first keys were lost"
            Api(home).delete(id=added.id)

        live_a_year(product)
        product.start()
        for number in range(REMINDERS):
            product.add_due(f"errand {number}", product.time_in((number + 1) * HOUR), "normal")
        resident = psutil.Process(product.process.pid)
        wait_until(lambda: not resident.children(), "the day's learning to end", timeout=300)
        time_opening(
            "The hotkey to quick add, ready for typing", product, screen, LIGHT.line,
            lambda: screen.press("Control_L", "Alt_L", "r"), add_one,
        )  # fmt: skip
        for page in ("today", "insights"):
            time_opening(
                f"The tray's command to {page.capitalize()}, filled", product, screen, LIGHT.card,
                lambda page=page: Api(home).open(page),
                lambda: screen.press("Control_L", "w"),
            )  # fmt: skip


if __name__ == "__main__":
    main()
