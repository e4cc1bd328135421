"""A whole task on a make-believe desktop, whose clock runs only while the way back waits."""

import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

from guardian.daemon.way_back import NOT_BACK, WayBackWorker, shortfall
from guardian.engine.effects import GoBack
from guardian.engine.tasks.views import Part, WayBack
from monitor import way_back
from monitor.browser.browsers import Browsers
from monitor.browser.showing import Pages
from monitor.openers import Opener
from monitor.place import Place
from monitor.restore import launcher, restoration, stacking
from monitor.source import Window
from tests.rig.waiting import wait_until

CHAT, SHELL = Window("1", "Slack", "general"), Window("2", "XTerm", "make", pid=9)
IN_SHELL = Place("XTerm", "make", "2")


class Desktop:
    """An app has one window, and shows there what it was handed last."""

    def __init__(self):
        self.now, self.open = 0.0, [SHELL, CHAT]  # the last is in front
        self.coming, self.handed, self.lag, self.titles = [], [], 1.0, {}
        self.launcher = launcher.Launcher()

    def sleep(self, seconds):
        self.now += seconds
        while self.coming and self.coming[0][0] <= self.now:
            window = self.coming.pop(0)[1]
            self.open = [*(each for each in self.open if each.id != window.id), window]

    def start(self, command):
        app, target = command
        self.handed.append(name := target.replace("\\", "/").rpartition("/")[2])
        self.coming.append((self.now + self.lag, Window(app, app, self.titles.get(name, name))))
        self.coming.sort(key=lambda each: each[0])
        return SimpleNamespace(wait=lambda: 0)

    def windows(self):
        return self.open

    def activate(self, window):
        self.open = sorted(self.open, key=lambda each: each.id == window)
        return True

    def restore(self, *places, until=1000):
        raiser = way_back.WindowRaiser(lambda: self, lambda: self.open[-1], lambda *_: False)
        stacker = stacking.Stacker(lambda: self, lambda _: 1 / 0)
        work = restoration.Restoration(places, raiser, Pages(Browsers()), self.launcher, stacker)
        return work.run(lambda: self.now >= until)

    def top_down(self):
        return [window.title for window in reversed(self.open)]


@pytest.fixture
def desktop(monkeypatch):
    desktop = Desktop()
    clock = SimpleNamespace(monotonic=lambda: desktop.now, sleep=desktop.sleep)
    for module in (way_back, restoration, launcher):
        monkeypatch.setattr(module, "time", clock)
    apps = {"Pad": [Opener(("Pad",))], "firefox": [Opener(("firefox",), takes="pages")]}
    monkeypatch.setattr(launcher, "_openers", lambda app: apps.get(app, []))
    monkeypatch.setattr(launcher, "detached", desktop.start)
    monkeypatch.setattr(stacking, "_is_x11", lambda: False)
    return desktop


@pytest.fixture
def file(tmp_path):
    def file(name):
        (tmp_path / name).touch()
        return Place("Pad", name, "Pad", path=str(tmp_path / name))

    return file


def page(name):
    return Place("firefox", name, "firefox", address=f"https://a.example/{name}")


def test_what_is_open_is_only_raised_also_if_pywinctl_fails(desktop, file, monkeypatch):
    monkeypatch.setattr(stacking, "_suits_pywinctl", lambda: True)
    desktop.open.insert(0, Window("3", "Pad", "a.txt [read only]"))
    assert desktop.restore(file("a.txt"), IN_SHELL) == ["raised"] * 2
    assert (desktop.top_down(), desktop.handed) == (["a.txt [read only]", "make", "general"], [])


def test_the_earlier_part_wins_a_shared_window(desktop, file):
    places = file("a.txt"), page("x"), file("b.txt"), page("y"), IN_SHELL
    assert desktop.restore(*places) == ["raised"] * 5
    assert desktop.top_down()[0] == "a.txt"
    assert set(desktop.top_down()[1:3]) == {"x", "make"}
    assert desktop.handed == ["a.txt", "y", "b.txt", "x", "a.txt"]


