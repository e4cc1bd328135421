"""A folder as a .tar.xz, packed tighter than tar and dpkg-deb would, and readable by both."""

import subprocess
import tarfile
from pathlib import Path

# The first filter helps with machine code. Each block goes to a thread, and forgets the others.
_XZ = ("xz", "--x86", "--lzma2=preset=6", "--block-size=80MiB", "--threads=0")


def write(target: Path, folder: Path, name: str) -> None:
    """`name` is what the folder is called inside. Everything there belongs to root."""
    paths = sorted(folder.rglob("*"), key=_order)
    with (
        target.open("wb") as file,
        subprocess.Popen(_XZ, stdin=subprocess.PIPE, stdout=file) as xz,
        tarfile.open(fileobj=xz.stdin, mode="w|", format=tarfile.GNU_FORMAT) as tar,
    ):
        tar.add(folder, name, recursive=False, filter=_as_roots)
        for path in paths:
            tar.add(path, f"{name}/{path.relative_to(folder)}", recursive=False, filter=_as_roots)
    if xz.returncode:
        target.unlink()
        raise SystemExit(f"xz could not write {target}: see above.")


def _order(path: Path) -> tuple[int, str, Path]:
    """Folders first and links last, as dpkg wants. Files of like names meet, and so compress."""
    if path.is_symlink():
        return 2, "", path
    return (0, "", path) if path.is_dir() else (1, path.name, path)


def _as_roots(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member
