"""Chooses the first mechanism that works, and puts the outcome into words."""

import importlib
from dataclasses import dataclass
from typing import Any

from monitor.shared.probe import Finding, Unavailable
from monitor.source import Source, Topic

_COSTS: dict[Topic, str] = {
    "windows": "Without the window in front there are no nudges; reminders still work.",
    "input": "Unfinished work is judged from titles and time alone.",
    "hotkey": "Quick add opens only from the tray or with `guardian add`.",
    "idle": "Time away from an unlocked desk counts as time at it.",
    "sleep": "Sleep is noticed only afterwards, and a locked screen may count as idle time.",
    "screensaver": "A locked screen may count as idle time.",
    "calls": "A meeting is recognised by its window alone.",
    "dnd": "Notifications are sent during do-not-disturb, and the desktop may hide them.",
}


@dataclass(frozen=True)
class Mechanism:
    """A candidate whose file, and so its platform library, is imported only when it is tried."""

    module: str
    factory: str
    arguments: tuple[Any, ...] = ()

    def __call__(self) -> Source:
        source: Source = getattr(importlib.import_module(self.module), self.factory)(
            *self.arguments
        )
        return source


def working(topic: Topic, source: Source) -> Finding:
    if source.shortfall is None:
        return Finding(topic, True, source.detail)
    detail = f"{source.detail}, partial: {source.shortfall.reason}"
    return Finding(topic, False, detail, source.shortfall.remedy)


def missing(topic: Topic, refusal: Unavailable) -> Finding:
    return Finding(topic, False, f"{refusal.reason} {_COSTS[topic]}", refusal.remedy)
