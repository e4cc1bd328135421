"""Refusals are written for a terminal. Those that a window can meet are said without commands."""

_IN_A_WINDOW = {
    "Intent Guardian is not running": "Intent Guardian is not running: start it first.",
    "No open reminder has the id": "That reminder was answered or deleted in the meantime.",
    "No suspended task has the id": "That task is no longer waiting for you.",
    "No language model is named": "Give the model’s name in Settings, under Connections.",
    "The setting language_model.url is no usable address": (
        "Write the model’s address as http://localhost:11434/v1 in Settings, under Connections."
    ),
    "No service is set up": "Add a service first.",
}


def for_a_window(refusal: str) -> str:
    return next((new for old, new in _IN_A_WINDOW.items() if refusal.startswith(old)), refusal)
