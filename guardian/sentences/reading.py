"""What the reader makes of a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from guardian.engine.reminders.reminder import Draft
from guardian.errors import Refusal
from guardian.sentences.anchors import Anchor

Role = Literal["time", "repeat", "priority", "context"]


@dataclass(frozen=True, slots=True)
class Span:
    """Characters of the sentence that were taken for something other than the title."""

    start: int
    end: int
    role: Role


@dataclass(frozen=True, slots=True)
class Reading:
    draft: Draft
    anchor: Anchor | None
    spans: tuple[Span, ...]


class Unclear(Refusal):
    """`spans` are the words at fault; `choices` are readings that may have been meant."""

    def __init__(
        self, message: str, spans: Iterable[Span] = (), choices: Iterable[Reading] = ()
    ) -> None:
        super().__init__(message)
        self.spans, self.choices = tuple(spans), tuple(choices)
