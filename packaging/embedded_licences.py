"""Renews the licences of what Qt and SciPy compile in, which their wheels come without.

python3 packaging/embedded_licences.py qt FOLDER...      the sources of qtbase, qtsvg, pyside-setup
python3 packaging/embedded_licences.py scipy FOLDER...   those of each SciPy in uv.lock
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from product import PACKAGING

Work = tuple[str, list[str]]  # what it is and whose, and the texts of its licences

# As Qt's documentation names them. It lists the client's Wayland protocols under the compositor.
QT_MODULES = {
    *("qtcore", "qtdbus", "qtforpython", "qtgui", "qtopengl", "qtsvg", "qtwidgets"),
    *("qtwaylandclient", "qtwaylandcompositor"),
}
_SCIPYS_FILE = re.compile(r"[A-Z_]*(LICEN[CS]E|COPYING)[\w-]*(\.txt|\.md)?", re.IGNORECASE)


def works_in_qt(source: Path) -> Iterator[Work]:
    for file in sorted(source.rglob("qt_attribution*.json")):
        found = json.loads(_read(file), strict=False)
        for entry in _listed(found):
            shipped = "libs" in entry.get("QtParts", ["libs"])
            if shipped and entry["QDocModule"].lower() in QT_MODULES:
                yield _credit(entry, file.parent), _terms(entry, file.parent, source)


def _credit(entry: dict[str, Any], folder: Path) -> str:
    """Without its version, which changes with each release of Qt while its terms stay."""
    holders = [
        *_listed(entry.get("Copyright", [])),
        *(_read(folder / name) for name in _listed(entry.get("CopyrightFile", []))),
    ]
    return "\n".join([f"* {entry['Name']} ({entry['License']})", *holders])


def _terms(entry: dict[str, Any], folder: Path, source: Path) -> list[str]:
    if own := _listed(entry.get("LicenseFiles") or entry.get("LicenseFile", [])):
        return [_without_code(folder / name) for name in own]
    names = set(re.findall(r"[\w.+-]+", entry["LicenseId"])) - {"AND", "OR", "WITH"}
    return [_read(source / "LICENSES" / f"{name}.txt") for name in sorted(names)]


def _without_code(file: Path) -> str:
    """A header file has its licence in its first comment."""
    return _read(file).partition("*/")[0].strip() if file.suffix == ".h" else _read(file)


def works_in_scipy(source: Path) -> Iterator[Work]:
    files = [
        *source.glob("LICENSES*"),
        *source.glob("scipy/**/*"),
        *source.glob("subprojects/**/*"),
    ]
    for file in sorted(files):
        if _SCIPYS_FILE.fullmatch(file.name) and file.is_file():
            yield f"* {file.relative_to(source).as_posix()}", [_read(file)]


def text_of(works: list[Work]) -> str:
    """Works with the same terms share one copy of them."""
    credits = defaultdict[str, list[str]](list)
    for credit, texts in works:
        credits["\n\n".join(texts)].append(credit)
    parts = ("\n\n".join([*dict.fromkeys(each), terms]) for terms, each in credits.items())
    return f"\n\n{'-' * 79}\n\n".join(parts) + "\n"


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8").strip()
    except UnicodeDecodeError:
        return path.read_text(encoding="latin-1").strip()


def main() -> None:
    projects = {"qt": ("Qt", works_in_qt), "scipy": ("SciPy", works_in_scipy)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("project", choices=projects)
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    name, works_in = projects[arguments.project]
    works: list[Work] = []
    for folder in arguments.folders:
        if not (found := list(works_in(folder))):
            parser.error(f"{folder} names no licences: give the top folder of {name}'s source.")
        works += found
    (PACKAGING / "licences" / f"Inside_{name}.txt").write_text(text_of(works), encoding="utf-8")


if __name__ == "__main__":
    main()
