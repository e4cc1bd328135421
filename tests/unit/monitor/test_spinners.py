"""Spinners in titles, on a clock that the test sets."""

import itertools

import pytest

from monitor.commands.owners import Inside
from monitor.commands.window import WindowCommand
from monitor.privacy import PrivacyRules
from monitor.reporter import Reporter


class Screen:
    def __init__(self):
        self.events, self.now, self.in_front = [], 100.0, True
        self.sink = Reporter(PrivacyRules(), self.events.append, print)
        self.window = WindowCommand("w", self.sink, Inside, None)

    def show(self, titles, seconds, every=0.5):
        for title in itertools.islice(itertools.cycle(titles), round(seconds / every)):
            if self.in_front:
                self.window.show(title, self.now)
            elif self.sink.wants_title("w"):
                self.window.retitle(title, self.now)
            self.wait(every)

    def wait(self, seconds):
        end = self.now + seconds
        while self.window.due <= end:
            self.window.advance(self.window.due)
        self.now = end

    def leave(self):
        self.in_front = False
        self.window.leave(self.now)

    def told(self):
        return [event.state for event in self.events]


@pytest.fixture
def screen():
    return Screen()


def frames(symbols, form="{} tidy up"):
    return [form.format(symbol) for symbol in symbols]


@pytest.mark.parametrize("last", ["✳ tidy up", "me@home: ~/code-1", None])
@pytest.mark.parametrize(
    "titles",
    [
        frames("⠂⠐"),
        frames("|/-\\", "Building [{}]"),
        frames("◐◓◑◒"),
        frames("·✢✳✶✻"),
        frames(["⏳", "⌛\ufe0f"]),
        ["⠋ 9s", "⠙ 10s", "⠹ 11s"],
    ],
)
def test_a_spinner_runs_until_it_goes_or_stands_still(screen, titles, last):
    screen.show(titles, 2, every=1)
    screen.leave()
    screen.show(titles, 30, every=1)
    assert screen.told() == ["running"]
    screen.show([last or titles[0]], 6)
    assert screen.told() == ["running", "ended"]
    assert 29 <= screen.events[-1].seconds <= 32
    assert not screen.sink.wants_title("w")


@pytest.mark.parametrize(
    "titles",
    [
        frames(range(60), "12:00:{:02} - Clock"),
        ["12:00", "12 00"],
        frames(range(60), "({}) Inbox"),
        frames("●○", "{} general - Slack"),
        ["New message!", "general - Slack"],
        frames("♪♫♬", "{} Song"),
        ["*plan.txt", "plan.txt"],
        ["⠋ one frame"],
    ],
)
def test_other_changing_titles_are_no_spinner(screen, titles):
    screen.show(titles, 5)
    screen.leave()
    screen.show(titles, 10)
    assert screen.told() == []
    assert not screen.sink.wants_title("w")


def test_a_pause_between_steps_and_a_new_topic_are_no_end(screen):
    screen.show(frames("⠂⠐"), 4, every=1)
    screen.leave()
    for topic in ("tidy up", "run the tests", "write it down"):
        screen.show(frames("⠂⠐", "{} " + topic), 4, every=1)
        screen.show(["agent"], 2)
    assert screen.told() == ["running"]


def test_a_spinner_that_was_never_in_front_is_not_theirs(screen):
    screen.show(["✳ tidy up"], 10)
    screen.leave()
    screen.show(frames("⠂⠐"), 10)
    assert screen.told() == []


def test_nothing_runs_if_titles_behind_are_never_shown(screen):
    screen.show(frames("◐◓◑◒"), 5)
    screen.leave()
    screen.wait(60)
    assert screen.told() == []


def test_one_that_stops_in_front_just_before_they_leave_did_not_end_unseen(screen):
    screen.show(frames("◐◓◑◒"), 2)
    screen.leave()
    screen.show(frames("◐◓◑◒"), 2)
    screen.in_front = True
    screen.show(frames("◐◓◑◒"), 2)
    screen.show(["another tab"], 1)
    screen.leave()
    screen.wait(10)
    assert screen.told() == ["running", "dropped"]
