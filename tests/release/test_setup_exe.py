"""The setup.exe, installed, used, upgraded and removed under Wine."""

import struct
from contextlib import contextmanager

import pytest

from guardian import __version__
from monitor.shared.identity import WINDOWS_APP_ID
from tests.rig import first_release, installers, self_test
from tests.rig.every_installer import EveryInstaller
from tests.rig.installed_on_wine import SetUpProduct
from tests.rig.upgrading import UseOfFirstRelease, contents
from tests.rig.waiting import wait_until
from tests.rig.wine import WineDesktop, windows_path
from tests.rig.wine_windows import WineShell

pytestmark = pytest.mark.timeout(5400)  # the first one builds the setup

RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
ALL_APPS = r"Software\Microsoft\Windows\CurrentVersion\Uninstall"
APPS_LIST = rf"{ALL_APPS}\{WINDOWS_APP_ID}"
APP_ID = rf"Software\Classes\AppUserModelId\{WINDOWS_APP_ID}"
SCHEME = r"Software\Classes\intent-guardian"
# Longer than a string of NSIS, with a variable that must stay one.
PATH = ";".join([r"%SystemRoot%\tools", *(rf"C:\tools\number {n}" for n in range(80))])
WINDOWED, CONSOLE = 2, 3
WM_QUERYENDSESSION = 0x11


@contextmanager
def installed(kind=WineDesktop, version=__version__):
    setup = installers.setup_exe(version)
    with kind.running() as desktop:
        product = SetUpProduct(desktop)
        value = ("/v", "Path", "/t", "REG_EXPAND_SZ", "/d", PATH)
        product.windows("reg", "add", r"HKCU\Environment", *value, "/f")
        product.run_setup(setup)
        yield product
        assert "Traceback" not in product.output(), product.output()


@pytest.fixture(scope="module")
def product():
    with installed(WineShell) as product:
        yield product


def subsystem_of(program):
    content = program.read_bytes()
    (header,) = struct.unpack_from("<I", content, 0x3C)
    return struct.unpack_from("<H", content, header + 0x5C)[0]


def test_it_is_small_enough():
    assert installers.setup_exe().stat().st_size < installers.LARGEST


def test_it_has_its_places_in_windows(product):
    assert subsystem_of(product.program / "guardian.exe") == CONSOLE
    assert subsystem_of(product.program / "IntentGuardian.exe") == WINDOWED
    (shortcut,) = product.user.rglob("Start Menu/Programs/Intent Guardian.lnk")
    assert b"IntentGuardian.exe" in shortcut.read_bytes()
    assert product.registry(APP_ID, "DisplayName") == "Intent Guardian"
    assert product.registry(APPS_LIST, "DisplayVersion") == __version__
    folder = product.registry(APPS_LIST, "InstallLocation")
    assert product.registry("Environment", "Path") == f"{PATH};{folder}"
    login = product.registry(RUN, "Intent Guardian")
    assert login == rf'"{folder}\IntentGuardian.exe" run --unattended'
    notices = (product.program / "THIRD-PARTY-NOTICES.txt").read_text().lower()
    for name in ("python", "pyside6_essentials", "pynput", "openssl", "winrt-runtime"):
        assert f"=\n{name} " in notices


def test_the_doctor_finds_the_windows_back_end(product):
    checks = {check["topic"]: check for check in product.json("doctor")["checks"]}
    assert "accessibility and shell events" in checks["windows"]["detail"]
    assert checks["idle"]["ok"]
    assert checks["data"]["detail"].endswith(r"AppData\Local\intent-guardian")


