"""Any program on the bus can send us a signal, so only those of the service's owner count."""

from collections.abc import Iterable, Iterator

from monitor.shared.dbus import Received
from monitor.shared.probe import Unavailable


def sent_by(owner: str | None, signals: Iterable[Received], if_gone: str) -> Iterator[Received]:
    """For a bus that is subscribed to that one service's changes of owner, which end it."""
    for signal in signals:
        if signal.member == "NameOwnerChanged":
            raise Unavailable(if_gone)
        if signal.sender == owner:
            yield signal
