"""Building a mechanism is its probe: the first that works wins, and a refusal says why."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

log = logging.getLogger(__name__)

Mechanism = TypeVar("Mechanism")


class Unavailable(Exception):
    """A mechanism cannot work here."""

    def __init__(self, reason: str, remedy: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.remedy = remedy


@dataclass(frozen=True)
class Finding:
    """Which mechanism serves a topic, or what is missing and what that costs."""

    topic: str
    ok: bool
    detail: str
    remedy: str = ""
    fatal: bool = False


def as_refusal(error: BaseException) -> Unavailable:
    if isinstance(error, Unavailable):
        return error
    summary = str(error).partition("\n")[0][:200]
    return Unavailable(f"It failed with {type(error).__name__}: {summary}.")


def first_working(
    candidates: Iterable[Callable[[], Mechanism]],
    explain: Callable[[BaseException], Unavailable] = as_refusal,
) -> tuple[Callable[[], Mechanism], Mechanism]:
    """The candidate and what it built, or `Unavailable` with every reason and the best remedy."""
    refusals: list[Unavailable] = []
    for candidate in candidates:
        try:
            return candidate, candidate()
        except (Exception, SystemExit) as error:  # pywinctl exits if it misses a program
            log.debug("%s is unavailable", candidate, exc_info=True)
            refusals.append(explain(error))
    reasons = dict.fromkeys(refusal.reason for refusal in refusals)
    raise Unavailable(
        " ".join(reasons) or "This desktop has no supported way to tell.",
        next((refusal.remedy for refusal in refusals if refusal.remedy), ""),
    )
