"""pystray's classes, imported without its search for a back end, and our menus in its terms."""

import os
from collections.abc import Hashable
from typing import Any

from notifier.backend import OnChoice
from notifier.menu import SEPARATOR, Command, Entry
from notifier.text import LABEL_LIMIT, one_line

# Left to itself pystray loads GTK if it can, and else fails where there is no X display.
_preference = os.environ.get("PYSTRAY_BACKEND")
os.environ["PYSTRAY_BACKEND"] = "dummy"
try:
    from pystray._base import Icon, Menu, MenuItem
finally:
    del os.environ["PYSTRAY_BACKEND"]
    if _preference is not None:
        os.environ["PYSTRAY_BACKEND"] = _preference

__all__ = ["Icon", "Line", "Menu", "build_menu"]


class Line(MenuItem):  # type: ignore[misc]
    """A menu item that can be recognised in the next version of the menu."""

    def __init__(self, entry: Entry, on_choice: OnChoice, **options: Any) -> None:
        self.entry = entry
        # What it does counts, not what it says: the words may change while the menu is open.
        self.identity: Hashable = entry.label if entry.children else entry.command
        super().__init__(
            one_line(entry.label, LABEL_LIMIT),
            Menu(*_items(entry.children, on_choice, {}))
            if entry.children
            else lambda: on_choice(entry.command),
            enabled=entry.enabled,
            **options,
        )

    @property
    def visible(self) -> bool:
        """pystray would go through all of its submenus, each time that the menu above is read."""
        return not self.default


def build_menu(
    entries: tuple[Entry, ...], click: Command | None, on_choice: OnChoice, before: Menu | None
) -> Menu:
    """With the lines of `before` that have not changed."""
    earlier = () if before is None else before.items
    known = {each.entry.label: each for each in earlier if each is not Menu.SEPARATOR}
    items = _items(entries, on_choice, known)
    if click is not None:
        items.append(Line(Entry("", click), on_choice, default=True))
    return Menu(*items)


def _items(
    entries: tuple[Entry, ...], on_choice: OnChoice, known: dict[str, Line]
) -> list[MenuItem]:
    def item(entry: Entry) -> MenuItem:
        line = known.get(entry.label)
        return line if line and line.entry == entry else Line(entry, on_choice)

    return [Menu.SEPARATOR if entry == SEPARATOR else item(entry) for entry in entries]
