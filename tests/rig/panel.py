"""Our icon in a real panel: read over the bus, and driven with the mouse and the keyboard."""

from typing import NamedTuple

from jeepney import DBusAddress, Properties, new_method_call

from notifier import icons
from tests.rig.waiting import wait_until
from tests.rig.x11 import TRAY_WATCHER

WATCHER = DBusAddress("/StatusNotifierWatcher", TRAY_WATCHER, TRAY_WATCHER)
ICON = (16, 16)  # both trays of the rig put their first icon in the top left corner
PLUGIN_CLASS = "wrapper-2.0"  # the process in which xfce4-panel runs its tray


class MenuLine(NamedTuple):
    label: str
    enabled: bool
    children: list


class Panel:
    """The one item in the desktop's xfce4-panel."""

    def __init__(self, desktop):
        self._desktop = desktop

    def items(self):
        return self._desktop.bus.call(Properties(WATCHER).get("RegisteredStatusNotifierItems"))[0][
            1
        ]

    def property(self, name):
        item = DBusAddress("/StatusNotifierItem", self._owner(), "org.kde.StatusNotifierItem")
        return self._desktop.bus.call(Properties(item).get(name))[0][1]

    def menu(self):
        menu = DBusAddress(self.property("Menu"), self._owner(), "com.canonical.dbusmenu")
        _, root = self._desktop.bus.call(new_method_call(menu, "GetLayout", "iias", (0, -1, [])))
        return _line(root).children

    def labels(self):
        """Of all lines, those in submenus too."""
        return [each.label for line in self.menu() for each in (line, *line.children)]

    def open_menu(self):
        self._owner()
        wait_until(lambda: icon_colour(self._desktop), "the icon to be drawn")
        closed = self._popups()

        def opens():  # the panel ignores clicks until it has fetched the menu
            self._desktop.click(*ICON)
            try:
                return wait_until(lambda: self._popups() > closed, timeout=2)
            except AssertionError:
                return False

        wait_until(opens, "the menu to open")

    def choose(self, *path):
        """Open the menu and pick the line with these words; several lead through submenus."""
        self.open_menu()
        self.walk_to(*path)
        self._desktop.press("Return")

    def walk_to(self, *path):
        lines = self.menu()
        for depth, words in enumerate(path):
            usable = [line for line in lines if line.enabled]
            places = [place for place, line in enumerate(usable) if words in line.label]
            assert places, f"No {words!r} among {[line.label for line in usable]}"
            if depth:
                self._open_submenu(depth)
            self._desktop.press("Home", *["Down"] * places[0])
            lines = usable[places[0]].children

    def _open_submenu(self, depth):
        self._desktop.press("Right")
        wait_until(lambda: self._popups() > depth, "the submenu to open")

    def _popups(self):
        kinds = (
            self._desktop.run("xprop", "-id", str(window), "_NET_WM_WINDOW_TYPE", check=False)
            for window in self._desktop.visible(PLUGIN_CLASS)
        )
        return sum("MENU" in kind for kind in kinds)

    def _owner(self):
        (item,) = wait_until(self.items, "the icon to register")
        return item.partition("/")[0]


def icon_colour(desktop):
    """The colour of the icon's tile as it is on the screen, or None if there is no icon."""
    crop = ("-crop", "32x32+0+0", "-depth", "8")
    corner = desktop.run("import", "-silent", "-window", "root", *crop, "txt:-").lower()
    tiles = (icons.TEAL, icons.GREY, icons.INDIGO, icons.AMBER)
    return next((colour for colour in tiles if corner.count(colour) > 40), None)


def _line(layout):
    _, properties, children = layout
    label = properties.get("label", ("s", ""))[1].replace("__", "_")
    enabled = bool(label) and properties["enabled"][1]
    return MenuLine(label, enabled, [_line(child) for _, child in children])
