"""A StatusNotifierItem back end for pystray: KDE, Xfce, Cinnamon, waybar, GNOME's extension."""

from collections.abc import Callable

from PIL import Image

from monitor.shared.dbus import BackgroundBus, Received, owner_changes
from monitor.shared.identity import APP_NAME
from notifier.icons import scaled
from notifier.linux import dbusmenu
from notifier.linux.exported import Exported, Method, Variant, answer
from notifier.linux.pystray_parts import Icon, Menu
from notifier.linux.tray_hosts import WATCHER, WATCHER_NAME, host_query
from notifier.text import escape_markup

SIZES = (16, 22, 24, 32, 48, 64)

Pixmap = tuple[int, int, bytes]


class StatusItem(Icon):  # type: ignore[misc]
    """On the bus while `visible`. It needs no `run`: the bus has a thread of its own.

    `hosted` is None until it is known whether a panel shows us; `on_host` follows each change.
    """

    HAS_MENU_RADIO = False
    HAS_NOTIFICATION = False

    def __init__(self, name: str, on_host: Callable[[], None]) -> None:
        super().__init__(name)
        self.hosted: bool | None = None
        self._on_host = on_host
        self._pixmaps: list[Pixmap] = []
        self._dbusmenu = dbusmenu.DBusMenu(lambda line: line(self))
        # A panel that can draw the menu does so on any click, and calls neither of the first two.
        methods = {
            "Activate": Method("i i", "", lambda x, y: self()),
            "ContextMenu": Method("i i", "", lambda x, y: self()),
            "SecondaryActivate": Method("i i", "", lambda x, y: None),
            "Scroll": Method("i s", "", lambda delta, orientation: None),
        }
        signals = {"NewIcon": "", "NewToolTip": ""}
        self._item = Exported(
            "/StatusNotifierItem", "org.kde.StatusNotifierItem", methods, signals, self._properties
        )
        from_watcher = {"sender": WATCHER_NAME, "interface": WATCHER_NAME}
        self._bus = BackgroundBus(
            [owner_changes(WATCHER_NAME), from_watcher], self._on_message, self._on_watcher
        )

    # pystray calls these, on the thread that changes the icon.

    def _show(self) -> None:
        self._bus.open()

    def _hide(self) -> None:
        self._bus.close()  # the protocol has no other way to leave

    def _update_icon(self) -> None:
        self._pixmaps = [_pixmap(scaled(self.icon, size)) for size in SIZES]
        self._icon_valid = True
        self._bus.send(self._item.signal("NewIcon"))

    def _update_title(self) -> None:
        self._bus.send(self._item.signal("NewToolTip"))

    def _update_menu(self) -> None:
        for signal in self._dbusmenu.replace(Menu() if self.menu is None else self.menu):
            self._bus.send(signal)

    # The rest runs on the bus's thread.

    def __call__(self) -> None:
        self.menu(self)  # pystray would also rebuild the menu, from this second thread

    def _properties(self) -> dict[str, Variant]:
        # The first line of a tooltip is its heading; only the rest may hold markup.
        heading, _, rest = self.title.partition("\n")
        return {
            "Category": ("s", "ApplicationStatus"),
            "Id": ("s", self.name),
            "Title": ("s", APP_NAME),
            "Status": ("s", "Active"),
            "WindowId": ("i", 0),
            "IconName": ("s", ""),
            "IconPixmap": ("a(iiay)", self._pixmaps),
            "OverlayIconName": ("s", ""),
            "OverlayIconPixmap": ("a(iiay)", []),
            "AttentionIconName": ("s", ""),
            "AttentionIconPixmap": ("a(iiay)", []),
            "ToolTip": ("(sa(iiay)ss)", ("", [], heading, escape_markup(rest))),
            "ItemIsMenu": ("b", True),
            "Menu": ("o", dbusmenu.PATH),
        }

    def _on_message(self, message: Received) -> None:
        if message.is_call:
            self._bus.send(answer(message, self._item, self._dbusmenu.exported))
        elif message.member == "NameOwnerChanged":
            self._on_watcher(bool(message.body[2]))
        elif message.member.startswith("StatusNotifierHost"):
            self._ask_for_host()

    def _on_watcher(self, may_be_there: bool) -> None:
        if not may_be_there:
            self._set_hosted(False)
            return
        call = WATCHER.method_call("RegisterStatusNotifierItem", "s", self._bus.unique_name)
        self._bus.send(call, self._on_registered)

    def _on_registered(self, reply: Received) -> None:
        if reply.error:
            self._set_hosted(False)
        else:
            self._ask_for_host()

    def _ask_for_host(self) -> None:
        self._bus.send(
            host_query(), lambda reply: self._set_hosted(not reply.error and reply.body[0][1])
        )

    def _set_hosted(self, hosted: bool) -> None:
        if hosted != self.hosted:
            self.hosted = hosted
            self._on_host()


def _pixmap(image: Image.Image) -> Pixmap:
    red, green, blue, alpha = image.split()
    return image.width, image.height, Image.merge("RGBA", (alpha, red, green, blue)).tobytes()
