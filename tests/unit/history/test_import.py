import json
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from guardian.app.api import Api
from guardian.cli import progress
from guardian.engine.tasks.records import Stay
from guardian.errors import Refusal
from guardian.store import imports as handover
from guardian.store.activity import add_records
from guardian.store.database import open_database
from guardian.store.periods import EDGE, forget_periods, remember_periods
from guardian.store.profile_file import load_profile, save_profile
from guardian.store.state import load_state
from guardian.system.control.locks import file_lock
from tests.rig.recordings import FIRST_DAY, REPORT, as_tockler_json, days, tockler_export


def query(home, sql):
    with closing(open_database(home)[0]) as connection:
        return connection.execute(sql).fetchall()


def learned(home):
    """Minutes in the history and in the profile, and suspensions in each."""
    profile = load_profile(home)[0]
    return (
        round(query(home, "SELECT total(end - start) FROM stays")[0][0] / 60),
        round(sum(profile.focus_by_hour) / 60),
        query(home, "SELECT count(*) FROM suspensions WHERE left_for = 'Slack'")[0][0],
        profile.interruption_sources()["Slack"],
    )


def mornings(count):
    return 70 * count, 40 * count, count, count


def test_import_fills_the_history_and_trains_the_profile(guardian, home):
    report = json.loads(guardian("import", tockler_export(*days(0, 1, 2)), "--json").out)
    assert (report["added_seconds"], report["skipped_seconds"]) == (3 * 70 * 60, 0)
    assert learned(home) == mornings(3)
    profile = load_profile(home)[0]
    [(source, target)] = profile.transitions
    assert profile.forget_rate(source, target) == pytest.approx(0.6)
    assert not list(home.data.glob("import.db*"))


def test_nudges_that_nobody_saw_count_neither_as_shown_nor_as_answered(guardian, home):
    guardian("import", tockler_export(*days(0)))
    assert query(home, "SELECT nudged_at, answer FROM suspensions") == [(None, None)]
    assert not load_profile(home)[0].answers


def test_the_same_file_again_changes_nothing(guardian, home):
    guardian("import", tockler_export(*days(0, 1)))
    before = home.profile.read_bytes()
    assert "nothing new" in guardian("import", tockler_export(*days(0, 1))).out
    assert (home.profile.read_bytes(), learned(home)) == (before, mornings(2))


def test_tocklers_json_teaches_and_replays_the_same_as_its_csv(guardian, home):
    table = tockler_export(*days(0, 1))
    assert guardian("replay", as_tockler_json(table)).out == guardian("replay", table).out
    guardian("import", as_tockler_json(table))
    assert learned(home) == mornings(2)
    assert "nothing new" in guardian("import", table).out


def test_an_overlapping_export_adds_only_what_is_new(guardian, home):
    guardian("import", tockler_export(*days(1, 3)))
    guardian("import", tockler_export(*days(0, 1, 2, 3, 4)))
    assert learned(home) == mornings(5)


def test_the_same_days_with_their_seconds_cut_off_are_not_new(guardian):
    export = tockler_export(FIRST_DAY + timedelta(seconds=30))
    guardian("import", export)
    assert "nothing new" in guardian("import", export.replace(":31", ":00")).out


def test_time_that_was_watched_live_is_left_out(guardian, home):
    start = (FIRST_DAY + timedelta(minutes=10, seconds=1)).replace(tzinfo=UTC).timestamp()
    with closing(open_database(home)[0]) as connection:
        add_records(connection, [Stay(start, start + 1800, "a", "", "", "", "other")])
    report = json.loads(guardian("import", tockler_export(*days(0)), "--json").out)
    assert report["skipped_seconds"] == 1800 + 2 * EDGE
    assert learned(home) == (66, 28, 0, 0)


def test_a_period_stays_counted_after_its_detail_is_gone_until_it_is_erased(guardian, home):
    start = FIRST_DAY.replace(tzinfo=UTC).timestamp()
    with closing(open_database(home)[0]) as connection:
        add_records(connection, [Stay(start, start + 7200, "a", "", "", "", "other")])
        remember_periods(connection)
        connection.execute("DELETE FROM stays")
    assert "nothing new" in guardian("import", tockler_export(*days(0))).out
    with closing(open_database(home)[0]) as connection:
        forget_periods(connection, None)
    guardian("import", tockler_export(*days(0)))
    assert learned(home) == mornings(1)


