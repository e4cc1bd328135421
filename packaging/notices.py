"""Gathers the licences of what the frozen program contains into one file."""

import os
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from product import NAME, PACKAGE, PACKAGING, ROOT

FILE_NAME = "THIRD-PARTY-NOTICES.txt"

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)", re.IGNORECASE)
_OPENING = f"""\
It contains the software below. The source of each version is at the addresses given
with it; Qt's is at https://download.qt.io/official_releases/qt/. Qt, SciPy and Python
contain work of others, whose terms are below under "Inside Qt", "Inside SciPy" and "Inside Python".
Those lists are for all systems, so not all of that work is in this copy. On Linux, Qt brings ICU,
here without the data that it does not use. This software is based in part on the work of the
FreeType Team and of the Independent JPEG Group.

Qt, PySide6 and Shiboken are used under the LGPL 3, whose text is below. Their libraries are
files of their own in the program's folder, which you may replace. To replace a library written in
Python, build {NAME} from its source, as its docs/CONTRIBUTING.md describes.

The words by which private windows are known are the work of Mozilla's localisers (MPL 2.0) and of
the Chromium Authors (BSD 3-Clause), who also wrote those for the states of a tab. Those by which
other titles are read are the work of the translators of LibreOffice and Thunderbird (MPL 2.0), of
GTK, Evolution and Geary (LGPL), and of gedit, GNOME Text Editor and Settings, Mousepad, KMail,
Claws Mail and Roundcube (GPL)."""


def write(path: Path, sources: Iterable[str]) -> None:
    """`sources` are the files from which the program was made."""
    sections = [
        (NAME, f"{_read(ROOT / 'LICENSE')}\n\n{_OPENING}"),
        (f"Python {platform.python_version()}", _python_licence()),
        *((f"{each.name} {each.version}", _terms(each)) for each in _owners(sources)),
        *(
            (file.stem.replace("_", " "), _read(file))
            for file in sorted(PACKAGING.glob("licences/*.txt"))
        ),
    ]
    path.write_text("", encoding="utf-8")
    extend(path, sections)


def extend(path: Path, sections: Iterable[tuple[str, str]]) -> None:
    """Each section is a title and a text."""
    rule = "=" * 79
    with path.open("a", encoding="utf-8") as file:
        file.writelines(f"{rule}\n{title}\n{rule}\n\n{body}\n\n" for title, body in sections)


def _owners(sources: Iterable[str]) -> list[metadata.Distribution]:
    used = {os.path.normcase(os.path.normpath(source)) for source in sources if source}
    owners = (
        package
        for package in metadata.distributions()
        for files in [(os.path.normpath(str(file.locate())) for file in package.files or ())]
        if package.name != PACKAGE and not used.isdisjoint(map(os.path.normcase, files))
    )
    return sorted(owners, key=lambda package: package.name.lower())


def _terms(package: metadata.Distribution) -> str:
    facts = package.metadata
    named = [
        *(facts.get_all("License-Expression") or facts.get_all("License") or ()),
        *(line for line in facts.get_all("Classifier") or () if line.startswith("License")),
    ]
    texts = [
        _read(Path(str(file.locate())))
        for file in package.files or ()
        if _LICENCE_FILE.match(file.name) and file.suffix not in (".py", ".pyc")
    ]
    if not named and not texts:
        raise SystemExit(f"{package.name} states no licence: find out whether it may be shipped.")
    addresses = [*(facts.get_all("Home-page") or ()), *(facts.get_all("Project-URL") or ())]
    return "\n\n".join(filter(None, ["\n".join([*named[:1], *addresses]), *dict.fromkeys(texts)]))


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):
            if (path := Path(folder, name)).exists():
                return _read(path)
    raise SystemExit("This Python has no LICENSE.txt to ship with it: build with another.")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()
