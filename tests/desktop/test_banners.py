"""Notifications on a real notification server."""

import os
import signal
from dataclasses import replace

import pytest

from notifier.banners import Banners
from notifier.message import CLICKED, DISMISSED, LOST, Answer, Button, Message, NotDelivered
from tests.rig.waiting import wait_until

NUDGE = Message(
    "task:1",
    "thesis.txt",
    "You left it unsaved",
    buttons=(Button("resume", "Take me back"), Button("later", "Later")),
    click_label="Open",
)


class Sender:
    def __init__(self, portable):
        self.answers, self.readies = [], []
        self.banners = Banners(self.answers.append, lambda: self.readies.append(True), portable)
        self.show = self.banners.show

    def settled_answers(self):
        """A round trip to the server comes after every signal that it has sent so far."""
        self.banners.findings()
        return self.answers


@pytest.fixture
def sender(inside, request):
    sender = Sender(portable=getattr(request, "param", False))
    yield sender
    sender.banners.close()


both_ways = pytest.mark.parametrize("sender", [False, True], ids=["dbus", "plyer"], indirect=True)


def wait_for_empty_screen(desktop):
    wait_until(lambda: not desktop.banners_on_screen(), "the notification to go")


def test_the_server_gets_text_buttons_and_our_identity(desktop, sender):
    sender.show(NUDGE)
    shown = desktop.wait_for_notification()
    assert (shown.app, shown.title, shown.body) == ("Intent Guardian", NUDGE.title, NUDGE.body)
    assert shown.actions == {"default": "Open", "resume": "Take me back", "later": "Later"}
    assert shown.hints["desktop-entry"] == "intent-guardian"
    assert shown.hints["image-data"][:2] == (48, 48)


@both_ways
@pytest.mark.parametrize(
    ("urgency", "sticky", "level", "timeout"), [("low", False, 0, -1), ("critical", True, 2, 0)]
)
def test_urgency_and_stickiness_arrive(desktop, sender, urgency, sticky, level, timeout):
    sender.show(replace(NUDGE, urgency=urgency, sticky=sticky))
    shown = desktop.wait_for_notification()
    assert (shown.hints["urgency"], shown.timeout) == (level, timeout)


@both_ways
def test_text_stays_text(desktop, sender):
    sender.show(Message("k", "-u R&D <3 <b>x", "--help R&D <b>x C:\\new\\0 it's\0\ud800"))
    shown = desktop.wait_for_notification()
    assert shown.title.lstrip("\u2060") == "-u R&D <3 <b>x"
    assert shown.body.lstrip("\u2060") == "--help R&amp;D &lt;b&gt;x C:\\new\\0 it's \ufffd"


def test_a_server_without_markup_gets_no_escapes(desktop, sender):
    desktop.stop_dunst()
    desktop.start_dunst(markup="no")
    sender.show(Message("k", "title", "R&D <b>x"))
    assert desktop.wait_for_notification().body == "R&D <b>x"


@both_ways
def test_a_huge_text_is_cut(desktop, sender):
    sender.show(Message("k", "t" * 100_000, "b " * 100_000))
    shown = desktop.wait_for_notification()
    assert len(shown.title) == 200
    assert shown.body.endswith("b…")


@pytest.mark.parametrize("sticky", [False, True])
def test_a_button_is_one_answer_and_ends_the_notification(desktop, sender, sticky):
    sender.show(replace(NUDGE, sticky=sticky))
    desktop.choose_action("Later")
    wait_for_empty_screen(desktop)
    assert sender.settled_answers() == [Answer("task:1", "later")]


def test_a_click_and_a_dismissal_are_told_apart(desktop, sender):
    sender.show(NUDGE)
    desktop.click_notification()
    wait_for_empty_screen(desktop)
    sender.show(NUDGE)
    desktop.dismiss_notification()
    assert sender.settled_answers() == [Answer("task:1", CLICKED), Answer("task:1", DISMISSED)]


