"""Stripping must shrink a library or leave it alone. It needs the tools that build the .deb."""

import ctypes
import shutil
from pathlib import Path

import numpy
import rpds

from tests.rig.build_scripts import build_script

stripping = build_script("stripping")


def test_a_library_loses_its_symbols_and_still_loads(tmp_path):
    (original,) = Path(rpds.__file__).parent.glob("*.so")
    library = Path(shutil.copy(original, tmp_path))
    stripping.strip(library)
    assert library.stat().st_size < original.stat().st_size
    assert ctypes.CDLL(library).PyInit_rpds
    assert list(tmp_path.iterdir()) == [library]


def test_one_whose_segments_strip_would_move_stays_whole(tmp_path):
    (original,) = Path(numpy.__file__).parent.parent.glob("numpy.libs/libgfortran*")
    library = Path(shutil.copy(original, tmp_path))
    stripping.strip(library)
    assert library.read_bytes() == original.read_bytes()
    assert list(tmp_path.iterdir()) == [library]
