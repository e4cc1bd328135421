from collections import Counter
from datetime import date

import pytest

from guardian.engine.tasks.profile import Profile
from guardian.errors import Refusal
from guardian.store.backups import back_up
from guardian.store.database import open_database
from guardian.store.profile_file import load_profile, save_profile
from guardian.system.home import Home

LEARNED = Profile(answers=Counter({"shown": 3, "é\udcff": 1}))


@pytest.fixture
def home(tmp_path):
    return Home.at(tmp_path)


def test_a_profile_starts_empty_and_reads_back(home):
    assert load_profile(home) == (Profile(), None)
    save_profile(home, LEARNED)
    assert load_profile(home) == (LEARNED, None)


@pytest.mark.parametrize(
    "garbage", [b"", b"\0\x81", b"[]", b'{"version": 1}', b"[" * 99999], ids=len
)
def test_garbage_is_kept_and_the_last_good_backup_restored(home, garbage):
    open_database(home)[0].close()
    save_profile(home, LEARNED)
    back_up(home, date(2027, 3, 1))
    home.profile.write_bytes(garbage)
    back_up(home, date(2027, 3, 2))
    profile, notice = load_profile(home)
    assert profile == LEARNED
    assert "backup of 2027-03-01" in notice
    assert (home.data / "focus_profile.json.kept-1").read_bytes() == garbage
    assert load_profile(home) == (LEARNED, None)


def test_without_a_backup_it_learns_anew(home):
    home.profile.write_text("{")
    profile, notice = load_profile(home)
    assert profile == Profile()
    assert "no backup" in notice


def test_a_newer_profile_is_refused_untouched(home):
    home.profile.write_text('{"version": 2}')
    with pytest.raises(Refusal, match="newer"):
        load_profile(home)
    assert [path.read_text() for path in home.data.iterdir()] == ['{"version": 2}']
