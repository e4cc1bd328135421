"""The package for Debian and Ubuntu."""

import hashlib
import os
import subprocess
from pathlib import Path

import compressed_tar
import linux_files
import notices
import releases
from linux_files import BUILT, SOURCES, write
from product import DIST, NAME, PACKAGE, ROOT, VERSION

# dpkg demands an address, and the project has none.
MAINTAINER = "{} <{}>".format(
    os.environ.get("DEBFULLNAME", f"The {NAME} authors"),
    os.environ.get("DEBEMAIL", f"nobody@{PACKAGE}.invalid"),
)

CONTROL = """\
Package: {package}
Version: {version}
Architecture: {architecture}
Maintainer: {maintainer}
Installed-Size: {kibibytes}
Depends: {libraries}, ca-certificates
Recommends: libglib2.0-bin, pipewire-bin | pulseaudio-utils | alsa-utils, x11-xserver-utils, \
xdg-utils
Suggests: gnome-shell-extension-appindicator
Section: utils
Priority: optional
Description: leads you back to work that an interruption made you forget
 Intent Guardian sits in the tray and watches which window is in front. When
 an interruption made you forget a task, it says so, and one click takes you
 back. It also keeps reminders written in plain words, and delivers them by
 priority, with quiet hours. What it sees stays on your computer.
 .
 It starts with every user's login. "guardian autostart off" stops that.
"""

LOGIN_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name={NAME}
Icon={PACKAGE}
TryExec=/usr/bin/guardian
Exec=/usr/bin/guardian autostart launch
Terminal=false
"""


def build(bundles: Path) -> Path:
    stage = linux_files.empty_stage("deb")
    program = stage / "usr/lib" / PACKAGE
    linux_files.copy_program(bundles, program)
    _link(stage / "usr/bin/guardian", f"../lib/{PACKAGE}/guardian")
    linux_files.write_shared_files(stage / "usr/share")
    _write_documents(stage / "usr/share")
    # A link, because dpkg leaves real files under /etc behind when the package is removed.
    entry = f"usr/share/{PACKAGE}/autostart.desktop"
    write(stage / entry, LOGIN_ENTRY)
    _link(stage / f"etc/xdg/autostart/{PACKAGE}.desktop", f"/{entry}")

    architecture = _output("dpkg", "--print-architecture")
    files = sorted(path for path in stage.rglob("*") if path.is_file() and not path.is_symlink())
    control = CONTROL.format(
        package=PACKAGE,
        version=VERSION,
        architecture=architecture,
        maintainer=MAINTAINER,
        kibibytes=sum(path.stat().st_size // 1024 + 1 for path in files),
        libraries=_needed_packages(program),
    )
    return _pack(stage, files, control).replace(DIST / f"{PACKAGE}_{VERSION}_{architecture}.deb")


def _pack(stage: Path, files: list[Path], control: str) -> Path:
    """dpkg-deb makes a package without files, and gets ours in a tighter form than its own."""
    work = linux_files.empty_stage("package")
    scripts = work / "empty/DEBIAN"
    write(scripts / "control", control)
    write(scripts / "md5sums", "".join(_checksum_line(path, stage) for path in files))
    for script in ("prerm", "postinst", "postrm"):
        linux_files.write_script(scripts / script, "processes.sh")
    package = work / "package.deb"
    _output("dpkg-deb", "--root-owner-group", "-Zxz", "--build", scripts.parent, package)
    compressed_tar.write(work / "data.tar.xz", stage, ".")
    _output("ar", "rD", package, "data.tar.xz", cwd=work)
    return package


def _write_documents(share: Path) -> None:
    documents = share / "doc" / PACKAGE
    others = f"/usr/lib/{PACKAGE}/_internal/{notices.FILE_NAME}"
    write(
        documents / "copyright",
        f"{(ROOT / 'LICENSE').read_text()}\nThe licences of the software that it contains are in\n"
        f"{others}\n",
    )
    write(documents / "changelog.gz", releases.debian_changelog(BUILT, MAINTAINER))
    write(share / "lintian/overrides" / PACKAGE, (SOURCES / "lintian-overrides").read_text())


def _needed_packages(program: Path) -> str:
    # Qt goes without its GTK theme where there is no GTK.
    libraries = [path for path in linux_files.libraries_in(program) if path.name != "libqgtk3.so"]
    work = linux_files.empty_stage("shlibdeps")
    write(work / "debian/control", "")
    answer = _output(
        *("dpkg-shlibdeps", "-O", "--warnings=0", "--ignore-missing-info"),
        *(f"-l{folder}" for folder in sorted({path.parent for path in libraries})),
        *(program / "guardian", *libraries),
        cwd=work,
    )
    return answer.removeprefix("shlibs:Depends=")


def _checksum_line(path: Path, stage: Path) -> str:
    digest = hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()
    return f"{digest}  {path.relative_to(stage)}\n"


def _link(path: Path, target: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def _output(*command: str | Path, cwd: Path = ROOT) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr.strip()}")
    return done.stdout.strip()
