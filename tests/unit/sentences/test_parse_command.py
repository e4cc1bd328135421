import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from guardian.settings.date_order import date_order, order_of_locale, order_of_pattern
from guardian.settings.schema import Settings


def parse(home, *arguments, lines):
    return subprocess.run(
        [sys.executable, "-m", "guardian", "parse", *arguments],
        input=lines,
        capture_output=True,
        env=os.environ | {"GUARDIAN_HOME": str(home)},
        check=False,
    )


def question(**fields):
    usual = {"text": "stretch daily at 2:30am", "now": "2027-03-27T10:00", "timezone": "CET"}
    return json.dumps(usual | fields).encode()


def test_each_line_gets_an_answer_whatever_is_wrong_with_the_others(tmp_path):
    bad = [b"{", b"[]", b"\xff\xfe\xfd", b"[" * 9000, question(text=5), question(now="soon")]
    bad += [question(now="0001-01-01"), question(timezone="Mars"), question(text="eat yesterday")]
    done = parse(tmp_path, "--json", "-", lines=b"\r\n".join([*bad, question()]))
    *errors, answer = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, b"")
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert (answer["title"], answer["priority"], answer["recurring"]) == ("stretch", "normal", True)
    assert answer["anchor"]["recurring"] == {"frequency": "daily", "hour": 2, "minute": 30}
    assert answer["times"] == [
        f"2027-03-{day}:00+02:00" for day in ("28T03:00", "29T02:30", "30T02:30")
    ]


def test_a_date_is_spelled_out_in_the_order_of_the_setting(cli):
    cli.home.config.write_text('[reminders]\ndate_order = "dmy"\n')
    assert "3 January 2099, 09:00" in cli("parse", "pay", "03-01-2099").out
    assert not cli.home.database.exists()


def test_an_unclear_sentence_is_one_line_on_standard_error(cli):
    ran = cli("parse", "--json", "call at 25:00")
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (1, "", 1)


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("en_US.UTF-8", "mdy"),
        ("en_GB.UTF-8", "dmy"),
        ("de_DE@euro", "dmy"),
        ("ja_JP.UTF-8", "mdy"),
        ("en_US@rg=gbzzzz", "dmy"),
        ("C.UTF-8", "mdy"),
        ("POSIX", "mdy"),
    ],
)
def test_a_locale_gives_its_order(name, order):
    assert order_of_locale(name) == order


@pytest.mark.parametrize(
    ("pattern", "order"),
    [("M/d/yyyy", "mdy"), ("dd.MM.yyyy", "dmy"), ("yyyy-MM-dd", "mdy"), ("ddd M/d/yy", "mdy")],
)
def test_a_windows_date_format_gives_its_order(pattern, order):
    assert order_of_pattern(pattern) == order


def test_the_setting_comes_before_lc_time_and_lc_time_before_lang(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for name, value in {"LC_ALL": "", "LC_TIME": "en_GB.UTF-8", "LANG": "en_US.UTF-8"}.items():
        monkeypatch.setenv(name, value)
    settings = Settings()
    assert date_order(settings) == "dmy"
    assert (
        date_order(replace(settings, reminders=replace(settings.reminders, date_order="mdy")))
        == "mdy"
    )
