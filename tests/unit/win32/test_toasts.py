"""Toasts, against a stand-in for the Windows Runtime."""

import runpy
import sys
from dataclasses import replace
from pathlib import PureWindowsPath
from types import SimpleNamespace
from xml.etree.ElementTree import fromstring

import pytest

from monitor.shared.probe import Unavailable
from notifier.message import Answer, Button, Message, NotDelivered
from notifier.win32.toast_xml import toast_xml
from tests.rig.waiting import wait_until

WINDOWS_10, WINDOWS_11 = 19045, 22631
ICONS = {name: PureWindowsPath(rf"C:\Zoë\{name}.png") for name in ("low", "normal", "critical")}
NUDGE = Message("n" * 100, "You left a.txt", "", "normal", (Button("resume", "Back"),), "Back")


class Toast:
    def __init__(self, document):
        self.xml, self.handlers = document.xml, {}

    def __getattr__(self, name):
        return lambda handler: self.handlers.update({name.removeprefix("add_"): handler})

    def press(self, action):
        details = SimpleNamespace(as_=lambda _: SimpleNamespace(arguments=action))
        self.handlers["activated"](self, details)

    def dismiss(self, reason):
        self.handlers["dismissed"](self, SimpleNamespace(reason=reason))


class Document:
    def load_xml(self, text):
        self.xml = fromstring(text)


class Windows:
    setting, fails, has_toasts = "enabled", False, True

    def __init__(self):
        self.history, self.centre, self.answers = self, {}, []

    def create_toast_notifier(self, app_id):
        if not self.has_toasts:
            raise OSError("Class not registered")
        return self

    def show(self, toast):
        assert len(toast.tag) <= 64
        self.last = self.centre[toast.tag, toast.group] = toast
        if self.fails:
            toast.handlers["failed"](toast, SimpleNamespace(error_code=-1))

    def remove(self, tag, group, app_id):
        del self.centre[tag, group]


@pytest.fixture
def windows(monkeypatch):
    windows = Windows()
    runtime = SimpleNamespace(
        ToastNotification=Toast,
        ToastNotificationManager=windows,
        ToastActivatedEventArgs=object,
        NotificationSetting=SimpleNamespace(ENABLED="enabled"),
        ToastDismissalReason=SimpleNamespace(USER_CANCELED="closed"),
        ToastNotificationPriority=SimpleNamespace(HIGH="high"),
    )
    monkeypatch.setitem(sys.modules, "winrt.windows.ui", SimpleNamespace(notifications=runtime))
    dom = SimpleNamespace(XmlDocument=Document)
    monkeypatch.setitem(sys.modules, "winrt.windows.data.xml.dom", dom)
    build = runpy.run_module("notifier.win32.toasts")["Toasts"]
    monkeypatch.setitem(build.show.__globals__, "FAILURE_WAIT", 0)
    windows.open = lambda: build(windows.answers.append, lambda: ICONS, WINDOWS_11)
    return windows


def test_a_button_answers_once_even_after_a_timeout(windows):
    windows.open().show(NUDGE)
    windows.last.dismiss("timed out")
    windows.last.press("resume")
    windows.last.dismiss("closed")
    assert windows.answers == [Answer(NUDGE.key, "resume")]


def test_closing_is_an_answer_and_a_click_only_if_it_means_something(windows):
    toasts = windows.open()
    for message in (NUDGE, Message("notice", "Hello")):
        toasts.show(message)
        windows.last.press("default")
    toasts.show(NUDGE)
    windows.last.dismiss("closed")
    assert [answer.action for answer in windows.answers] == ["default", "dismissed"]


def test_a_replaced_or_withdrawn_toast_gives_no_answer(windows):
    toasts = windows.open()
    toasts.show(NUDGE)
    first = windows.last
    toasts.show(replace(NUDGE, urgency="critical"))
    first.dismiss("closed")
    assert [toast.priority for toast in windows.centre.values()] == ["high"]
    toasts.withdraw(NUDGE.key)
    wait_until(lambda: not windows.centre, "the toast to go")
    windows.last.press("resume")
    assert windows.answers == []


def test_what_windows_drops_is_not_delivered(windows):
    toasts = windows.open()
    windows.fails = True
    with pytest.raises(NotDelivered, match="could not show"):
        toasts.show(NUDGE)
    windows.setting = "off for this app"
    with pytest.raises(NotDelivered, match="switched off"):
        toasts.show(NUDGE)
    assert "Settings" in toasts.findings()[0].remedy


def test_without_toasts_the_next_back_end_gets_its_turn(windows):
    windows.has_toasts = False
    with pytest.raises(Unavailable):
        windows.open()


@pytest.mark.parametrize(
    ("changes", "build", "scenario"),
    [
        ({}, WINDOWS_11, None),
        ({"sticky": True}, WINDOWS_11, "reminder"),
        ({"urgency": "critical", "sticky": True}, WINDOWS_11, "urgent"),
        ({"urgency": "critical"}, WINDOWS_10, "alarm"),
        ({"urgency": "critical", "buttons": ()}, WINDOWS_10, None),
    ],
)
def test_the_scenario(changes, build, scenario):
    assert fromstring(toast_xml(replace(NUDGE, **changes), build)).get("scenario") == scenario


@pytest.mark.parametrize("text", ['R&D <b>"x"</b>', "{name}", "ms-resource:Title"])
def test_text_stays_text(text):
    shown = fromstring(toast_xml(Message("key", text), WINDOWS_11)).findtext(".//text")
    assert shown.lstrip("\u2060") == text
    assert not shown.startswith(("{", "ms-resource:"))


def test_the_longest_message_fits_in_a_toast():
    message = replace(NUDGE, title="&" * 200, body="&" * 2000, buttons=NUDGE.buttons * 9)
    xml = toast_xml(message, WINDOWS_11)
    assert len(xml.encode()) < 5000
    assert len(fromstring(xml).findall(".//action")) == 5


def test_an_icon_shows_any_urgency_but_the_normal_one(windows):
    toasts, images = windows.open(), []
    for urgency in ICONS:
        toasts.show(replace(NUDGE, urgency=urgency))
        images += [image.get("src") for image in windows.last.xml.iter("image")]
    assert images == ["file:///C:/Zoë/low.png", "file:///C:/Zoë/critical.png"]
