import pytest

from guardian.cli.main import main
from guardian.system.home import Home


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = Home.at(tmp_path / "home")
    home.prepare()
    home.config.write_text('timezone = "UTC"\n[day]\nagenda = false\n')
    monkeypatch.setenv("GUARDIAN_HOME", str(home.data))
    return home


@pytest.fixture
def guardian(home, tmp_path, capsys):
    """Runs a command on a file with this text, and returns what it printed."""

    def run(command, text, *options, status=0):
        (tmp_path / "recording").write_text(text, encoding="utf-8")
        assert main([command, str(tmp_path / "recording"), *options]) == status
        return capsys.readouterr()

    return run
