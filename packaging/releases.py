"""The history that Linux packages show. linux/metainfo.xml holds it, with the newest release first.

That one is dated by the build. Write its date in when you add the next.
"""

import textwrap
from datetime import UTC, datetime
from email.utils import format_datetime
from xml.etree import ElementTree

from product import PACKAGE, PACKAGING


def metainfo(built: datetime) -> str:
    template = (PACKAGING / "linux/metainfo.xml").read_text(encoding="utf-8")
    return template.format(date=f"{built:%Y-%m-%d}")


def debian_changelog(built: datetime, maintainer: str) -> str:
    entries = []
    for release in ElementTree.fromstring(metainfo(built)).iter("release"):
        day = datetime.fromisoformat(release.attrib["date"]).replace(tzinfo=UTC)
        changes = "\n".join(_as_item("".join(each.itertext())) for each in release.iter("li"))
        entries.append(
            f"{PACKAGE} ({release.attrib['version']}) unstable; urgency=medium\n\n{changes}\n\n"
            f" -- {maintainer}  {format_datetime(day if entries else built)}\n"
        )
    return "\n".join(entries)


def _as_item(change: str) -> str:
    return textwrap.fill(
        " ".join(change.split()), 79, initial_indent="  * ", subsequent_indent="    "
    )
