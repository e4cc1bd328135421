"""What `guardian browser install` makes for one home, and takes away again."""

import logging
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from guardian.errors import Refusal
from guardian.system.browser_host import host_command
from guardian.system.browsers import extension
from guardian.system.browsers.extension import Family
from guardian.system.browsers.found import Browser
from guardian.system.home import Home
from guardian.system.text_files import make_folder, write_atomically, writing

if sys.platform == "win32":
    from guardian.system.browsers.on_windows import (
        LAUNCHER,
        browsers,
        launcher_script,
        remove_if_empty,
    )
else:
    from guardian.system.browsers.folders import LAUNCHER, launcher_script, remove_if_empty

    if sys.platform == "darwin":
        from guardian.system.browsers.on_macos import browsers
    else:
        from guardian.system.browsers.on_linux import browsers

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Registration:
    home: Home

    @property
    def folder(self) -> Path:
        """A browser remembers this path, so it is in the home, which no upgrade moves."""
        return self.home.data / "browser-extension"

    @property
    def firefox_file(self) -> Path:
        return self.home.data / "browser-extension.xpi"

    @property
    def _host(self) -> Path:
        return self.home.data / "browser-host"

    def is_installed(self) -> bool:
        return (self._host / LAUNCHER).exists()

    def browsers(self) -> list[Browser]:
        return [browser for browser in browsers() if browser.installed]

    def has(self, browser: Browser) -> bool:
        manifest = self._manifest(browser.family)
        is_named = bool(browser.places) and all(place.has(manifest) for place in browser.places)
        return is_named and self.is_installed()

    def install(self) -> None:
        """One browser's fault does not keep the others from being served."""
        self.home.prepare()
        self._write_own_files()
        refusals = []
        for browser in self.browsers():
            for place in browser.places:
                made = {*self._made(), *place.missing_parents()}
                _write_if_changed(self._host / "made", "".join(f"{m}\n" for m in sorted(made)))
                try:
                    place.add(self._manifest(browser.family))
                except Refusal as refusal:
                    refusals.append(refusal)
        if refusals:
            raise refusals[0]

    def refresh(self) -> None:
        """After an upgrade, the copy and the launcher follow the program."""
        try:
            if self.is_installed():
                self._write_own_files()
        except Refusal as refusal:
            log.warning("The browser extension was not brought up to date: %s", refusal)

    def remove(self) -> None:
        """A registration that another home has since taken over is left to it."""
        for browser in browsers():
            for place in browser.places:
                if place.has(self._manifest(browser.family)):
                    place.remove()
        for parent in sorted(self._made(), reverse=True):
            remove_if_empty(parent)
        with writing(self.home.data):
            self.firefox_file.unlink(missing_ok=True)
            for folder in filter(Path.exists, (self.folder, self._host)):
                shutil.rmtree(folder)

    def _manifest(self, family: Family) -> Path:
        return self._host / f"{family}.json"

    def _made(self) -> list[str]:
        """The browsers' folders or keys that were not there before."""
        with suppress(OSError, ValueError):
            return (self._host / "made").read_text(encoding="utf-8").splitlines()
        return []

    def _write_own_files(self) -> None:
        extension.copy_to(self.folder, self.firefox_file)
        make_folder(self._host)
        launcher = self._host / LAUNCHER
        # The host needs only this folder, and would take a megabyte more to look for it.
        _write_if_changed(launcher, launcher_script(host_command(), self.home.data))
        with writing(launcher):
            launcher.chmod(0o700)
        for family in get_args(Family):
            _write_if_changed(self._manifest(family), extension.host_manifest(family, launcher))


def _write_if_changed(path: Path, text: str) -> None:
    with suppress(OSError):
        if path.read_bytes() == text.encode():
            return
    write_atomically(path, text)
