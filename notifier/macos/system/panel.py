"""A small window above all others that never takes the keyboard. For the main thread only."""

from collections.abc import Callable, Sequence
from typing import Any

import AppKit
import CoreFoundation
import Foundation

from monitor.shared.identity import APP_NAME
from notifier.message import Button
from notifier.text import LABEL_LIMIT, one_line

TEXT_WIDTH = 340
MARGIN = 12
MOST_LINES = 8

_STYLE = (
    AppKit.NSWindowStyleMaskTitled
    | AppKit.NSWindowStyleMaskUtilityWindow
    | AppKit.NSWindowStyleMaskNonactivatingPanel
)
_EVERYWHERE = (
    AppKit.NSWindowCollectionBehaviorCanJoinAllSpaces
    | AppKit.NSWindowCollectionBehaviorFullScreenAuxiliary
)


class IGPanelTarget(Foundation.NSObject):  # type: ignore[misc]
    on_press: Callable[[int], None]

    def press_(self, button: Any) -> None:
        self.on_press(button.tag())


class Panel:
    def __init__(
        self, title: str, body: str, buttons: Sequence[Button], on_action: Callable[[str], None]
    ) -> None:
        self._target = IGPanelTarget.alloc().init()  # buttons do not keep it alive
        self._target.on_press = lambda index: on_action(buttons[index].action)
        row = [self._button(index, button) for index, button in enumerate(buttons)]
        column = AppKit.NSStackView.stackViewWithViews_(
            [
                _label(title, AppKit.NSFont.boldSystemFontOfSize_(0)),
                *([_label(body, AppKit.NSFont.systemFontOfSize_(0))] if body else []),
                AppKit.NSStackView.stackViewWithViews_(row),
            ]
        )
        column.setOrientation_(AppKit.NSUserInterfaceLayoutOrientationVertical)
        column.setAlignment_(AppKit.NSLayoutAttributeLeading)
        column.setEdgeInsets_((MARGIN, MARGIN, MARGIN, MARGIN))
        needed = column.fittingSize()
        size = max(needed.width, TEXT_WIDTH + 2 * MARGIN), needed.height
        self._window = AppKit.NSPanel.alloc().initWithContentRect_styleMask_backing_defer_(
            ((0, 0), size), _STYLE, AppKit.NSBackingStoreBuffered, False
        )
        column.setTranslatesAutoresizingMaskIntoConstraints_(True)  # the window gives it its size
        self._window.setContentView_(column)
        self._window.setTitle_(APP_NAME)
        self._window.setReleasedWhenClosed_(False)  # Python holds it too
        self._window.setHidesOnDeactivate_(False)
        self._window.setBecomesKeyOnlyIfNeeded_(True)
        self._window.setLevel_(AppKit.NSStatusWindowLevel)
        self._window.setCollectionBehavior_(_EVERYWHERE)

    def place(self, below: float) -> float:
        """Show it at the right, `below` points under the menu bar. Returns where it ends."""
        (left, bottom), (width, height) = AppKit.NSScreen.mainScreen().visibleFrame()
        size = self._window.frame().size
        corner = left + width - size.width - MARGIN, bottom + height - below - MARGIN
        self._window.setFrameTopLeftPoint_(corner)
        self._window.orderFrontRegardless()
        return float(below + MARGIN + size.height)

    def close(self) -> None:
        self._window.close()
        self._target.on_press = lambda index: None  # Python cannot collect a cycle through Cocoa

    def _button(self, index: int, button: Button) -> Any:
        label = one_line(button.label, LABEL_LIMIT)
        control = AppKit.NSButton.buttonWithTitle_target_action_(label, self._target, "press:")
        control.setTag_(index)
        return control


def _label(text: str, font: Any) -> Any:
    label = AppKit.NSTextField.wrappingLabelWithString_(text)
    label.setFont_(font)
    label.setSelectable_(False)  # else a click on it would take the keyboard
    label.setPreferredMaxLayoutWidth_(TEXT_WIDTH)
    label.setMaximumNumberOfLines_(MOST_LINES)
    return label


def post_notice(title: str, body: str) -> bool:
    """A dialog that the system draws. It needs no run loop, and outlives the process."""
    level = CoreFoundation.kCFUserNotificationNoteAlertLevel
    return not CoreFoundation.CFUserNotificationDisplayNotice(
        0, level, None, None, None, title, body, None
    )
