"""Sound and phone, standing in for an urgent banner that nobody sees or no server takes."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from guardian.durations import MINUTE
from guardian.engine.data.notification import Notification
from guardian.engine.delivery.urgent import LADDER
from guardian.settings.schema import Channel, Settings

BESIDE_THE_SCREEN: frozenset[Channel] = frozenset({"sound", "push"})
CALLS_AFTER = (0, *(rung.after for rung in LADDER if rung.channels))
_SAME_SPELL = 2 * MINUTE  # with a longer gap between tries, it is another occurrence


def with_phone(notification: Notification, settings: Settings) -> Notification:
    """For an empty room. By the ladder's next step the machine may be asleep."""
    wanted = settings.priority.urgent.escalate_channels and "push" in settings.delivery.channels
    if not wanted or notification.priority != "urgent" or "push" in notification.channels:
        return notification
    return replace(notification, channels=(*notification.channels, "push"))


@dataclass(slots=True)
class _Refused:
    since: float
    last_try: float
    calls: int = 0


class Fallback:
    """The ladder starts with the first banner, so without a server it would never ring.

    A refused notification is tried every few seconds, which must not ring each time.
    """

    def __init__(self) -> None:
        self._refused: dict[str, _Refused] = {}

    def channels(
        self, notification: Notification, taken: bool, active: Collection[Channel]
    ) -> frozenset[Channel]:
        """Which of the two to use, after this try of the screen."""
        key, now = notification.key, notification.t
        self._refused = {
            name: each
            for name, each in self._refused.items()
            if abs(now - each.last_try) < _SAME_SPELL
        }
        if taken:
            called_already = self._refused.pop(key, None)
            return BESIDE_THE_SCREEN.intersection(() if called_already else notification.channels)
        if notification.priority != "urgent":
            return frozenset()
        refused = self._refused.setdefault(key, _Refused(now, now))
        calls = sum(refused.since + after <= now for after in CALLS_AFTER)
        owed, refused.calls, refused.last_try = calls > refused.calls, calls, now
        return BESIDE_THE_SCREEN.intersection(active if owed else ())
