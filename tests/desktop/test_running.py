"""The resident process among the things that go wrong on a desktop."""

import signal
import stat
from pathlib import Path

import psutil
import pytest

from guardian.app.api import Api
from guardian.system.home import Home
from tests.rig.interruption import get_interrupted, thesis_task, wait_for_return
from tests.rig.product import COMMAND
from tests.rig.waiting import wait_until


def test_a_second_start_says_so_and_sigterm_ends_the_first_cleanly(product):
    product.start()
    second = product.command("run", check=False)
    assert second.returncode == 1
    assert "already running" in second.stderr
    assert product.status()["running"]
    product.process.send_signal(signal.SIGTERM)
    assert product.process.wait(20) == 0
    assert not product.status()["running"]


def test_when_the_display_goes_it_exits_with_a_reason_and_frees_its_lock(desktop, product):
    product.start()
    desktop.processes.stop(desktop.xvfb)
    assert product.process.wait(20) == 1
    assert "guardian: " in product.output()
    assert "display" in product.command("run", check=False).stderr


def test_a_suspended_task_survives_a_kill(desktop, product):
    product.start()
    editor = get_interrupted(desktop, product)
    task = thesis_task(product.wait_for_status(thesis_task, "the task to be suspended"))
    product.kill()
    assert thesis_task(product.status())["id"] == task["id"]
    product.start()
    product.command("back", task["id"])
    wait_for_return(desktop, editor)


def test_a_bad_setting_is_reported_and_stops_nothing(desktop, product):
    product.start()
    product.configure(nudges={"sensitivity": "extreme"})
    status = product.status()
    assert status["running"]
    assert "nudges.sensitivity" in status["problems"][0]
    assert "high" in desktop.wait_for_notification("nudges.sensitivity").body
    product.command("config", "set", "nudges.sensitivity", "high")
    assert product.status()["problems"] == []


def test_started_unattended_with_unreadable_settings_it_reminds_but_does_not_watch(
    desktop, product
):
    product.add_due("mop", product.time_in(0), "urgent")
    (product.home / "config.toml").write_text('[privacy]\nexclude_apps = ["diary"')
    desktop.open_window("diary", "Dear diary")
    assert "config.toml" in product.command("run", check=False).stderr
    product.start("--unattended")
    desktop.wait_for_notification("Not watching")
    desktop.wait_for_notification("mop")
    assert product.status()["current"] is None


def test_private_titles_reach_no_file_and_every_file_is_for_this_user_alone(desktop, product):
    product.configure(privacy={"exclude_titles": ["payslip"]})
    product.start()
    for app, title in (
        ("KeePassXC", "zebra-bank - KeePassXC"),
        ("Firefox", "zebra rash — Mozilla Firefox Private Browsing"),
        ("Evince", "zebra Payslip.pdf"),
        ("Mousepad", "okapi.txt - Mousepad"),
    ):
        desktop.open_window(app, title)
        product.wait_for_status(lambda now, app=app: (now["current"] or {}).get("app") == app, app)
        desktop.type("some words that take a while", delay_ms=300)
    product.command("quit")
    files = [
        path for path in product.home.rglob("*") if path.is_file() and path.name != "output.txt"
    ]
    stored = b"".join(path.read_bytes() for path in files)
    assert b"okapi" in stored
    assert b"zebra" not in stored
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_a_damaged_store_is_restored_from_the_backup_and_the_person_is_told(desktop, product):
    product.command("remind", "renew the passport in 3 days")
    product.start()
    wait_until(lambda: list(product.home.glob("backups/[0-9]*/guardian.db")), "the daily backup")
    product.command("quit")
    database = product.home / "guardian.db"
    database.write_bytes(database.read_bytes()[:3000])
    product.start()
    assert "backup" in desktop.wait_for_notification("database was damaged").body
    assert [each["title"] for each in product.json("list")] == ["renew the passport"]


