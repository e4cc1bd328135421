import argparse
import json

import pytest

from guardian.app.api import Api
from guardian.cli import config
from guardian.errors import Refusal
from guardian.settings.file import load_settings
from guardian.system.control.server import ControlServer
from guardian.system.home import Home


@pytest.fixture
def home(tmp_path):
    return Home.at(tmp_path)


@pytest.fixture
def run(home, capsys):
    def run(*arguments):
        parser = argparse.ArgumentParser()
        config.register(parser.add_subparsers())
        args = parser.parse_args(["config", *arguments])
        args.run(args, Api(home))
        return capsys.readouterr()

    return run


def test_what_is_set_can_be_got(run):
    assert run("set", "timezone", "-05:30").out == 'timezone = "-05:30"\n'
    assert run("get", "timezone").out == "-05:30\n"
    for arguments in (["--json"], ["show", "--json"], ["--json", "show"]):
        assert json.loads(run(*arguments).out)["timezone"] == "-05:30"


def test_the_listing_is_itself_a_config_file_without_escape_sequences(run, home):
    run("set", "privacy.exclude_titles", "\x1b[31m\x9b,Zoë 🙂")
    before, listing = load_settings(home.config), run("show").out
    assert listing.replace("\n", "").isprintable()
    home.config.write_text(listing, encoding="utf-8")
    assert load_settings(home.config) == before


def test_an_unknown_key_gets_the_nearest(run):
    with pytest.raises(Refusal, match=r"did you mean day\.workdays"):
        run("get", "day.workday")


def test_two_faults_can_be_mended_in_turn(run, home):
    home.config.write_text("[day]\nwake = 8\nend = 18\n")
    assert "day.end must be" in run("set", "day.wake", "8am").err
    assert run("set", "day.end", "6pm").err == ""


def test_a_running_instance_is_told(run, home):
    heard = []
    server = ControlServer(home, lambda command, _: heard.append(command))
    server.start()
    run("set", "nudges.enabled", "false")
    server.stop()
    assert heard == ["reload"]
