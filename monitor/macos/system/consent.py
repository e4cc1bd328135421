"""What asking for a permission takes: a dialog, the system's prompt, and a note that we did."""

import CoreFoundation
import HIServices

from monitor.macos.system import pooled
from monitor.shared.identity import BUNDLE_ID

_NOTE = "AccessibilityExplained"
_RESPONSE_BITS = 0x3


@pooled()
def was_explained() -> bool:
    return bool(CoreFoundation.CFPreferencesCopyAppValue(_NOTE, BUNDLE_ID))


@pooled()
def set_explained(explained: bool) -> None:
    CoreFoundation.CFPreferencesSetAppValue(_NOTE, explained, BUNDLE_ID)
    CoreFoundation.CFPreferencesAppSynchronize(BUNDLE_ID)


@pooled()
def confirm(headline: str, text: str, yes: str, no: str) -> bool:
    """Blocks until answered. The system draws the dialog, so any thread may call this."""
    level = CoreFoundation.kCFUserNotificationNoteAlertLevel
    error, response = CoreFoundation.CFUserNotificationDisplayAlert(
        0, level, None, None, None, headline, text, yes, no, None, None
    )
    chose_yes = response & _RESPONSE_BITS == CoreFoundation.kCFUserNotificationDefaultResponse
    return bool(chose_yes and not error)


@pooled()
def prompt() -> None:
    """Puts us on the list in System Settings, and offers to open it."""
    HIServices.AXIsProcessTrustedWithOptions({HIServices.kAXTrustedCheckOptionPrompt: True})
