"""The portable archive, installed by an ordinary user of a minimal Debian that has no Python."""

from contextlib import closing

import pytest

from guardian import __version__
from tests.rig import first_release, installers
from tests.rig.bare_debian import HOME, BareDebian, depends_of
from tests.rig.installed import OWN_LOGIN_ENTRY, InstalledProduct
from tests.rig.upgrading import UseOfFirstRelease, contents

pytestmark = pytest.mark.timeout(3600)  # the first one builds the archive and the system

UNPACKED = "/opt/a download"
INSTALL = f"'{UNPACKED}/install.sh'"
PROGRAM = HOME / ".local/lib/intent-guardian"
MENU_ENTRY = HOME / ".local/share/applications/intent-guardian.desktop"
# Other distributions may lack these, or have them under other names.
ABSENT = ("libxcb-cursor", "libxcb-icccm", "libxcb-keysyms", "libxcb-image", "libxcb-util")


@pytest.fixture(scope="module")
def system():
    with closing(BareDebian.with_packages(depends_of(installers.deb()))) as system:
        system.unpack(installers.archive(), UNPACKED)
        for name in ABSENT:
            for library in system.path("/usr/lib").glob(f"*/{name}.so*"):
                library.unlink()
        yield system


@pytest.fixture
def product(system):
    with InstalledProduct.on_a_desktop(system) as product:
        yield product


def test_it_runs_where_it_is_unpacked(product):
    assert product.shell(f"'{UNPACKED}/guardian' --version").stdout.split()[-1] == __version__
    product.shell(f"'{UNPACKED}/guardian' --check-bundle")


def test_it_installs_and_starts_and_can_be_installed_again(system, product):
    product.shell(INSTALL)
    resident = product.wait_for_resident()
    assert product.json("autostart")["on"]
    product.desktop.run("desktop-file-validate", system.path(MENU_ENTRY))
    product.open_today(MENU_ENTRY)
    product.command("autostart", "off")

    product.shell(INSTALL)
    assert product.wait_for_resident() == resident
    assert system.path(PROGRAM / "guardian").samefile(f"/proc/{resident}/exe")
    assert not product.json("autostart")["on"]


def test_an_upgrade_keeps_everything_and_a_removal_leaves_only_the_data(system, product):
    product.desktop.start_trayer()
    system.unpack(installers.archive(first_release.VERSION), "/opt/first")
    product.shell("/opt/first/install.sh")
    product.wait_for_resident()
    product.command("quit")
    product.start_from(OWN_LOGIN_ENTRY)
    resident = product.wait_for_resident()
    use = UseOfFirstRelease(product)

    product.shell(INSTALL)
    assert product.wait_for_resident() == resident
    assert system.path(PROGRAM / "guardian").samefile(f"/proc/{resident}/exe")
    assert contents(system.path(PROGRAM)) == contents(system.path(UNPACKED))
    use.assert_all_is_there()
    use.carry_on()

    product.command("quit")
    assert product.process.wait(30) == 0
    product.start_from(OWN_LOGIN_ENTRY)
    product.shell(f"{PROGRAM}/uninstall.sh")
    assert product.process.wait(30) == 0
    left = product.shell("find . -iname '*guardian*' -not -path '*/intent-guardian/*'").stdout
    assert sorted(left.split()) == [
        *("./.config/intent-guardian", "./.local/share/intent-guardian"),
        "./.local/state/intent-guardian",
    ]
    assert ("renew the passport",) in product.query("SELECT title FROM reminders")
    assert system.path(HOME / ".config/intent-guardian/config.toml").exists()


def test_it_leaves_the_command_of_another_installation_alone(system, product):
    product.shell("mkdir -p .local/bin && echo 'from pip' >.local/bin/guardian")
    refused = product.shell(INSTALL, check=False)
    assert refused.returncode == 1
    assert "belongs to another installation" in refused.stderr
    assert system.path(HOME / ".local/bin/guardian").read_text() == "from pip\n"
    assert not system.path(PROGRAM).exists()
