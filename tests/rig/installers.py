"""The installers, built by their documented commands.

Today's are built again if a source changed. Those of the first release are built once, from the
history, with its own scripts and lock file, and are kept in the cache.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from guardian import __version__
from tests.rig import first_release
from tests.rig.build_scripts import build_script

ROOT = Path(__file__).resolve().parents[2]
LARGEST = 70_000_000  # bytes

_SOURCES = ("guardian", "monitor", "notifier", "resources", "packaging")
_COMMANDS = {
    "linux": ("packaging/build.py", "deb", "archive"),
    "windows": ("packaging/windows_setup.py",),
}


def deb(version=__version__):
    return _installer("linux", version, f"intent-guardian_{version}_*.deb")


def archive(version=__version__):
    return _installer("linux", version, f"intent-guardian-{version}-linux-*.tar.xz")


def setup_exe(version=__version__):
    return _installer("windows", version, f"intent-guardian-{version}-setup.exe")


def _installer(system, version, pattern):
    if version == __version__:
        return _built(system, pattern)
    folder = build_script("debian_folder").CACHE / f"release-{first_release.COMMIT}-{system}"
    if not folder.exists():
        _build_first_release(system, folder)
    assert folder.exists(), f"{' '.join(_COMMANDS[system])} of release {version} failed"
    (file,) = folder.glob(pattern)
    return file


def _built(system, pattern):
    stamp = ROOT / "build" / f"{system}.sources"
    sources = _digest_of_sources()  # before the build, during which they may change
    present = any((ROOT / "dist").glob(pattern))
    if not (present and stamp.exists() and stamp.read_text() == sources):
        stamp.unlink(missing_ok=True)
        status = _build(system)
        assert status == 0, f"{' '.join(_COMMANDS[system])} failed"
        stamp.write_text(sources)
    (file,) = (ROOT / "dist").glob(pattern)
    return file


@cache  # a build that fails is not tried again by every test
def _build(system, root=ROOT, **variables):
    python = os.path.realpath(sys.executable)  # not the one in .venv
    return subprocess.call(
        (python, *_COMMANDS[system]), cwd=root, env=os.environ | variables, stdin=subprocess.DEVNULL
    )


@cache
def _build_first_release(system, folder):
    """Its scripts get a cache of their own, as they would use today's with an older Wine."""
    source = first_release.source()
    folder.parent.mkdir(parents=True, exist_ok=True)
    uv = build_script("from_source").find_uv()
    with tempfile.TemporaryDirectory(prefix=f"{folder.name}-", dir=folder.parent) as work:
        root = shutil.copytree(source, Path(work, "source"))
        variables = {
            "XDG_CACHE_HOME": f"{work}/cache",
            "UV_CACHE_DIR": subprocess.check_output((uv, "cache", "dir"), text=True).strip(),
            "PATH": os.pathsep.join((str(Path(uv).parent), os.environ["PATH"])),
        }
        if _build(system, root, **variables) == 0:
            (root / "dist").rename(folder)


@cache
def _digest_of_sources():
    files = [path for name in _SOURCES for path in (ROOT / name).rglob("*")]
    digest = hashlib.sha256()
    for path in sorted(
        [*files, *(ROOT / name for name in ("pyproject.toml", "uv.lock", "LICENSE"))]
    ):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(b"\0".join([bytes(path.relative_to(ROOT)), path.read_bytes(), b""]))
    return digest.hexdigest()
