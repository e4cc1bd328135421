"""What a click in the tray's menu does."""

from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

from guardian.app.api import Api

Arguments = ParamSpec("Arguments")


class Command(NamedTuple):
    """A call on the API, kept for a click. Unlike a partial, it can be compared."""

    method: Callable[..., object]
    arguments: tuple[object, ...]


def call(
    method: Callable[Concatenate[Api, Arguments], object],
    *arguments: Arguments.args,
    **_: Arguments.kwargs,
) -> Command:
    return Command(method, arguments)
