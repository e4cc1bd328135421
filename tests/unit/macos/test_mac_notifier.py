import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from notifier import banners, platforms
from notifier.macos import center_banners, panel_banners
from notifier.macos.system import application, center, panel, status_item
from notifier.macos.tray import MacTray
from notifier.menu import Entry, TrayView
from notifier.message import CLICKED, DISMISSED, Answer, Button, Message, NotDelivered

VIEW = TrayView("watching", "Watching", (Entry("Quit", ("quit",)),))
TEA = Message("tea", "Tea", buttons=(Button("done", "Done"),))


class Cocoa:
    """Like the real loop, it is not woken by a signal: only by work that is posted to it."""

    def __init__(self):
        self.work = SimpleQueue()
        self.item = MagicMock()
        self.running = False

    def run(self, on_launched, on_quit):
        self.running, self.log_out = True, on_quit
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})  # so another thread gets it
        try:
            on_launched()
            while self.running:
                self.work.get(timeout=10)()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})

    def end(self):
        self.running = False


@pytest.fixture
def cocoa(monkeypatch):
    cocoa = Cocoa()
    monkeypatch.setattr(application, "run", cocoa.run)
    monkeypatch.setattr(application, "end", cocoa.end)
    monkeypatch.setattr(application, "on_main", cocoa.work.put)
    monkeypatch.setattr(status_item, "StatusItem", lambda entries, on_choice: cocoa.item)
    return cocoa


def test_sigterm_ends_the_loop_and_removes_the_icon(cocoa):
    drawn = threading.Event()
    cocoa.item.draw.side_effect = lambda *_: drawn.set()
    tray = MacTray(VIEW, MagicMock(), MagicMock())
    earlier = signal.signal(signal.SIGTERM, lambda *_: tray.stop())
    sender = threading.Timer(0.05, lambda: drawn.wait(10) and os.kill(os.getpid(), signal.SIGTERM))
    try:
        sender.start()
        tray.run()
    finally:
        sender.join()
        signal.signal(signal.SIGTERM, earlier)
    cocoa.item.remove.assert_called_once()


def test_a_stop_before_the_loop_shows_no_icon(cocoa):
    on_presence = MagicMock()
    tray = MacTray(VIEW, MagicMock(), on_presence)
    tray.stop()
    tray.run()
    on_presence.assert_not_called()


def test_nothing_is_posted_to_the_loop_once_it_is_over(cocoa, monkeypatch):
    tray, over, posts = MacTray(VIEW, MagicMock(), MagicMock()), threading.Event(), SimpleQueue()

    def on_main(work):
        if threading.current_thread() is not threading.main_thread():
            posts.put("late" if over.wait(0.1) else "in time")  # a thread on a busy machine
        cocoa.work.put(work)

    monkeypatch.setattr(application, "on_main", on_main)
    tray.stop()
    tray.run()
    over.set()
    assert posts.get(timeout=10) == "in time"


def test_an_update_from_another_thread_is_drawn_on_the_main_one(cocoa):
    tray, drawn = MacTray(VIEW, MagicMock(), MagicMock()), []

    def draw(png, tooltip):
        drawn.append((tooltip, threading.current_thread()))
        if tooltip == "Paused":
            cocoa.log_out()
        else:
            threading.Thread(target=tray.update, args=(TrayView("paused", "Paused", ()),)).start()

    cocoa.item.draw.side_effect = draw
    tray.run()
    assert drawn == [(tooltip, threading.main_thread()) for tooltip in ("Watching", "Paused")]


def test_a_chosen_line_hands_back_its_command_as_it_was_given():
    command, chosen = object(), []
    menu, delegate = MagicMock(), status_item.IGMenuDelegate()
    delegate.entries, delegate.on_choice = lambda: [Entry("Later", command)], chosen.append
    delegate.menuNeedsUpdate_(menu)
    item = menu.addItemWithTitle_action_keyEquivalent_.return_value
    (item.representedObject.return_value,) = item.setRepresentedObject_.call_args.args
    delegate.choose_(item)
    assert chosen == [command]


