"""Offers a pystray menu by the com.canonical.dbusmenu protocol; the panel draws it."""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from jeepney import Message

from notifier.linux.exported import Exported, Method, Variant
from notifier.linux.packed import STRUCT, Body, pack
from notifier.linux.pystray_parts import Line, Menu

PATH = "/MenuBar"
ROOT = 0
LAYOUT = "(ia{sv}av)"
_AS_VARIANT = pack("g", LAYOUT)

Properties = dict[str, Variant]
SUBMENU: Properties = {"children-display": ("s", "submenu")}
PROPERTIES: Properties = {
    "Version": ("u", 3),
    "Status": ("s", "normal"),
    "TextDirection": ("s", "ltr"),
    "IconThemePath": ("as", []),
}


@dataclass(slots=True)
class Node:
    """Kept while its line stays the same, since most panels read all lines after any change."""

    number: int
    properties: Properties
    children: dict[Hashable, "Node"]
    line: Line | None = None
    _packed: dict[tuple[str, ...], bytes] = field(default_factory=dict)
    _layout: tuple[tuple[int, list[str]], bytes] | None = None  # as it was last asked for

    def packed(self, names: list[str]) -> bytes:
        """Its number and those properties."""
        wanted = tuple(filter(names.__contains__, self.properties) if names else self.properties)
        if wanted not in self._packed:
            properties = {name: self.properties[name] for name in wanted}
            self._packed[wanted] = pack("(ia{sv})", (self.number, properties))
        return self._packed[wanted]

    def layout(self, depth: int, names: list[str]) -> bytes:
        """A negative depth means all the way down."""
        if self._layout is None or self._layout[0] != (depth, names):
            body = Body(self.packed(names))
            with body.array(1):
                for child in self.children.values() if depth else ():
                    body.extend(_AS_VARIANT)
                    body.add(child.layout(max(depth - 1, -1), names), STRUCT)
            self._layout = (depth, names), bytes(body)
        return self._layout[1]

    def with_all_below(self) -> list["Node"]:
        nodes = [self]
        for node in nodes:
            nodes += node.children.values()
        return nodes


class DBusMenu:
    """A line keeps its number for as long as it does the same thing, and no number is used twice.

    So a click on a menu that has changed meanwhile does what it said, or nothing.
    """

    def __init__(self, activate: Callable[[Line], None]) -> None:
        self._activate = activate
        self._revision = 0
        self._unused = itertools.count(ROOT + 1)
        self._nodes = {ROOT: Node(ROOT, SUBMENU, {})}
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
        old = self._nodes
        root = Node(ROOT, SUBMENU, self._children(menu, old[ROOT].children))
        self._nodes = nodes = {node.number: node for node in root.with_all_below()}
        changed = [(old[n], node) for n, node in nodes.items() if old.get(n, node) is not node]

        signals = []
        # GNOME does not read the labels of known lines again when the layout changes.
        reworded = [
            (now.number, now.properties) for was, now in changed if was.properties != now.properties
        ]
        if reworded:
            signals.append(self.exported.signal("ItemsPropertiesUpdated", reworded, []))
        # Qt's panels read only the menu that is named, and none of its submenus.
        for was, now in changed:
            if list(was.children) != list(now.children):
                self._revision += 1
                signals.append(self.exported.signal("LayoutUpdated", self._revision, now.number))
        return signals

    def _children(self, menu: Menu, before: dict[Hashable, Node]) -> dict[Hashable, Node]:
        children: dict[Hashable, Node] = {}
        seen: Counter[Hashable] = Counter()
        for item in menu:
            identity = item if item is Menu.SEPARATOR else item.identity
            seen[identity] += 1
            old = before.get(key := (identity, seen[identity]))
            children[key] = old if old and old.line is item else self._node(item, old)
        return children

    def _node(self, item: Line, old: Node | None) -> Node:
        number = old.number if old else next(self._unused)
        if item is Menu.SEPARATOR:
            return Node(number, {"type": ("s", "separator")}, {}, item)
        properties: Properties = {
            "label": ("s", item.text.replace("_", "__")),  # a single one marks an access key
            "enabled": ("b", item.enabled),
        }
        below = self._children(item.submenu or Menu(), old.children if old else {})
        return Node(number, properties | SUBMENU if below else properties, below, item)

    def _get_layout(self, parent: int, depth: int, names: list[str]) -> Body:
        body = Body(pack("u", self._revision))
        body.add(self._nodes[parent].layout(depth, names), STRUCT)
        return body

    def _get_group_properties(self, numbers: list[int], names: list[str]) -> Body:
        body, nodes = Body(), self._nodes
        with body.array(STRUCT):
            for node in filter(None, map(nodes.get, numbers or nodes)):
                body.add(node.packed(names), STRUCT)
        return body

    def _event(self, number: int, kind: str, data: Variant, timestamp: int) -> None:
        node = self._nodes.get(number)
        if kind == "clicked" and node and node.line and node.line.enabled:
            self._activate(node.line)  # a separator or a submenu does nothing

    def _event_group(self, events: list[tuple[int, str, Variant, int]]) -> tuple[Any, ...]:
        unknown = [number for number, *_ in events if number not in self._nodes]
        for event in events:
            self._event(*event)
        return (unknown,)
