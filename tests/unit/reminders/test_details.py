"""Warnings, nagging, links and tags, and adding many at once."""

import pytest

from guardian.app.links import open_link, read_link
from guardian.durations import HOUR, MINUTE
from guardian.engine.data.reminder import Draft, Reminder
from guardian.engine.delivery.compose import labels_of
from guardian.engine.effects import OpenLink
from guardian.engine.reminders.links import link_of
from guardian.errors import Refusal
from monitor.events import Away, Back, Call
from tests.rig.desk import Desk, daily

WARNINGS = (10 * MINUTE, 30 * MINUTE)


def test_each_warning_comes_once_before_each_time_and_makes_way_for_the_reminder():
    desk = Desk()
    desk.add("train", "17:20", repeat=daily("17:20"), warn_before=WARNINGS)
    desk.until("05-05 17:00")
    assert desk.times("train") == ["16:50", "17:10", "17:20", "05-05 16:50"]
    first, second, due, next_day = desk.shown
    assert (first.title, second.title) == ("In 30 minutes: train", "In 10 minutes: train")
    assert (first.key, due.kind) == (second.key, "reminder")
    assert desk.withdrawn == [first.key]
    assert (first.buttons, next_day.buttons) == (("done",), ())  # yesterday's is unanswered


def test_warnings_that_were_slept_through_are_one_and_say_the_time_that_is_left():
    desk = Desk()
    desk.add("train", "10:00", warn_before=(*WARNINGS, 2 * HOUR))
    desk.see(Away, "sleep")
    desk.until("09:55")
    desk.see(Back)
    desk.until("09:59")
    assert [each.title for each in desk.shown] == ["In 5 minutes: train"]


def test_a_warning_keeps_quiet_hours_and_done_on_it_spares_the_reminder():
    desk = Desk("21:00")
    id = desk.add("train", "05-05 07:30", warn_before=(HOUR,))
    desk.until("05-05 07:10")
    desk.press("done")
    desk.until("05-05 08:00")
    assert (desk.times("train"), desk.status(id)) == (["05-05 07:00"], "ended")


def test_a_warning_hides_its_text_in_a_meeting():
    desk = Desk()
    desk.add("lawyer", "10:00", warn_before=(30 * MINUTE,), priority="urgent")
    desk.see(Call, True, "zoom")
    desk.until("09:35")
    assert "lawyer" not in desk.shown[-1].title + desk.shown[-1].body
    desk.press("reveal")
    assert desk.shown[-1].title == "In 25 minutes: lawyer"


def test_nagging_has_its_pace_and_can_begin_after_the_reminder_came():
    desk = Desk()
    id = desk.add("drops", "10:00")
    desk.until("10:05")
    desk.engine.actions.edit(id, {"nag": True, "nag_every": 10 * MINUTE}, desk.now)
    desk.settle()
    desk.until("10:30")
    desk.press("done")
    desk.until("12:00")
    assert desk.times("drops") == ["10:00", "10:15", "10:25"]


def test_nagging_replaces_until_done_and_its_repeat(cli):
    cli("remind", "call back in 2 hours until done")
    changed = cli.json("edit", "1", "--nag-every", "5m")
    assert (changed["repeat"], changed["until_done"], changed["nag"]) == (None, False, True)
    assert changed["insistence"] == "nagging every 5 minutes until done"


def test_a_click_opens_the_link_and_answers_nothing():
    desk = Desk()
    id = desk.add("sign", "10:00", link="/home/me/lease.pdf")
    desk.until("10:01")
    shown = desk.shown[0]
    assert labels_of(shown)[shown.buttons[0]] == "Open file"
    desk.press(shown.click)
    assert OpenLink("/home/me/lease.pdf") in desk.effects
    assert desk.status(id) == "delivered"


