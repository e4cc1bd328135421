"""The tray on Linux: a StatusNotifierItem where a panel hosts those, else an XEmbed icon.

Panels come and go, so the choice is made again whenever one does.
"""

import logging
from typing import TYPE_CHECKING

from monitor.shared.identity import APP_ID
from monitor.shared.probe import Finding
from monitor.shared.wakeup import Wakeup
from notifier.backend import OnChoice, OnPresence
from notifier.icons import state_icon
from notifier.linux.pystray_parts import Icon, build_menu
from notifier.linux.status_item import StatusItem
from notifier.linux.tray_hosts import NO_TRAY, STATUS_NOTIFIER, XEMBED, may_have_xembed
from notifier.menu import TrayView
from notifier.text import TITLE_LIMIT, printable

if TYPE_CHECKING:
    from notifier.linux.xembed import XEmbedIcon

log = logging.getLogger(__name__)


class LinuxTray:
    def __init__(self, view: TrayView, on_choice: OnChoice, on_presence: OnPresence) -> None:
        self._view = view
        self._on_choice = on_choice
        self._on_presence = on_presence
        self._stopped = False
        self._finding = NO_TRAY
        self._wakeup = Wakeup()
        self._item = StatusItem(APP_ID, on_host=self._wakeup.set)
        self._xembed: XEmbedIcon | None = None
        self._has_x = may_have_xembed()
        self._applied: dict[Icon, TrayView] = {}

    def run(self) -> None:
        try:
            while not self._stopped:
                self._refresh()
                self._wakeup.wait(*([self._xembed] if self._xembed else []))
                self._wakeup.clear()
        finally:
            self._item.visible = False
            self._drop_xembed()
            self._wakeup.close()

    def update(self, view: TrayView) -> None:
        self._view = view
        self._wakeup.set()

    def stop(self) -> None:
        self._stopped = True
        self._wakeup.set()

    def finding(self) -> Finding:
        return self._finding

    def _refresh(self) -> None:
        self._apply_view(self._item)
        if self._item.hosted:
            self._drop_xembed()  # many panels host both kinds, and would show us twice
        elif self._item.hosted is False and self._has_x:
            self._refresh_xembed()
        embedded = self._xembed and self._xembed.embedded
        self._finding = STATUS_NOTIFIER if self._item.hosted else XEMBED if embedded else NO_TRAY
        self._on_presence(self._finding is not NO_TRAY)

    def _apply_view(self, icon: Icon) -> None:
        view, applied = self._view, self._applied.get(icon)
        if view is applied:
            return
        if applied is None or view.state != applied.state:
            icon.icon = state_icon(view.state)
        icon.menu = build_menu(view.menu, view.click, self._on_choice, icon.menu)
        icon.visible = True
        icon.title = printable(view.tooltip, TITLE_LIMIT)
        self._applied[icon] = view

    def _refresh_xembed(self) -> None:
        try:
            from notifier.linux.xembed import XEmbedIcon  # connects to the display

            self._xembed = self._xembed or XEmbedIcon(APP_ID)
            self._apply_view(self._xembed)
            self._xembed.handle_events()
        except Exception as error:  # Xlib's failures share no base class
            log.warning("No XEmbed tray icon: %s", error)
            self._has_x = False
            self._drop_xembed()

    def _drop_xembed(self) -> None:
        if icon := self._xembed:
            self._xembed = None
            self._applied.pop(icon, None)
            icon.close()
