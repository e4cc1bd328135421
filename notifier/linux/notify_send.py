"""The last resort on Linux: text alone, through plyer and the notify-send program."""

import shutil
from dataclasses import replace

from monitor.shared.identity import APP_ID, APP_NAME
from monitor.shared.probe import Finding
from notifier.backend import OnReady
from notifier.linux.notification_server import NotificationServer, expiry, literal_body
from notifier.message import Message, NotDelivered
from notifier.plyer_banners import NO_BUTTONS
from notifier.text import WORD_JOINER

NO_PROGRAM = Finding(
    "notifications",
    False,
    "plyer needs notify-send, which is not installed.",
    "Install libnotify-bin (or libnotify), or turn desktop.portable off.",
)


class NotifySendBanners:
    """plyer reports success whatever happens, so the server is asked beforehand."""

    def __init__(self, on_ready: OnReady) -> None:
        self._server = NotificationServer(on_ready)

    def show(self, message: Message) -> None:
        # Not plyer's facade. That drops urgency and expiry, and wherever a folder /app exists it
        # takes a way that breaks on an apostrophe.
        from plyer.platforms.linux.notification import NotifySendNotification

        body = literal_body(message, self._server.capabilities())
        try:
            NotifySendNotification()._notify(
                title=_no_option(message.title or APP_NAME),
                message=_no_option(body.replace("\\", "\\\\")),  # notify-send reads \n and \0
                app_name=APP_NAME,
                icon="dialog-warning" if message.urgency == "critical" else APP_ID,
                hint=f"string:desktop-entry:{APP_ID}",
                urgency=message.urgency,
                expire_time=str(expiry(message)),
            )
        except (OSError, UnicodeError) as error:
            raise NotDelivered(f"notify-send could not be run: {error}") from error

    def withdraw(self, key: str) -> None:
        """plyer cannot take a notification back."""

    def findings(self) -> list[Finding]:
        _, found = self._server.identify()
        if not shutil.which("notify-send"):
            found = NO_PROGRAM
        elif found.ok:
            found = replace(found, detail=f"{found.detail} Sent through plyer.")
        return [found, NO_BUTTONS]

    def close(self) -> None:
        self._server.bus.close()


def _no_option(text: str) -> str:
    return WORD_JOINER + text if text.startswith("-") else text
