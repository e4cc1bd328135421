"""Answers calls to an object that we offer on the bus."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from jeepney import DBusAddress, HeaderFields, Message, new_error, new_method_return, new_signal

from monitor.shared.dbus import PROPERTIES, Received
from notifier.linux.packed import Body, PackedMessage

INTROSPECTABLE = "org.freedesktop.DBus.Introspectable"

Variant = tuple[str, Any]  # a signature and a value


class Method(NamedTuple):
    """`takes` and `gives` list the types of the arguments and results, apart by spaces."""

    takes: str
    gives: str
    run: Callable[..., tuple[Any, ...] | Body | None]


class Exported:
    """One object with one interface, and read-only properties."""

    def __init__(
        self,
        path: str,
        interface: str,
        methods: Mapping[str, Method],
        signals: Mapping[str, str],
        properties: Callable[[], dict[str, Variant]],
    ) -> None:
        self.path = path
        self._interface = interface
        self._signals = signals
        self._properties = properties
        self._interfaces = {
            interface: methods,
            PROPERTIES: {
                "Get": Method("s s", "v", lambda _, name: (properties()[name],)),
                "GetAll": Method("s", "a{sv}", lambda _: (properties(),)),
            },
            INTROSPECTABLE: {"Introspect": Method("", "s", lambda: (self._describe(),))},
        }

    def answer(self, call: Received) -> Message:
        fields = call.message.header.fields
        interface = fields.get(HeaderFields.interface, self._interface)
        method = self._interfaces.get(interface, {}).get(call.member)
        if method is None:
            return _refusal(call, "UnknownMethod")
        if fields.get(HeaderFields.signature, "") != _signature(method.takes):
            return _refusal(call, "InvalidArgs")
        try:
            results = method.run(*call.body)
        except KeyError:  # no such property, or no such menu item any more
            return _refusal(call, "InvalidArgs")
        reply = new_method_return(call.message, _signature(method.gives) or None, results or ())
        return PackedMessage(reply.header, results) if isinstance(results, Body) else reply

    def signal(self, name: str, *arguments: object) -> Message:
        emitter = DBusAddress(self.path, interface=self._interface)
        return new_signal(emitter, name, _signature(self._signals[name]) or None, arguments)

    def _describe(self) -> str:
        parts = [
            f'<method name="{name}">{_arguments(takes, "in")}{_arguments(gives, "out")}</method>'
            for name, (takes, gives, _) in self._interfaces[self._interface].items()
        ]
        parts += [
            f'<signal name="{name}">{_arguments(types, "out")}</signal>'
            for name, types in self._signals.items()
        ]
        parts += [
            f'<property name="{name}" type="{kind}" access="read"/>'
            for name, (kind, _) in self._properties().items()
        ]
        return f'<node><interface name="{self._interface}">{"".join(parts)}</interface></node>'


def answer(call: Received, *objects: Exported) -> Message:
    """By the object that the call is for."""
    path = call.message.header.fields[HeaderFields.path]
    target = next((each for each in objects if each.path == path), None)
    return target.answer(call) if target else _refusal(call, "UnknownObject")


def _refusal(call: Received, reason: str) -> Message:
    return new_error(call.message, f"org.freedesktop.DBus.Error.{reason}", "s", (call.member,))


def _signature(types: str) -> str:
    return types.replace(" ", "")


def _arguments(types: str, direction: str) -> str:
    return "".join(f'<arg type="{kind}" direction="{direction}"/>' for kind in types.split())