def test_its_windows_open_and_take_keys(product):
    desktop = product.desktop
    product.process = product.spawn(product.program / "IntentGuardian.exe")
    product.wait_until_running()
    desktop.open_window("Gedit", "plan.txt")
    desktop.press("ctrl+alt+r")
    desktop.wait_for_window("Quick add")
    desktop.type("call the vet tomorrow at 5pm\r")
    desktop.wait_for_window("plan.txt")
    (reminder,) = (each for each in product.json("list") if each["title"] == "call the vet")
    for command, titles in (
        ("today", ("Today", "Reminders", "Insights", "Settings")),
        ("demo", ("Today", "Reminders", "Insights", "Settings")),
        ("welcome", ("Welcome",)),
    ):
        process = product.spawn(product.program / "guardian.exe", command)
        desktop.wait_for_window(titles[0])
        for number, title in enumerate(titles[1:], 2):
            desktop.press(f"ctrl+{number}")
            desktop.wait_for_window(title)
        desktop.keep_picture(f"installed-{command}")
        desktop.press("ctrl+w")
        assert process.wait(60) == 0
    product.command("delete", str(reminder["id"]))  # the other tests count what there is
    product.command("quit")
    assert product.process.wait(60) == 0


def test_the_self_test_passes_as_the_workflow_runs_it():
    with installed() as product:
        product.desktop.start_trayer()
        pictures = self_test.screenshots_folder("setup-exe")
        flags = ("--self-test", "--json", "--screenshots", windows_path(pictures))
        done = self_test.finish(product.command_line("doctor", *flags), product.env)
    assert self_test.but_for(done.stdout) == {}, done.stdout
    self_test.assert_each_step_shows_something_else(pictures)


class TestAsWithEveryInstaller(EveryInstaller):
    pass


def log_in(product):
    """Starts what Explorer would, and waits for its icon."""
    _, program, arguments = product.registry(RUN, "Intent Guardian").split('"')
    product.process = product.spawn(program, *arguments.split())
    product.wait_until_running()
    wait_for_icon(product.desktop)


def wait_for_icon(desktop):
    wait_until(lambda: desktop.system.call("ask_tray", WM_QUERYENDSESSION), "the icon", 60)


def set_up_while_it_runs(product):
    product.run_setup(installers.setup_exe())
    assert product.process.wait(30) == 0
    product.wait_until_running()
    wait_for_icon(product.desktop)
    assert product.programs() == ["IntentGuardian.exe"]
    assert product.registry("Environment", "Path").count("Intent Guardian") == 1


def test_an_upgrade_keeps_everything_and_a_removal_leaves_only_the_data(product):
    fresh = contents(product.program)
    with installed(version=first_release.VERSION) as product:
        desktop = product.desktop
        desktop.start_trayer()
        log_in(product)
        use = UseOfFirstRelease(product)
        (product.program / "_internal/of the old version.dll").touch()

        set_up_while_it_runs(product)
        assert contents(product.program) == fresh
        names = product.windows("reg", "query", rf"HKCU\{ALL_APPS}", "/s", "/v", "DisplayName")
        assert names.count("Intent Guardian") == 1
        assert product.registry(APPS_LIST, "DisplayVersion") == __version__
        assert len(list(product.user.rglob("Intent Guardian.lnk"))) == 1
        use.assert_all_is_there()
        use.carry_on()
        wait_until(desktop.balloons_on_screen, "the reminder", 60)

        product.command("quit")
        wait_until(lambda: not product.programs(), "the program to end", 60)
        log_in(product)
        product.command("autostart", "off")
        set_up_while_it_runs(product)
        assert not product.json("autostart")["on"]

        assert product.json("autostart", "on")["on"]
        product.windows("reg", "add", rf"HKCU\{SCHEME}", "/v", "URL Protocol", "/d", "ours", "/f")
        product.spawn(product.program / "Uninstall Intent Guardian.exe", "/S")
        wait_until(lambda: not product.program.exists(), "the folder to go", 300, interval=0.5)
        assert product.programs() == []
        assert product.registry(RUN, "Intent Guardian") is None
        assert product.registry(APPS_LIST, "DisplayName") is None
        assert product.registry(APP_ID, "DisplayName") is None
        assert product.registry(SCHEME, "URL Protocol") is None
        assert product.registry("Environment", "Path") == PATH
        assert not list(product.user.rglob("Intent Guardian.lnk"))
        assert ("renew the passport",) in product.query("SELECT title FROM reminders")