class Screen:
    def __init__(self):
        self.panels = []
        self.answers = []
        self.center = MagicMock()

    def panel(self, title, body, buttons, on_action):
        window = MagicMock(title=title, buttons=buttons, press=on_action)
        window.close.side_effect = lambda: self.panels.remove(window)
        self.panels.append(window)
        return window

    def open_center(self, on_response):
        self.respond = on_response
        return self.center

    def start(self):
        self.banners = banners.Banners(self.answers.append, MagicMock())

    def show(self, *messages):
        with ThreadPoolExecutor(1) as sender:
            for message in messages:
                sender.submit(self.banners.show, message).result()

    def titles(self):
        return [window.title for window in self.panels]


@pytest.fixture
def screen(monkeypatch):
    screen = Screen()
    monkeypatch.setattr(platforms, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(application, "on_main", lambda work: work())
    monkeypatch.setattr(panel, "Panel", screen.panel)
    monkeypatch.setattr(panel_banners.threading, "Timer", MagicMock())
    monkeypatch.setattr(center, "Center", screen.open_center)
    monkeypatch.setattr(center, "bundle_id", lambda: center_banners.BUNDLE_ID)
    screen.center.consent.return_value = "given"
    screen.start()
    return screen


@pytest.fixture
def unbundled(screen, monkeypatch):
    monkeypatch.setattr(center, "bundle_id", lambda: None)
    screen.start()
    return screen


@pytest.mark.parametrize(
    ("click_label", "response", "action"),
    [(None, "done", "done"), ("Open", CLICKED, CLICKED), (None, CLICKED, DISMISSED)],
)
def test_a_response_is_one_answer(screen, click_label, response, action):
    screen.show(Message("tea", "Tea", click_label=click_label))
    screen.respond("tea", response)
    screen.respond("tea", DISMISSED)
    assert screen.answers == [Answer("tea", action)]


def test_a_withdrawn_notification_cannot_be_answered(screen):
    screen.show(TEA)
    screen.banners.withdraw("tea")
    screen.respond("tea", "done")
    screen.center.remove.assert_called_once_with("tea")
    assert screen.answers == []


def test_refused_notifications_are_not_delivered_and_doctor_says_where_to_look(screen):
    screen.center.consent.return_value = "refused"
    with pytest.raises(NotDelivered):
        screen.show(TEA)
    assert "System Settings" in screen.banners.findings()[0].remedy


def test_nothing_waits_for_the_permission_which_is_explained_first_and_asked_once(screen):
    screen.center.consent.return_value = "unasked"
    before_asking = []
    screen.center.ask.side_effect = lambda _: before_asking.append(screen.titles())
    screen.show(TEA, Message("walk", "Walk"))
    assert before_asking == [["Tea", center_banners.EXPLANATION.title]]
    screen.panels[1].press(DISMISSED)
    assert (screen.titles(), screen.answers) == (["Tea", "Walk"], [])


def test_outside_a_bundle_our_own_windows_have_the_buttons_and_doctor_says_so(unbundled):
    unbundled.show(TEA, TEA)
    (window,) = unbundled.panels
    assert [button.label for button in window.buttons] == ["Done", "Close"]
    window.press("done")
    assert (unbundled.answers, unbundled.panels) == ([Answer("tea", "done")], [])
    refusal = unbundled.banners.findings()[0]
    assert not refusal.ok
    assert "signed app" in refusal.detail


def test_an_urgent_window_is_the_last_to_make_way(unbundled):
    unbundled.show(Message("pill", "Pill", urgency="critical"), *(Message(n, n) for n in "abcd"))
    assert unbundled.titles() == ["Pill", "b", "c", "d"]


def test_a_window_that_times_out_is_no_answer_and_spares_its_successor(unbundled):
    unbundled.show(TEA, TEA)
    for timer, left in zip(threading.Timer.call_args_list, (["Tea"], []), strict=True):
        _, expire, arguments = timer.args
        expire(*arguments)
        assert (unbundled.titles(), unbundled.answers) == (left, [])


def test_a_window_that_did_not_open_in_time_never_opens(unbundled, monkeypatch):
    late = []
    monkeypatch.setattr(application, "on_main", late.append)
    monkeypatch.setattr(panel_banners, "TIMEOUT", 0)
    with pytest.raises(NotDelivered):
        unbundled.show(TEA)
    late[0]()
    assert unbundled.panels == []
