"""The .deb, in a minimal Debian that has no Python, used by an ordinary user."""

import subprocess
from contextlib import closing, contextmanager

import pytest

from guardian import __version__
from guardian.store.activity import add_records
from guardian.store.database import open_database
from guardian.store.faults import transaction
from guardian.system.home import Home
from tests.rig import first_release, installers, people, self_test
from tests.rig.bare_debian import APT, HOME, USER, BareDebian, depends_of
from tests.rig.every_installer import EveryInstaller
from tests.rig.extension import Host
from tests.rig.installed import DATA, InstalledProduct
from tests.rig.interruption import get_interrupted, thesis_task, wait_for_nudge, wait_for_return
from tests.rig.meter import cost_of
from tests.rig.scenes import Scene
from tests.rig.screen_reader import OWN_CLASS
from tests.rig.upgrading import UseOfFirstRelease, contents
from tests.rig.waiting import wait_until

pytestmark = pytest.mark.timeout(3600)  # the first one builds the package and the system

MENU_ENTRY = "/usr/share/applications/intent-guardian.desktop"
LOGIN_ENTRY = "/etc/xdg/autostart/intent-guardian.desktop"
PROGRAM = "/usr/lib/intent-guardian"


@contextmanager
def installed(*others, version=__version__):
    package = installers.deb(version)
    with closing(BareDebian.with_packages(", ".join((depends_of(package), *others)))) as system:
        system.as_root(*APT, "install", system.receive(package))
        yield system


@pytest.fixture(scope="module")
def system():
    with installed() as system:
        yield system


@pytest.fixture
def product(system):
    with InstalledProduct.on_a_desktop(system) as product:
        yield product


