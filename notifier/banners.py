"""Native notifications, through the best mechanism that this platform has."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from monitor.shared.probe import Finding, Unavailable
from notifier.backend import LastingBanners, OnAnswer, OnReady
from notifier.message import Message
from notifier.platforms import current_platform
from notifier.text import BODY_LIMIT, TITLE_LIMIT, one_line, printable

log = logging.getLogger(__name__)

REINSTALL = "Reinstall the program."


class Banners:
    """Shows messages and reports the answers to them.

    `on_ready` means that a message which was not delivered is worth another try. Both callbacks
    come on a background thread and must not block.
    """

    def __init__(self, on_answer: OnAnswer, on_ready: OnReady, portable: bool = False) -> None:
        *native, last_resort = current_platform().banners()
        self._refusals: list[Finding] = []
        for candidate in () if portable else native:
            try:
                self._backend = candidate(on_answer, on_ready)
                return
            except (Unavailable, ImportError, OSError) as error:
                log.warning("Native notifications are unavailable: %s", error)
                remedy = error.remedy if isinstance(error, Unavailable) else REINSTALL
                self._refusals.append(Finding("native notifications", False, str(error), remedy))
        self._backend = last_resort(on_answer, on_ready)

    def show(self, message: Message) -> None:
        """Return once the desktop has taken the message, or raise NotDelivered.

        May block for a few seconds. Call it from one thread at a time.
        """
        title, body = one_line(message.title, TITLE_LIMIT), printable(message.body, BODY_LIMIT)
        self._backend.show(replace(message, title=title, body=body))

    def withdraw(self, key: str) -> None:
        """Take the message off the screen, if it is still there. That is no answer."""
        self._backend.withdraw(key)

    def receipt(self, key: str) -> str | None:
        """For `adopt` in a later run. None if it could not find the message."""
        return self._backend.receipt(key) if isinstance(self._backend, LastingBanners) else None

    def adopt(self, receipts: Mapping[str, str]) -> None:
        """Report the answers to an earlier run's messages too. May block for a few seconds."""
        if receipts and isinstance(self._backend, LastingBanners):
            self._backend.adopt(receipts)

    def findings(self) -> list[Finding]:
        return self._refusals + self._backend.findings()

    def close(self) -> None:
        """What is on screen stays there: withdraw first whatever should not."""
        self._backend.close()
