"""A Windows Python with our locked dependencies, run by Wine. Needs only the standard library.

python3 packaging/windows_python.py [ARGUMENTS]   prepare it, and run `python.exe ARGUMENTS`

Other scripts call `prepare()`. Each part is made once and kept in the user's cache folder.
"""

import fcntl
import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import newer_wine
from debian_folder import CACHE, CannotPrepare

assert sys.platform != "win32"

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"
LONGEST_STEP = 3600  # seconds
# Wine would offer to download Mono and Gecko, add to the user's menus, and open its debugger.
_UNWANTED = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe"

REMEDIES = {
    "micromamba": "see https://mamba.readthedocs.io/en/latest/installation/"
    "micromamba-installation.html; it is one file, to be put on PATH",
    "uv": "see https://docs.astral.sh/uv/getting-started/installation/",
}


@dataclass(frozen=True)
class WindowsPython:
    home: Path  # python.exe and its libraries
    packages: Path
    prefix: Path  # Wine's drive C: and registry
    wine: Path  # the folder with `wine` and `wineserver`

    def command(self, *arguments: str) -> list[str]:
        return [str(self.wine / "wine"), str(self.home / "python.exe"), *arguments]

    def environment(self) -> dict[str, str]:
        """To be added to an environment that has a DISPLAY."""
        return _wine_environment(self.prefix) | {
            "PATH": f"{self.wine}{os.pathsep}{os.environ['PATH']}",
            # With the mount manager, each look at a file asks another process: four times as slow.
            "WINEDLLOVERRIDES": f"ucrtbase=n,b;{_UNWANTED},mountmgr.sys=",
            "WINEPATH": windows_path(self.home / "Library/bin"),
            "PYTHONUSERBASE": windows_path(self.packages),
            "PYTHONPYCACHEPREFIX": windows_path(self.prefix.with_name("bytecode")),
        }

    def run(self, *arguments: str) -> str:
        return _run(*self.command(*arguments), env=self.environment())

    def licences(self, shipped: Set[str]) -> dict[str, str]:
        """Of the libraries that came with this Python, those with a DLL among `shipped`."""
        return {
            f"{record['name']} {record['version']}": "\n\n".join(
                [record["license"], *_texts_in(self.home / "licences" / record["name"])]
            )
            for record in _conda_records(self.home)
            if record["name"] != "python"
            and any(Path(file).name.lower() in shipped for file in record["files"])
        }


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def prepare(selection: Sequence[str] = ()) -> WindowsPython:
    """`selection` is what to install besides the program's needs, such as `--extra=push`."""
    wine = newer_wine.prepare()
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # parallel tests all ask at once
        requirements = _run(
            *("uv", "export", "--frozen", "--no-default-groups", "--no-emit-project"),
            *("--no-header", "--no-annotate", *selection),
        )
        digest = hashlib.sha256(f"{PYTHON}\n{requirements}".encode()).hexdigest()[:12]
        home = _once(CACHE / f"windows-python-{PYTHON}", _install_python)
        return WindowsPython(
            home=home,
            prefix=_once(CACHE / "wine-10-prefix", partial(_make_prefix, wine, home)),
            packages=_once(CACHE / f"packages-{digest}", partial(_install_packages, requirements)),
            wine=wine,
        )


def _once(folder: Path, make: Callable[[Path], None]) -> Path:
    finished = folder / ".finished"
    if not finished.exists():
        shutil.rmtree(folder, ignore_errors=True)  # what an interrupted run left
        make(folder)
        finished.touch()
    return folder


def _make_prefix(wine: Path, python: Path, folder: Path) -> None:
    env = _wine_environment(folder) | {"WINEDLLOVERRIDES": f"{_UNWANTED}="}
    _run(str(wine / "wine"), "wineboot", "--init", env=env)
    _run(str(wine / "wineserver"), "--wait", env=env)  # it writes the registry when it ends
    system = folder / "drive_c/windows/system32"
    # NumPy needs functions that only Microsoft's C runtime has.
    (system / "ucrtbase.dll").unlink()
    shutil.copy(python / "ucrtbase.dll", system)
    # Qt links to Windows' ICU, which Wine lacks, for code pages that we never ask for. Any DLL
    # of that name lets it load; if it did not, PyInstaller would leave out Qt's plugins.
    if not (system / "icuuc.dll").exists():
        shutil.copy(python / "zlib.dll", system / "icuuc.dll")
    for profile in system.glob("spool/drivers/color/*.icm"):  # Qt crashes on Wine's colour profile
        profile.unlink()


def _install_python(folder: Path) -> None:
    _run(
        *("micromamba", "create", "--yes", "--quiet", "--prefix", str(folder)),
        *("--platform", "win-64", "--override-channels", "--channel", "conda-forge"),
        f"python={PYTHON}",
    )
    # pip lands in a Linux layout, whose `lib` Wine could take for Python's own `Lib`.
    for stray in ("lib", "bin"):
        shutil.rmtree(folder / stray, ignore_errors=True)
    for record in _conda_records(folder):  # these stay behind in micromamba's cache
        if (texts := Path(record["extracted_package_dir"], "info/licenses")).is_dir():
            shutil.copytree(texts, folder / "licences" / record["name"])


def _conda_records(home: Path) -> list[dict[str, Any]]:
    return [json.loads(file.read_bytes()) for file in sorted(home.glob("conda-meta/*.json"))]


def _texts_in(folder: Path) -> list[str]:
    """Microsoft's licences come as plain text, and again in its own formats."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    files = [file for file in files if file.suffix.lower() not in (".rtf", ".docx")]
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in files]


def _install_packages(requirements: str, folder: Path) -> None:
    # As the user's site, because Python reads no .pth files on PYTHONPATH, and pywin32 needs one.
    site = folder / f"Python{PYTHON.replace('.', '')}" / "site-packages"
    folder.mkdir()
    (folder / "requirements.txt").write_text(requirements)
    _run(
        *("uv", "pip", "install", "--quiet", "--no-deps", "--target", str(site)),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
        *("--requirements", str(folder / "requirements.txt")),
    )


def _wine_environment(prefix: Path) -> dict[str, str]:
    return {"WINEPREFIX": str(prefix), "WINEARCH": "win64", "WINEDEBUG": "-all"}


def _run(program: str, *arguments: str, env: dict[str, str] | None = None) -> str:
    nearby = [os.environ["PATH"], str(Path(sys.executable).parent), str(ROOT / ".uv" / "bin")]
    if not (found := shutil.which(program, path=os.pathsep.join(nearby))):
        raise CannotPrepare(f"{program} is not installed: {REMEDIES.get(program, 'install it')}")
    done = subprocess.run(
        [found, *arguments],
        cwd=ROOT,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=LONGEST_STEP,
    )
    if done.returncode:
        said = f"{done.stdout}\n{done.stderr}".strip()
        raise CannotPrepare(f"`{program} {arguments[0]}` failed:\n{said}")
    return done.stdout


def main(arguments: list[str]) -> int:
    try:
        python = prepare()
    except (CannotPrepare, subprocess.TimeoutExpired) as failure:
        sys.exit(str(failure))
    command = python.command(*arguments or ["--version"])
    return subprocess.call(command, env=os.environ | python.environment())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
