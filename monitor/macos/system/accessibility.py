"""The Accessibility API. Each call is a message to the other app, and waits for its answer."""

from collections.abc import Callable
from typing import Any

import CoreFoundation
import HIServices
import objc

from monitor.macos.system import pooled

Element = Any  # an AXUIElementRef; two are equal if they stand for the same thing

TIMEOUT = 0.5  # a hung app would otherwise hold us for six seconds a call


class Failure(Exception):
    """The app gave no answer."""


class Busy(Failure):
    """It is hung, or still starting."""


class Gone(Failure):
    """The element no longer exists."""


class Forbidden(Failure):
    """We lack the permission."""


_FAILURES: dict[int, type[Failure]] = {
    HIServices.kAXErrorCannotComplete: Busy,
    HIServices.kAXErrorInvalidUIElement: Gone,
    HIServices.kAXErrorAPIDisabled: Forbidden,
}
_listeners: dict[Any, Callable[[Element, str], None]] = {}  # by AXObserverRef


def is_trusted() -> bool:
    """Never prompts."""
    return bool(HIServices.AXIsProcessTrusted())


def limit_waiting() -> None:
    """Set on the system-wide element, the timeout holds for the whole process."""
    HIServices.AXUIElementSetMessagingTimeout(HIServices.AXUIElementCreateSystemWide(), TIMEOUT)


def application(pid: int) -> Element:
    return HIServices.AXUIElementCreateApplication(pid)


@pooled()
def read(element: Element, attribute: str) -> Any:
    """None if the element has no such value."""
    error, value = HIServices.AXUIElementCopyAttributeValue(element, attribute, None)
    return value if _succeeded(error) else None


@pooled()
def text(element: Element, attribute: str) -> str:
    value = read(element, attribute)
    return str(value) if isinstance(value, str) else ""


@pooled()
def elements(element: Element, attribute: str) -> list[Element]:
    return list(read(element, attribute) or ())


@pooled()
def path(element: Element) -> str:
    url = read(element, "AXURL")
    return "" if url is None else str(url.path() or "")


def size(element: Element) -> tuple[float, float] | None:
    if (value := read(element, "AXSize")) is None:
        return None
    known, extent = HIServices.AXValueGetValue(value, HIServices.kAXValueCGSizeType, None)
    return (extent[0], extent[1]) if known else None


@pooled()
def write(element: Element, attribute: str, value: bool) -> bool:
    return _succeeded(HIServices.AXUIElementSetAttributeValue(element, attribute, value))


@pooled()
def perform(element: Element, action: str) -> bool:
    return _succeeded(HIServices.AXUIElementPerformAction(element, action))


def _succeeded(error: int) -> bool:
    if error in _FAILURES:
        raise _FAILURES[error]
    return error == 0


# macOS keeps this pointer, so pyobjc takes only a plain function that was prepared for it.
@objc.callbackFor(HIServices.AXObserverCreate)  # type: ignore[untyped-decorator]
def _on_notification(observer: Any, element: Element, name: str, context: Any) -> None:
    if tell := _listeners.get(observer):
        tell(element, str(name))


class Observer:
    """One app's notifications."""

    def __init__(self, pid: int, tell: Callable[[Element, str], None]) -> None:
        error, self._observer = HIServices.AXObserverCreate(pid, _on_notification, None)
        if not _succeeded(error):
            raise Busy
        _listeners[self._observer] = tell
        self._source = HIServices.AXObserverGetRunLoopSource(self._observer)
        loop = CoreFoundation.CFRunLoopGetMain()
        CoreFoundation.CFRunLoopAddSource(loop, self._source, CoreFoundation.kCFRunLoopCommonModes)
        CoreFoundation.CFRunLoopWakeUp(loop)

    @pooled()
    def add(self, element: Element, name: str) -> None:
        """Harmless if it was added before, or if the app never sends it."""
        _succeeded(HIServices.AXObserverAddNotification(self._observer, element, name, None))

    @pooled()
    def remove(self, element: Element, name: str) -> None:
        HIServices.AXObserverRemoveNotification(self._observer, element, name)

    def close(self) -> None:
        CoreFoundation.CFRunLoopRemoveSource(
            CoreFoundation.CFRunLoopGetMain(), self._source, CoreFoundation.kCFRunLoopCommonModes
        )
        del _listeners[self._observer]