def test_a_page_that_may_be_behind_the_main_one_is_not_opened_twice(desktop):
    desktop.open.insert(0, Window("firefox", "firefox", "x"))
    assert desktop.restore(page("x"), page("y")) == ["raised"] * 2
    assert desktop.handed == []


def test_a_page_may_come_back_under_another_title(desktop):
    desktop.titles["x"] = "Sign in"
    assert desktop.restore(page("x")) == ["raised"]


def test_a_second_click_waits_for_what_the_first_has_started(desktop, file):
    desktop.lag = 10
    desktop.restore(file("a.txt"), until=1)
    assert desktop.restore(file("a.txt")) == ["raised"]
    assert desktop.handed == ["a.txt"]
    desktop.open.pop()
    assert desktop.restore(file("a.txt")) == ["raised"]
    assert desktop.handed == ["a.txt"] * 2


def test_the_main_window_does_not_wait_for_an_app_that_never_comes(desktop, file):
    desktop.lag = 1000
    desktop.restore(IN_SHELL, file("a.txt"), until=0.1)
    assert desktop.top_down()[0] == "make"
    assert desktop.restore(IN_SHELL, file("a.txt")) == ["raised", "not_seen"]


def test_whoever_has_moved_on_is_not_pulled_back(desktop, file):
    desktop.coming.append((0.96, CHAT))
    desktop.lag = 0.95
    assert desktop.restore(IN_SHELL, file("a.txt")) == ["raised"] * 2
    assert desktop.top_down()[0] == "general"


@pytest.mark.parametrize(("born", "outcome"), [(50, "raised_other"), (200, "gone")])
def test_an_id_from_before_its_program_began_is_another_window(desktop, monkeypatch, born, outcome):
    monkeypatch.setattr(way_back, "started_at", lambda _: born)
    assert desktop.restore(replace(IN_SHELL, title="top", seen_at=100)) == [outcome]


def test_the_rest_comes_back_without_its_main_document(desktop, file):
    moved = replace(file("a.txt"), path=file("a.txt").path + "~")
    foreign = replace(file("b.txt"), app="sh", window=None)
    assert desktop.restore(moved, foreign, IN_SHELL) == ["no_file", "no_app", "raised"]
    assert (desktop.top_down()[0], desktop.handed) == ("make", [])


WAY = GoBack(
    WayBack("t1", "The report", "Pad", "a.txt", "3"),
    (
        Part("{a}.txt", "Notepad", "Pad", "a.txt", "3", 0, path="/a.txt"),
        Part("Tides", "news.example", "Firefox", "Tides", "4", 0, address="https://news.example"),
    ),
)


def test_one_notification_tells_of_all_that_is_missing():
    assert shortfall(WAY, ["raised", "raised"]) is None
    assert all(shortfall(WAY, ["raised", outcome]) for outcome in NOT_BACK)
    assert shortfall(WAY, ["no_file", "raised"]) == (
        "Look for {a}.txt",
        "It is no longer at /a.txt.",
    )
    assert shortfall(WAY, ["gone", "not_started"]) == (
        "Nothing of The report came back",
        "Open {a}.txt again. Its window in Notepad was not found.\n"
        "Open Tides yourself. Firefox could not be started.",
    )


def test_a_fault_is_told_once_for_two_clicks_and_logged_without_its_text(caplog):
    told, begun = [], threading.Event()

    def restore(places, stack, is_called_off):
        if not begun.is_set():
            begun.set()
            wait_until(is_called_off, interval=0.001)
        raise KeyError(places[0].path)

    worker = WayBackWorker(
        SimpleNamespace(restore=restore), SimpleNamespace(tell=lambda *words: told.append(words))
    )
    worker.go(WAY)
    begun.wait(15)
    worker.go(WAY)
    wait_until(lambda: told and len(caplog.messages) == 2, interval=0.001)
    assert len(told) == 1
    assert "a.txt" not in caplog.text