def test_it_is_small_enough_and_lintian_finds_nothing():
    assert installers.deb().stat().st_size < installers.LARGEST
    done = subprocess.run(
        ("lintian", "--allow-root", "--fail-on=error,warning", installers.deb()),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_self_test_passes(product):
    product.desktop.start_trayer()
    flags = ("--self-test", "--json", "--screenshots", product.path_in_data("pictures"))
    done = self_test.finish(product.command_line("doctor", *flags), product.env)
    assert self_test.but_for(done.stdout) == {}, done.stdout
    self_test.assert_each_step_shows_something_else(product.home / "pictures")


def test_it_brings_what_a_desktop_and_a_terminal_look_for(system, product):
    assert "python" not in system.as_root("dpkg-query", "--show")
    assert system.as_root("dpkg", "--verify", "intent-guardian") == ""
    share = system.path("/usr/share")
    product.desktop.run("desktop-file-validate", system.path(MENU_ENTRY))
    product.desktop.run("desktop-file-validate", share / "intent-guardian/autostart.desktop")
    (metainfo,) = share.glob("metainfo/*IntentGuardian*")
    product.desktop.run("appstreamcli", "validate", "--no-net", metainfo)
    assert len(list(share.glob("icons/hicolor/*/apps/intent-guardian.*"))) == 8
    assert "guardian remind" in product.shell("zcat /usr/share/man/man1/guardian.1.gz").stdout
    complete = (
        "source /usr/share/bash-completion/completions/guardian; COMP_WORDS=(guardian remi); "
        'COMP_CWORD=1; _shtab_guardian; echo "${COMPREPLY[@]}"'
    )
    assert product.shell(f"bash -c '{complete}'").stdout == "remind reminders\n"

    inside = system.path(PROGRAM) / "_internal"
    assert (inside / "guardian/resources/gnome-extension/metadata.json").exists()
    notices = (inside / "THIRD-PARTY-NOTICES.txt").read_text().lower()
    for name in ("python", "pyside6_essentials", "pynput", "scikit-learn", "apprise", "mcp"):
        assert f"=\n{name} " in notices
    assert "gnu lesser general public license" in notices


def test_after_login_an_interruption_brings_a_nudge_that_leads_back(product):
    desktop = product.desktop
    desktop.start_trayer()
    product.start_from(LOGIN_ENTRY)
    editor = get_interrupted(desktop, product)
    nudge = wait_for_nudge(desktop)
    assert "Slack" in f"{nudge.title} {nudge.body}"
    assert desktop.front() != editor
    desktop.choose_action("Take me back")
    wait_for_return(desktop, editor)
    product.wait_for_status(lambda status: not thesis_task(status), "the task to be taken up")


def test_a_reminder_fires(product):
    product.start_from(MENU_ENTRY)
    product.command("remind", "take the bread out in 3 seconds")
    product.desktop.wait_for_notification("take the bread out", timeout=40)


def test_the_hotkey_opens_a_window_that_takes_a_reminder(product):
    desktop = product.desktop
    product.start_from(MENU_ENTRY)
    desktop.open_window("Mousepad", "notes")
    product.wait_until_it_sees("notes")
    desktop.press("ctrl+alt+r")
    wait_until(lambda: desktop.front() in desktop.visible(OWN_CLASS), "quick add", 60)
    desktop.type("call the vet in 2 hours")
    desktop.press("Return")
    (reminder,) = wait_until(lambda: product.json("list"), "the reminder", 30)
    assert reminder["title"] == "call the vet"


def test_a_second_click_in_the_menu_opens_today(product):
    product.desktop.start_panel()  # without a tray, a notice would say so
    product.start_from(MENU_ENTRY)
    assert product.open_today(MENU_ENTRY) in product.desktop.visible(OWN_CLASS)
    assert product.desktop.notifications == []


def test_the_browsers_host_is_small(system, product):
    product.start_from(MENU_ENTRY)
    command = product.command_line("browser-host")
    as_launched = (*command[:-2], "env", f"GUARDIAN_HOME={DATA}", *command[-2:])
    with closing(Host(product.env, as_launched)) as host:
        host.say(b'{"type": "hello", "browser": "chromium"}')
        wait_until(lambda: [*product.home.glob("browsers/*.sock")], "the host to listen")
        (pid,) = (pid for pid, words in system.processes().items() if "browser-host" in words[:2])
        wait_until(lambda: cost_of(pid).threads == 2, "the host to serve")
        print(f"The host takes {cost_of(pid).megabytes:.1f} MB.")
        assert cost_of(pid).megabytes <= 15


def test_it_fits_the_model(system, product):
    with closing(open_database(Home.at(product.home))[0]) as connection, transaction(connection):
        add_records(connection, people.history(people.lost_in_chats, range(20)))
    system.as_root("chown", "--recursive", f"{USER}:", str(HOME))
    product.configure(privacy={"retention": "3650d"})
    model = product.json("learn")
    assert model["in_use"]
    assert model["examples"] > 100


def test_the_way_back_starts_an_editor_of_the_system_and_restores_the_other_window():
    """An app that inherited the bundle's libraries would not start. pywinctl needs xrandr."""
    with (
        installed("mousepad", "x11-xserver-utils") as system,
        InstalledProduct.on_a_desktop(system) as product,
    ):
        desktop = product.desktop
        desktop.start_panel()  # without a tray, a notice would say so
        product.start_from(MENU_ENTRY)
        scene = Scene(desktop, product)
        chart = desktop.open_window("Viewer", "harbour tides.png")
        letter = HOME / "harbour tides.txt"
        product.shell(f": >'{letter}'")
        editor = scene.open(*system.login(desktop), "mousepad", str(letter), title=letter.name)
        scene.write()  # no file is looked for behind a window that is only passed through
        with scene.until_written(system.path(letter)):
            desktop.press("ctrl+s")
        product.command("focus", "check the tides")
        scene.go_to(chart, "tides.png")
        desktop.type("zoom")
        scene.go_to(editor, "tides.txt")
        desktop.press("ctrl+q")
        wait_until(lambda: editor not in desktop.windows(), "the editor to close")
        desktop.minimise(chart)
        scene.get_called_away()

        product.command("back")
        wait_until(lambda: "with what was closed" in product.output(), "the way back to end", 90)
        wait_until(lambda: "tides.txt" in desktop.title(), "the document to be in front")
        assert desktop.stacking()[-3:-1] == [chart, desktop.front()]  # beneath the panel
        assert desktop.visible("Viewer") == [chart]
        assert "pywinctl could not" not in product.output()
        # The focus may have had its say, if `back` was slow to start.
        assert [each for each in desktop.notifications if "end_focus" not in each.actions] == []


class TestAsWithEveryInstaller(EveryInstaller):
    pass


def test_an_upgrade_keeps_everything_and_a_removal_leaves_only_the_data(system):
    fresh = contents(system.path(PROGRAM))
    with (
        installed(version=first_release.VERSION) as system,
        InstalledProduct.on_a_desktop(system) as product,
    ):
        product.desktop.start_trayer()
        product.start_from(LOGIN_ENTRY)
        resident = product.wait_for_resident()
        use = UseOfFirstRelease(product)
        window = product.open_today(MENU_ENTRY)

        package = system.receive(installers.deb())
        system.as_root(*APT, "install", package)
        assert product.wait_for_resident() == resident
        assert system.path(f"{PROGRAM}/guardian").samefile(f"/proc/{resident}/exe")
        assert window not in product.desktop.windows()
        assert contents(system.path(PROGRAM)) == fresh
        listed = system.as_root("dpkg-query", "--show", "*guardian*")
        assert listed.split() == ["intent-guardian", __version__]
        use.assert_all_is_there()
        use.carry_on()
        product.desktop.wait_for_notification("check the bleed")

        assert product.json("autostart")["on"]
        product.command("quit")
        assert product.process.wait(30) == 0
        product.start_from(LOGIN_ENTRY)
        resident = product.wait_for_resident()

        product.command("autostart", "off")
        system.as_root(*APT, "reinstall", package)
        assert product.wait_for_resident() == resident
        assert system.path(f"{PROGRAM}/guardian").samefile(f"/proc/{resident}/exe")
        assert not product.json("autostart")["on"]

        assert product.json("autostart", "on")["on"]
        system.as_root(*APT, "remove", "intent-guardian")
        assert product.process.wait(30) == 0
        assert system.processes() == {}
        names = ("-name", "*guardian*", "-o", "-name", "*Guardian*")
        assert system.as_root("find", "/usr", "/etc", f"{HOME}/.config/autostart", *names) == ""
        assert ("renew the passport",) in product.query("SELECT title FROM reminders")
        assert system.path(HOME / ".config/intent-guardian/config.toml").exists()