@pytest.mark.parametrize(
    ("words", "link"),
    [
        ("read https://a.example/x?y=1, then reply", "https://a.example/x?y=1"),
        ("see [the page](https://a.example/Tide_(sea)).", "https://a.example/Tide_(sea)"),
        ("run file:///bin/sh or zoommtg://x", ""),
    ],
)
def test_a_web_address_in_its_words_is_its_link(words, link):
    assert link_of(Reminder(1, "t", "normal", 0, body=words)) == link


def test_a_link_is_read_as_people_write_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "my lease.pdf").touch()
    assert {*map(read_link, ("my lease.pdf", f'"{file}"', file.as_uri()))} == {str(file)}
    assert read_link("a.example/pay") == "https://a.example/pay"
    for text, remedy in (("lease.pdf", "no file"), ("ms-msdt:/id", "starts with https")):
        with pytest.raises(Refusal, match=remedy):
            read_link(text)


@pytest.mark.parametrize(("name", "start"), [("a.sh", ""), ("a.desktop", ""), ("notes", "#!/x")])
def test_no_program_is_opened(tmp_path, name, start):
    (tmp_path / name).write_text(start)
    with pytest.raises(Refusal, match="program or a script"):
        open_link(str(tmp_path / name))


def test_the_flags_set_and_clear_each_detail(cli):
    flags = ("--warn", "10m, 1d", "--tags", "Home, #home bills", "--link", "https://a.example/")
    added = cli.json("remind", "pay", "--every", "monday 9am", "--nag", *flags)
    assert (added["warn_before"], added["tags"]) == ([86400, 600], ["Home", "bills"])
    assert (added["nag"], added["until_done"], added["opens"]) == (True, False, flags[-1])
    cli("remind", "mop")
    assert [each["title"] for each in cli.json("list", "--tag", "#HOME")] == ["pay"]
    assert [each["title"] for each in cli.json("search", "bills")] == ["pay"]
    cleared = cli.json("edit", "1", "--warn", "never", "--tags", "", "--link", "", "--no-nag")
    assert not any(cleared[name] for name in ("warn_before", "tags", "link", "nag"))
    assert "drop either" in cli("edit", "1", "--nag", "--until-done").err


def test_many_are_added_all_or_none_and_undone_together(pc):
    drafts = [Draft(f"job {number}", uid=f"u{number}") for number in range(101)]
    with pytest.raises(Refusal, match=r"guardian config set reminders\.max_active 300"):
        pc.ask("add_all", drafts=drafts)
    with pytest.raises(Refusal, match="no title"):
        pc.ask("add_all", drafts=[*drafts[:3], Draft(" ")])
    assert pc.ask("reminders") == []
    assert len(pc.ask("add_all", drafts=drafts[:8])["ids"]) == 8
    assert pc.ask("undo")["message"] == "Removed again: 8 reminders"
    assert pc.ask("reminders") == []


def test_what_was_done_or_deleted_is_not_imported_again_but_what_was_undone_is(pc):
    drafts = [Draft(name, uid=name) for name in ("done", "deleted", "open", "undone")]
    pc.ask("add_all", drafts=drafts[:3])
    pc.ask("answer", id=1, action="done")
    pc.ask("delete", id=2)
    pc.ask("add_all", drafts=drafts[3:])
    pc.ask("undo")
    assert pc.ask("add_all", drafts=drafts)["known"] == 3
    assert [each["title"] for each in pc.ask("reminders")] == ["open", "undone"]


def test_a_link_that_would_never_open_is_refused_as_it_is_given(tmp_path):
    (script := tmp_path / "backup.sh").write_text("#!/bin/sh\n")
    with pytest.raises(Refusal, match="link to its folder"):
        read_link(str(script))
    assert read_link(str(tmp_path)) == str(tmp_path)


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("mop when I open Inkscape", ["It has no time"]),
        ("mop every 2 hours", ["A warning that"]),
        ("mop every 3 hours", []),
    ],
)
def test_a_warning_that_cannot_come_is_pointed_out(cli, sentence, said):
    notes = cli.json("remind", sentence, "--warn", "2h")["notes"]
    assert [note[:14] for note in notes if "warning" in note] == said
