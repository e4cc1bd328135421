import shutil
import threading
import time
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QFocusEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from guardian.analysis.statistics.timeline import load_lanes
from guardian.app.api import Api
from guardian.app.demo import live_a_week
from guardian.engine.data.reminder import Draft
from guardian.engine.tasks.records import Stay
from guardian.errors import Refusal
from guardian.gui.look.controls import Button
from guardian.gui.look.text import tooltip
from guardian.gui.main_window import MainWindow
from guardian.settings.file import change_settings, load_settings
from guardian.store.activity import add_records, roll_up
from guardian.store.database import open_database
from guardian.system.control.server import ControlServer
from guardian.system.home import Home

MARKUP = "R&D <3 <b>x</b> <img src=a>"


@pytest.fixture
def show(backend, settle):
    window = MainWindow(backend)

    def show(page):
        window.present(page)
        settle()
        return window

    yield show
    window.hide()


@pytest.fixture(scope="module")
def lived_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    live_a_week(Home.at(folder), time.time())
    return folder


@pytest.fixture
def week(home, lived_once):
    shutil.copytree(lived_once, home.data, dirs_exist_ok=True)


def named(window, name):
    return next(each for each in window.findChildren(QWidget) if name in each.accessibleName())


@pytest.mark.usefixtures("week")
def test_no_label_or_tooltip_reads_markup_and_no_title_widens_a_page(home, show):
    Api(home).rename_task(Api(home).status().in_hand.id, MARKUP + "x" * 50)
    Api(home).add(Draft(MARKUP + "x" * 900, time.time() - 60))
    show("today").resize(880, 600)  # without the theme, buttons are wider
    for page in ("today", "insights", "settings"):
        window = show(page)
        scroller = named(window, page.capitalize())
        assert scroller.widget().width() <= scroller.viewport().width()
    labels = [label for label in window.findChildren(QLabel) if label.text()]
    assert any(label.text().startswith(MARKUP) for label in labels)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert QTextDocumentFragment.fromHtml(tooltip(MARKUP)).toPlainText() == MARKUP


def test_the_window_fits_a_small_screen_and_what_is_too_wide_can_be_scrolled_to(show, settle):
    window = show("today")
    assert window.width() <= window.screen().availableSize().width() <= 800
    page = named(window, "Today")
    page.widget().setMinimumWidth(900)  # as under a very large font
    settle()
    assert page.horizontalScrollBar().isVisible()


@pytest.mark.usefixtures("week")
def test_a_half_typed_note_survives_a_refresh_and_goes_with_later(home, show, settle):
    note = named(show("today"), "Note to self: Budget forecast")
    note.selectAll()
    QTest.keyClicks(note, "half a tho")
    named(show("today"), "Later: Budget forecast").click()
    settle()
    bodies = {each.title: each.body for each in Api(home).reminders()}
    assert bodies["Back to Budget forecast.ods"] == "half a tho"


def test_a_channel_that_has_no_button_is_kept(home, show, settle):
    change_settings(home.config, {"delivery.channels": "banner,sound,push"})
    named(show("settings"), "Notifications settings").click()
    named(show("settings"), "Ways to reach you: Sound").click()
    settle()
    assert load_settings(home.config).delivery.channels == ("banner", "push")


def test_a_setting_that_the_running_program_did_not_take_up_is_said_so(home, show, settle):
    def refuse(name, arguments):
        raise Refusal(f"No luck with {name}.")

    window, server = show("settings"), ControlServer(home, refuse)
    server.start()
    named(window, "Morning agenda").click()
    settle()
    server.stop()
    assert "No luck with reload." in [label.text() for label in window.findChildren(QLabel)]


def test_what_a_screen_reader_toggles_is_saved(home, show, settle):
    window = show("settings")
    for name in ("Morning agenda", "Workdays: Mon"):
        QAccessible.queryAccessibleInterface(named(window, name)).actionInterface().doAction(
            "Toggle"
        )
        settle()
    day = load_settings(home.config).day
    assert (day.agenda, day.workdays) == (False, ("tue", "wed", "thu", "fri"))


@pytest.mark.parametrize("page", ["today", "reminders", "insights", "settings"])
def test_a_broken_settings_file_is_named_on_every_page(home, show, page):
    home.config.write_text("[nudges\n")
    labels = show(page).findChildren(QLabel)
    assert any("config.toml" in label.text() and label.isVisible() for label in labels)


