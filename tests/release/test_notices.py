"""Each installer carries the licences of what is compiled into its libraries."""

import re
import subprocess

import pytest

from tests.rig import installers

pytestmark = pytest.mark.timeout(3600)  # the first one builds the installers

FILE = "_internal/THIRD-PARTY-NOTICES.txt"
# For each section, words from the licences themselves, which a list of names would not have.
WORDS = {
    "Inside Qt": {
        "HarfBuzz": 'HarfBuzz is licensed under the so-called "Old MIT" license',
        "PCRE2": "Philip Hazel",
        "double-conversion": "the V8 project authors",
        "libpng": "PNG Reference Library License version 2",
        "FreeType": "The FreeType Project LICENSE",
        "MD4C": "Martin Mitáš",
        "TinyCBOR": "Intel Corporation",
        "Wayland": "Kristian Høgsberg",
        "Wintab, on Windows": "LCS/Telegraphics",
        "XSVG": "USC/Information Sciences Institute",
    },
    "ICU 73": {"ICU": "UNICODE, INC. LICENSE AGREEMENT"},
    "Inside SciPy": {"Boost": "Boost Software License", "SuperLU": "Lawrence Berkeley National"},
    "Inside Python": {"expat": "Thai Open Source Software Center", "libmpdec": "Stefan Krah"},
    "numpy": {"OpenBLAS": "The OpenBLAS Project", "libgfortran": "GCC RUNTIME LIBRARY EXCEPTION"},
    "scipy": {"OpenBLAS": "The OpenBLAS Project"},
    "pillow": {"libtiff": "Sam Leffler", "libjpeg": "Thomas G. Lane"},
    "Chromium": {"its translations": "Neither the name of Google Inc."},
    "MPL-2.0": {"Mozilla's translations": "Mozilla Public License Version 2.0"},
}


def notices_in(installer):
    if installer == "setup_exe":  # the folder that it packs: only Wine could unpack it
        installers.setup_exe()
        return (installers.ROOT / "build/windows/guardian" / FILE).read_text(encoding="utf-8")
    unpack = {"deb": "dpkg-deb --fsys-tarfile", "archive": "xz --decompress --stdout"}[installer]
    script = f'{unpack} "$0" 2>/dev/null | tar --extract --to-stdout --occurrence --wildcards "$1"'
    command = ("sh", "-c", script, getattr(installers, installer)(), f"*/{FILE}")
    return subprocess.check_output(command, encoding="utf-8")


@pytest.mark.parametrize("installer", ["deb", "archive", "setup_exe"])
def test_the_licences_are_there_in_full(installer):
    notices = notices_in(installer)
    assert "\0" not in notices
    _, *parts = re.split(r"={79}\n(.+)\n={79}\n", notices)
    sections = {
        re.sub(r" \d+\.\S+$", "", title): " ".join(text.split())
        for title, text in zip(parts[::2], parts[1::2], strict=True)
    }
    missing = [
        f"{name} in {title}"
        for title, works in WORDS.items()
        for name, words in works.items()
        if words not in sections.get(title, "")
    ]
    assert missing == []


def test_the_licence_of_icu_is_that_of_the_version_that_qt_brings():
    installers.deb()
    (library,) = installers.ROOT.glob("build/bundle/guardian/_internal/libicuuc.so.*")
    assert f"=\nICU {library.suffix[1:]}\n=" in notices_in("deb")
