"""Closed documents and pages come back in other apps, and beside the tabs that a browser has."""

import json

import pytest

from monitor.events import Focus
from tests.rig.browsers import Chromium, Firefox, Sites
from tests.rig.scenes import PAGES, Scene, open_writer, play_the_next_morning
from tests.rig.waiting import wait_until
from tests.rig.watching import Watcher

pytestmark = pytest.mark.timeout(400)

NEWS, SHOP, TOWN = (f"http://{name}.example/" for name in ("news", "shop", "town"))


@pytest.fixture
def sites():
    with Sites(PAGES) as sites:
        yield sites


@pytest.mark.parametrize(
    ("editor", "kind", "browser_quits"),
    [("gedit", Chromium, False), ("writer", Firefox, True)],
    ids=["gedit-chromium", "writer-firefox"],
)
def test_the_next_morning(desktop, product, sites, editor, kind, browser_quits):
    product.start()
    scene = Scene(desktop, product)
    file = desktop.folder / ("tides.txt" if editor == "gedit" else "tides.odt")

    def open_editor():
        if editor == "gedit":
            file.touch()
            scene.open("gedit", str(file), title=file.name)
        else:
            open_writer(scene, file.stem)
        return desktop.front()

    browser = kind(desktop, sites, product.json("browser", "install")["folder"])
    play_the_next_morning(scene, browser, open_editor, file, browser_quits)


def places(app, *addresses):
    titles = {NEWS: "Tides", SHOP: "Shop", TOWN: "Permit"}
    ending = " — Mozilla Firefox" if "firefox" in app else " - Chromium"
    return [(app, titles[each] + ending, "7", "old:1", each) for each in addresses]


def close_tabs(desktop):
    """Of the window in front, whose tabs have different titles. Returns those."""
    window, titles = desktop.front(), []
    while window in desktop.windows():
        titles.append(title := desktop.title(window))
        desktop.press("ctrl+w")

        def has_closed(title=title):
            now = desktop.title(window)
            return window not in desktop.windows() or now not in (title, "")

        wait_until(has_closed, "a tab to close")
    return sorted(title.split()[0] for title in titles)


@pytest.mark.parametrize("kind", [Chromium, Firefox])
def test_the_main_page_keeps_its_window_and_no_page_is_doubled(desktop, product, sites, kind):
    browser = kind(desktop, sites, product.json("browser", "install")["folder"])
    watcher = Watcher(desktop, home=str(product.home))
    browser.start(SHOP, NEWS)
    app = watcher.expect(Focus, address=SHOP).app
    for _ in range(2):
        desktop.open_window("Slack", "general")
        assert watcher.call("restore", *places(app, NEWS, TOWN, SHOP)) == ["raised"] * 3
        wait_until(lambda: "Tides" in desktop.title(), "the main page in front")
    assert not watcher.seen(Focus, address=TOWN)
    assert close_tabs(desktop) == ["Permit", "Shop", "Tides"]


def test_a_browser_that_restores_its_session_gets_only_what_is_missing(desktop, product, sites):
    browser = Chromium(desktop, sites, product.json("browser", "install")["folder"])
    preferences = desktop.folder / ".config/chromium/Default/Preferences"
    preferences.parent.mkdir(parents=True)
    preferences.write_text(json.dumps({"session": {"restore_on_startup": 1}}))
    browser.install()
    watcher = Watcher(desktop, home=str(product.home))
    window = browser.start(SHOP, NEWS)
    app = watcher.expect(Focus, address=SHOP).app
    desktop.run("wmctrl", "-i", "-c", str(window))
    browser.process.wait(60)
    assert watcher.call("restore", *places(app, NEWS, TOWN)) == ["raised"] * 2
    wait_until(lambda: "Tides" in desktop.title(), "the main page in front")
    assert close_tabs(desktop) == ["Permit", "Shop", "Tides"]


def test_a_browser_without_the_extension_is_handed_the_addresses(desktop, sites):
    browser = Chromium(desktop, sites, extension=None)
    browser.install()
    watcher = Watcher(desktop)
    browser.start(SHOP)
    browser.wait_for_title("Shop")
    assert watcher.call("restore", *places("Chromium", NEWS, TOWN)) == ["raised"] * 2
    wait_until(lambda: "Tides" in desktop.title(), "the main page in front")
    assert close_tabs(desktop) == ["Permit", "Shop", "Tides"]
