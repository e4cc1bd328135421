"""Toasts with buttons, through the Windows Runtime.

desktop-notifier's back end for it can set neither a scenario nor an app id apart from the name,
and forgets a toast that fails.
"""

import hashlib
import logging
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from winrt.windows.data.xml.dom import XmlDocument
from winrt.windows.ui import notifications as winrt

from monitor.shared.identity import APP_NAME, WINDOWS_APP_ID
from monitor.shared.probe import Finding, Unavailable
from notifier.backend import OnAnswer, remember
from notifier.message import CLICKED, DISMISSED, Answer, Message, NotDelivered, Urgency
from notifier.win32.toast_xml import toast_xml

log = logging.getLogger(__name__)

GROUP = "messages"
TIMEOUT = 5.0
FAILURE_WAIT = 0.3  # Windows gives no receipt, only word of a failure a moment later
REMEMBERED = 20  # as many as the notification centre keeps for one app

SWITCHED_OFF = Finding(
    "notifications",
    False,
    f"Notifications from {APP_NAME} are switched off in Windows.",
    "Switch them on in Settings > System > Notifications.",
)


@dataclass(eq=False)
class _Shown:
    message: Message
    toast: Any  # its events come only while it is referred to
    failed: threading.Event = field(default_factory=threading.Event)


class Toasts:
    """`register` makes our app id known and gives the icons, once there is something to show."""

    def __init__(
        self, on_answer: OnAnswer, register: Callable[[], Mapping[Urgency, Path]], build: int
    ) -> None:
        self._on_answer = on_answer
        self._register = register
        self._build = build
        self._shown: dict[str, _Shown] = {}
        self._lock = threading.Lock()
        try:
            self._notifier = winrt.ToastNotificationManager.create_toast_notifier(WINDOWS_APP_ID)
        except OSError as error:
            raise Unavailable(
                f"This Windows cannot show toasts: {error}",
                "Check that the Windows Push Notifications User Service is running.",
            ) from error
        # Each call goes to another process. One thread keeps them in order, and off the callers'.
        self._calls = ThreadPoolExecutor(1, "toasts")

    def show(self, message: Message) -> None:
        sending = self._calls.submit(self._send, message)
        try:
            shown = sending.result(TIMEOUT)
        except OSError as error:  # a timeout is one too
            sending.cancel()
            raise NotDelivered(f"Windows did not take the toast: {error!r}") from error
        if shown.failed.wait(FAILURE_WAIT):
            raise NotDelivered("Windows could not show the toast.")

    def withdraw(self, key: str) -> None:
        with self._lock:
            self._shown.pop(key, None)
        self._calls.submit(_remove, key)  # also one that an earlier run left behind

    def findings(self) -> list[Finding]:
        shown = Finding("notifications", True, "Shown as Windows toasts.")
        return [
            SWITCHED_OFF if self._switched_off() else shown,
            Finding("buttons", True, "Drawn by Windows."),
        ]

    def close(self) -> None:
        self._calls.shutdown(wait=False)  # withdrawals that are under way still finish

    def _switched_off(self) -> bool:
        try:
            return bool(self._notifier.setting != winrt.NotificationSetting.ENABLED)
        except OSError:  # there is no setting before an app's first toast
            return False

    def _send(self, message: Message) -> _Shown:
        icon = self._register()[message.urgency]
        if self._switched_off():
            raise NotDelivered(SWITCHED_OFF.detail)
        document = XmlDocument()
        document.load_xml(toast_xml(message, self._build, icon))
        toast = winrt.ToastNotification(document)
        toast.tag, toast.group = _tag(message.key), GROUP  # the same pair replaces a toast
        if message.urgency == "critical":
            toast.priority = winrt.ToastNotificationPriority.HIGH
        shown = _Shown(message, toast)
        toast.add_activated(partial(self._activated, message))
        toast.add_dismissed(partial(self._dismissed, message))
        toast.add_failed(partial(_failed, shown.failed))
        with self._lock:
            remember(self._shown, message.key, shown, REMEMBERED)
        self._notifier.show(toast)
        return shown

    def _activated(self, message: Message, sender: Any, details: Any) -> None:
        self._answer(message, details.as_(winrt.ToastActivatedEventArgs).arguments or CLICKED)

    def _dismissed(self, message: Message, sender: Any, details: Any) -> None:
        """One that timed out lies in the notification centre, and may yet be answered."""
        if details.reason == winrt.ToastDismissalReason.USER_CANCELED:
            self._answer(message, DISMISSED)

    def _answer(self, message: Message, action: str) -> None:
        with self._lock:
            shown = self._shown.get(message.key)
            if shown is None or shown.message is not message:  # answered, withdrawn or replaced
                return
            del self._shown[message.key]
        if action != CLICKED or message.click_label:
            self._on_answer(Answer(message.key, action))


def _failed(failed: threading.Event, sender: Any, details: Any) -> None:
    log.warning("Windows could not show a toast: %s", details.error_code)
    failed.set()


def _tag(key: str) -> str:
    """A tag has at most 64 characters, and a key any number."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


def _remove(key: str) -> None:
    with suppress(OSError):
        history = winrt.ToastNotificationManager.history
        history.remove(_tag(key), GROUP, WINDOWS_APP_ID)