def test_a_click_that_a_button_repeats_gets_no_second_label(desktop, sender):
    sender.show(replace(NUDGE, click_label="Take me back"))
    assert desktop.wait_for_notification().actions["default"] == ""
    desktop.click_notification()
    assert sender.settled_answers() == [Answer("task:1", CLICKED)]


def test_every_banner_takes_a_click(desktop, sender):
    sender.show(Message("notice", "Times are now in Lisbon"))
    assert desktop.wait_for_notification().actions == {"default": ""}


def test_timing_out_is_no_answer(desktop, sender):
    desktop.stop_dunst()
    desktop.start_dunst(timeout="200ms")
    sender.show(NUDGE)
    wait_until(lambda: desktop.run("dunstctl", "count", "history") == "1", "it to time out")
    assert sender.settled_answers() == []


def test_a_key_replaces_its_message_and_can_be_withdrawn(desktop, sender):
    sender.show(replace(NUDGE, sticky=True))
    sender.show(replace(NUDGE, title="again", sticky=True))
    assert desktop.wait_for_notification("again").replaces == 0  # or Plasma might not show it
    assert desktop.banners_on_screen() == 1
    sender.banners.withdraw(NUDGE.key)
    wait_for_empty_screen(desktop)
    assert sender.settled_answers() == []


@both_ways
def test_without_a_server_nothing_counts_as_delivered_until_one_starts(desktop, sender):
    desktop.stop_dunst()
    with pytest.raises(NotDelivered, match="No notification server"):
        sender.show(NUDGE)
    assert not any(finding.ok for finding in sender.banners.findings())
    desktop.start_dunst()
    wait_until(lambda: sender.readies, "word that the server is there")
    sender.show(NUDGE)
    desktop.wait_for_notification(NUDGE.title)


def test_after_a_restart_an_old_number_is_not_taken_for_ours(desktop, sender):
    sender.show(NUDGE)
    ours = desktop.wait_for_notification().id
    desktop.stop_dunst()
    desktop.start_dunst()
    wait_until(lambda: sender.readies, "word that the server is there")
    desktop.run("notify-send", "Another program's")
    assert desktop.wait_for_notification("Another").id == ours
    sender.banners.withdraw(NUDGE.key)
    sender.settled_answers()
    assert desktop.banners_on_screen() == 1


def test_it_reconnects_when_the_bus_comes_back(desktop, sender):
    sender.show(NUDGE)
    desktop.restart_bus()
    wait_until(lambda: sender.readies, "word that the bus is back")
    desktop.start_dunst()
    sender.show(NUDGE)
    desktop.choose_action("Take me back")
    wait_until(lambda: len(sender.answers) == 2, "the answer")
    assert sender.answers == [Answer("task:1", LOST), Answer("task:1", "resume")]


def test_a_hung_server_is_given_up_on_and_shows_nothing_later(desktop, sender, monkeypatch):
    os.kill(desktop.dunst.pid, signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch, pytest.raises(NotDelivered, match="no answer"):
            patch.setattr("monitor.shared.dbus.BACKGROUND_TIMEOUT", 0.3)
            sender.show(NUDGE)
    finally:
        os.kill(desktop.dunst.pid, signal.SIGCONT)
    sender.show(Message("other", "The next one"))
    desktop.wait_for_notification("The next one")
    assert len(desktop.notifications) == 1


def test_a_notification_during_typing_leaves_the_keyboard_where_it_was(desktop, sender):
    typed = desktop.folder / "typed.txt"
    editor = desktop.open_window("Gedit", "notes", saves_to=typed)
    desktop.type("before, ")
    sender.show(replace(NUDGE, urgency="critical", sticky=True))
    wait_until(lambda: desktop.visible("Dunst"), "the notification to be drawn")
    desktop.type("and after\n")
    wait_until(lambda: typed.read_text() == "before, and after\n", "every key to reach the editor")
    assert desktop.front() == editor
