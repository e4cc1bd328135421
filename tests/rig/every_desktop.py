"""What the running program must do on every desktop. A subclass gives the `desktop` fixture."""

import time

import pytest

from monitor.events import Attention, Closed, Command, Focus
from tests.rig.interruption import (
    THESIS,
    follow_the_chat,
    thesis_task,
    wait_for_nudge,
    wait_for_return,
)
from tests.rig.product import product_on
from tests.rig.terminals import turn_until
from tests.rig.waiting import wait_until
from tests.rig.watching import Watcher

# Python runs this before the program. Only the number differs: the desktop's timer is the real one.
SHORTER_IDLE = "import monitor.events\nmonitor.events.IDLE_AFTER = {}\n"


def leave_the_thesis(desktop, product):
    """Titles and time are all the evidence: not every desktop lets keys be counted."""
    chat = desktop.open_window("Slack", "general - Slack")
    news = desktop.open_window("Firefox", "Front page - Mozilla Firefox")
    editor = desktop.open_window("Mousepad", THESIS.lstrip("*"))
    product.wait_until_it_sees(THESIS.lstrip("*"))
    desktop.retitle(editor, THESIS)
    product.wait_until_it_sees(THESIS)
    time.sleep(5)  # the work itself, which has to outlast nudges.min_work
    follow_the_chat(desktop, product, chat, news)
    return editor


class EveryDesktop:
    @pytest.fixture
    def product(self, desktop):
        yield from product_on(desktop)

    def test_it_follows_switches_and_titles(self, desktop, product):
        first = desktop.open_window("Gedit", "plan.txt")
        product.start()
        product.wait_until_it_sees("plan.txt")
        desktop.open_window("Evince", "Rechnung – März 📎")
        product.wait_until_it_sees("Rechnung – März 📎")
        desktop.retitle(first, 'R&D <3 "plan".txt')
        desktop.focus(first)
        product.wait_until_it_sees('R&D <3 "plan".txt')
        desktop.retitle(first, "budget.txt")
        product.wait_until_it_sees("budget.txt")
        assert product.status()["current"]["app"].lower() == "gedit"  # KWin 5 drops the capital

    def test_a_task_whose_window_closes_is_let_go(self, desktop, product):
        product.configure(nudges={"after": "10m", "min_work": "3s"})
        product.start()
        editor = leave_the_thesis(desktop, product)
        product.wait_for_status(thesis_task, "the task to be suspended", timeout=60)
        desktop.close_window(editor)
        product.wait_for_status(lambda status: not thesis_task(status), "the task to be let go")

    def test_an_interruption_brings_a_nudge_that_leads_back(self, desktop, product):
        product.start()
        editor = leave_the_thesis(desktop, product)
        nudge = wait_for_nudge(desktop)
        assert "Slack" in f"{nudge.title} {nudge.body}"
        assert list(nudge.actions) == ["default", "resume", "later", "done", "not_a_task"]
        assert desktop.front() != editor
        desktop.choose_action("Take me back")
        wait_for_return(desktop, editor)
        product.wait_for_status(lambda status: not thesis_task(status), "the task to be taken up")

    def test_a_reminder_shown_to_an_idle_desk_comes_again_on_return(self, desktop, product):
        (desktop.folder / "sitecustomize.py").write_text(SHORTER_IDLE.format(6))
        desktop.open_window("Gedit", "plan.txt")
        product.start(PYTHONPATH=str(desktop.folder))
        product.wait_until_it_sees("plan.txt")
        began = time.time()
        desktop.press("Shift_L")  # a slow start may have been taken for idleness already
        time.sleep(1)  # the stay itself: it ends at the last input, and KWin 6's timer fires early
        desktop.press("Shift_L")
        # Well after that input, since a desktop's timer is off by a fraction of a second.
        product.add_due("Water the ferns", product.time_in(3), "normal")
        desktop.wait_for_notification("ferns")

        def stay_has_ended():
            product.status()  # activity is stored before any command is answered
            return product.query(f"SELECT * FROM stays WHERE end > {began}")

        wait_until(stay_has_ended, "idleness", timeout=40, interval=1)
        assert len({shown.id for shown in desktop.notifications}) == 1
        sent = len(desktop.notifications)  # GNOME's relay makes two calls of each
        desktop.press("Shift_L")
        wait_until(lambda: desktop.notifications[sent:], "it to come again")
        assert "ferns" in desktop.notifications[-1].title


