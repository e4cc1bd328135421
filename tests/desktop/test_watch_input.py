import psutil
import pytest

from guardian.settings.hotkeys import NAMES, hotkeys_in
from guardian.settings.schema import Settings
from monitor.events import Away, Back, Focus, Gesture, Input, Untouched
from tests.rig.waiting import wait_until
from tests.rig.watching import Watcher


def listening(desktop, **options):
    watcher = Watcher(desktop, **options)
    if options.get("portable"):  # pynput says that it is ready a moment before it hears anything
        wait_until(lambda: desktop.press("ctrl+Return") or watcher.seen(Gesture))
    watcher.events.clear()
    return watcher


@pytest.mark.parametrize("portable", [False, True])
def test_counts_come_before_the_switch_that_ends_them(desktop, portable):
    chat = desktop.open_window("Slack", "general")
    desktop.open_window("Gedit", "plan.txt")
    watcher = listening(desktop, portable=portable)
    desktop.type("Hello there")
    desktop.run("xdotool", "click", "4", "click", "5")
    desktop.focus(chat)
    watcher.expect(Focus, app="Slack")
    assert isinstance(watcher.events[-1], Focus)
    assert sum(counted.keys for counted in watcher.seen(Input)) == 11
    assert sum(counted.clicks for counted in watcher.seen(Input)) == 2
    desktop.type("a")
    wait_until(lambda: isinstance(watcher.events[-1], Input), "counts with no switch")


@pytest.mark.parametrize("portable", [False, True])
def test_finishing_shortcuts_are_gestures_and_not_typing(desktop, portable):
    desktop.open_window("Gedit", "plan.txt")
    watcher = listening(desktop, portable=portable)
    desktop.press("ctrl+s", "shift+alt", "ctrl+Return", "ctrl+Tab", "ctrl+w", "alt+F4")
    watcher.expect(Gesture, times=2, kind="close")
    assert [gesture.kind for gesture in watcher.seen(Gesture)] == [
        "save",
        "submit",
        "close",
        "close",
    ]
    assert watcher.seen(Input) == []


def test_shortcuts_follow_a_change_of_layout_and_the_keypad_follows_num_lock(desktop):
    desktop.open_window("Gedit", "plan.txt")
    watcher = listening(desktop)
    for times, (layout, keycode_of_s) in enumerate((("dvorak", 47), ("ru,us", 39)), 1):
        desktop.run("setxkbmap", layout)
        desktop.press("ctrl+Return")
        watcher.expect(Gesture, times=times, kind="submit")
        desktop.press(f"ctrl+{keycode_of_s}")
        watcher.expect(Gesture, times=times, kind="save")
    up_or_eight = "80"
    desktop.press(up_or_eight, "Num_Lock", up_or_eight, up_or_eight, "Caps_Lock", "ctrl+Return")
    watcher.expect(Gesture, times=3, kind="submit")
    counts = [(each.keys, each.clicks) for each in watcher.seen(Input)]
    assert [*map(sum, zip(*counts, strict=True))] == [2, 1]


@pytest.mark.parametrize("portable", [False, True])
def test_the_hotkey_works_without_counting_and_can_be_changed(desktop, portable):
    desktop.open_window("Gedit", "plan.txt")
    options = {"count_input": False, "portable": portable}
    watcher = Watcher(desktop, hotkeys={"add": "ctrl+alt+r"}, **options)
    desktop.press("Num_Lock")
    wait_until(lambda: desktop.press("ctrl+alt+r") or watcher.hotkeys)
    watcher.call("configure", {"hotkeys": {"add": "super+shift+space"}, **options})
    watcher.hotkeys.clear()
    wait_until(lambda: desktop.press("super+shift+space") or watcher.hotkeys)
    watcher.call("stop")
    assert watcher.seen(Input) == []


def test_a_hotkey_that_is_taken_or_misspelt_is_named_and_spares_the_others(desktop):
    Watcher(desktop, hotkeys={"add": "ctrl+alt+r"})
    keys = {"add": "ctrl+alt+r", "focus": "ctrl+banana", "park": "ctrl+alt+shift+r"}
    second = Watcher(desktop, hotkeys=keys)
    finding = second.finding("hotkey")
    assert not finding.ok
    assert "Another program has taken ctrl+alt+r (add_key)" in finding.detail
    assert "cannot be a hotkey (focus_key)" in finding.detail
    desktop.run("xdotool", "key", "ctrl+alt+r", "ctrl+alt+shift+r")
    wait_until(lambda: second.hotkeys)
    assert (second.hotkeys, second.troubles) == (["park"], [])


def test_idleness_ends_with_a_mere_movement_of_the_mouse(desktop):
    watcher = Watcher(desktop, idle_after=1, count_input=False)
    for absence in (1, 2):
        watcher.expect(Away, times=absence, reason="idle")
        desktop.run("xdotool", "mousemove_relative", "5", "5")
        watcher.expect(Back, times=absence)


def test_a_players_resets_keep_the_person_there_but_are_no_input(desktop):
    player = desktop.processes.start("sh", "-c", "while xset s reset; do sleep 0.1; done")
    watcher = Watcher(desktop, idle_after=1.5, count_input=False)
    watcher.expect(Untouched, on=True)
    desktop.press("Shift_L")
    watcher.expect(Untouched, on=False)
    assert not watcher.seen(Away)
    desktop.processes.stop(player)
    watcher.expect(Away, reason="idle")


def test_pausing_and_resuming_leaves_no_threads_or_descriptors(desktop):
    watcher = Watcher(desktop)
    process = psutil.Process(watcher.process.pid)
    threads, descriptors = process.num_threads(), process.num_fds()
    for _ in range(10):
        watcher.call("pause")
        watcher.call("resume")
    wait_until(lambda: process.num_threads() <= threads, "the listeners to end")
    wait_until(lambda: process.num_fds() <= descriptors + 3, "their connections to close")
    assert watcher.troubles == []


@pytest.mark.parametrize("portable", [False, True])
def test_each_hotkey_counts_once_if_held_and_again_if_pressed_again(desktop, portable):
    desktop.open_window("Gedit", "plan.txt")
    desktop.run("xset", "r", "rate", "50", "50")
    keys = {NAMES[setting]: keys for setting, keys in hotkeys_in(Settings()).items()}
    watcher = Watcher(desktop, hotkeys=keys, portable=portable, count_input=False)
    wait_until(lambda: desktop.press(keys["add"]) or watcher.hotkeys)
    hold = ("keydown", keys["park"], "sleep", "0.3", "keyup", "p+ctrl+alt+shift", "sleep", "0.05")
    desktop.run("xdotool", *hold, "key", keys["park"], keys["focus"], keys["back"])
    wait_until(lambda: "back" in watcher.hotkeys)
    assert [name for name in watcher.hotkeys if name != "add"] == ["park", "park", "focus", "back"]
