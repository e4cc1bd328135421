"""Builds dist/intent-guardian-VERSION-setup.exe from the locked dependencies.

python3 packaging/windows_setup.py

It needs NSIS. On Linux it also needs micromamba, and Wine 10 or else root to install that.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import build
import from_source
import notices
from from_source import EXTRAS
from product import BUILD, DIST, NAME, PACKAGE, PACKAGING, ROOT, SUMMARY, VERSION

WORK = BUILD / "windows"
BUNDLE = WORK / "guardian"
SCRIPTS = PACKAGING / "windows"
# PyInstaller leaves these out in silence when their package fails to load while it looks.
EASILY_LOST = (
    "PySide6/plugins/platforms/qwindows.dll",
    "winrt/windows/ui/notifications/_table.pywinrt",
)


def main() -> None:
    argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    ).parse_args()
    makensis = find_makensis()  # before the long part
    print("Freezing the program. This takes some minutes.", flush=True)
    os.environ.update(build.FREEZING_VARIABLES)
    freeze()
    for pattern in EASILY_LOST:
        if not any((BUNDLE / "_internal").glob(pattern)):
            sys.exit(f"The frozen program lacks {pattern}: see the warnings in {WORK / 'work'}.")
    print("Packing it.", flush=True)
    print(pack(makensis))


def find_makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")  # its setup leaves PATH alone
    return (
        shutil.which("makensis")
        or shutil.which("makensis", path=usual)
        or sys.exit("NSIS is missing: `winget install NSIS.NSIS`, or `sudo apt install nsis`.")
    )


if sys.platform == "win32":

    def freeze() -> None:
        python = build.prepare_environment()
        for arguments in (build.freezing_arguments(WORK, WORK / "work"), _drawing_arguments()):
            from_source.run([python, *arguments], "The program could not be frozen: see above.")

else:

    def freeze() -> None:
        from windows_python import CannotPrepare, prepare, windows_path

        def for_wine(argument: str) -> str:
            option, root, rest = argument.partition(str(ROOT))
            return option + windows_path(Path(root + rest)) if root else argument

        try:
            python = prepare(["--group=bundle", *(f"--extra={name}" for name in EXTRAS)])
            for arguments in (build.freezing_arguments(WORK, WORK / "work"), _drawing_arguments()):
                python.run(*map(for_wine, arguments))
        except (CannotPrepare, subprocess.TimeoutExpired) as failure:
            sys.exit(str(failure))
        # python.org's licence file covers OpenSSL and the like; conda-forge's does not.
        shipped = {file.name.lower() for file in (BUNDLE / "_internal").glob("*.dll")}
        notices.extend(BUNDLE / "_internal" / notices.FILE_NAME, python.licences(shipped).items())


def _drawing_arguments() -> list[str]:
    return [str(SCRIPTS / "artwork.py"), str(WORK)]


def pack(makensis: str) -> Path:
    sys.path.append(str(ROOT))
    from monitor.shared.identity import APP_ID, WINDOWS_ACTIVATOR, WINDOWS_APP_ID

    DIST.mkdir(exist_ok=True)
    setup = DIST / f"{PACKAGE}-{VERSION}-setup.exe"
    unfinished = WORK / setup.name
    definitions = {
        "NAME": NAME,
        "VERSION": VERSION,
        "SUMMARY": SUMMARY,
        "APP_ID": WINDOWS_APP_ID,
        "ACTIVATOR": WINDOWS_ACTIVATOR,
        "SCHEME": APP_ID,
        "BUNDLE": BUNDLE,
        "KILOBYTES": sum(file.stat().st_size for file in BUNDLE.rglob("*")) // 1024,
        "ICON": WORK / "work" / "guardian" / f"{PACKAGE}.ico",
        "PICTURES": WORK,
        "OUTPUT": unfinished,
    }
    options = ["-V2", "-WX", *(f"-D{name}={value}" for name, value in definitions.items())]
    from_source.run([makensis, *options, SCRIPTS / "setup.nsi"], "NSIS failed: see above.")
    return unfinished.replace(setup)


if __name__ == "__main__":
    main()