class EveryCompositor(EveryDesktop):
    """What the program does not print, seen through the monitor alone. X11 has tests of its own."""

    def test_attention_fullscreen_and_closing_are_reported(self, desktop):
        chat = desktop.open_window("slack", "general")
        watcher = Watcher(desktop)
        film = desktop.open_window("mpv", "holiday.mkv")
        seen = watcher.expect(Focus, app="mpv", fullscreen=False)
        desktop.ask_for_attention(chat)
        watcher.expect(Attention, app="slack")
        desktop.make_fullscreen(film)
        watcher.expect(Focus, window=seen.window, fullscreen=True)
        desktop.close_window(film)
        watcher.expect(Closed, window=seen.window)
        assert watcher.troubles == []

    def test_the_way_back_outlives_a_restart_and_finds_a_hidden_window(self, desktop):
        desktop.open_window("gedit", "plan.txt")
        wanted = desktop.open_window("gedit", "plan.txt")
        earlier = Watcher(desktop)
        window = earlier.expect(Focus, title="plan.txt").window
        earlier.call("stop")
        desktop.open_window("slack", "general")
        desktop.put_out_of_sight(wanted)
        watcher = Watcher(desktop)
        assert watcher.bring_back("gedit", "plan.txt", window) == "raised"
        wait_for_return(desktop, wanted)
        assert watcher.bring_back("kate", "lost.txt", "404") == "gone"

    def test_a_task_of_several_windows_comes_back_with_the_main_one_last(self, desktop):
        watcher, windows, places = Watcher(desktop), [], []
        for app, title in (("gedit", "plan.txt"), ("evince", "rules.pdf"), ("eog", "map.png")):
            windows.append(desktop.open_window(app, title))
            places.append((app, title, watcher.expect(Focus, title=title).window))
        desktop.open_window("slack", "general")
        desktop.put_out_of_sight(windows[1])
        assert watcher.call("restore", *places) == ["raised"] * 3
        wait_for_return(desktop, windows[0])
        watcher.expect(Focus, times=2, title="rules.pdf")

    def test_a_spinner_is_followed_behind_other_windows(self, desktop):
        other = desktop.open_window("slack", "general")
        watcher = Watcher(desktop)
        agent = desktop.open_window("foot", "⠋ tidy up")
        window = watcher.expect(Focus, title="⠋ tidy up").window
        desktop.focus(other)
        turn_until(desktop, agent, lambda: watcher.seen(Command, window=window, state="running"))
        watcher.expect(Command, window=window, state="ended")

    def test_a_pause_hides_titles_and_its_end_shows_the_latest(self, desktop):
        window = desktop.open_window("gedit", "plan.txt")
        watcher = Watcher(desktop)
        watcher.expect(Focus, title="plan.txt")
        watcher.call("pause")
        desktop.close_window(desktop.open_window("evince", "diagnosis.pdf"))
        watcher.expect(Closed)
        desktop.focus(window)
        watcher.call("resume")
        watcher.expect(Focus, times=2, title="plan.txt")
        assert not watcher.seen(Focus, app="evince")

    def test_with_display_set_x11_is_left_alone_and_doctor_names_the_gaps(self, desktop, product):
        desktop.start_x_server()
        desktop.open_window("gedit", "plan.txt")
        product.configure(desktop={"hotkey": "ctrl+alt+r"})
        product.start(DISPLAY=desktop.env["DISPLAY"])
        product.wait_until_it_sees("plan.txt")
        checks = {check["topic"]: check for check in product.json("doctor")["checks"]}
        assert checks["windows"]["ok"] and checks["idle"]["ok"] and checks["dnd"]["ok"]
        assert not any("X11" in checks[topic]["detail"] for topic in ("windows", "idle"))
        assert not checks["input"]["ok"]
        assert "titles and time" in checks["input"]["detail"]
        assert checks["hotkey"]["ok"] and "X11" not in checks["hotkey"]["detail"]

    def test_it_ends_with_the_compositor(self, desktop, product):
        product.start()
        desktop.processes.stop(desktop.compositor)
        product.process.wait(20)
        assert "display is gone" in product.output()