def test_what_was_learned_live_is_kept(guardian, home):
    profile = load_profile(home)[0]
    profile.count_suspension("Kate", "Slack", forgotten=True, refused=True, now=1.0)
    profile.count_answer("dismiss")
    save_profile(home, profile)
    guardian("import", tockler_export(*days(0)))
    profile = load_profile(home)[0]
    assert (profile.refusals("Kate"), profile.answers["dismiss"]) == (1, 1)
    assert profile.interruption_sources()["Slack"] == 2


def test_documents_used_together_are_remembered_as_a_group(guardian, home):
    sheet = "libreoffice-calc", "*Rates.ods - LibreOffice Calc"
    start = datetime.now(UTC).replace(tzinfo=None) - timedelta(days=1)
    guardian("import", tockler_export(start, windows=[(REPORT, 3), (sheet, 1)] * 4))
    with closing(open_database(home)[0]) as connection:
        [link] = load_state(connection, "groups")
    assert "rates" in str(link).casefold()
    assert "tender" in str(link).casefold()


@pytest.mark.parametrize("export", [str, as_tockler_json], ids=["CSV", "JSON"])
def test_private_titles_reach_no_file(guardian, home, export):
    windows = [
        (("KeePassXC", "Hedgehog Bank - KeePassXC"), 5),
        (("firefox", "Hedgehog rash — Mozilla Firefox Private Browsing"), 5),
    ]
    guardian("import", export(tockler_export(*days(0), windows=windows)))
    assert learned(home)[0] == 10
    assert not any(b"edgehog" in file.read_bytes() for file in home.data.glob("*.*"))


def test_a_fault_in_the_last_line_leaves_everything_as_it_was(guardian, home):
    text = tockler_export(*days(0, 1)) + "\nkate;AppTrackItem;a;soon;later"
    assert "Line 10" in guardian("import", text, status=1).err
    assert learned(home) == mornings(0)


def failing(*_):
    raise Refusal("The disk is full.")


def test_a_write_that_fails_midway_leaves_nothing_and_can_be_repeated(guardian, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(handover, "add_periods", failing)
        guardian("import", tockler_export(*days(0)), status=1)
    assert learned(home) == mornings(0)
    guardian("import", tockler_export(*days(0)))
    assert learned(home) == mornings(1)


@pytest.mark.parametrize("profile_was_saved", [False, True])
def test_a_crash_between_the_two_files_is_made_good_once(
    guardian, home, monkeypatch, profile_was_saved
):
    def crash(home, profile):
        if profile_was_saved:
            save_profile(home, profile)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(handover, "save_profile", crash)
        assert "All or none" in guardian("import", tockler_export(*days(0)), status=130).err
    Api(home).status()
    Api(home).status()
    assert learned(home) == mornings(1)


def test_ctrl_c_at_any_stage_says_so_and_leaves_nothing(guardian, home, monkeypatch):
    def interrupt(_bar, doing, _share):
        if doing == stage:
            raise KeyboardInterrupt

    for stage in ("Reading", "Sorting", "Learning", "Saving"):  # noqa: B007
        with monkeypatch.context() as patch:
            patch.setattr(progress.ProgressBar, "__call__", interrupt)
            said = guardian("import", tockler_export(*days(0)), "--json", status=130)
        assert said == ("", "The import was stopped, and nothing was changed.\n")
        assert not list(home.data.glob("import.db*"))
    assert learned(home) == mornings(0)
    guardian("import", tockler_export(*days(0)))
    assert learned(home) == mornings(1)


@pytest.mark.parametrize(
    ("quiet_for", "terminal", "drawn"), [(0, True, True), (0, False, False), (999, True, False)]
)
def test_a_bar_is_drawn_only_for_long_work_at_a_terminal(
    guardian, monkeypatch, quiet_for, terminal, drawn
):
    monkeypatch.setattr(progress, "QUIET_FOR", quiet_for)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    said = guardian("replay", tockler_export(*days(0)), "--json")
    assert ("Replaying" in said.err, bool(said.err)) == (drawn, drawn)
    assert json.loads(said.out)["kind"] == "nudge"


def test_two_imports_do_not_run_at_once(guardian, home):
    with file_lock(home.data / "import.lock", 0, ""):
        assert "Another import" in guardian("import", tockler_export(*days(0)), status=1).err
