import re
from datetime import UTC, datetime

from guardian import __version__
from tests.rig.build_scripts import build_script

releases = build_script("releases")


def test_the_history_runs_from_this_version_back_to_the_first_on_its_own_day():
    built = datetime(2031, 3, 4, 5, 6, tzinfo=UTC)
    listed = re.findall(r'<release version="(.*?)" date="(.*?)"', releases.metainfo(built))
    assert (listed[0], listed[-1]) == ((__version__, "2031-03-04"), ("1.0.0", "2026-12-25"))
    assert [day for _, day in listed].count("2031-03-04") == 1

    changelog = releases.debian_changelog(built, "Ann <ann@example.org>")
    assert re.findall(r"(?m)^intent-guardian \((.*)\)", changelog) == [each for each, _ in listed]
    assert " -- Ann <ann@example.org>  Tue, 04 Mar 2031 05:06:00 +0000\n\n" in changelog
    assert changelog.endswith(
        "  * The first release.\n\n -- Ann <ann@example.org>  Fri, 25 Dec 2026 00:00:00 +0000\n"
    )
