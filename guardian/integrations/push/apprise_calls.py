"""The child's job: Apprise itself. Its messages may quote a URL, so none is passed on."""

import logging
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import partial

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat

from guardian.errors import Refusal
from guardian.system.children import in_background

_UNKNOWN = "Apprise does not know this URL: compare it with its manual's examples."
# Apprise may send on a thread of its own, to which it hands the caller's context.
_statuses: ContextVar[list[str]] = ContextVar("statuses")


class _StatusReader(logging.Handler):
    """Apprise tells what a server answered only in its log."""

    def emit(self, record: logging.LogRecord) -> None:
        if found := re.search(r"error=([45]\d\d)\b", record.getMessage()):
            _statuses.get([]).append(found[1])


def name_of(url: str) -> str:
    return str(_service(url).service_name)


def notify_all(urls: Sequence[str], title: str, body: str, limit: float) -> list[str | None]:
    """All at once. For each, why it failed, or None."""
    logging.getLogger("apprise").addHandler(_StatusReader())
    deadline = time.monotonic() + limit
    problems: list[str | None] = []
    for outcome in [in_background(partial(_notify, url, title, body)) for url in urls]:
        try:
            outcome.result(max(deadline - time.monotonic(), 0))
            problems.append(None)
        except TimeoutError:
            problems.append(f"The service did not answer in {limit:g} seconds: try again later.")
        except Refusal as refusal:
            problems.append(str(refusal))
    return problems


def _service(url: str) -> NotifyBase:
    name = "Intent Guardian"
    # With its images, the phone would fetch Apprise's logo from a third party for each message.
    asset = AppriseAsset(
        app_id=name, app_desc=name, image_url_mask="", image_url_logo="", async_mode=False
    )
    with suppress(Exception):  # each service parses its URLs in its own way
        if service := Apprise.instantiate(url, asset=asset):
            return service
    raise Refusal(_UNKNOWN)


def _notify(url: str, title: str, body: str) -> None:
    statuses: list[str] = []
    _statuses.set(statuses)
    if Apprise(_service(url)).notify(body, title, body_format=NotifyFormat.TEXT):
        return
    if statuses:
        status = statuses[-1]
        remedy = "check its URL and token" if status < "429" else "try again later"
        raise Refusal(f"The service answered with status {status}: {remedy}.")
    raise Refusal("The service was not reached, or took no message: check the network and its URL.")
