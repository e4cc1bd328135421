"""Linux and macOS: the manifest is a file in a folder of the browser's, and the launcher is sh."""

import json
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from guardian.system.browsers.extension import HOST
from guardian.system.text_files import make_folder, remove_file, write_atomically

LAUNCHER = "host"


@dataclass(frozen=True)
class HostsFolder:
    folder: Path

    @property
    def _file(self) -> Path:
        return self.folder / f"{HOST}.json"

    def has(self, manifest: Path) -> bool:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return Path(json.loads(self._file.read_bytes())["path"]).parent == manifest.parent
        return False

    def missing_parents(self) -> list[str]:
        return [str(each) for each in self._file.parents if not each.exists()]

    def add(self, manifest: Path) -> None:
        make_folder(self.folder)
        write_atomically(self._file, manifest.read_text(encoding="utf-8"))

    def remove(self) -> None:
        remove_file(self._file)


def remove_if_empty(folder: str) -> None:
    with suppress(OSError):
        Path(folder).rmdir()


def launcher_script(command: list[str], home: Path) -> str:
    return (
        "#!/bin/sh\n"
        "# Browsers start this for Intent Guardian. If that was uninstalled, it does nothing.\n"
        f"[ -x {shlex.quote(command[0])} ] || exit 0\n"
        f"export GUARDIAN_HOME={shlex.quote(str(home))}\n"
        f'exec {shlex.join(command)} "$@"\n'
    )
