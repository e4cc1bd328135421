"""The focus, a parked thought and what was in hand, in the windows, on the real engine."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from guardian.app.api import Api
from guardian.app.operations import LONGEST_FOCUS_TEXT
from guardian.durations import MINUTE
from guardian.gui.look.controls import Button
from guardian.gui.main_window import MainWindow
from guardian.gui.prompts.focus import FocusPrompt
from guardian.gui.prompts.park import ParkPrompt
from guardian.gui.prompts.quick_add import QuickAdd
from guardian.gui.prompts.sentence import Sentence
from guardian.settings.schema import Privacy
from monitor.events import Away, Back
from tests.rig.computer import Computer
from tests.rig.waiting import wait_until

THESIS = ("mousepad", "*thesis.txt - Mousepad", "thesis")
BUDGET = ("libreoffice-calc", "budget.ods - LibreOffice Calc", "budget")
VIDEO = ("firefox", "Cats - YouTube — Mozilla Firefox", "video")


@pytest.fixture
def computer(request, home, backend, monkeypatch):
    """The windows ask it, in place of a running program."""
    computer = Computer(home.data, monkeypatch, **getattr(request, "param", {}))
    backend.api = Api(home, lambda name, arguments: computer.ask(name, **arguments))
    computer.stay_in(THESIS, 3 * MINUTE, keys=60)
    yield computer
    backend.close()
    computer.kill()


class Person:
    def __init__(self, window, settle):
        self.window, self._settle = window, settle

    def reads(self):
        self._settle()
        return [each.text() for each in self.window.findChildren(QLabel) if each.isVisible()]

    def waits_for(self, words):
        wait_until(lambda: words in " ".join(self.reads()), words, interval=0.005)

    def finds(self, name):
        parts = self.window.findChildren(QWidget)
        return [each for each in parts if each.isVisible() and name in each.accessibleName()]

    def may_answer(self, subject):
        self._settle()
        return [each.text() for each in self.finds(f": {subject}") if isinstance(each, Button)]

    def clicks(self, name):
        self._settle()
        (button,) = self.finds(name)
        button.click()
        self._settle()

    @property
    def line(self):
        return self.window.findChild(Sentence)

    def enters(self, text=""):
        self.line.insertPlainText(text)
        QTest.keyClick(self.line, Qt.Key.Key_Return)
        self._settle()


@pytest.fixture
def at(backend, settle):
    windows = []

    def at(kind):
        windows.append(kind(backend))
        windows[-1].present("today")
        return Person(windows[-1], settle)

    yield at
    for window in windows:
        window.hide()


def focus_of(computer):
    focus = computer.ask("status")["focus"]
    return focus and (focus["text"], focus["seconds_left"])


def notes(computer):
    return {task["name"]: task["note"] for task in computer.tasks() if task["note"]}


@pytest.mark.parametrize(
    ("typed", "focus"),
    [("", ("thesis.txt", 50 * MINUTE)), ("the table for 10 minutes", ("the table", 10 * MINUTE))],
)
def test_enter_takes_the_proposal_and_a_typed_length_goes_first(computer, at, typed, focus):
    person = at(FocusPrompt)
    person.clicks("Length: 50 min")
    person.enters(typed)
    assert focus_of(computer) == focus
    assert not person.window.isVisible()


def test_ending_a_focus_keeps_the_next_one_that_is_half_typed(computer, at):
    computer.ask("focus", text="the table", duration="25m")
    person = at(FocusPrompt)
    person.waits_for("25 minutes left")
    person.line.insertPlainText("the figures")
    person.clicks("End: the table")
    assert focus_of(computer) is None
    person.enters()
    assert focus_of(computer) == ("the figures", None)


def test_quick_add_starts_a_focus_unless_its_words_are_taken_back(computer, at):
    person = at(QuickAdd)
    person.line.insertPlainText("focus on the report")
    person.clicks("Make it a reminder")
    person.enters()
    assert [each["title"] for each in computer.ask("reminders")] == ["focus on the report"]
    assert focus_of(computer) is None
    at(QuickAdd).enters("focus on the report for 25 minutes")
    assert focus_of(computer) == ("the report", 25 * MINUTE)


def test_a_thought_that_outruns_the_window_is_added_to_the_note(computer, at):
    computer.ask("park", text="table 2,")
    at(ParkPrompt).enters("then the figures")
    assert notes(computer) == {"thesis.txt": "table 2, then the figures"}


def test_a_thought_goes_to_no_task_but_the_one_that_was_named(computer, at):
    person = at(ParkPrompt)
    person.waits_for("thesis.txt")
    computer.close_window(THESIS)
    computer.stay_in(BUDGET, 3 * MINUTE, keys=60)
    person.enters("row 9")
    assert "budget.ods" in person.reads()
    assert notes(computer) == {}


@pytest.mark.parametrize(("kind", "most"), [(ParkPrompt, 300), (FocusPrompt, LONGEST_FOCUS_TEXT)])
def test_what_is_refused_stays_in_the_line_with_the_reason(computer, at, kind, most):
    person, typed = at(kind), "x" * (most + 1)
    person.enters(typed)
    person.window._look()  # a prompt's first look may come after keys that were held for it
    assert f"at most {most} characters" in " ".join(person.reads())
    assert (person.line.toPlainText(), person.line.isReadOnly()) == (typed, False)


def test_today_offers_what_fits_the_focus_and_shows_its_task_once(computer, at):
    computer.ask("focus", text="the table", duration="25m")
    computer.stay_in(VIDEO, 5 * MINUTE)
    person = at(MainWindow)
    assert person.may_answer("the table") == [
        "Take me back",
        "This is part of it",
        "More time",
        "End",
    ]
    person.waits_for("20 minutes left")
    assert len(person.finds("Note to self")) == len(person.finds("Take me back")) == 1
    person.clicks("Take me back")
    assert [each.name for each in computer.ways_back] == ["thesis.txt"]
    computer.stay_in(THESIS, 21 * MINUTE, keys=60)
    person.window.present("today")
    assert person.may_answer("the table") == ["More time", "Leave a note", "Done"]
    person.clicks("Done: the table")
    assert person.may_answer("the table") == []


def test_after_a_break_today_leads_with_what_was_in_hand(computer, at):
    computer.see(Away, "lock")
    computer.wait(45 * MINUTE)
    computer.see(Back)
    computer.stay_in(VIDEO, 30)
    person = at(MainWindow)
    assert {"Before your break", "Left thesis.txt unsaved"} <= set(person.reads())
    person.clicks("Take me back")
    assert [each.name for each in computer.ways_back] == ["thesis.txt"]


@pytest.mark.parametrize(
    "computer", [{"start": "20:00", "privacy": Privacy(working_hours_only=True)}], indirect=True
)
def test_outside_working_hours_it_says_so_and_can_watch_anyway(computer, at):
    person = at(MainWindow)
    person.waits_for("Nothing is watched until Wed 08:00")
    person.clicks("Watch anyway")
    assert "Watching" in person.reads()