def test_with_no_room_on_disk_remind_fails_clearly_and_old_reminders_still_fire(desktop, product):
    product.start()
    product.command("remind", "mop in 4 seconds")
    process = psutil.Process(product.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited[1]))  # no file can grow past this
    refused = product.command("remind", "iron in 2 hours", check=False)
    assert refused.returncode == 1
    assert "disk" in refused.stderr
    desktop.wait_for_notification("mop")
    desktop.wait_for_notification("Nothing can be saved")

    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    product.command("quit")
    assert [(each["title"], each["status"]) for each in product.json("list")] == [
        ("mop", "delivered")
    ]


def test_settings_that_change_while_the_person_is_away_are_read_unasked(desktop, product):
    product.start()
    desktop.open_window("Mousepad", "okapi.txt - Mousepad")
    product.wait_until_it_sees("okapi.txt - Mousepad")
    desktop.processes.start("i3lock", "--nofork")
    product.wait_for_status(lambda _: product.query("SELECT * FROM stays"), "the stay to end")
    product.configure(nudges={"sensitivity": "extreme"})
    wait_until(lambda: "a mistake in your settings" in product.output(), "the file to be read")


def start_with_a_fake_clock(desktop, product, first_offset):
    """Returns what sets another offset."""
    path = desktop.folder / "clock-offset"

    def set_clock(offset):
        path.with_suffix(".new").write_text(offset)
        path.with_suffix(".new").replace(path)

    set_clock(first_offset)
    product.start(
        LD_PRELOAD=str(next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))),
        FAKETIME_TIMESTAMP_FILE=str(path),
        FAKETIME_NO_CACHE="1",
        FAKETIME_DONT_FAKE_MONOTONIC="1",
        FAKETIME_FORCE_MONOTONIC_FIX="0",
    )
    return set_clock


def test_a_start_a_year_ahead_is_taken_back_when_the_clock_is_put_right(desktop, product):
    daily = product.json("remind", "pills every day at 8am")
    once = product.json("remind", "dentist in 3 hours")
    set_clock = start_with_a_fake_clock(desktop, product, "+365d")
    desktop.wait_for_notification("dentist")
    product.wait_for_status(lambda status: len(status["unanswered"]) == 2, "both to be shown")
    set_clock("+0")
    listed = [(each["status"], each["next"]) for each in product.json("list")]
    assert listed == [("pending", once["next"]), ("pending", daily["next"])]


def test_status_says_so_when_nothing_can_be_shown(desktop, product):
    product.start()
    desktop.bus.stop()
    product.add_due("mop", product.time_in(0), "normal")
    product.wait_for_status(lambda status: not status["can_show"], "the failure")
    said = product.command("status")
    assert said.stdout.startswith("Watching, but nothing can be shown")
    assert "guardian doctor" in said.stderr
    desktop.restart_bus()
    desktop.start_dunst()
    desktop.wait_for_notification("mop", timeout=60)
    assert product.status()["can_show"]


def test_the_clock_jumps_seven_hours_ahead_and_one_back(desktop, product):
    set_clock = start_with_a_fake_clock(desktop, product, "+0")
    desktop.open_window("Mousepad", "okapi.txt - Mousepad")
    product.wait_until_it_sees("okapi.txt - Mousepad")
    product.command("remind", "mop in 390 minutes")

    set_clock("+7h")
    assert "Missed" in desktop.wait_for_notification("mop", timeout=30).title

    set_clock("+6h")
    product.command("remind", "iron", "--at", product.time_in(6 * 3600 + 3))
    desktop.wait_for_notification("iron")
    assert len(desktop.notifications) == 2
    product.command("quit")
    assert product.query("SELECT max(end - start) FROM stays")[0][0] < 120


def test_a_window_that_cannot_open_says_why_in_a_notification(desktop, product):
    product.start(QT_QPA_PLATFORM="missing")
    Api(Home.at(product.home)).open("today")
    assert "unset it" in desktop.wait_for_notification("could not be opened").body


@pytest.mark.parametrize("words", [("run",), ("autostart", "launch")])
def test_however_it_is_started_it_loads_no_openssl(desktop, product, words):
    product.process = desktop.processes.start(*COMMAND, *words, env=product.env)
    product.wait_for_status(lambda status: status["running"], "it to run")
    loaded = [each.path for each in psutil.Process(product.process.pid).memory_maps()]
    assert not [path for path in loaded if "/_ssl." in path]
