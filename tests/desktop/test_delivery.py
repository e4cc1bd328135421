"""Reminders, from the command line to a real notification server and back."""

from pathlib import Path

import pytest

from tests.rig.every_server import statuses
from tests.rig.panel import Panel
from tests.rig.waiting import wait_until


def remind(product, title, *flags):
    product.command("remind", *flags, "--at", "in 1 second", "--", title)


def titles(desktop):
    return [each.title for each in desktop.notifications]


def test_one_that_falls_due_while_the_process_is_dead_is_seen_once(desktop, product):
    product.start()
    reminder = product.json("remind", "drain the pasta in 3 seconds")
    product.kill()
    assert titles(desktop) == []
    wait_until(lambda: product.time_in(0) > reminder["next"], "it to fall due")

    product.start()
    desktop.wait_for_notification("drain the pasta")
    product.wait_for_status(lambda status: status["unanswered"], "the receipt")
    product.kill()
    product.start()
    remind(product, "the next one")
    desktop.wait_for_notification("the next one")
    assert titles(desktop) == ["drain the pasta", "the next one"]


def test_each_priority_has_its_urgency_and_normal_ones_are_batched(desktop, product):
    when = product.time_in(0)
    for title, priority in (
        ("mop", "normal"),
        ("iron", "normal"),
        ("stove", "urgent"),
        ("sew", "low"),
    ):
        product.add_due(title, when, priority)
    product.start()
    desktop.wait_for_notification("sew")  # a banner, since there is no tray
    shown = [(each.title, each.hints["urgency"]) for each in desktop.notifications]
    assert shown == [("[!] stove", 2), ("2 reminders due", 1), ("sew", 0)]
    assert desktop.notifications[1].body == "- mop\n- iron"
    assert len({bytes(each.hints["image-data"][-1]) for each in desktop.notifications}) == 3


def test_text_is_shown_literally(desktop, product):
    product.start()
    remind(product, "-rf R&D <3 <b>x", "--body", "<i>a</i> & b")
    shown = desktop.wait_for_notification("R&D")
    assert shown.title == "-rf R&D <3 <b>x"
    assert shown.body.endswith("&lt;i&gt;a&lt;/i&gt; &amp; b")


@pytest.mark.parametrize(("button", "status"), [("Done", "done"), ("Snooze", "snoozed")])
def test_the_buttons_answer_and_the_answer_survives_a_restart(desktop, product, button, status):
    product.start()
    remind(product, "mop")
    desktop.wait_for_notification("mop")
    desktop.choose_action(button)
    wait_until(lambda: statuses(product) == {"mop": status}, status)
    product.kill()
    product.start()
    remind(product, "iron")
    desktop.wait_for_notification("iron")
    assert titles(desktop) == ["mop", "iron"]


def test_one_of_a_batch_is_answered_in_the_tray_and_low_goes_only_there(desktop, product):
    when = product.time_in(0)
    product.add_due("mop", when, "normal")
    product.add_due("iron", when, "normal")
    product.add_due("sew", when, "low")
    desktop.start_panel()
    product.start()
    panel = Panel(desktop)
    wait_until(lambda: panel.items() and "sew" in panel.labels(), "the menu to list it")
    panel.choose("iron", "Done")
    wait_until(lambda: statuses(product)["iron"] == "done", "the answer")
    assert statuses(product)["mop"] == "delivered"
    assert titles(desktop) == ["2 reminders due"]


def test_it_is_held_while_there_is_no_server(desktop, product):
    desktop.stop_dunst()
    product.add_due("mop", product.time_in(0), "normal")
    product.start()
    wait_until(lambda: "kept for later" in product.output(), "the attempt")
    assert statuses(product) == {"mop": "pending"}
    desktop.start_dunst()
    desktop.wait_for_notification("mop")
    wait_until(lambda: statuses(product) == {"mop": "delivered"}, "the receipt")


def test_do_not_disturb_holds_it_visibly_and_can_be_overridden(desktop, product):
    desktop.processes.run("dunstctl", "set-paused", "true")
    product.add_due("mop", product.time_in(0), "normal")
    product.start()
    assert product.status()["do_not_disturb"]
    assert [each["held_by"] for each in product.json("list")] == ["do-not-disturb"]
    product.command("resume")
    desktop.wait_for_notification("mop")


def test_a_context_reminder_fires_when_its_window_comes_to_the_front(desktop, product):
    product.start()
    product.command("remind", "flatten the layers when I open Krita")
    desktop.open_window("krita", "sketch.kra - Krita")
    assert desktop.wait_for_notification("flatten").body == "In Krita"


def test_a_warning_opens_the_file_in_the_systems_editor_or_says_that_it_is_gone(desktop, product):
    (file := desktop.folder / "lease $(x).txt").write_text("sign here")
    default = ("org.xfce.mousepad.desktop", "text/plain")
    Path(desktop.env["HOME"], ".config").mkdir(exist_ok=True)
    desktop.run("xdg-mime", "default", *default)
    product.start()
    product.command("remind", "sign", "--at", "602s", "--warn", "10m", "--link", str(file))
    desktop.wait_for_notification("In 10 minutes: sign")
    desktop.click_notification()
    wait_until(lambda: desktop.front() and file.name in desktop.title(), "the file to open")
    desktop.press("ctrl+q")

    file.unlink()
    product.command("move", "1", "1s")
    desktop.wait_for_notification("Due today")
    wait_until(lambda: statuses(product) == {"sign": "delivered"}, "the reminder itself")
    desktop.choose_action("Open file")
    desktop.wait_for_notification("There is no file")
    assert statuses(product) == {"sign": "delivered"}


def test_one_time_of_a_repeat_is_moved_and_another_skipped_in_the_tray(desktop, product):
    product.command("remind", "pills", "--at", "1s", "--every", "2h")
    desktop.start_panel()
    product.start()
    desktop.wait_for_notification("pills")
    panel = Panel(desktop)
    wait_until(lambda: panel.items() and "pills" in panel.labels(), "the menu to list it")
    panel.choose("pills", "Move this time to", "Tomorrow")
    wait_until(lambda: "Coming up" in panel.labels(), "the move")
    panel.choose("Coming up", "pills", "Skip this time")
    wait_until(lambda: len(product.json("log", "--all")) == 3, "the skip")
    logged = [(each["event"], each["detail"]) for each in product.json("log", "--all")]
    assert logged[1:] == [("moved", "to tomorrow 09:00"), ("skipped", "")]
