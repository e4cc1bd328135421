"""The icon in the menu bar. For the main thread only."""

from collections.abc import Callable, Sequence
from typing import Any

import AppKit
import Foundation

from monitor.shared.identity import APP_NAME
from notifier.backend import OnChoice
from notifier.menu import SEPARATOR, Entry
from notifier.text import LABEL_LIMIT, one_line

POINTS = 18


class IGMenuDelegate(Foundation.NSObject):  # type: ignore[misc]
    entries: Callable[[], Sequence[Entry]]
    on_choice: OnChoice

    def menuNeedsUpdate_(self, menu: Any) -> None:
        """Filled as it opens, so that no line moves under the pointer."""
        menu.removeAllItems()
        _fill(menu, self.entries(), self)

    def choose_(self, item: Any) -> None:
        self.on_choice(item.representedObject().command)


class StatusItem:
    def __init__(self, entries: Callable[[], Sequence[Entry]], on_choice: OnChoice) -> None:
        self._delegate = IGMenuDelegate.alloc().init()  # the menu does not keep it alive
        self._delegate.entries, self._delegate.on_choice = entries, on_choice
        self._menu = AppKit.NSMenu.alloc().init()
        self._menu.setDelegate_(self._delegate)
        _fill(self._menu, entries(), self._delegate)
        bar = AppKit.NSStatusBar.systemStatusBar()
        self._item = bar.statusItemWithLength_(AppKit.NSSquareStatusItemLength)
        self._item.setMenu_(self._menu)

    def draw(self, png: bytes, tooltip: str) -> None:
        data = Foundation.NSData.dataWithBytes_length_(png, len(png))
        image = AppKit.NSImage.alloc().initWithData_(data)
        image.setSize_((POINTS, POINTS))
        image.setAccessibilityDescription_(APP_NAME)
        self._item.button().setImage_(image)
        self._item.button().setToolTip_(tooltip)

    def remove(self) -> None:
        self._menu.cancelTracking()  # an open menu runs a loop of its own
        AppKit.NSStatusBar.systemStatusBar().removeStatusItem_(self._item)


def _fill(menu: Any, entries: Sequence[Entry], target: Any) -> None:
    menu.setAutoenablesItems_(False)
    for entry in entries:
        if entry == SEPARATOR:
            menu.addItem_(AppKit.NSMenuItem.separatorItem())
            continue
        item = menu.addItemWithTitle_action_keyEquivalent_(
            one_line(entry.label, LABEL_LIMIT), None, ""
        )
        item.setEnabled_(entry.enabled)
        if entry.children:
            item.setSubmenu_(AppKit.NSMenu.alloc().init())
            _fill(item.submenu(), entry.children, target)
        elif entry.enabled:
            item.setTarget_(target)
            item.setAction_("choose:")
            item.setRepresentedObject_(entry)  # pyobjc would convert a tuple or a string
