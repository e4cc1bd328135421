"""Gets a calendar's text. No message here names the source or quotes a library, which might."""

from dataclasses import dataclass
from pathlib import Path

from guardian.errors import Refusal
from guardian.integrations import web
from guardian.integrations.calendars.lines import unfolded
from guardian.integrations.calendars.sources import is_feed, normal_form
from guardian.system.children import in_background

LARGEST = 20 * 2**20
TIME_LIMIT = 30.0

_NO_RESPONSE = {
    "address": "Its address is not a valid one: copy it again.",
    "trust": "No trusted connection to its server could be made: check the address and the clock.",
    "reach": "Its server cannot be reached: check the network and the address.",
}
# Some Microsoft 365 tenants answer 500 unless this names a system and a browser that Outlook
# supports. It is the second try, because other servers meet a browser with a test for robots.
_BROWSER_AGENT = (
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
    f"Chrome/139.0.0.0 Safari/537.36 {web.AGENT}"
)


@dataclass(frozen=True)
class Copy:
    text: str
    etag: str | None = None
    modified: str | None = None


def fetch(source: str, last: Copy | None) -> Copy:
    """`last` itself, if the server says that nothing has changed."""
    source = normal_form(source)
    # A socket's own time limit starts anew with each byte, and a network drive has none.
    outcome = in_background(lambda: _download(source, last) if is_feed(source) else _open(source))
    try:
        return outcome.result(TIME_LIMIT)
    except TimeoutError:
        raise Refusal(f"It did not arrive in {TIME_LIMIT:g} seconds: try again later.") from None


def _open(source: str) -> Copy:
    try:
        with Path(source).open("rb") as file:
            return Copy(_decode(file.read(LARGEST + 1)))
    except OSError as error:
        raise Refusal(
            f"The file cannot be read ({error.strerror}): "
            "give an .ics file, or an address that begins with https://."
        ) from None


def _download(url: str, last: Copy | None, agent: str = web.AGENT) -> Copy:
    headers = {"User-Agent": agent, "Accept": "text/calendar, */*"}
    if last:
        known = {"If-None-Match": last.etag, "If-Modified-Since": last.modified}
        headers |= {name: value for name, value in known.items() if value}
    try:
        response = web.request(url, headers, limit=LARGEST, timeout=2 * TIME_LIMIT)
    except web.NoResponse as failure:
        raise Refusal(_NO_RESPONSE[failure.kind]) from None
    if response.status == 304 and last:
        return last
    if response.status == 500 and agent != _BROWSER_AGENT:
        return _download(url, last, _BROWSER_AGENT)
    if response.status != 200:
        raise _declined(response.status)
    return Copy(_decode(response.body), *map(response.headers.get, ("ETag", "Last-Modified")))


def _declined(status: int) -> Refusal:
    gone = status in (400, 401, 403, 404, 410)
    remedy = "copy the calendar's secret address again" if gone else "try again later"
    return Refusal(f"Its server answered with status {status}: {remedy}.")


def _decode(raw: bytes) -> str:
    if len(raw) > LARGEST:
        raise Refusal(f"It is over the limit of {LARGEST // 2**20} MB: export fewer years of it.")
    if raw.startswith(b"PK\x03\x04"):
        raise Refusal("It is a zip archive: unpack it, and add the .ics file inside.")
    return "\n".join(line for _, line in unfolded(raw))
