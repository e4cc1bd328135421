"""The archive for other distributions. It runs where it is unpacked, or installs itself."""

import shutil
import subprocess
from pathlib import Path

import compressed_tar
import linux_files
import notices
from product import DIST, file_stem

# Qt needs these small helpers on X11, and many desktops come without them. Python's own
# two have other names on Fedora and openSUSE, or on older releases.
CARRIED = {
    "libbz2-1.0": "libbz2.so.1.0",
    "libffi8": "libffi.so.8",
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-image0": "libxcb-image.so.0",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-render-util0": "libxcb-render-util.so.0",
    "libxcb-util1": "libxcb-util.so.1",
}


def build(bundles: Path) -> Path:
    stage = linux_files.empty_stage("archive")
    folder = stage / file_stem("linux")
    linux_files.copy_program(bundles, folder)
    _carry_libraries(folder / "_internal")
    linux_files.write_shared_files(folder / "share")
    for script in ("install.sh", "uninstall.sh"):
        linux_files.write_script(folder / script, "places.sh", "processes.sh")
    (folder / notices.FILE_NAME).symlink_to(f"_internal/{notices.FILE_NAME}")

    archive = DIST / f"{folder.name}.tar.xz"
    compressed_tar.write(archive, folder, folder.name)
    return archive


def _carry_libraries(internal: Path) -> None:
    for package, name in CARRIED.items():
        files = subprocess.check_output(["dpkg-query", "--listfiles", package], text=True).split()
        shutil.copyfile(next(file for file in files if Path(file).name == name), internal / name)
        terms = Path("/usr/share/doc", package, "copyright").read_text(encoding="utf-8")
        notices.extend(internal / notices.FILE_NAME, [(package, terms)])
