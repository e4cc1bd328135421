"""Where the person's files live, and where ours do."""

import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from guardian.errors import Refusal

_PACKAGE = Path(__file__).resolve().parents[1]
_PACKAGED = _PACKAGE / "resources"
RESOURCES: Path = _PACKAGED if _PACKAGED.is_dir() else _PACKAGE.parent / "resources"


class Home(NamedTuple):  # a dataclass would add a tenth to the browser's host
    """One set of settings and data, with its own single instance."""

    data: Path
    config: Path
    log: Path

    @classmethod
    def locate(cls) -> Self:
        """GUARDIAN_HOME if that is set, else the platform's usual folders."""
        if folder := os.environ.get("GUARDIAN_HOME"):
            return cls.at(folder)
        return cls.usual()

    @classmethod
    def usual(cls) -> Self:
        from platformdirs import PlatformDirs

        usual = PlatformDirs("intent-guardian", appauthor=False)
        return cls(
            data=usual.user_data_path,
            config=usual.user_config_path / "config.toml",
            log=usual.user_log_path / "guardian.log",
        )

    @classmethod
    def at(cls, folder: Path | str) -> Self:
        # Path.expanduser raises on an unknown user, and Path.resolve on a loop of links.
        root = Path(os.path.realpath(os.path.expanduser(folder)))  # noqa: PTH111
        return cls(data=root, config=root / "config.toml", log=root / "guardian.log")

    @property
    def apps(self) -> Path:
        return self.config.with_name("apps.toml")

    @property
    def database(self) -> Path:
        return self.data / "guardian.db"

    @property
    def profile(self) -> Path:
        return self.data / "focus_profile.json"

    @property
    def backups(self) -> Path:
        return self.data / "backups"

    @property
    def browsers(self) -> Path:
        return self.data / "browsers"

    @property
    def windows(self) -> Path:
        return self.data / "windows"

    @property
    def instance_lock(self) -> Path:
        return self.data / "instance.lock"

    def window(self, kind: str) -> Self:
        """Each window has a lock and a socket like the resident process's, in its own folder."""
        return self._replace(data=self.windows / kind)

    def prepare(self) -> None:
        """Make the folders, and close them and what is in them to other users."""
        for folder in dict.fromkeys((self.data, self.config.parent, self.log.parent)):
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
                raise Refusal(
                    f"Cannot use the folder {folder} ({cause}): "
                    "mend that, or set GUARDIAN_HOME to a folder of yours."
                ) from error
            if not _is_shared(folder):
                _close_to_others(folder)
        for path in (self.config, self.apps, self.database, self.profile, self.log, self.backups):
            _close_to_others(path)


def _is_shared(folder: Path) -> bool:
    """GUARDIAN_HOME may name /tmp or ~, whose modes are not ours to change."""
    return bool(folder.stat().st_mode & stat.S_ISVTX) or folder == Home.at("~").data


def _close_to_others(path: Path) -> None:
    # The file may not exist yet, and some file systems have no modes.
    with suppress(OSError):
        mode = path.lstat().st_mode
        if os.name == "posix" and mode & 0o077 and not stat.S_ISLNK(mode):
            path.chmod(mode & 0o700)
