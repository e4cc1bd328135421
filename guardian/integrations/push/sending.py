"""Hands a message to a child, and keeps how it went."""

from collections.abc import Sequence
from dataclasses import asdict

from guardian.errors import Refusal
from guardian.integrations.push.outcomes import save_outcomes
from guardian.integrations.push.wording import PhoneMessage
from guardian.system.home import Home
from guardian.system.worker import ask_worker

MOST_SERVICES = 10
TIME_LIMIT = 30.0
_START_UP = 15.0


def service_name(url: str) -> str:
    """Refuses a URL that Apprise does not know. Sends nothing."""
    return str(ask_worker("push", {"url": url}, TIME_LIMIT))


def send(home: Home, urls: Sequence[str], message: PhoneMessage) -> list[str | None]:
    """For each service, why it failed, or None. Waits for them."""
    job = {"urls": urls, "limit": TIME_LIMIT, **asdict(message)}
    problems: list[str | None]
    try:
        problems = ask_worker("push", job, TIME_LIMIT + _START_UP)
    except Refusal as refusal:
        problems = [str(refusal)] * len(urls)
    save_outcomes(home, dict(zip(urls, problems, strict=True)))
    return problems
