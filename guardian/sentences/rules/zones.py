"""Time zones: "UTC+2", "EST", "Pacific time". Cities are looked up in the zone database."""

import re
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from guardian.sentences.grammar import Facts, rule, words

# People say "EST" all year, and mean the clocks of New York.
_SHORT_NAMES = {
    "utc|gmt|zulu": "UTC",
    "et|est|edt|eastern": "America/New_York",
    "ct|cst|cdt|central": "America/Chicago",
    "mt|mst|mdt": "America/Denver",
    "pt|pst|pdt|pacific": "America/Los_Angeles",
    "bst": "Europe/London",
    "cet|cest": "Europe/Berlin",
    "eet|eest": "Europe/Athens",
    "msk": "Europe/Moscow",
    "ist": "Asia/Kolkata",
    "sgt": "Asia/Singapore",
    "hkt": "Asia/Hong_Kong",
    "jst": "Asia/Tokyo",
    "kst": "Asia/Seoul",
    "aest|aedt": "Australia/Sydney",
    "nzst|nzdt": "Pacific/Auckland",
}
_PLACES = {
    "east_coast|ny|nyc|boston|miami|atlanta|florida": "America/New_York",
    "texas|dallas|houston|austin": "America/Chicago",
    "mountain": "America/Denver",
    "west_coast|california|la|sf|san_francisco|seattle": "America/Los_Angeles",
    "hawaii": "Pacific/Honolulu",
    "uk|british|england": "Europe/London",
    "central_european|german|germany|munich": "Europe/Berlin",
    "french|france": "Europe/Paris",
    "india|indian|delhi|mumbai|bangalore": "Asia/Kolkata",
    "china|beijing": "Asia/Shanghai",
    "japan|japanese": "Asia/Tokyo",
    "korea|korean": "Asia/Seoul",
}
_REGIONS = ("Europe", "America", "Asia", "Australia", "Africa", "Pacific", "Atlantic", "Indian")


def zone_of_city(city: str) -> str | None:
    """As in "new york" or "America/New_York"."""
    name = city.title().replace(" ", "_")
    if re.fullmatch("[A-Za-z_/]{3,40}", name):
        for key in [name] if "/" in name else [f"{region}/{name}" for region in _REGIONS]:
            try:
                return ZoneInfo(key).key
            except (ZoneInfoNotFoundError, ValueError, OSError):
                continue
    return None


def _offset(sign: str, size: str) -> Facts:
    return {"timezone": f"UTC{sign}{size}"}


RULES = [
    *words("zone_name", {names: {"timezone": zone} for names, zone in _SHORT_NAMES.items()}),
    *words("zone_place", {names: {"timezone": zone} for names, zone in _PLACES.items()}),
    *words("sign", {"+": "+", "-": "-"}),
    rule("offset", "<sign> #clock|#int", _offset),
    rule("offset", "z", timezone="UTC"),
    rule("zone", "utc|gmt <offset>"),
    rule("zone", "<zone_name>|<zone_place> standard|daylight|summer? time zone?"),
    rule("zone", "<zone_name>"),
    rule("following", "in? <zone>"),
    rule("following", "( <zone> )"),
    rule("following", "my|local time", timezone=None),
]
