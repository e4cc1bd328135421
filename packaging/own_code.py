"""Our own modules, kept out of PyInstaller's analysis.

The analysis takes minutes, and is repeated whenever a file in it changes. So it is shown only what
we import from others, which seldom changes, and our modules are added afterwards.
"""

import ast
import hashlib
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from product import ROOT

Entry = tuple[str, str, str]  # PyInstaller's: the name in the bundle, the source, the kind

PACKAGES = ("guardian", "monitor", "notifier")
SYSTEM = {"win32": "win32", "darwin": "macos"}.get(sys.platform, "linux")
NEEDS = "_imported_by_guardian"

_FOUND = "found.txt"
_ELSEWHERE = {"linux", "macos", "win32"} - {SYSTEM}


def modules() -> list[Entry]:
    """All for this system, since the analysis follows none of our imports."""
    return [
        (name, str(path), "PYMODULE")
        for package in PACKAGES
        for name, path in modules_in(ROOT / package)
        if _ELSEWHERE.isdisjoint(name.split("."))
    ]


def modules_in(package: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(package.rglob("*.py")):
        if path.stem != "__main__":
            parts = path.relative_to(package.parent).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__"), path


def resources() -> list[Entry]:
    return [
        (str("guardian" / path.relative_to(ROOT)), str(path), "DATA")
        for path in sorted((ROOT / "resources").rglob("*"))
        if path.is_file()
    ]


def write_needs(folder: Path) -> None:
    """The module NEEDS. It is left alone while the last analysis covers all that we import."""
    lock = f"# {hashlib.sha256((ROOT / 'uv.lock').read_bytes()).hexdigest()}"
    imports = {line for _, source, _ in modules() for line in _imports_in(Path(source))}
    path = folder / f"{NEEDS}.py"
    added = {lock, *imports} - _lines_of(path)
    if not {_module_of(line) for line in added} <= _lines_of(folder / _FOUND):
        folder.mkdir(exist_ok=True)
        (folder / _FOUND).unlink(missing_ok=True)
        path.write_text("\n".join([lock, *sorted(imports), ""]))


def note_found(folder: Path, found: list[Entry]) -> None:
    (folder / _FOUND).write_text("\n".join(name for name, _, _ in found))


def _lines_of(path: Path) -> set[str]:
    return set(path.read_text().splitlines()) if path.exists() else set()


def _module_of(line: str) -> str:
    """`from a import b` and `import a.b` both give `a.b`."""
    return ".".join(line.split()[1::2])


def folders_of(package: str) -> list[Path]:
    """Found without importing it. A plain or missing module has none."""
    top, *rest = package.split(".")
    spec = find_spec(top)
    return [Path(folder, *rest) for folder in (spec and spec.submodule_search_locations) or ()]


def _imports_in(source: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (f"import {each.name}" for each in node.names if _is_foreign(each.name))
        elif isinstance(node, ast.ImportFrom) and not node.level and _is_foreign(node.module):
            yield f"import {node.module}"
            for each in node.names:
                if _is_submodule(node.module, each.name):
                    yield f"from {node.module} import {each.name}"


def _is_foreign(module: str) -> bool:
    return module.partition(".")[0] not in PACKAGES


def _is_submodule(package: str, name: str) -> bool:
    return any(
        path.name.partition(".")[0] == name
        for folder in folders_of(package)
        for path in folder.glob(f"{name}*")
    )