def test_a_week_past_the_retention_shows_its_totals_and_no_false_zeros(home, show, settle):
    start = time.time() - 10 * 86400
    with closing(open_database(home)[0]) as connection:
        add_records(connection, [Stay(start, start + 5400, "WINWORD.EXE", "", "", "plan", "work")])
        roll_up(connection, start + 2 * 86400, UTC)
    window = show("insights")
    named(window, "Earlier").click()
    settle()
    shown = [label.text() for label in window.findChildren(QLabel)]
    assert "1 h 30 min" in shown
    assert "Interruptions" not in shown
    assert named(window, "Where the time went").accessibleDescription() == "Word: 1 h 30 min."


def test_tab_reaches_every_button_even_after_another_of_its_group_had_the_focus(show):
    for page, name in (("insights", "Week"), ("settings", "General")):
        window = show(page)
        buttons = [each for each in window.findChildren(Button) if each.isVisible()]
        for button in (each for each in buttons if each.text() in (name, page.capitalize())):
            QApplication.sendEvent(button, QFocusEvent(QEvent.Type.FocusIn))
        assert {each.focusPolicy() for each in buttons} == {Qt.FocusPolicy.TabFocus}


def test_today_lists_a_few_reminders_and_leads_to_all(home, show):
    Api(home).add_all([Draft(f"errand {number}") for number in range(7)])
    window = show("today")
    assert named(window, "Next reminders").model().rowCount() == 1 + 5
    next(each for each in window.findChildren(Button) if each.text() == "Show all 7").click()
    assert window.windowTitle().startswith("Reminders")


@pytest.mark.parametrize(
    "ask",
    [
        lambda api: api.answer(9, "done"),
        lambda api: api.answer("t9", "done"),
        lambda api: api.back(),
        lambda api: api.phone.test(),
    ],
)
def test_a_refusal_names_no_command(backend, settle, ask):
    said = []
    backend.run(partial(ask, backend.api), print, said.append)
    settle()
    assert "`" not in said[0]


def test_the_days_on_record_include_those_rolled_up(home):
    starts = [datetime(2025, 4, day, 16, tzinfo=UTC).timestamp() for day in (1, 5, 5)]
    with closing(open_database(home)[0]) as connection:
        add_records(connection, [Stay(each, each + 9, "a", "", "", "", "chat") for each in starts])
        roll_up(connection, starts[1], ZoneInfo("Asia/Tokyo"))
    assert [str(day) for day in Api(home).figures.recorded().days[1:]] == [
        "2025-04-06",
        "2025-04-02",
    ]


def test_slow_work_leaves_the_window_free(qt, backend, settle):
    release, outcomes = threading.Event(), []
    backend.run(release.wait, outcomes.append, outcomes.append)
    qt.processEvents()
    assert outcomes == []
    release.set()
    settle()
    assert outcomes == [True]


def test_the_timeline_cuts_at_midnight_and_gathers_short_tasks(home):
    stays = [Stay(-600, 300, "a", "", "", "night", "work"), Stay(300, 400, "a", "", "", "", "chat")]
    stays += [Stay(n * 1000, n * 1010, "a", "", "", f"task {n}", "work") for n in range(1, 7)]
    with closing(open_database(home)[0]) as connection:
        add_records(connection, stays)
        lanes = load_lanes(connection, 0, 9000, {})
    assert [(lane.name, lane.seconds) for lane in lanes] == [
        ("night", 300),
        *((f"task {n}", 10 * n) for n in range(3, 7)),
        ("Other tasks", 30),
        ("Everything else", 100),
    ]


@pytest.mark.parametrize("start", [(2027, 3, 14, 0, 1), (2027, 3, 17, 13, 59)])
def test_the_demo_has_a_day_to_show_at_any_hour(home, monkeypatch, start):
    now = datetime(*start, tzinfo=UTC).timestamp()
    live_a_week(home, now)
    monkeypatch.setattr(time, "time", lambda: now)
    day = Api(home).figures.today()
    assert (day.focus.name, day.focus.drifting) == ("Grant report.odt", True)
    assert day.tasks[0].steps[-1] == "Left Budget forecast.ods unsaved"
    assert any(lane.nudges for lane in day.lanes)
    counted_by_insights = Api(home).figures.period(1, 0).summary.returns.suspensions
    assert counted_by_insights == sum(len(lane.interruptions) for lane in day.lanes)
    assert all(end <= now for lane in day.lanes for _, end in lane.spans)
