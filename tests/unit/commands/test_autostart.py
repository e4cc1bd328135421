import plistlib
import sys

import pytest

from guardian.errors import Refusal
from guardian.system import children
from guardian.system.autostart import launch_agent, systemd
from guardian.system.home import Home


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "own"))
    monkeypatch.setenv("XDG_CONFIG_DIRS", f"{tmp_path / 'empty'}:{tmp_path / 'system'}")
    return tmp_path / "own/autostart/intent-guardian.desktop"


def program_at(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o755)
    return path


@pytest.fixture
def package(tmp_path):
    """The program of a .deb, whose entry for all users names it through a link."""
    program = program_at(tmp_path / "lib/guardian")
    (tmp_path / "guardian").symlink_to(program)
    (tmp_path / "system/autostart").mkdir(parents=True)
    (tmp_path / "system/autostart/intent-guardian.desktop").write_text(
        f"[Desktop Entry]\nTryExec={tmp_path / 'guardian'}\n"
    )
    return program


def test_on_off_and_status(cli, entry, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(program_at(tmp_path / "my $to\\ols/100%/python")))
    assert not cli.json("autostart", "status")["on"]
    assert cli.json("autostart", "on")["on"]
    assert r'/my \\$to\\\\ols/100%%/python" -P -m guardian autostart launch' in entry.read_text()

    entry.write_text(entry.read_text() + "Hidden=true\n")
    assert not cli.json("autostart")["on"]
    cli("autostart", "off")
    assert not entry.exists()


def test_an_entry_whose_program_is_gone_is_off(cli, entry, tmp_path, monkeypatch):
    program = program_at(tmp_path / "venv/python")
    monkeypatch.setattr(sys, "executable", str(program))
    assert cli.json("autostart", "on")["on"]
    program.unlink()
    assert not cli.json("autostart")["on"]


def test_the_entry_for_all_users_is_hidden_and_uncovered(cli, entry, package, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(package))
    monkeypatch.setattr(children, "FROZEN", True)
    assert cli.json("autostart")["on"]
    assert not cli.json("autostart", "off")["on"]
    assert "Hidden=true" in entry.read_text()
    assert cli.json("autostart", "on")["on"]
    assert not entry.exists()


@pytest.mark.usefixtures("package")
def test_a_pip_install_beside_the_package_starts_itself(cli, entry):
    assert cli.json("autostart", "on")["on"]
    assert f"TryExec={sys.executable}\n" in entry.read_text()


@pytest.mark.usefixtures("entry")
def test_on_sway_it_says_what_else_is_needed(cli, monkeypatch):
    monkeypatch.setenv("SWAYSOCK", "sway.sock")
    assert "exec guardian autostart launch" in cli.json("autostart", "on")["message"]
    assert "sway" not in cli.json("autostart", "off")["message"]


def test_the_launch_agent_runs_it_unattended(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    launch_agent.turn_on()
    (path,) = (tmp_path / "Library" / "LaunchAgents").iterdir()
    assert plistlib.loads(path.read_bytes())["ProgramArguments"][-2:] == ["run", "--unattended"]
    launch_agent.turn_off()
    assert not launch_agent.is_on()


def test_the_app_adds_its_launch_agent_only_at_the_first_start(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    home = Home.at(tmp_path)
    launch_agent.turn_on_at_first_start(home)
    assert launch_agent.is_on()
    home.database.touch()
    launch_agent.turn_off()
    launch_agent.turn_on_at_first_start(home)
    assert not launch_agent.is_on()


@pytest.mark.parametrize(
    "folder", ["/Volumes/Intent Guardian 1", "/private/var/folders/x/T/AppTranslocation/5C1F/d"]
)
def test_an_app_in_a_passing_place_gets_no_launch_agent(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", f"{folder}/Intent Guardian.app/Contents/MacOS/guardian")
    with pytest.raises(Refusal, match="into Applications"):
        launch_agent.turn_on()
    assert not launch_agent.is_on()


def test_without_systemd_there_is_no_service(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not systemd.start_as_service()
