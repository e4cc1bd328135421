"""A switch of windows does not go through what cannot have changed."""

import gc
from math import inf

from guardian.engine.tasks import confidence
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.left_task import LeftTask
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.tracker import Tracker
from guardian.settings.schema import Settings
from monitor.events import Focus
from tests.rig.desk import Desk
from tests.rig.office import office_day
from tests.rig.workday import CATALOG, ZONE


def visit(desk, app, title, seconds):
    desk.see(Focus, app, title, app)
    desk.now += seconds


def with_a_task_left_for_a_chat(name):
    desk = Desk()
    visit(desk, "kate", f"*{name} - Kate", 300)
    visit(desk, "Slack", "general - Slack", 130)
    visit(desk, "Slack", "random - Slack", 5)
    return desk


def test_a_task_is_judged_again_only_on_new_evidence(monkeypatch):
    desk, judged, judge = with_a_task_left_for_a_chat("plan.md"), [], confidence.judge
    monkeypatch.setattr(confidence, "judge", lambda *on: judged.append(on[0]) or judge(*on))
    for channel in ("general", "random") * 3:
        visit(desk, "Slack", f"{channel} - Slack", 5)
    assert judged == []
    visit(desk, "thunderbird", "Inbox - Mozilla Thunderbird", 5)
    desk.settle()
    assert [signals.context_switches for signals in judged] == [2]


def test_a_tracker_that_only_learns_judges_nothing_and_leaves_the_same_records():
    def follow(tracker):
        forgotten = False
        for event in office_day(0, with_input=False):
            tracker.observe(event)
            forgotten |= tracker.offer(event.t) is not None
        return forgotten, tracker.take_records()

    judging, learning = (Tracker(Settings(), ZONE, CATALOG, Profile()) for _ in range(2))
    learning.only_learn()
    forgotten, records = follow(judging)
    assert forgotten and any(getattr(record, "features", None) for record in records)
    assert follow(learning) == (False, records)


def test_no_verdict_keeps_a_task_that_was_forgotten():
    def is_held():
        tasks = (each for each in gc.get_objects() if type(each) is LeftTask)
        return any(left.main.place.name == "quayside lease.md" for left in tasks)

    desk = with_a_task_left_for_a_chat("quayside lease.md")
    assert is_held()
    tracker = desk.engine.tracker
    tracker.forget(tracker.erasure(-inf, inf, None))
    assert not is_held()


def test_a_round_trip_looks_at_no_document_of_long_ago(monkeypatch):
    desk, read = Desk(), set()
    for number in range(20):
        visit(desk, "evince", f"paper {number}.pdf", 20)
    visit(desk, "kate", "*plan.md - Kate", 300)
    visit(desk, "okular", "tides.pdf", 20)

    def note_reading(document, name):
        read.add(object.__getattribute__(document, "title"))
        return object.__getattribute__(document, name)

    monkeypatch.setattr(Document, "__getattribute__", note_reading)
    visit(desk, "kate", "*plan.md - Kate", 20)
    assert "tides.pdf" in read and "paper 3.pdf" not in read
