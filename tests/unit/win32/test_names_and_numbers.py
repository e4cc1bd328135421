import pytest

from guardian.store.catalog_file import load_catalog
from monitor.reporter import is_lock_screen
from monitor.sensitive import is_sensitive
from monitor.source import Untrustworthy
from monitor.win32.apps import FRIENDLY, app_of_package, app_of_program
from monitor.win32.codes import hotkey_codes, seconds_since


def test_every_friendly_name_is_a_known_app():
    catalog = load_catalog(None)
    assert [name for name in FRIENDLY.values() if catalog.app(name) is None] == []


@pytest.mark.parametrize(
    ("path", "arguments", "app"),
    [
        (r"C:\Program Files\Microsoft Office\root\Office16\WINWORD.EXE", [], "Word"),
        (r"C:\Tools\Kiln Planner.exe", [], "Kiln Planner"),
        ("", [], "unknown"),
        (r"C:\Apps\Intent Guardian\IntentGuardian.exe", [], "intent-guardian"),
        (r"C:\Py\pythonw.exe", ["pythonw", "-P", "-m", "guardian", "add"], "intent-guardian"),
        (r"C:\Py\python.exe", ["python", r"C:\Py\Scripts\guardian.exe"], "intent-guardian"),
        (r"C:\Py\python.exe", ["python", "plot.py", "guardian"], "python"),
        (r"C:\Games\guardian.exe", [], "guardian"),
    ],
)
def test_a_program_gives_its_app(path, arguments, app):
    assert app_of_program(path, lambda: arguments) == app


def test_the_frozen_command_is_ours(monkeypatch):
    monkeypatch.setattr("sys.executable", r"C:\Apps\Ours\IntentGuardian.exe")
    assert app_of_program(r"c:\apps\ours\guardian.exe") == "intent-guardian"


def test_privacy_rules_and_the_lock_screen_know_the_names():
    assert is_sensitive(app_of_program(r"C:\Edge\msedge.exe"), "Passwords")
    assert is_sensitive(app_of_program(r"C:\KeePassXC\KeePassXC.exe"), "Bank")
    assert is_lock_screen(app_of_program(r"C:\Windows\SystemApps\LockApp.exe"))


def test_a_package_gives_its_app():
    assert app_of_package("5319275A.WhatsAppDesktop_cv1g1gvanyjgm") == "WhatsApp"


@pytest.mark.parametrize(
    ("then", "now", "seconds"),
    [(1000, 3500, 2.5), (2**32 - 1000, 2000, 3), (5, 2**31 + 5, 2**31 / 1000), (516, 500, 0.001)],
)
def test_idle_time_survives_the_wrap_and_an_input_from_the_future(then, now, seconds):
    assert seconds_since(then, now) == seconds


def german_layout(character):
    return {"ö": 0xC0, "?": 0x1DB}.get(character, -1)


@pytest.mark.parametrize(
    ("hotkey", "codes"),
    [
        ("ctrl+alt+r", (3, 0x52)),
        ("win+shift+space", (12, 0x20)),
        ("f9", (0, 0x78)),
        ("ctrl+ö", (2, 0xC0)),
        ("ctrl+shift+?", (6, 0xDB)),
    ],
)
def test_a_hotkey_in_numbers(hotkey, codes):
    assert hotkey_codes(hotkey, german_layout) == codes


@pytest.mark.parametrize("hotkey", ["ctrl+ж", "ctrl+😀", "ctrl+banana", "f25"])
def test_a_key_that_the_keyboard_lacks_is_refused(hotkey):
    with pytest.raises(Untrustworthy, match="cannot be a hotkey"):
        hotkey_codes(hotkey, german_layout)
