"""What stands in for words that came from a window, while `assistants.share_titles` is off."""

from typing import Any

HIDDEN_REMINDER = "Back to a postponed task"
HIDDEN_NOTE = (
    "Window titles and the names of documents are withheld. The person can allow them with: "
    "guardian config set assistants.share_titles true"
)

# Named one by one, so that a field added to the reports later is not shared by oversight.
_TASK_FIELDS = ("id", "app", "state", "confidence", "signals", "left")


def discreet_reminder(report: dict[str, Any]) -> dict[str, Any]:
    """One that leads back to a task is named for its document, and has its note for a body."""
    if not report["task"]:
        return report
    hidden = {**report, "title": HIDDEN_REMINDER, "body": ""}
    if "message" in report:
        said, found, _ = report["message"].rpartition(f": {report['title']}")
        hidden["message"] = f"{said}: {HIDDEN_REMINDER}" if found else HIDDEN_REMINDER
    return hidden


def discreet_task(report: dict[str, Any]) -> dict[str, Any]:
    return {name: report[name] for name in _TASK_FIELDS}
