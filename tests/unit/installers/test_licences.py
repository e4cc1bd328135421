import json
import tomllib

import pytest

from tests.rig.build_scripts import ROOT, build_script

embedded = build_script("embedded_licences")


@pytest.mark.parametrize("name", ["pyside6-essentials", "scipy"])
def test_the_kept_licences_serve_the_locked_versions(name):
    """If this fails, renew them as packaging/licences/README.md says."""
    blocks = (ROOT / "uv.lock").read_text(encoding="utf-8").split("[[package]]\n")
    locked = [tomllib.loads(each) for each in blocks if each.startswith(f'name = "{name}"\n')]
    rows = (ROOT / "packaging/licences/README.md").read_text(encoding="utf-8").splitlines()
    served = {each.strip() for row in rows if "|" in row for each in row.split("|")[2].split(",")}
    assert locked
    assert {f"{name} {each['version'].rpartition('.')[0]}" for each in locked} <= served


def test_qts_attributions_give_the_holders_and_terms_of_what_is_shipped(tmp_path):
    def entry(name, module="qtgui", **more):
        return {"Name": name, "QDocModule": module, "License": "Free", "LicenseId": "A OR B"} | more

    entries = [
        entry("Shaper", LicenseFile="COPYING", Copyright=["By Ann", "By Bo"]),
        entry("Hash", "qtcore", CopyrightFile="AUTHORS"),
        entry("Tables", Copyright="By Di"),
        entry("Cookies", "qtnetwork"),
        entry("Generator", QtParts=["tools"]),
    ]
    files = {
        "src/qt_attribution.json": json.dumps(entries),
        "src/COPYING": "Own terms",
        "src/AUTHORS": "By Cy",
        "LICENSES/A.txt": "Terms A",
        "LICENSES/B.txt": "Terms B",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert embedded.text_of(list(embedded.works_in_qt(tmp_path))).split("-" * 79) == [
        "* Shaper (Free)\nBy Ann\nBy Bo\n\nOwn terms\n\n",
        "\n\n* Hash (Free)\nBy Cy\n\n* Tables (Free)\nBy Di\n\nTerms A\n\nTerms B\n",
    ]
