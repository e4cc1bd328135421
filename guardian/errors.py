"""The one error that is meant for the person."""

from typing import Literal

# What a front end may want to tell apart. The words are free to change; these are not.
Code = Literal[
    "refused",  # any other
    "not_running",
    "no_such_reminder",
    "no_such_task",
    "ends_repeat",
    "paused",  # a repeat
    "too_many",  # active reminders
    "no_calendar",
    "no_phone_service",
    "model_unnamed",
    "model_address",
]


class Refusal(Exception):
    """One line: what is wrong, and what to do about it."""

    def __init__(self, message: str, code: Code = "refused") -> None:
        super().__init__(message)
        self.code = code
