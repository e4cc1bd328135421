"""Offers a pystray menu by the com.canonical.dbusmenu protocol; the panel draws it."""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from jeepney import Message

from notifier.linux.exported import Exported, Method, Variant
from notifier.linux.pystray_parts import Line, Menu

PATH = "/MenuBar"
ROOT = 0
LAYOUT = "(ia{sv}av)"

Properties = dict[str, Variant]
SUBMENU: Properties = {"children-display": ("s", "submenu")}
PROPERTIES: Properties = {
    "Version": ("u", 3),
    "Status": ("s", "normal"),
    "TextDirection": ("s", "ltr"),
    "IconThemePath": ("as", []),
}


class Node(NamedTuple):
    properties: Properties
    children: list[int]
    line: Line | None = None


class DBusMenu:
    """A line keeps its number for as long as it does the same thing, and no number is used twice.

    So a click on a menu that has changed meanwhile does what it said, or nothing.
    """

    def __init__(self, activate: Callable[[Line], None]) -> None:
        self._activate = activate
        self._revision = 0
        self._unused = itertools.count(ROOT + 1)
        self._numbers: dict[Hashable, int] = {}
        self._nodes = {ROOT: Node(SUBMENU, [])}
        methods = {
            "GetLayout": Method("i i as", f"u {LAYOUT}", self._get_layout),
            "GetGroupProperties": Method("ai as", "a(ia{sv})", self._get_group_properties),
            "GetProperty": Method("i s", "v", lambda n, name: (self._nodes[n].properties[name],)),
            "Event": Method("i s v u", "", self._event),
            "EventGroup": Method("a(isvu)", "ai", self._event_group),
            "AboutToShow": Method("i", "b", lambda number: (False,)),
            "AboutToShowGroup": Method("ai", "ai ai", lambda numbers: ([], [])),
        }
        signals = {"LayoutUpdated": "u i", "ItemsPropertiesUpdated": "a(ia{sv}) a(ias)"}
        self.exported = Exported(
            PATH, "com.canonical.dbusmenu", methods, signals, lambda: PROPERTIES
        )

    def replace(self, menu: Menu) -> list[Message]:
        """Offer this menu from now on. Returns the signals that tell the panel what changed."""
        old, numbers = self._nodes, dict[Hashable, int]()
        nodes: dict[int, Node] = {}
        nodes[ROOT] = Node(SUBMENU, self._add(menu, ROOT, nodes, numbers))
        self._nodes, self._numbers = nodes, numbers

        signals = []
        # GNOME does not read the labels of known lines again when the layout changes.
        reworded = [
            (number, node.properties)
            for number, node in nodes.items()
            if number in old and old[number].properties != node.properties
        ]
        if reworded:
            signals.append(self.exported.signal("ItemsPropertiesUpdated", reworded, []))
        if _shape(old) != _shape(nodes):
            self._revision += 1
            signals.append(self.exported.signal("LayoutUpdated", self._revision, ROOT))
        return signals

    def _add(
        self, menu: Menu, parent: int, nodes: dict[int, Node], numbers: dict[Hashable, int]
    ) -> list[int]:
        children = []
        seen: Counter[Hashable] = Counter()
        for item in menu:
            identity = item if item is Menu.SEPARATOR else item.identity
            seen[identity] += 1
            key = (parent, identity, seen[identity])
            number = numbers[key] = self._numbers.get(key) or next(self._unused)
            children.append(number)
            if item is Menu.SEPARATOR:
                nodes[number] = Node({"type": ("s", "separator")}, [])
                continue
            properties: Properties = {
                "label": ("s", item.text.replace("_", "__")),  # a single one marks an access key
                "enabled": ("b", item.enabled),
            }
            if item.submenu:
                below = self._add(item.submenu, number, nodes, numbers)
                nodes[number] = Node(properties | SUBMENU, below)
            else:
                nodes[number] = Node(properties, [], item if item.enabled else None)
        return children

    def _get_layout(self, parent: int, depth: int, names: list[str]) -> tuple[Any, ...]:
        return self._revision, _layout(self._nodes, parent, depth, names)

    def _get_group_properties(self, numbers: list[int], names: list[str]) -> tuple[Any, ...]:
        nodes = self._nodes
        return ([(n, _only(names, nodes[n].properties)) for n in numbers or nodes if n in nodes],)

    def _event(self, number: int, kind: str, data: Variant, timestamp: int) -> None:
        node = self._nodes.get(number)
        if kind == "clicked" and node and node.line:
            self._activate(node.line)

    def _event_group(self, events: list[tuple[int, str, Variant, int]]) -> tuple[Any, ...]:
        unknown = [number for number, *_ in events if number not in self._nodes]
        for event in events:
            self._event(*event)
        return (unknown,)


def _layout(nodes: dict[int, Node], number: int, depth: int, names: list[str]) -> tuple[Any, ...]:
    """A negative depth means all the way down."""
    node = nodes[number]
    below = [(LAYOUT, _layout(nodes, n, depth - 1, names)) for n in node.children if depth]
    return number, _only(names, node.properties), below


def _only(names: list[str], properties: Properties) -> Properties:
    return {name: value for name, value in properties.items() if not names or name in names}


def _shape(nodes: dict[int, Node]) -> dict[int, list[int]]:
    return {number: node.children for number, node in nodes.items()}
