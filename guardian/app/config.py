"""The settings, by dotted key and as config.toml holds them."""

from contextlib import suppress
from dataclasses import dataclass

from guardian.app.client import Client
from guardian.errors import Refusal
from guardian.settings.file import change_settings, flatten, load_leniently
from guardian.settings.values import KEYS, Written, unknown_key
from guardian.system.control.client import NotRunning


@dataclass(frozen=True)
class Values:
    by_key: dict[str, Written]
    problems: list[str]  # a key at fault has its default


@dataclass(frozen=True)
class Config:
    _client: Client

    def show(self) -> dict[str, Written]:
        """With secrets masked. A file with a fault is refused."""
        return flatten(self._client.load_settings(), masked=True)

    def get(self, key: str) -> Written:
        if key not in KEYS:
            raise unknown_key(key)
        return self.show()[key]

    def readable(self, *, masked: bool) -> Values:
        settings, problems, _ = load_leniently(self._client.home.config)
        return Values(flatten(settings, masked=masked), problems)

    def set(self, key: str, value: Written) -> Values:
        """All of them afterwards, masked. A problem does not mean that this one was not saved."""
        self._client.home.prepare()
        change_settings(self._client.home.config, {key: value})
        values = self.readable(masked=True)
        try:
            with suppress(NotRunning):
                self._client.reload()
        except Refusal as refusal:
            unsure = f"The running instance may not have taken it up. {refusal}"
            return Values(values.by_key, values.problems or [unsure])
        return values
