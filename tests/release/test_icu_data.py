"""Qt must do with the trimmed data of ICU all that it does with the whole, in every language."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from tests.rig.build_scripts import build_script

icu_data = build_script("icu_data")

QT = Path(PySide6.__file__).parent / "Qt/lib"
(WHOLE,) = QT.glob("libicudata.so.*")
USE_ICU = """
from functools import cmp_to_key
from PySide6.QtCore import *

print(*{line.split()[-1] for line in open("/proc/self/maps") if "libicudata" in line})
words = "zebra Äpfel apple file10 file9 chata Ilık istanbul άλφα straße 東京 北京 ไก่".split()
zone = QTimeZone(b"Europe/Berlin")
for locale in map(QLocale, QLocale.Language):
    collator = QCollator(locale)
    collator.setNumericMode(True)
    print(sorted(words, key=cmp_to_key(collator.compare)))
    print(locale.toUpper(" ".join(words)), locale.toLower(" ".join(words)))
    print([zone.displayName(time, name, locale)
        for time in QTimeZone.TimeType for name in QTimeZone.NameType])
print(QStringConverter.availableCodecs(), QStringDecoder("Shift_JIS").isValid())
"""


def qt_with(data):
    env = os.environ | {"LD_PRELOAD": str(data), "PYTHONUTF8": "1"}
    used, *lines = subprocess.check_output((sys.executable, "-c", USE_ICU), env=env).splitlines()
    assert Path(used.decode()).samefile(data)
    return lines


def test_qt_sorts_changes_case_names_zones_and_finds_encodings_as_before(tmp_path):
    trimmed = Path(shutil.copy(WHOLE, tmp_path))
    icu_data.trim([trimmed, QT / "libQt6Core.so.6"])
    assert trimmed.read_bytes().count(0) > WHOLE.read_bytes().count(0) + 8_000_000
    before = qt_with(WHOLE)
    assert len(set(before)) > 100
    assert qt_with(trimmed) == before


def test_a_library_that_calls_more_of_icu_stops_the_build(tmp_path):
    data = Path(shutil.copy(WHOLE, tmp_path))
    caller = Path(shutil.copy(QT / f"libicui18n.so{WHOLE.suffix}", tmp_path / "libnew.so"))
    with pytest.raises(SystemExit, match="now calls ICU's"):
        icu_data.trim([data, caller])
    assert data.read_bytes() == WHOLE.read_bytes()
