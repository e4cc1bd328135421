import time

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from guardian.durations import DAY, HOUR
from guardian.engine.data.reminder import Draft
from guardian.engine.data.repeat import Interval
from guardian.gui.look.controls import Button
from guardian.gui.look.toast import Toast
from guardian.gui.prompts.move import MovePrompt, PausePrompt
from guardian.gui.prompts.pasted_list import ListPreview
from guardian.gui.prompts.quick_add import QuickAdd
from guardian.gui.prompts.sentence import Sentence
from guardian.gui.reminders import view
from guardian.gui.reminders.page import RemindersPage
from guardian.gui.reminders.reminder_list import ReminderList
from tests.rig.waiting import wait_until

Key = Qt.Key


@pytest.fixture
def api(backend):
    return backend.api


@pytest.fixture
def open_list(backend, settle, monkeypatch):
    monkeypatch.setattr(view, "_STILL_MS", 1)
    toast = Toast()
    page = RemindersPage(backend, toast)
    toast.setParent(page)

    def open_list():
        page.resize(700, 500)
        page.show()
        page.activateWindow()
        page.setFocus()
        page.refresh()
        settle()
        return page.findChild(ReminderList)

    yield open_list
    page.hide()


def daily(title):
    first = time.time() + HOUR
    return Draft(title, first, Interval("every 24 hours", first, DAY))


def said(window):
    return " ".join(label.text() for label in window.findChildren(QLabel))


def test_a_second_press_ticks_nothing_more_and_the_selection_goes_on(qt, api, open_list, settle):
    api.add_all([daily("pills"), Draft("vet", time.time() + 2 * HOUR)])
    listed = open_list()
    QTest.keyClick(listed, Key.Key_Space)
    assert QAccessible.queryAccessibleInterface(listed).child(1).state().checked
    QTest.keyClick(listed, Key.Key_Space)
    settle()
    wait_until(lambda: qt.processEvents() or listed.selected.id == 2, interval=0.002)
    assert api.checklist.overview().count("done") == 1
    QTest.keyClick(listed, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert (listed.selected.id, api.checklist.overview().count("done")) == (1, 0)
    assert not QAccessible.queryAccessibleInterface(listed).child(1).state().checked


@pytest.mark.parametrize("draft", [Draft("vet"), daily("pills")], ids=["once", "repeat"])
def test_the_only_reminder_stays_selected_when_it_is_moved(api, open_list, settle, draft):
    api.add(draft)
    listed = open_list()
    QTest.keyClick(listed, Key.Key_M)
    settle()
    sentence = listed.window().findChild(MovePrompt).findChild(Sentence)
    sentence.insertPlainText("in 3 hours")
    settle()
    QTest.keyClick(sentence, Key.Key_Return)
    settle()
    assert listed.selected.at > time.time() + 2 * HOUR


def test_the_next_time_of_the_only_repeat_is_not_selected_by_a_tick(qt, api, open_list, settle):
    api.add(daily("pills"))
    listed = open_list()
    QTest.keyClick(listed, Key.Key_Space)
    settle()
    wait_until(lambda: qt.processEvents() or listed.model().rowCount() == 4, interval=0.002)
    assert listed.selected is None


def test_a_key_that_is_held_acts_once(api, open_list, settle):
    api.add_all([Draft("vet"), Draft("bins")])
    listed = open_list()
    for held in (False, True):
        QTest.simulateEvent(listed, True, Key.Key_Delete, Qt.KeyboardModifier.NoModifier, "", held)
        settle()
    assert listed.selected is not None


def test_the_rows_in_view_and_the_selection_stay_when_others_come(api, open_list):
    api.add_all([Draft(f"errand {number}") for number in range(40)])
    listed = open_list()
    QTest.keyClick(listed, Key.Key_Down)
    listed.verticalScrollBar().setValue(700)
    in_view = listed.indexAt(QPoint(50, 50)).data()
    api.add(daily("pills"))
    open_list()
    assert (listed.indexAt(QPoint(50, 50)).data(), listed.selected.id) == (in_view, 2)


def test_the_more_button_offers_what_a_repeat_can_do_with_the_keys(api, open_list, settle):
    api.add(daily("pills"))
    listed = open_list()
    row = listed.visualRect(listed.currentIndex())
    more = QPoint(row.right() - 15, row.center().y())
    QTest.mouseClick(listed.viewport(), Qt.MouseButton.LeftButton, pos=more)
    menu = listed.findChild(QMenu)
    done, skip = menu.actions()[:2]
    assert (done.text(), skip.text()) == ("Done for this time\tSpace", "Skip this time\tS")
    skip.trigger()
    menu.close()
    settle()
    assert "Skipped" in said(listed.window())
    undo = next(each for each in listed.window().findChildren(Button) if each.text() == "Undo")
    undo.click()
    undo.click()
    settle()
    assert "No longer skipped" in said(listed.window())


def test_move_tells_of_quiet_hours_and_a_pause_needs_no_end(api, backend, settle):
    api.add(daily("pills"))
    move, pause = MovePrompt(backend), PausePrompt(backend)
    move.present("1")
    move.findChild(Sentence).insertPlainText("tomorrow 11pm")
    settle()
    assert "in quiet hours, so it will wait" in said(move)
    assert "Only this time moves" in said(move)
    pause.present("1")
    for window in (pause, move):
        QTest.keyClick(window.findChild(Sentence), Key.Key_Return)
        settle()
    assert "That reminder is paused: resume it first." in said(move)
    move.close()


def test_a_pasted_list_waits_for_its_unclear_line_and_is_undone_as_one(api, backend, settle):
    def press(words):
        next(each for each in preview.findChildren(Button) if words in each.text()).click()
        settle()
        return [each.title for each in api.reminders()]

    api.change_settings({"reminders.max_active": 1})
    window, pasted = QuickAdd(backend), QMimeData()
    pasted.setText("- vet in 2 hours\n- pay on 31 february\n- [x] old")
    window.findChild(Sentence).insertFromMimeData(pasted)
    settle()
    preview = window.findChild(ListPreview)
    assert press("Add 2") == []
    assert "1 line to correct" in said(preview)
    (field,) = (w for w in preview.findChildren(QWidget) if w.accessibleName() == "Line 2")
    field.setText("pay in 3 days")
    settle()
    assert press("Add 2") == []
    assert press("Raise the limit") == ["vet", "pay"]
    assert press("Undo") == []
