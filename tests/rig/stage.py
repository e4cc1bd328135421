"""The desktop that the benchmarks and the soaks run on."""

from contextlib import closing, contextmanager

from tests.rig import first_release
from tests.rig.hands import Hands
from tests.rig.product import Product
from tests.rig.x11 import Desktop


@contextmanager
def stage():
    """X11 with a tray and four windows, and the program, with default waits, not yet started."""
    with closing(Desktop()) as desktop:
        desktop.start()
        desktop.start_panel()
        product = Product(desktop)
        del product.settings["nudges"]
        product.configure()
        with closing(Hands(desktop)) as hands:
            yield desktop, product, hands
        assert "Traceback" not in product.output(), product.output()


def first_release_beside(desktop, product):
    """Not yet started. It has the same settings, but for the hotkey, which only one can have."""
    old = Product(desktop, first_release.VERSION)
    old.env |= first_release.variables()
    old.settings = dict(product.settings)
    old.configure(desktop={"hotkey": "ctrl+alt+o"})
    assert first_release.VERSION in old.command("--version").stdout
    return old
