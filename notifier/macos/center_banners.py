"""Notifications through Notification Center, which serves only a signed app bundle.

desktop-notifier is not used: on macOS it reports a notification that the system turned down as
sent, which would lose a reminder.
"""

import threading
from collections.abc import Mapping
from contextlib import suppress

from monitor.shared.identity import BUNDLE_ID
from monitor.shared.probe import Finding, Unavailable
from notifier.backend import OnAnswer, OnReady, remember
from notifier.macos.panel_banners import PanelBanners
from notifier.macos.system import center
from notifier.message import CLICKED, DISMISSED, Answer, Message, NotDelivered

REMEMBERED = 200  # a notification that is never touched is never reported

_SETTINGS = "System Settings > Notifications > Intent Guardian"
_SWITCH_ON = f"Allow them in {_SETTINGS}, as Alerts so that they wait for an answer."
_FINDINGS: dict[center.Consent, Finding] = {
    "given": Finding("notifications", True, "Shown by Notification Center."),
    "unasked": Finding(
        "notifications",
        False,
        "macOS has not allowed them yet, so they are shown in small windows of our own.",
        f"Allow them when macOS asks, or in {_SETTINGS}. It never asks for an unsigned app.",
    ),
    "refused": Finding(
        "notifications", False, "They are switched off, so reminders wait in the menu.", _SWITCH_ON
    ),
    "unseen": Finding(
        "notifications", False, "Their style is None, so no banner appears.", _SWITCH_ON
    ),
}
EXPLANATION = Message(
    "notification-permission",
    "Allow notifications from Intent Guardian",
    "macOS will ask you now. They carry your reminders, and now and then a way back to "
    "unfinished work.",
)


class CenterBanners:
    def __init__(self, on_answer: OnAnswer, on_ready: OnReady) -> None:
        if center.bundle_id() != BUNDLE_ID:
            raise Unavailable(
                "Notification Center serves only a signed app, and this is not running as one. "
                "Notifications therefore ignore Focus, and are not kept in its list.",
                "Install Intent Guardian.app, and start that.",
            )
        self._on_answer, self._on_ready = on_answer, on_ready
        self._shown: dict[str, Message] = {}
        self._lock = threading.Lock()
        self._asked = False
        self._panels = PanelBanners(self._on_panel_answer)
        self._center = center.Center(self._on_response)

    def show(self, message: Message) -> None:
        consent = self._center.consent()
        if consent == "refused":
            raise NotDelivered(_FINDINGS[consent].detail)
        if consent == "unasked":  # the person may take long over it, and the message is due now
            self._panels.show(message)
            self._ask_once()
            return
        self._center.add(message)
        self._panels.withdraw(message.key)
        with self._lock:
            remember(self._shown, message.key, message, REMEMBERED)

    def withdraw(self, key: str) -> None:
        self._panels.withdraw(key)
        if self._forget(key):
            self._center.remove(key)

    def receipt(self, key: str) -> str | None:
        return key if key in self._shown else None

    def adopt(self, receipts: Mapping[str, str]) -> None:
        """Notification Center keeps them, and knows them by their keys."""
        with self._lock:
            self._shown = {
                key: Message(key, "", click_label="Open") for key in receipts
            } | self._shown

    def findings(self) -> list[Finding]:
        try:
            notifications = _FINDINGS[self._center.consent()]
        except NotDelivered as failure:
            notifications = Finding("notifications", False, str(failure), "Log out and in again.")
        return [notifications, Finding("buttons", True, "Shown when the pointer is on a banner.")]

    def close(self) -> None:
        self._center.close()

    def _ask_once(self) -> None:
        # On the main thread we are about to exit, with nobody left to hear the answer.
        if self._asked or threading.current_thread() is threading.main_thread():
            return
        self._asked = True
        with suppress(NotDelivered):  # the message itself was shown
            self._panels.show(EXPLANATION)
        self._center.ask(self._on_ready)

    def _forget(self, key: str) -> Message | None:
        with self._lock:
            return self._shown.pop(key, None)

    def _on_panel_answer(self, answer: Answer) -> None:
        if answer.key != EXPLANATION.key:
            self._on_answer(answer)

    def _on_response(self, key: str, action: str) -> None:
        if message := self._forget(key):
            only_closed = action == CLICKED and not message.click_label
            self._on_answer(Answer(key, DISMISSED if only_closed else action))
