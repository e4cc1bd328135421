"""The last resort outside Linux: text alone, through plyer."""

from monitor.shared.identity import APP_NAME
from monitor.shared.probe import Finding
from notifier.message import Message, NotDelivered
from notifier.text import within_utf16

# Windows keeps these in fixed arrays of 64 and 256 UTF-16 units, the last of them a NUL.
TITLE_UNITS = 63
BODY_UNITS = 255

NO_BUTTONS = Finding(
    "buttons",
    False,
    "Notifications sent through plyer have no buttons.",
    "Answer from the tray menu or the command line, or turn desktop.portable off if it is on.",
)


class PlyerBanners:
    def show(self, message: Message) -> None:
        from plyer import notification

        title, body = (
            within_utf16(message.title, TITLE_UNITS),
            within_utf16(message.body, BODY_UNITS),
        )
        try:
            # Windows takes an empty body as the order to remove the balloon.
            notification.notify(title=title, message=body or " ", app_name=APP_NAME)
        except Exception as error:  # each of plyer's platforms fails in its own way
            raise NotDelivered(f"plyer could not show the notification: {error!r}") from error

    def withdraw(self, key: str) -> None:
        """plyer cannot take a notification back."""

    def findings(self) -> list[Finding]:
        detail = "Sent through plyer, which cannot tell whether they are shown."
        return [Finding("notifications", True, detail), NO_BUTTONS]

    def close(self) -> None:
        """Nothing is held open."""
