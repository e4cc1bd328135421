"""What the .deb and the archive have in common: the program's folder, share/ and the scripts."""

import gzip
import os
import shutil
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

import from_source
import icu_data
import manual
import releases
import stripping
from product import BUILD, BUNDLE_ID, PACKAGE, PACKAGING, ROOT

from notifier.icons import app_icon

SOURCES = PACKAGING / "linux"
BUILT = datetime.fromtimestamp(int(os.environ.get("SOURCE_DATE_EPOCH") or time.time()), UTC)


def install_build_needs() -> None:
    if not shutil.which("apt-get"):
        raise SystemExit("The Linux installers are built on Debian or Ubuntu: run this there.")
    lines = (SOURCES / "debian-packages.txt").read_text().splitlines()
    from_source.install_debian_packages([line for line in lines if not line.startswith("#")])


def empty_stage(name: str) -> Path:
    os.umask(0o022)
    stage = BUILD / "stage" / name
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir(parents=True)
    return stage


def copy_program(bundles: Path, target: Path) -> None:
    shutil.copytree(bundles / "guardian", target, symlinks=True, dirs_exist_ok=True)
    for library in libraries_in(target):
        stripping.strip(library)
        _forget_builders_folders(library)
    icu_data.trim(libraries_in(target))
    for path in (target, *target.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == target / "guardian" else 0o644)


def libraries_in(program: Path) -> list[Path]:
    return [path for path in program.rglob("*.so*") if not path.is_symlink() and _is_elf(path)]


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _forget_builders_folders(library: Path) -> None:
    """Whoever could make such a folder on a user's computer would have their code loaded."""
    folders = subprocess.check_output(["patchelf", "--print-rpath", library], text=True).strip()
    if any(folder.startswith("/") for folder in folders.split(":")):
        own = ":".join(folder for folder in folders.split(":") if folder.startswith("$ORIGIN"))
        change = ["--set-rpath", own] if own else ["--remove-rpath"]
        subprocess.run(["patchelf", *change, library], check=True)


def write_shared_files(share: Path) -> None:
    date = f"{BUILT:%Y-%m-%d}"
    resources = ROOT / "resources"
    write(share / f"applications/{PACKAGE}.desktop", (resources / f"{PACKAGE}.desktop").read_text())
    write(share / f"metainfo/{BUNDLE_ID}.metainfo.xml", releases.metainfo(BUILT))
    write(share / "man/man1/guardian.1.gz", manual.man_page(date))
    for shell, path in manual.COMPLETIONS.items():
        write(share / path, manual.completion(shell))
    icons = share / "icons/hicolor"
    write(icons / f"scalable/apps/{PACKAGE}.svg", (resources / f"icons/{PACKAGE}.svg").read_text())
    for size in (16, 24, 32, 48, 64, 128, 256):
        (folder := icons / f"{size}x{size}/apps").mkdir(parents=True)
        app_icon(size).save(folder / f"{PACKAGE}.png")


def write_script(path: Path, *libraries: str) -> None:
    """One file, since dpkg runs its scripts when the package's other files may be gone."""
    parts = ((SOURCES / name).read_text() for name in (*libraries, path.name))
    write(path, "\n".join(["#!/bin/sh\nset -eu\n", *parts]))
    path.chmod(0o755)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    data = text.encode()
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)
